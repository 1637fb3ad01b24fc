"""The entry point. It settles the table's settings, asking only for those that turn out to matter."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ruleloom import limits
from ruleloom.disputes.event import read_event
from ruleloom.disputes.hearing import Hearing
from ruleloom.disputes.interview import AnswerOption, Interview, Prompt, Unanswered, Unknowable
from ruleloom.disputes.model import Inquiry
from ruleloom.disputes.table import DisputedTable
from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.components import pick_board
from ruleloom.game.boxes.model import Box
from ruleloom.game.boxes.reader import find_box, read_box
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.loading import load_game
from ruleloom.logs.model import Event
from ruleloom.runtime.machine import FAULTS


def ask(
    game: Game | str | Path,
    event: str,
    answers: Mapping[str, object] | None = None,
    language: str = "en",
    *,
    box: Box | str | Path | None = None,
    board: str | None = None,
    players: int | None = None,
    variant: str | None = None,
    edition: str | None = None,
    readings: Mapping[str, str] | None = None,
) -> Inquiry:
    """Judge one event as far as the answers allow. Add an answer under `question.name`, and call again.

    Raises RuleloomError if the event, the box or a setting cannot be read.
    """
    game = game if isinstance(game, Game) else load_game(game)
    if box is not None and not isinstance(box, Box):
        box = read_box(game, find_box(game, str(box))) if game.has_box else None
    if len(answers or ()) > limits.ANSWERS:
        raise RuleloomError(Message("dispute.many-answers", limit=limits.ANSWERS))
    interview = Interview(answers or {}, game.voice(language))
    settings = _OpenSettings(game, interview, players, variant, edition, readings or {})
    inquiry, table = Inquiry(event), None
    try:
        table, parsed = settings.lay_table(event, box, board)
        interview.voice = game.voice(language, table.setup.settings)
        try:
            hearing = Hearing(table, interview, settings.need, parsed)
            inquiry.event = interview.voice.say(hearing.phrase())
            inquiry = hearing.decide(inquiry)
        except FAULTS:  # such as `none` where the rules expect a value
            raise Unknowable(Message("dispute.contradiction")) from None
    except Unanswered as unanswered:
        inquiry.question, inquiry.problem = unanswered.question, unanswered.problem
    except Unknowable as unknown:
        inquiry.message = interview.voice.text("dispute.undecided", cause=unknown.cause)
    if box and box.invented and not inquiry.question:
        inquiry.notes.append(interview.voice.text("report.invented"))
    inquiry.answers, inquiry.unused = interview.answered, interview.unused
    inquiry.setup = table.setup if table and "Cell" not in table.open_types else None
    return inquiry


class _OpenSettings:
    """A setting that was not given has its default, until a rule reads it. It is then asked for."""

    def __init__(
        self,
        game: Game,
        interview: Interview,
        players: int | None,
        variant: str | None,
        edition: str | None,
        readings: Mapping[str, str],
    ) -> None:
        self.game = game
        self.interview = interview
        self.players = players
        self.variant = variant
        self.edition = edition
        self.readings = dict(game.pick_reading(*reading) for reading in readings.items())
        self._open: dict[str, Prompt] = {}

    def need(self, setting: str) -> None:
        if setting in self._open:
            self._ask(self._open[setting])

    def _ask(self, prompt: Prompt) -> str:
        return str(self.interview.ask(("setting", prompt.name), lambda: prompt))

    def _leave_open(self, prompt: Prompt) -> str | None:
        """The answer, if there is one already."""
        if len(prompt.options) == 1 or self.interview.is_given(prompt.name):
            return self._ask(prompt)
        self._open[prompt.name] = prompt
        return None

    def _prompt(self, name: str, text: Message, ids: Sequence[str], prefix: str, label: str = "") -> Prompt:
        words = self.game.words
        options = [AnswerOption(id, id, Message(f"{prefix}.{id}{label}"), words(f"{prefix}.{id}")) for id in ids]
        return Prompt(name, text, "choice", options)

    def lay_table(self, event: str, box: Box | None, board: str | None) -> tuple[DisputedTable, Event]:
        game = self.game
        variants = [
            id
            for id, (fewest, most) in game.player_ranges.items()
            if id and (self.players is None or fewest <= self.players <= most)
        ]
        if variants and self.variant is None:
            self.variant = self._ask(self._prompt("variant", Message("dispute.ask-variant"), variants, "variant"))
        boards = [name for name, layout in box.boards.items() if layout.cells] if box else []
        if boards and board is None:
            options = [AnswerOption(name, name, name) for name in boards]
            board = self._ask(Prompt("board", Message("dispute.ask-board"), "choice", options))
        board = pick_board(game, box, board)
        for reading in game.rules["readings"] if self.edition is None else ():
            if (id := reading["id"]) not in self.readings:
                text = Message("dispute.ask-reading", doubt=Message(f"reading.{id}.about"))
                if value := self._leave_open(self._prompt(id, text, reading["values"], f"reading.{id}", ".says")):
                    self.readings[id] = value
        fewest, most = game.player_ranges[game.pick("variant", self.variant)]
        counts = [self.players] if self.players else list(range(fewest, most + 1))
        options = [AnswerOption(count, str(count), count) for count in counts]
        if count := self._leave_open(Prompt("players", Message("dispute.ask-players"), "choice", options)):
            counts = [int(count)]
        return self._first_that_reads(event, box, board, counts)

    def _first_that_reads(
        self, event: str, box: Box | None, board: str | None, counts: list[int]
    ) -> tuple[DisputedTable, Event]:
        """A box may have a component only for some numbers of players."""
        try:
            key = counts[0], self.variant, self.edition, tuple(self.readings.items())
            table = DisputedTable(self.game, key, box, board, event)
            return table, read_event(table, event)
        except RuleloomError as error:
            if not (box and counts[1:]):
                raise
            try:
                return self._first_that_reads(event, box, board, counts[1:])
            except RuleloomError:
                raise error from None
