"""The legal events as a menu to tap through, one detail at a time.

An event, whole or only begun, is passed to and from a page as a *code*: its verb, seat and details as numbers.
"2.0" is verb 2 by the first player, and a tap that chooses 17 for its first detail gives "2.0.17".
A list is one detail: "2.0.[17,3]". The page gathers its members, so that no combinations are ever listed.

So that buttons stay in place, a step shows all its verbs and all the values of their next detail, legal or not.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import stamp_of
from ruleloom.i18n import Joined, Voice
from ruleloom.i18n.message import Message
from ruleloom.logs import Event, Start
from ruleloom.model import parse_type
from ruleloom.referee import log_writer
from ruleloom.referee.judge import Judgement
from ruleloom.referee.search.cursor import meanings
from ruleloom.referee.search.legal_moves import LegalMoves
from ruleloom.referee.search.walker import Move
from ruleloom.runtime.list_details import ListDomain, Members
from ruleloom.runtime.state import STEP
from ruleloom.strings import fold

_FEW_FORMS = 8  # up to this many complete events are listed outright, to save a tap
_GRID = 60  # values; a detail with more shows only the legal ones
_OPEN_VALUES = 80  # in the grids of one menu; further verbs take a tap to open
_LONGEST_RUN = 100  # entries
_MOST_FORBIDDEN = 150  # beyond this, typing is quicker


class MenuItem(NamedTuple):
    label: str
    code: str  # the event so far
    whole: bool  # the event is complete, so a tap writes it
    type: str = ""  # of the detail that it adds, if it adds just one
    value: int = 0
    legal: bool = True
    order: int = 0  # its place among the like events that the table has just written, from 1


class MenuGroup(NamedTuple):
    """An event that has been begun, and the ways to go on with it."""

    question: str
    about: str
    choices: list[MenuItem]
    forbidden: Sequence[MenuItem] = ()  # values that have no place among the choices
    code: str = ""  # of the event so far
    members: ListDomain | None = None  # if the next detail is a list, of which the choices are the members


class Menu(NamedTuple):
    turn: int | None = None  # the seat that has the choice
    verbs: Sequence[MenuItem] = ()  # the awaited verbs that have no group
    groups: Sequence[MenuGroup] = ()
    earlier: Sequence[MenuItem] = ()  # steps that need not be written, and that come before what the game waits for
    more: Sequence[MenuItem] = ()  # later steps, and what may be done at any time


def code_of(move: Move) -> str:
    details = [f"[{','.join(map(str, detail))}]" if isinstance(detail, tuple) else detail for detail in move.details]
    return ".".join(map(str, [move.verb, "x" if move.who is None else move.who, *details]))


def _members(text: str, domain: ListDomain) -> Members:
    """Decode some members of a list, such as "17,?", where `?` is a piece that nobody saw. May raise ValueError."""
    words = text.split(",") if text else []
    members = [limits.UNSEEN + at if word == "?" and domain.unseen else int(word) for at, word in enumerate(words)]
    known = all(member in domain.values or (domain.unseen and member >= limits.UNSEEN) for member in members)
    if not known or len(members) >= domain.lengths.stop or not (domain.repeats or len({*members}) == len(members)):
        raise ValueError(text)
    return domain.tidied(members)


def _detail(text: str, domain: Sequence[int]) -> int | Members:
    if not isinstance(domain, ListDomain):
        if int(text) in domain:
            return int(text)
    elif len(members := _members(text[1:-1], domain)) in domain.lengths and text[0] + text[-1] == "[]":
        return members
    raise ValueError(text)


class MoveMenu:
    def __init__(self, judgement: Judgement, players: Sequence[str], voice: Voice) -> None:
        self._judgement = judgement
        self._setup = judgement.setup
        self._verbs = judgement.setup.rules["verbs"]
        self._players = players
        self._voice = voice

    @cached_property
    def legal(self) -> LegalMoves:
        return LegalMoves(self._setup, self._judgement.frontier)

    @cached_property
    def _starts(self) -> tuple[list[Move], list[Move], list[Move]]:
        """Group the legal verbs: those before the awaited event, those from it on, and those open at any time."""
        starts = [self._padded(move) for move in self.legal.verbs()]
        usual = [move for move in starts if move.verb not in self.any_time]
        first = next((index for index, move in enumerate(usual) if self._awaited(move)), 0)
        return usual[:first], usual[first:], [move for move in starts if move not in usual]

    @cached_property
    def any_time(self) -> set[int | None]:
        return {offer.verb for offer in self._setup.machine.any_time}

    def _awaited(self, move: Move) -> bool:
        position = self._judgement.position
        if position is None:
            return False
        step = position[STEP]
        return bool(step.takes[move.verb]) and (not step.chooser or move.who in (None, step.chooser(position)))

    @property
    def stamp(self) -> str:
        """Hash the rules and the box's rows. A code keeps its meaning only while these stay the same."""
        return stamp_of(repr((self._setup.game.fingerprint, self._setup.components.ids)).encode())

    def move(self, code: str) -> Move:
        """Decode an event. It need not be legal, but a log must be able to express it."""
        try:
            verb, who, *details = code.split(".")
            move = self._padded(Move(int(verb), None if who == "x" else int(who), ()))
            while (at := len(move.details)) < len(details):
                move = self.extended(move, _detail(details[at], self._setup.machine.domains[move.verb][at]))
            seats = range(len(self._players)) if self._verbs[move.verb]["by_player"] else [None]
            if move.verb >= 0 and move.who in seats:
                return move
        except (ValueError, IndexError):
            pass
        raise RuleloomError(Message("web.bad-request"))

    def _padded(self, move: Move) -> Move:
        """Give the next details their first value, as long as this variant leaves them out of the log."""
        written = self._setup.written[move.verb]
        while len(move.details) < len(written) and not written[len(move.details)]:
            domain = self._setup.machine.domains[move.verb][len(move.details)]
            move = move._replace(
                details=(*move.details, () if isinstance(domain, ListDomain) else next(iter(domain), 0))
            )
        return move

    def extended(self, move: Move, value: int | Members) -> Move:
        return self._padded(move._replace(details=(*move.details, value)))

    def is_whole(self, move: Move) -> bool:
        return len(move.details) == len(self._verbs[move.verb]["details"])

    def line(self, move: Move) -> str:
        return log_writer.event_line(self._setup, move, self._players, self._voice)

    def reseated(self, move: Move) -> Move:
        """The same event by the player whose turn it is, for a tap on a page that still showed an earlier turn."""
        _, awaited, _ = self._starts
        position = self._judgement.position
        if move.who is None or move.verb in self.any_time or not (position and position[STEP].chooser):
            return move
        return move._replace(who=next((start.who for start in awaited if start.verb == move.verb), move.who))

    @cached_property
    def step(self) -> tuple[int | None, list[Move]]:
        """The seat that chooses at the awaited step, and the verbs there. With no such seat, only the legal verbs."""
        position, awaited = self._judgement.position, self._starts[1]
        if position is None or not any(map(self._awaited, awaited)):
            return None, awaited[:1]
        if not position[STEP].chooser:
            return None, sorted(filter(self._awaited, awaited), key=lambda move: (move.verb, move.who or 0))
        seat = position[STEP].chooser(position)
        verbs = dict.fromkeys(offer.verb for offer in position[STEP].offers if offer.verb not in self.any_time)
        return seat, [self.start(verb, seat) for verb in verbs if verb is not None]

    def start(self, verb: int, seat: int | None) -> Move:
        return self._padded(Move(verb, seat if self._verbs[verb]["by_player"] else None, ()))

    def menu(self, begun: Move | None = None, without: Collection[Move] = ()) -> Menu:
        """`without` are verbs of the awaited step that the page offers in another way."""
        if begun and not self.is_whole(begun):
            return Menu(begun.who, groups=[self.group(begun)])
        earlier, awaited, any_time = self._starts
        turn, starts = self.step
        opened: list[Move] = []
        room = _OPEN_VALUES
        for start in starts:
            size = min(len(self.values(start)), _GRID)
            if 0 < size <= room and start not in without and (self.has_grid(start) or start in awaited):
                opened.append(start)
                room -= size
        return Menu(
            turn,
            [self._opener(start, turn) for start in starts if start not in opened and start not in without],
            [self.group(start, turn is None) for start in opened],
            [self._opener(start) for start in earlier],
            [self._opener(start) for start in awaited + any_time if start not in starts],
        )

    def values(self, move: Move) -> Sequence[int]:
        """All that the next detail could be."""
        return () if self.is_whole(move) else self._setup.machine.domains[move.verb][len(move.details)][:]

    def has_grid(self, move: Move) -> bool:
        """Whether the next detail is one value, of few enough to show them all."""
        values = self.values(move)
        return 0 < len(values) <= _GRID and self.next_type(move) != "Cell" and not isinstance(values, ListDomain)

    def may_follow(self, start: Move, chosen: str) -> tuple[list[int], bool]:
        """For a list begun with `chosen`, such as "17,3": the members that may follow, and whether it may end."""
        with suppress(ValueError):
            if isinstance(domain := self.values(start), ListDomain):
                members = _members(chosen, domain)
                seen = tuple(member for member in members if member < limits.UNSEEN)
                further, may_end = self.legal.next_members(start, seen)
                return further, may_end or (seen != members and len(members) in domain.lengths)
        raise RuleloomError(Message("web.bad-request"))

    @property
    def has_large_grid(self) -> bool:
        """Whether some step of the game needs much of a phone's screen, as a deck of cards does."""
        starts = [self.start(verb, 0) for verb in range(len(self._verbs))]
        return any(
            self.next_type(start) != "Cell" and _GRID // 3 < len(self.values(start)) <= _GRID for start in starts
        )

    def said(self, move: Move, named: bool = True) -> str:
        """An event as a label: "Ann: visit Tavern", or without its player, "Visit Tavern"."""
        phrase = self._voice.say(self._setup.phrase(move.verb, move.details, self._players))
        if named and move.who is not None:
            return self._voice.text("words.labelled", label=self._players[move.who], text=phrase)
        return phrase[:1].upper() + phrase[1:]

    def _opener(self, start: Move, turn: int | None = None) -> MenuItem:
        """Make the item that opens a verb, or that writes its event at once if only one is legal."""
        forms, is_all = self.legal.some_forms(start, 1)
        move = forms[0] if forms and is_all else start
        return MenuItem(
            self.said(move, turn is None), code_of(move), self.is_whole(move), legal=bool(forms) or not is_all
        )

    def question(self, start: Move, named: bool = False) -> str:
        """Ask for the next detail: "Visit which location?"."""
        type = self.next_type(start)
        id = f"type.{type}" if self._voice.has(f"type.{type}") else f"words.{type.lower()}"
        said, kind = self.said(start, named), self._voice.text(id if self._voice.has(id) else "recorder.one")
        if isinstance(values := self.values(start), ListDomain):
            size = "exactly" if len(values.lengths) == 1 else "some"
            return self._voice.text(f"recorder.pick-{size}", said=said, n=values.lengths.start)
        if fold(said) == fold(kind):
            return self._voice.text("recorder.which", kind=kind)
        if start.who is not None and fold(self.said(start, named=False)) == fold(kind):
            return self._voice.text("recorder.whose-which", player=self._players[start.who], kind=kind)
        if type in ("Cell", "Direction"):
            return self._voice.text(f"recorder.{type.lower()}", said=said)
        is_verb = start.who is not None and start == self.start(start.verb, start.who) and not named
        return self._voice.text("recorder.do-which" if is_verb else "recorder.then-which", said=said, kind=kind)

    def about(self, verb: int) -> str:
        id = f"verb.{self._verbs[verb]['id']}.about"
        return self._voice.text(id) if self._voice.has(id) else ""

    def group(self, start: Move, named: bool = False) -> MenuGroup:
        question, about = self.question(start, named), self.about(start.verb)
        values = self.values(start)
        if isinstance(values, ListDomain):
            type = self.next_type(start)
            labels = {value: self._voice.say(self._setup.name(type, value, self._players)) for value in values}
            members = [MenuItem(label, "", False, type, value) for value, label in labels.items()]
            return MenuGroup(question, about, members, code=code_of(start), members=values)
        legal = self.legal.next_details(start)
        if self.has_grid(start):
            run = self.run([start.verb]).values() if start.who is None else ()
            order = {move: number for number, move in enumerate(run, 1)}
            items = [self.item(start, value, value in legal) for value in values]
            numbered = [item._replace(order=order.get(self.extended(start, item.value), 0)) for item in items]
            return MenuGroup(question, about, numbered)
        forbidden = [self.item(start, value, False) for value in values[: _MOST_FORBIDDEN + 1] if value not in legal]
        forms, is_all = self.legal.some_forms(start, _FEW_FORMS, any_order=bool(start.details))
        choices = [self.item(start, value) for value in legal]
        if is_all and not all(choice.whole for choice in choices):
            choices = [MenuItem(self.added_words(start, move), code_of(move), True) for move in forms]
        return MenuGroup(question, about, choices, forbidden if len(values) <= _MOST_FORBIDDEN else ())

    def run(self, verbs: Collection[int]) -> dict[int, Move]:
        """The events of these verbs with which the log ends, by the index of their entries."""
        entries, moves = self._judgement.body.entries, {}
        for index in reversed(range(len(entries))[-_LONGEST_RUN:]):
            entry = entries[index]
            if isinstance(entry, Start) or (entry.verb >= 0 and entry.verb not in (*verbs, *self.any_time)):
                break
            if isinstance(entry, Event) and entry.verb in verbs and not entry.missed:
                moves[index] = meanings(entry)[0]
        return dict(reversed(moves.items()))

    def item(self, start: Move, value: int, legal: bool = True) -> MenuItem:
        move = self.extended(start, value)
        label = self.added_words(start, move)
        return MenuItem(label, code_of(move), self.is_whole(move), self.next_type(start), value, legal)

    def next_type(self, move: Move) -> str:
        """The type of the next detail, or of its members."""
        details = self._verbs[move.verb]["details"]
        return "" if self.is_whole(move) else parse_type(details[len(move.details)]["type"]).base

    def _takes_cell(self, move: Move) -> bool:
        return self.next_type(move) == "Cell" and not isinstance(self.values(move), ListDomain)

    def added_words(self, start: Move, move: Move) -> str:
        said, whole = (self._setup.phrase(event.verb, event.details, self._players).values for event in (start, move))
        return self._voice.say(Joined(whole[len(said) :]))

    def cells(self, begun: Move | None = None) -> dict[str, tuple[str, bool]]:
        """Map each cell name to the code that a tap on it gives, and whether that is legal.

        A cell where the rules forbid the awaited event can be tapped too, since that may be what the player did.
        """
        earlier, awaited, _ = ([], [begun], []) if begun else self._starts
        # Only the current player's first such event counts: cells of a later turn would be mistaken for theirs.
        now = [move for move in awaited if move.who == awaited[0].who and self._takes_cell(move)][:1]
        names = self._setup.components.ids.get("Cell", [])
        taps: dict[str, tuple[str, bool]] = {}
        for start in now or [move for move in earlier if self._takes_cell(move)]:
            for cell in self.legal.next_details(start):
                taps.setdefault(names[cell], (code_of(self.extended(start, cell)), True))
        for start in now:
            for cell in self._setup.machine.domains[start.verb][len(start.details)]:
                taps.setdefault(names[cell], (code_of(self.extended(start, cell)), False))
        return taps
