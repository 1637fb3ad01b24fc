"""The legal events as a menu to tap through, one detail at a time.

An event, whole or only begun, is passed to and from a page as a *code*: its verb, seat and details as numbers.
"2.0" is verb 2 by the first player, and a tap that chooses 17 for its first detail gives "2.0.17".
"""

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

_FEW_FORMS = 8  # up to this many complete events are listed outright, to save a tap
_OPEN_GROUPS = 4  # in one menu
_MOST_FORBIDDEN = 150  # beyond this, typing is quicker


class MenuItem(NamedTuple):
    label: str
    code: str  # the event so far
    whole: bool  # the event is complete, so a tap writes it
    type: str = ""  # of the detail that it adds, if it adds just one
    value: int = 0


class MenuGroup(NamedTuple):
    """An event that has been begun, and the ways to go on with it."""

    start: Move
    reached: Move  # the same, past the details that have only one legal value
    label: str
    asks: str  # what the next detail is
    about: str
    choices: list[MenuItem]


class Menu(NamedTuple):
    earlier: list[MenuItem]  # steps that need not be written, and that come before what the game waits for
    groups: list[MenuGroup]  # these show their choices at once
    more: list[MenuItem]  # these take a tap to open


def code_of(move: Move) -> str:
    return ".".join(map(str, [move.verb, "x" if move.who is None else move.who, *move.details]))


class MoveMenu:
    def __init__(self, judgement: Judgement, players: Sequence[str], voice: Voice) -> None:
        self._judgement = judgement
        self._setup = judgement.setup
        self._verbs = judgement.setup.rules["verbs"]
        self._players = players
        self._voice = voice

    @cached_property
    def _legal(self) -> LegalMoves:
        return LegalMoves(self._setup, self._judgement.frontier)

    @cached_property
    def _starts(self) -> tuple[list[Move], list[Move], list[Move]]:
        """Group the legal verbs: those before the awaited event, those from it on, and those open at any time."""
        starts = [self._padded(move) for move in self._legal.verbs()]
        usual = [move for move in starts if move.verb not in self._any_time]
        first = next((index for index, move in enumerate(usual) if self._awaited(move)), 0)
        return usual[:first], usual[first:], [move for move in starts if move not in usual]

    @cached_property
    def _any_time(self) -> set[int | None]:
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
            move = Move(int(verb), None if who == "x" else int(who), tuple(map(int, details)))
            domains = self._setup.machine.domains[move.verb]
            seats = range(len(self._players)) if self._verbs[move.verb]["by_player"] else [None]
            fits = all(value in domains[index] for index, value in enumerate(move.details))
            if move.verb >= 0 and move.who in seats and fits:
                return self._padded(move)
        except (ValueError, IndexError):
            pass
        raise RuleloomError(Message("web.bad-request"))

    def _padded(self, move: Move) -> Move:
        """Fill in the next details with 0, as long as this variant leaves them out of the log."""
        written = self._setup.written[move.verb]
        while len(move.details) < len(written) and not written[len(move.details)]:
            move = move._replace(details=(*move.details, 0))
        return move

    def _extended(self, move: Move, value: int) -> Move:
        return self._padded(move._replace(details=(*move.details, value)))

    def is_whole(self, move: Move) -> bool:
        return len(move.details) == len(self._verbs[move.verb]["details"])

    def line(self, move: Move) -> str:
        return log_writer.event_line(self._setup, move, self._players, self._voice)

    def menu(self, begun: Move | None = None) -> Menu:
        if begun and not self.is_whole(begun):
            return Menu([], [self._group(begun)], [])
        earlier, awaited, any_time = self._starts
        groups = [self._group(move) for move in awaited[:_OPEN_GROUPS]]
        groups = [group for group in groups if group is groups[0] or len(group.choices) <= 3 * _FEW_FORMS]
        shown = [group.start for group in groups]
        more = [move for move in awaited + any_time if move not in shown]
        return Menu(list(map(self._opener, earlier)), groups, list(map(self._opener, more)))

    def _opener(self, start: Move) -> MenuItem:
        """Make the item that opens a verb, or that writes its event at once if only one is legal."""
        forms = list(islice(self._legal.forms(start), 2))
        move = forms[0] if len(forms) == 1 else start
        return MenuItem(self.line(move), code_of(move), self.is_whole(move))

    def _group(self, start: Move) -> MenuGroup:
        verb = self._verbs[start.verb]
        about = f"verb.{verb['id']}.about"
        explained = self._voice.text(about) if self._voice.has(about) else ""
        if self.is_whole(start):
            return MenuGroup(start, start, "", "", explained, [MenuItem(self.line(start), code_of(start), True)])
        type = self._next_type(start)
        forms = list(islice(self._legal.forms(start, any_order=bool(start.details)), _FEW_FORMS + 1))
        steps = [(value, self._extended(start, value)) for value in self._legal.next_details(start)]
        if len(forms) <= _FEW_FORMS and not all(self.is_whole(move) for _, move in steps):
            choices = [MenuItem(self._added_words(start, move), code_of(move), True) for move in forms]
            return MenuGroup(start, start, self.line(start), "", explained, choices)
        if len(steps) == 1 and not self.is_whole(steps[0][1]):
            return self._group(steps[0][1])._replace(start=start)
        choices = [self._item(start, value) for value, _ in steps]
        named = f"type.{type}" if self._voice.has(f"type.{type}") else f"words.{type.lower()}"
        asks = self._voice.text(named) if self._voice.has(named) else ""
        label = self.line(start)
        return MenuGroup(start, start, label, "" if label.endswith(asks) else asks, explained, choices)

    def _item(self, start: Move, value: int) -> MenuItem:
        move = self._extended(start, value)
        label = self._added_words(start, move)
        return MenuItem(label, code_of(move), self.is_whole(move), self._next_type(start), value)

    def _next_type(self, move: Move) -> str:
        return "" if self.is_whole(move) else self._verbs[move.verb]["details"][len(move.details)]["type"]

    def _added_words(self, start: Move, move: Move) -> str:
        said, whole = (self._setup.phrase(event.verb, event.details, self._players).values for event in (start, move))
        return self._voice.say(Joined(whole[len(said) :]))

    def cells(self, begun: Move | None = None) -> dict[str, tuple[str, bool]]:
        """Map each cell name to the code that a tap on it gives, and whether that is legal.

        A cell where the rules forbid the awaited event can be tapped too, since that may be what the player did.
        """
        earlier, awaited, _ = ([], [begun], []) if begun else self._starts
        # Only the current player's first such event counts: cells of a later turn would be mistaken for theirs.
        now = [move for move in awaited if move.who == awaited[0].who and self._next_type(move) == "Cell"][:1]
        names = self._setup.components.ids.get("Cell", [])
        taps: dict[str, tuple[str, bool]] = {}
        for start in now or [move for move in earlier if self._next_type(move) == "Cell"]:
            for cell in self._legal.next_details(start):
                taps.setdefault(names[cell], (code_of(self._extended(start, cell)), True))
        for start in now:
            for cell in self._setup.machine.domains[start.verb][len(start.details)]:
                taps.setdefault(names[cell], (code_of(self._extended(start, cell)), False))
        return taps

    def forbidden(self, start: Move) -> list[MenuItem]:
        """List the values of the next detail that the rules forbid here."""
        values = () if self.is_whole(start) else self._setup.machine.domains[start.verb][len(start.details)]
        if len(values) > _MOST_FORBIDDEN:
            return []
        legal = self._legal.next_details(start)
        return [self._item(start, value) for value in values if value not in legal]
