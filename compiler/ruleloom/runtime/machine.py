"""A compiled game, bound to one table's settings and box."""

import marshal
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.runtime.components import Components
from ruleloom.runtime.guesses import Guesses
from ruleloom.runtime.state import (
    CHANCE,
    NOBODY,
    NOT_ON_OFFER,
    OVER,
    POINTS,
    STEP,
    WINNER,
    GivenUp,
    Offer,
    Outcome,
    SpecFault,
    State,
    Step,
    Take,
    run_on,
)
from ruleloom.runtime.teams import Team, teams_by_seat, with_mates
from ruleloom.runtime.values import members
from ruleloom.runtime.work import MeteredLoops, WorkMeter
from ruleloom.runtime.zones import Zone

FILE_NAME = "<referee.py>"
# What a spec's own mistakes raise in generated code, such as asking for a part of `none`.
FAULTS = (SpecFault, TypeError, KeyError, IndexError, ValueError, ZeroDivisionError, AttributeError, RecursionError)


class Machine:
    """Runs a game's generated module.

    Each machine executes its own copy of the module, because the settings and the box are bound to its globals.
    Constants and conditions are ready at once. Positions can be made only after `bind` has supplied the components.
    """

    def __init__(self, code: bytes, folder: Path, settings: Mapping[str, int], players: int) -> None:
        self.folder = folder
        self.players = players
        self.module: dict[str, Any] = {"__name__": "referee"}
        exec(marshal.loads(code), self.module)
        self.hooks: dict[str, list[tuple[Any, Callable[..., Any]]]] = self.module["HOOKS"]
        self._budget = self.module["BUDGET"]
        self.constants: dict[str, Any]
        self.conditions: Sequence[bool]
        self.constants, self.conditions = self.guarded(self.module["bind_settings"], settings, players)
        self.running = [function for _, function in self.hooks["running"]]
        self.team_of: list[Team] = self.module.get("TEAM_OF") or teams_by_seat((), players)
        self.teams = sorted(set(self.team_of)) if "TEAM_OF" in self.module else []  # empty if the game has none

    def bind(self, components: Components) -> None:
        """Bind the box, and give each step its tables of offers by verb."""
        slots, domains = self.guarded(self.module["bind_box"], components)
        self.blank: State = slots.start
        self._opening: State = []  # kept for all games, since callers copy a position before changing it
        self.zones: list[Zone] = slots.zones
        self._meter: WorkMeter = slots.meter
        self.domains: Sequence[Sequence[Sequence[int]]] = domains
        self.counters: Sequence[int] = [self.module[name] for name in self.module["COUNTERS"]]
        self.any_time: Sequence[Offer] = self.module["ANY_TIME"]
        steps: Sequence[Step] = self.module["STEPS"]
        size = len(domains) + 1  # the spare None at the end is for checks and rulings, whose verb is -1
        for step in steps:
            verbs = {offer.verb for offer in step.offers}
            any_time = [offer for offer in self.any_time if offer.verb not in verbs]
            step.offers += any_time
            takes = {offer.verb: offer.take for offer in step.offers}
            if step.otherwise:
                takes |= {offer.verb: _unless(step.otherwise, offer.take) for offer in any_time}
            step.takes = [takes.get(verb) for verb in range(size)]
            safe = {offer.verb: takes[offer.verb] for offer in step.offers if not offer.mutates_before_refusing}
            step.in_place = [safe.get(verb) for verb in range(size)]
        OVER.in_place = OVER.takes = [None] * max(size, len(OVER.takes))

    def hook(self, role: str, key: object) -> Callable[..., Any]:
        return next(function for name, function in self.hooks[role] if name == key)

    def start(self, chance: int | None = None, example: str | None = None) -> State:
        """The position at the first step of the game, or of a worked `example`.

        With `chance`, a seed, the hidden pieces are really dealt.
        """
        self.reset_budget()
        if self._opening and chance is None and example is None:
            return self._opening
        s = self.blank[:]
        s[CHANCE] = chance
        with self.marking():
            run_on(s, self.hook("example" if example else "play", example)(s))
        if chance is None and example is None:
            self._opening = s
        return s

    @contextmanager
    def marking(self) -> Iterator[None]:
        """Note in the trail each point at which a log may begin. Each costs a copy of the position."""
        before = self.module.get("MARKING")
        self.module["MARKING"] = True
        try:
            yield
        finally:
            self.module["MARKING"] = before

    @contextmanager
    def metering(self, spend: Callable[[int], None]) -> Iterator[None]:
        """Have the work on hidden pieces and in the spec's loops paid for, in steps of a search."""
        # The count must not depend on what earlier games have left in a cache.
        for value in self.module.values():
            if hasattr(value, "cache_clear"):
                value.cache_clear()
        self._meter.start(spend)
        self.module["BUDGET"] = MeteredLoops(self._budget, self._meter)
        try:
            yield
        finally:
            self.module["BUDGET"] = self._budget
            self._meter.start(None)

    @property
    def guesses(self) -> Guesses:
        guesses: Guesses = self.module["GUESSES"]
        return guesses

    def reset_budget(self) -> None:
        """Restore the budget that stops a spec's endless loops."""
        self._budget.left = limits.LOOP_STEPS

    def scores(self, s: State) -> list[int]:
        scores: list[int] = s[POINTS : POINTS + self.players]
        for running in self.running:
            for player in range(self.players):
                scores[player] += running(s, player)
        return scores

    def with_final_scoring(self, s: State) -> State:
        s = s[:]
        for _, final in self.hooks["final"]:
            final(s)
        return s

    def outcome(self, s: State) -> tuple[bool, list[int], list[int]]:
        """Whether the game has ended, its totals or else its running scores, and the winners."""
        if s[STEP] is not OVER:
            return False, self.scores(s), []
        last = self.with_final_scoring(s)
        totals = self.scores(last)
        return True, totals, self._winners(last, totals)

    def lowest_wins(self) -> bool:
        """Whether the spec lets the lowest total win. It is asked twice, with made-up totals that rise and fall."""

        def lowest_wins(totals: Sequence[int]) -> bool:
            s = self.blank[:]
            s[POINTS : POINTS + self.players] = totals
            return self._winners(s, totals) == [totals.index(min(totals))]

        rising = range(1_000, 1_000 * (self.players + 1), 1_000)
        self.reset_budget()
        return self.players > 1 and all(self.guarded(lowest_wins, totals) for totals in (rising, rising[::-1]))

    def _winners(self, last: State, totals: Sequence[int]) -> list[int]:
        if isinstance(last[WINNER], GivenUp):
            return self._winners_of_the_rest(last, totals)
        if last[WINNER] is not None:
            return [] if last[WINNER] == NOBODY else list(self.team_of[last[WINNER]])
        for _, winners in self.hooks["winners"]:
            return with_mates(members(winners(last)), self.team_of)
        best = max(totals)
        return [player for player, total in enumerate(totals) if total == best]

    def _winners_of_the_rest(self, last: State, totals: Sequence[int]) -> list[int]:
        """The winners among those whose team did not give up.

        If only players who gave up would win, the spec is asked again with their scores far too low, and then far too
        high. Its own tie-breaks then decide among the rest, also where the lowest score wins.
        """
        seats, declared = last[WINNER]
        out = with_mates(seats, self.team_of)
        rest = [seat for seat in range(self.players) if seat not in out]
        if declared == NOBODY:
            return []
        if declared in rest:
            return list(self.team_of[declared])
        for handicap in (0, -limits.NUMBER, limits.NUMBER) if len({self.team_of[seat] for seat in rest}) > 1 else ():
            s = last[:]
            s[WINNER] = None
            for seat in out:
                s[POINTS + seat] += handicap
            winners = self._winners(s, self.scores(s))
            if not set(winners).issubset(out) or not (winners or handicap):
                return [seat for seat in winners if seat in rest]
        return [seat for seat in rest if totals[seat] == max(totals[other] for other in rest)]

    def guarded(self, function: Callable[..., Any], *args: object) -> Any:
        """Call into generated code, and report a fault in it at its line of the spec."""
        try:
            return function(*args)
        except FAULTS as error:
            raise self.blame(error) from None

    def blame(self, error: Exception) -> Exception:
        """Turn a fault in generated code into an error at its line of the spec. Return any other error as it is."""
        # An endless loop is raised outside generated code, so it carries the looping function as its last argument.
        line = error.args[-1].__code__.co_firstlineno if error.args and callable(error.args[-1]) else 0
        trace = error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename == FILE_NAME:
                line = trace.tb_lineno
            trace = trace.tb_next
        if not line:
            return error
        lines = self.module["LINES"]
        file, number = lines[max((start for start in lines if start <= line), default=min(lines))]
        if isinstance(error, SpecFault):
            message = error.message
        else:
            message = Message("spec.divide" if isinstance(error, ZeroDivisionError) else "spec.none")
        return RuleloomError(Message("spec.fault", cause=message), str(self.folder / file), number)


def _unless(otherwise: Take, take: Take) -> Take:
    """An offer that is open at any time must wait until an `otherwise` that holds has run."""

    def take_unless_skipped(s: State, *event: object) -> Outcome:
        trial = s[:]
        return NOT_ON_OFFER if run_on(trial, otherwise(trial, None, ())) is None else take(s, *event)

    return take_unless_skipped
