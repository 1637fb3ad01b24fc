"""The legal events as things to tap, one detail at a time."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.files.folder import stamp_of
from ruleloom.i18n import Joined, Voice
from ruleloom.i18n.message import Message
from ruleloom.referee import log_writer
from ruleloom.referee.judge import Judgement
from ruleloom.referee.search.legal_moves import LegalMoves
from ruleloom.referee.search.walker import Move
from ruleloom.runtime.state import STEP

_WHOLE = 8  # so few forms are offered whole, to save a tap
_OPEN = 4  # groups in one menu
_FORBIDDEN = 150  # beyond so many, typing is quicker


class MenuItem(NamedTuple):
    label: str
    code: str  # the event so far
    whole: bool  # a tap writes it
    type: str = ""  # of the detail that it adds, if it adds just one
    value: int = 0


class Group(NamedTuple):
    """An event that has been begun, and the ways to go on with it."""

    start: Move
    reached: Move  # the same, past the details that have only one legal value
    label: str
    asks: str  # what the next detail is
    about: str
    choices: list[MenuItem]


class Menu(NamedTuple):
    earlier: list[MenuItem]  # steps that need not be written, and that come before what the game waits for
    groups: list[Group]  # these show their choices at once
    more: list[MenuItem]  # these take a tap to open


def code_of(move: Move) -> str:
    return ".".join(map(str, [move.verb, "x" if move.who is None else move.who, *move.details]))


class Choices:
    def __init__(self, judgement: Judgement, players: Sequence[str], voice: Voice) -> None:
        self._judgement = judgement
        self._setup = judgement.setup
        self._verbs = judgement.setup.rules["verbs"]
        self._players = players
        self._voice = voice

    @cached_property
    def _options(self) -> LegalMoves:
        return LegalMoves(self._setup, self._judgement.frontier)

    @cached_property
    def _starts(self) -> tuple[list[Move], list[Move], list[Move]]:
        """In the order of play: before the awaited event, from it on, and open at any time."""
        starts = [self._padded(move) for move in self._options.verbs()]
        usual = [move for move in starts if move.verb not in self._any_time]
        first = next((at for at, move in enumerate(usual) if self._awaited(move)), 0)
        return usual[:first], usual[first:], [move for move in starts if move not in usual]

    @cached_property
    def _any_time(self) -> set[int | None]:
        return {offer.verb for offer in self._setup.machine.any_time}

    def _awaited(self, move: Move) -> bool:
        s = self._judgement.position
        if s is None:
            return False
        step = s[STEP]
        return bool(step.takes[move.verb]) and (not step.chooser or move.who in (None, step.chooser(s)))

    @property
    def stamp(self) -> str:
        """A code means the same event only while the rules, and the rows of the box, stay as they are."""
        return stamp_of(repr((self._setup.game.fingerprint, self._setup.components.ids)).encode())

    def move(self, code: str) -> Move:
        """An event from its code. It need not be legal, but it is one that a log can say."""
        try:
            verb, who, *details = code.split(".")
            move = Move(int(verb), None if who == "x" else int(who), tuple(map(int, details)))
            domains = self._setup.machine.domains[move.verb]
            seats = range(len(self._players)) if self._verbs[move.verb]["by_player"] else [None]
            fits = all(value in domains[at] for at, value in enumerate(move.details))
            if move.verb >= 0 and move.who in seats and fits:
                return self._padded(move)
        except (ValueError, IndexError):
            pass
        raise RuleloomError(Message("web.bad-request"))

    def _padded(self, move: Move) -> Move:
        """Go past the details that this variant leaves out."""
        written = self._setup.written[move.verb]
        while len(move.details) < len(written) and not written[len(move.details)]:
            move = move._replace(details=(*move.details, 0))
        return move

    def _with(self, move: Move, value: int) -> Move:
        return self._padded(move._replace(details=(*move.details, value)))

    def is_whole(self, move: Move) -> bool:
        return len(move.details) == len(self._verbs[move.verb]["details"])

    def line(self, move: Move) -> str:
        return log_writer.event_line(self._setup, move, self._players, self._voice)

    def menu(self, begun: Move | None = None) -> Menu:
        if begun and not self.is_whole(begun):
            return Menu([], [self._group(begun)], [])
        earlier, awaited, any_time = self._starts
        groups = [self._group(move) for move in awaited[:_OPEN]]
        groups = [group for at, group in enumerate(groups) if at == 0 or len(group.choices) <= 3 * _WHOLE]
        shown = [group.start for group in groups]
        more = [move for move in awaited + any_time if move not in shown]
        return Menu(list(map(self._opener, earlier)), groups, list(map(self._opener, more)))

    def _opener(self, start: Move) -> MenuItem:
        """An event that has one form is offered whole."""
        forms = list(islice(self._options.forms(start), 2))
        move = forms[0] if len(forms) == 1 else start
        return MenuItem(self.line(move), code_of(move), self.is_whole(move))

    def _group(self, start: Move) -> Group:
        verb = self._verbs[start.verb]
        about = f"verb.{verb['id']}.about"
        explained = self._voice.text(about) if self._voice.has(about) else ""
        if self.is_whole(start):
            return Group(start, start, "", "", explained, [MenuItem(self.line(start), code_of(start), True)])
        type = self._next_type(start)
        forms = list(islice(self._options.forms(start, any_order=bool(start.details)), _WHOLE + 1))
        steps = [(value, self._with(start, value)) for value in self._options.next_details(start)]
        if len(forms) <= _WHOLE and not all(self.is_whole(move) for _, move in steps):
            choices = [MenuItem(self._rest(start, move), code_of(move), True) for move in forms]
            return Group(start, start, self.line(start), "", explained, choices)
        if len(steps) == 1 and not self.is_whole(steps[0][1]):
            return self._group(steps[0][1])._replace(start=start)
        choices = [MenuItem(self._rest(start, move), code_of(move), self.is_whole(move), type, v) for v, move in steps]
        named = f"type.{type}" if self._voice.has(f"type.{type}") else f"words.{type.lower()}"
        asks = self._voice.text(named) if self._voice.has(named) else ""
        label = self.line(start)
        return Group(start, start, label, "" if label.endswith(asks) else asks, explained, choices)

    def _next_type(self, move: Move) -> str:
        return "" if self.is_whole(move) else self._verbs[move.verb]["details"][len(move.details)]["type"]

    def _rest(self, start: Move, move: Move) -> str:
        said, whole = (self._setup.phrase(one.verb, one.details, self._players).values for one in (start, move))
        return self._voice.say(Joined(whole[len(said) :]))

    def cells(self, begun: Move | None = None) -> dict[str, tuple[str, bool]]:
        """By cell name: the code that a tap on it gives, and whether that is legal.

        A cell where the rules forbid the awaited event can be tapped too, since that may be what the player did.
        """
        earlier, awaited, _ = ([], [begun], []) if begun else self._starts
        # The cells of a later turn would pass for this player's.
        now = [move for move in awaited if move.who == awaited[0].who and self._next_type(move) == "Cell"][:1]
        names = self._setup.components.ids.get("Cell", [])
        found: dict[str, tuple[str, bool]] = {}
        for start in now or [move for move in earlier if self._next_type(move) == "Cell"]:
            for cell in self._options.next_details(start):
                found.setdefault(names[cell], (code_of(self._with(start, cell)), True))
        for start in now:
            for cell in self._setup.machine.domains[start.verb][len(start.details)]:
                found.setdefault(names[cell], (code_of(self._with(start, cell)), False))
        return found

    def forbidden(self, start: Move) -> list[MenuItem]:
        """The values of the next detail that the rules forbid here."""
        values = () if self.is_whole(start) else self._setup.machine.domains[start.verb][len(start.details)]
        if len(values) > _FORBIDDEN:
            return []
        legal, type = self._options.next_details(start), self._next_type(start)
        moves = [(value, self._with(start, value)) for value in values if value not in legal]
        return [MenuItem(self._rest(start, move), code_of(move), self.is_whole(move), type, v) for v, move in moves]
