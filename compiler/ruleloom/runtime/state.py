"""Positions, and the steps at which a game waits.

A position, `s`, is one flat list of immutable values, so that a slice copies it and a tuple compares it. The constants
below are its first slots, and the spec's own variables follow them.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, product
from random import Random
from typing import Any, NamedTuple

from ruleloom import limits
from ruleloom.i18n.message import Message

State = list[Any]
Details = tuple[Any, ...]
# What a generated function returns. None: the game waits at a step. A number: that guard refused. A function: call it.
Outcome = Any
Take = Callable[..., Outcome]

# How the position came about. Two positions that differ only here have the same future.
TRAIL = 0  # a linked list of what has been scored, reported and seen: (note, earlier trail), or None
ENTRY = 1  # the index of the log's entry that is being taken
RECORDER = 2  # None, or an object that is told each failed guard with its values, and says whether to refuse
HEARING = RECORDER  # its name in an older saved referee.py
CHANCE = 3  # None, or the seed of a real deal
DIFFERS = 4  # the checks that disagreed
# The position itself.
STEP = 5
WINNER = 6  # None, the seat that the spec declared the winner, NOBODY, or a GivenUp
ASSUMED_CELL = 7  # None, or the empty cell without which it is not known whether this position can arise
POINTS = 8  # one for each seat

NOBODY = -1
NOT_ON_OFFER = 0  # the refusal of an event that the step is not waiting for; guards count from 1


class SpecFault(Exception):
    """The spec's logic has gone wrong, whatever the log says."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class SearchLimit(Exception):
    """There are more possibilities than may be tried."""


class FormSearch(NamedTuple):
    """How to list an offer's forms. The first two are as in `forms`, and the others apply to verbs with lists."""

    candidates: Callable[[Sequence[int], Details], Iterable[int]] | None = None
    excused: tuple[type[Exception], ...] = ()
    chance: Random | None = None  # lists them in a random order
    tries: int = limits.LIST_TRIES  # for each form, beyond which SearchLimit is raised
    on_try: Callable[[], None] | None = None
    leave_unseen: bool = False  # does not name pieces that are only dealt


_IN_ORDER = FormSearch()


class Offer:
    """One event that can happen at a step. An offer with no verb passes the step by.

    `take(s, who, details)` plays the event and runs on to the next step. `check_guards` has the same arguments, but
    runs only the guards, and only as far as the details that it is given allow.
    """

    __slots__ = ("check_guards", "exact", "forced", "inferred", "mutates_before_refusing", "take", "verb")

    def __init__(
        self,
        verb: int | None,
        take: Take,
        check_guards: Take | None = None,
        *,
        exact: bool = True,
        inferred: bool = False,
        forced: bool = False,
        mutates_before_refusing: bool = False,
        spoils: bool = False,  # the name of the argument above in an older saved referee.py
    ) -> None:
        self.verb = verb
        self.take = take
        self.check_guards = check_guards
        self.exact = exact  # whether `check_guards` holds every guard that `take` does
        self.inferred = inferred  # a log may leave it out, and the search then tries all its forms
        self.forced = forced  # a log may leave it out wherever its `when` holds
        self.mutates_before_refusing = mutates_before_refusing or spoils

    def forms(
        self, s: State, who: int | None, domains: Sequence[Sequence[int]], chosen: Details, how: FormSearch
    ) -> Iterator[Details]:
        """Each legal set of details that begins with `chosen`. All listing of moves goes through here."""
        return forms(s, self, who, domains, chosen, how.candidates, how.excused)


Fill = tuple[Offer, int | None, Details]  # a move that a log may leave out: what, by whom, with which details


class Step:
    """A place where the game waits for an event."""

    __slots__ = ("chooser", "declines", "implicit_moves", "in_place", "offers", "otherwise", "rule", "takes")

    def __init__(
        self,
        rule: str,
        offers: Sequence[Offer] = (),
        chooser: Callable[[State], int] | None = None,
        implicit_moves: Callable[[State], Sequence[Fill]] | None = None,
        otherwise: Take | None = None,
        declines: bool = False,
        fills: Callable[[State], Sequence[Fill]] | None = None,  # `implicit_moves` in an older saved referee.py
    ) -> None:
        self.rule = rule
        self.offers = list(offers)
        self.chooser = chooser  # None for the table, or for any player
        self.implicit_moves = implicit_moves or fills  # gives the moves that a log may leave out here, best first
        self.otherwise = otherwise
        self.declines = declines  # whether an offer passes this step by
        self.takes: list[Take | None] = []  # each verb's `take`, set by the machine
        self.in_place: list[Take | None] = []  # the same, without those that mutate before refusing


OVER = Step("game-over")


def run_on(s: State, outcome: Outcome) -> int | None:
    """Go on until the game waits or refuses. A loop that may never wait comes back here for each round."""
    rounds = limits.LOOP_ROUNDS
    while rounds:
        if outcome is None or outcome.__class__ is int:
            return outcome
        outcome = outcome(s)
        rounds -= 1
    fault = SpecFault(Message("spec.endless", limit=limits.LOOP_ROUNDS))
    fault.args += (outcome,)  # the loop's function, from which the machine finds its line
    raise fault


def end_game(s: State, winner: int | None) -> None:
    s[STEP] = OVER
    s[WINNER] = winner


class GivenUp(NamedTuple):
    """How a game ended, if players resigned or forfeited."""

    seats: tuple[int, ...]
    winner: int | None  # whom the spec had declared the winner before that


def give_up(s: State, seat: int) -> State:
    """A copy of the position in which the game has ended, and this player cannot win."""
    s = s[:]
    seats, winner = s[WINNER] if isinstance(s[WINNER], GivenUp) else ((), s[WINNER])
    s[STEP], s[WINNER] = OVER, GivenUp((*seats, seat), winner)
    return s


def given_up(s: State) -> list[int]:
    return sorted(set(s[WINNER].seats)) if isinstance(s[WINNER], GivenUp) else []


def score(s: State, points: int, player: int, rule: str) -> None:
    if points:
        s[POINTS + player] += points
        if abs(s[POINTS + player]) > limits.NUMBER:
            raise SpecFault(Message("spec.number", limit=limits.NUMBER))
        s[TRAIL] = (("points", s[ENTRY], player, points, rule), s[TRAIL])


def report(s: State, *values: object) -> None:
    s[TRAIL] = (("report", s[ENTRY], values), s[TRAIL])


def snapshot(s: State, drawing: int, *values: object) -> None:
    s[TRAIL] = (("snapshot", s[ENTRY], drawing, tuple(s), values), s[TRAIL])


def mark_start(s: State, start: str) -> None:
    """Note that the game is at a point where a log may begin."""
    s[TRAIL] = (("start", s[ENTRY], start, s[:]), s[TRAIL])


def notes(s: State, kind: str) -> list[tuple[Any, ...]]:
    """The trail's notes of one kind, oldest first. Each starts with its kind and its entry."""
    matching = []
    trail = s[TRAIL]
    while trail:
        note, trail = trail
        if note[0] == kind:
            matching.append(note)
    return matching[::-1]


def fits(s: State, offer: Offer, who: int | None, details: Details) -> bool:
    """Whether the offer accepts these details. The position is not changed."""
    if offer.check_guards and offer.check_guards(s[:], who, details) is not None:
        return False
    return offer.exact or run_on(after := s[:], offer.take(after, who, details)) is None


def forms(
    s: State,
    offer: Offer,
    who: int | None,
    domains: Sequence[Sequence[int]],
    chosen: Details = (),
    candidates: Callable[[Sequence[int], Details], Iterable[int]] | None = None,
    excused: tuple[type[Exception], ...] = (),
) -> Iterator[Details]:
    """Yield each legal set of details that begins with `chosen`, for a verb with no lists.

    Details are chosen one at a time, and a prefix that a guard already refuses is not extended.
    `candidates(domain, chosen)` gives the values to try next, if not the whole domain in order.
    A guard that raises one of `excused` counts as passed.
    """
    complete = len(chosen) == len(domains)
    try:
        if complete:
            legal = fits(s, offer, who, chosen)
        else:
            legal = not offer.check_guards or offer.check_guards(s[:], who, chosen) is None
    except excused:
        legal = True
    if legal and complete:
        yield chosen
    elif legal:
        domain = domains[len(chosen)]
        for value in candidates(domain, chosen) if candidates else domain:
            yield from forms(s, offer, who, domains, (*chosen, value), candidates, excused)


def can(s: State, offer: Offer, who: int | None, domains: Sequence[Sequence[int]]) -> bool:
    return next(offer.forms(s, who, domains, (), _IN_ORDER), None) is not None


def every_form(offer: Offer, domains: Sequence[Any], players: int) -> dict[int | None, list[Fill]]:
    """For each chooser, every move of an inferred offer, legal or not."""
    assert offer.verb is not None
    combinations = list(islice(product(*domains[offer.verb]), limits.LIST_LENGTH + 1))
    if len(combinations) > limits.LIST_LENGTH:
        raise SpecFault(Message("spec.long-list", limit=limits.LIST_LENGTH))
    return {who: [(offer, who, details) for details in combinations] for who in (None, *range(players))}


def only_form(s: State, offer: Offer, who: int | None, domains: Sequence[Sequence[int]]) -> list[Fill]:
    """The offer's legal move if it has exactly one, or else nothing."""
    legal = list(islice(offer.forms(s, who, domains, (), _IN_ORDER), 2))
    return [(offer, who, legal[0])] if len(legal) == 1 else []
