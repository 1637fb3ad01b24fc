"""Running a spec's worked examples."""

from itertools import islice
from typing import NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.files import Sheet
from ruleloom.game.boxes.reader import box_from_sheets
from ruleloom.game.game import Game, Settings
from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.logs import Body, Entry, Ruling
from ruleloom.model import Drawing, Example
from ruleloom.referee.box_validation import lay_out
from ruleloom.referee.judge import Judgement
from ruleloom.runtime.state import State, notes
from ruleloom.strings import fold


class Still(NamedTuple):
    """A `draw` as it ran."""

    drawing: Drawing
    position: State
    operands: list[list[object]]  # for each of its lines
    values: dict[str, object]  # for the placeholders of its texts


class Worked(NamedTuple):
    setup: Setup
    players: list[object]
    values: dict[str, object]  # for the placeholders of its text
    before: State  # at its first step
    after: State
    snapshots: list[Still]


def run_for_table(settings: Settings, example: Example) -> Worked:
    """Run an example under a table's settings or, if it fails there, under those it was written for."""
    try:
        return run_example(settings.game, example, settings)
    except RuleloomError:
        return run_example(settings.game, example)


def run_example(game: Game, example: Example, settings: Settings | None = None) -> Worked:
    """Run it under `settings`, apart from those that it sets itself. Raises RuleloomError if it does not hold."""
    setup = _setup(game, example, settings)
    names = example["players"]
    seats = game.rules["types"]["Player"]["members"]
    players: list[object] = [Message(f"Player.{name}" if name in seats else f"name.{name}") for name in names]
    judgement = Judgement(setup, _body(setup, example), players, example=example["id"])
    breaches = [(at, line["breaks"]) for at, line in enumerate(example["log"], 1) if line["breaks"]]
    for finding in judgement.findings:
        if finding.rule == "ruling" and finding.line in dict(breaches):
            text = example["log"][finding.line - 1]["text"]
            raise RuleloomError(Message("spec.example-legal", text=text, rule=dict(breaches)[finding.line]))
        if (finding.line, finding.rule) not in breaches:
            raise RuleloomError(
                Message("spec.example-line", text=finding.event, rule=finding.rule, cause=finding.message)
            )
    if not (judgement.ended and judgement.start and judgement.position):
        raise RuleloomError(Message("spec.example-unfinished", cause=judgement.waiting_for()))
    reports = notes(judgement.position, "report")
    if not reports and example["values"]:
        raise RuleloomError(Message("spec.example-cut-short"))
    reported = zip(example["values"], reports[-1][2] if reports else (), strict=True)
    values = {name: setup.name(type, value, players) for (name, type), value in reported}
    shots = [_snapshot(setup, example, players, *note[2:]) for note in notes(judgement.position, "snapshot")]
    return Worked(setup, players, values, judgement.start, judgement.position, shots)


def _setup(game: Game, example: Example, settings: Settings | None) -> Setup:
    using = dict(example["using"])
    practice, board = (None if name in game.settings().readings else using.pop(name, None) for name in ("box", "board"))
    variant = using.pop("variant", settings.variant if settings else None)
    edition = using.pop("edition", None)
    readings = {**(settings.readings if settings and not edition else {}), **using}
    table = game.settings(len(example["players"]), variant, edition, readings)
    if practice or board:
        if example["given"]:
            raise RuleloomError(Message("teach.two-boxes"))
        return lay_out(table, "practice", board)
    sheets = {
        fold(name): (
            name,
            Sheet(name, [(at, [cell.strip() for cell in row.split(",")]) for at, row in enumerate(rows, 1)]),
        )
        for name, rows in example["given"].items()
    }
    folder = game.rules["board"]["folder"] if game.rules["board"] else None
    boards = [sheets.pop(fold(folder))] if folder and fold(folder) in sheets else []
    box = box_from_sheets(game, example["id"], sheets, boards, whole=False)
    return Setup(table, box, next(iter(box.boards), None))


def _snapshot(
    setup: Setup, example: Example, players: list[object], index: int, position: State, reported: tuple[object, ...]
) -> Still:
    drawing, rest = example["drawings"][index], iter(reported)
    operands = [list(islice(rest, len(line["types"]))) for line in drawing["lines"]]
    pairs = zip(drawing["values"], rest, strict=True)
    values = {name: setup.name(type, value, players) for (name, type), value in pairs}
    return Still(drawing, list(position), operands, values)


def _body(setup: Setup, example: Example) -> Body:
    """The example's log. A line that is meant to break a rule is followed by a ruling that undoes it."""
    names = example["players"]
    entries: list[Entry] = []
    lines: list[int] = []
    for at, line in enumerate(example["log"], 1):
        read = setup.reader(names).read_line(line["text"], names)
        if read.problems:
            raise RuleloomError(read.problems[0].message)
        entries += read.entries
        if line["breaks"]:
            entries.append(Ruling("undo", None, 0, ""))
        lines += [at] * (len(entries) - len(lines))
    return Body(entries, lines, [])
