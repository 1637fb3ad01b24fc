"""A form to record a game by hand, on one sheet of paper."""

from collections.abc import Sequence
from typing import NamedTuple

from ruleloom.game.boxes.model import Box
from ruleloom.game.boxes.reader import find_box, read_box
from ruleloom.game.setup import Setup
from ruleloom.game.sheet_form import SheetForm
from ruleloom.game.views import look, views_of
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.loading import bundled_games
from ruleloom.logs.formats.score_sheet import SHEET_FORMAT, column_letters
from ruleloom.printing.documents.aid_outline import outline
from ruleloom.printing.documents.sheet_grid import WIDTH, GridBlock, GridRow, SheetGrid
from ruleloom.printing.documents.sheet_key import SheetKey
from ruleloom.printing.job import Job
from ruleloom.printing.layout.pages import Flow
from ruleloom.referee.search.walker import Walker

# In mm.
_MARGINS = 27 + 5.5  # with the columns' letters
_BANNER = 13
_GAP = 1.5  # after the header


class ScoreSheet(NamedTuple):
    form: SheetForm
    grid: SheetGrid
    key: SheetKey


class _Side(NamedTuple):
    rows: list[tuple[int | None, GridRow, float]]  # each with its number, unless it is a repeat, and its height
    stretch: float  # 0 if the rows are at their lowest, 1 at their highest, and below 0 if they do not fit


def score_sheet(job: Job, known: dict[str, object] | None = None) -> ScoreSheet:
    """`known` replaces values of the header."""
    outline(job.settings, "form")  # refuses a faulty one
    form, box = SheetForm(job.settings), _box(job)
    players = list(job.request.names) or [""] * job.player_counts()[1]
    header = [(key, (known or {}).get(key, value)) for key, value in _header(job, box)]
    return ScoreSheet(form, SheetGrid(form, header, players, _first_pieces(form)), SheetKey(job, form, box))


def scoresheet_pages(job: Job) -> Flow:
    form, grid, key = score_sheet(job)
    room = job.page_size.height - _MARGINS
    front = room - _BANNER * len(job.request.languages) ** 0.5 - _GAP
    sides = _sides(grid.blocks, front - key.height, room)
    while any(side.stretch < 0 for side in sides) and key.shorten():
        sides = _sides(grid.blocks, front - key.height, room)
    values: dict[str, object] = {
        "sides": sides,
        "columns": [(column_letters(column), width / WIDTH) for column, width in enumerate(grid.widths)],
        "rulers": not form.board,  # a board has letters and numbers of its own
        "key": key,
        "first": job.writer.voice.say,
        "second": job.writer.voices[1].say if job.writer.voices[1:] else None,
    }
    return Flow("scoresheet.html", values)


def _box(job: Job) -> Box | None:
    """The box whose names are listed: the one that was asked for, or else the practice box if there is one."""
    if job.game.has_box and (job.request.box or (job.game.folder / "boxes" / "practice").exists()):
        return read_box(job.game, find_box(job.game, job.box))
    return None


def _header(job: Job, box: Box | None) -> list[tuple[str, object]]:
    """The log's header, filled in as far as it is known. Invented values are never assumed, so nor is a box.

    A title finds only a bundled game, so any other is named by its folder.
    """
    settings, board = job.settings, job.rules["board"]
    readings = job.own_readings()
    box_name = Message("log.practice") if job.box == "practice" else box and box.name
    by_folder = job.request.with_house_marks and job.game.folder.name not in bundled_games()
    lines: list[tuple[str, object, object]] = [
        ("game", job.game.folder.name if by_folder else Message("game.title"), True),
        ("record", Joined([Message("log.score-sheet"), f"v{SHEET_FORMAT}"]), True),
        ("variant", Message(f"variant.{settings.variant}"), settings.variant),
        ("edition", Message(f"edition.{settings.edition}"), settings.edition),
        ("readings", readings, readings),
        ("box", job.request.box and box_name, job.game.has_box),
        ("board", job.request.board and job.game.board_title(job.request.board), board and board["folder"]),
        *((key, "", True) for key in ("event", "date", "table", "note")),
    ]
    return [(key, value or "") for key, value, wanted in lines if wanted]


def _first_pieces(form: SheetForm) -> dict[tuple[int, int], str]:
    """A mark for each piece that is on the numbered board before the first move, by column and row."""
    if not form.board or form.game.has_box:
        return {}
    setup = Setup(form.settings)
    start, seats = Walker(setup).start(), range(form.settings.players)
    views = [look(setup, start, view, seats) for view in views_of(setup) if view["shape"] == "board"]
    pieces = [item for view in views for layer in view.values() for item in layer if {"at", "owner"} <= item.keys()]
    cells = [(piece["at"].value, piece["owner"].value) for piece in pieces if piece["at"].value is not None]
    return {(cell % form.board[0], cell // form.board[0]): "○" if owner else "●" for cell, owner in cells}


def _sides(blocks: Sequence[GridBlock], front: float, back: float) -> list[_Side]:
    """One side if that leaves room to write, or else the two whose tighter one has the most."""
    alone = _side(blocks, 1, front)
    if alone.stretch >= 0.5 or len(blocks) < 3:
        return [alone]
    pairs = []
    for cut in range(1, len(blocks)):
        first = _side(blocks[:cut], 1, front)
        pairs.append([first, _side(blocks[cut:], len(first.rows) + 1, back)])
    return max(reversed(pairs), key=lambda pair: min(side.stretch for side in pair))


def _side(blocks: Sequence[GridBlock], number: int, room: float) -> _Side:
    rows: list[tuple[int | None, GridRow]] = [(None, blocks[0].heading)] if blocks[0].heading else []
    rows += enumerate((row for block in blocks for row in block.rows), number)
    least, most = sum(row.least for _, row in rows), sum(row.most for _, row in rows)
    stretch = min((room - least) / (most - least or 1), 1)
    return _Side([(n, row, row.least + max(stretch, 0) * (row.most - row.least)) for n, row in rows], stretch)
