"""Changing the boards of a box. Each call writes one sheet, whole or not at all."""

import re
from collections.abc import Mapping
from pathlib import Path

from ruleloom import limits
from ruleloom.box_editor.create import board_draft
from ruleloom.box_editor.csv_patch import Changes
from ruleloom.box_editor.storage import Rows, add_sheet, all_sheets, opened, rows_of, save
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, csv_bytes, legacy_source, read_sheets, rewrite_file
from ruleloom.files.versions import remove_file
from ruleloom.files.writer import cannot_write
from ruleloom.game.boxes.cells import CellReader, is_empty, letters
from ruleloom.game.boxes.reader import box_from_sheets, row_number
from ruleloom.game.boxes.sheets import TITLE_LENGTH, SheetFile, Sheets, board_heading
from ruleloom.game.game import Game, choose
from ruleloom.i18n.message import Message
from ruleloom.strings import fold, tidy

Place = tuple[int, int]  # a column and a row, from 1


def drawn_board(game: Game) -> tuple[str, str]:
    """The enum of a board's cells and the folder of its sheets. Raises RuleloomError if the box draws no boards."""
    board = game.rules["board"]
    if not (board and board["ground"] and board["folder"]):
        raise RuleloomError(Message("setup.no-boards"))
    return board["ground"], board["folder"]


def stored_board(game: Game, sheets: Sheets, board: str) -> SheetFile:
    drawn_board(game)
    if not sheets.boards:
        raise RuleloomError(Message("setup.no-boards"))
    return sheets.boards[choose(board, dict.fromkeys(sheets.boards, ()), Message("setup.board"))]


def place_of(cell: str) -> Place:
    place = re.fullmatch("([a-z])([0-9]{1,2})", fold(cell))
    if not place or not 1 <= int(place[2]) <= limits.BOARD_SIDE:
        raise RuleloomError(Message("boxing.no-cell", cell=cell, last=f"Z{limits.BOARD_SIDE}"))
    return ord(place[1]) - ord("a") + 1, int(place[2])


def paint(game: Game, path: Path | str, board: str, cell: str, kind: str | None) -> None:
    """Give a cell such as C4 a kind, or take it off the board with None."""
    paint_cells(game, path, board, {cell: kind})


def paint_cells(game: Game, path: Path | str, board: str, kinds: Mapping[str, str | None]) -> None:
    with opened(game, path) as sheets:
        stored, reader = stored_board(game, sheets, board), CellReader(game)
        words = {
            place_of(cell): "" if kind is None or is_empty(kind) else reader.member(drawn_board(game)[0], kind)
            for cell, kind in kinds.items()
        }
        save(game, stored, painted(stored, words))


def painted(stored: SheetFile, words: Mapping[Place, str]) -> Changes:
    """The changes that paint these cells, with the rows and columns that the grid lacks to reach them."""
    if (heading := board_heading(stored.sheet)) is None:
        raise RuleloomError(Message("box.board-heading"), stored.file)
    start, side, headings = heading
    changes: Changes = {}
    lines = {row_number(cells, side): line for line, cells in stored.sheet.rows if line > start}
    last = stored.sheet.rows[-1][0]
    for (column, number), word in sorted(words.items()):
        for letter in map(letters, range(1, column + 1)):
            if letter.lower() not in headings[side + 1 :]:
                headings.append(letter.lower())
                changes[start, len(headings)] = letter
        if number not in lines:
            for row in range(min(max(filter(None, lines), default=0) + 1, number), number + 1):
                lines[row] = last = last + 1
                changes[last, side + 1] = row
        changes[lines[number], headings.index(letters(column).lower(), side + 1) + 1] = word
    return changes


def board_title(game: Game, name: str) -> str:
    """The title of a board's sheet in a workbook. Refuses a name that could not be both that and a file's name."""
    prefix = drawn_board(game)[1].removesuffix("s") + " "
    longest = TITLE_LENGTH - len(prefix)
    if not re.fullmatch(r"[^\W_][\w -]*", name) or len(name) > longest:
        raise RuleloomError(Message("boxing.board-name", limit=longest))
    return prefix + name


def free_board_name(game: Game, path: Path | str, wanted: str) -> str:
    """`wanted` if the box has no such board, or else the like of `pond 2`."""
    taken = set(map(fold, all_sheets(game, path).boards))
    longest = TITLE_LENGTH - len(board_title(game, "9999"))
    wanted = re.sub(r"[^\w-]+", " ", wanted).strip(" -_")[:longest].strip() or "1"
    stem = re.sub(" [0-9]+$", "", wanted)
    names = [wanted, *(f"{stem} {number}" for number in range(2, len(taken) + 3))]
    return next(name for name in names if fold(name) not in taken)


def _refuse_taken(sheets: Sheets, name: str) -> None:
    if fold(name) in map(fold, sheets.boards):
        raise RuleloomError(Message("boxing.board-taken", name=name))


def _add(game: Game, path: Path | str, name: str, rows: Rows) -> None:
    with opened(game, path) as sheets:
        title = board_title(game, name)
        _refuse_taken(sheets, name)
        add_sheet(path, f"{drawn_board(game)[1]}/{name}.csv", title, rows)


def add_board(game: Game, path: Path | str, name: str, language: str = "en") -> None:
    """Add a board with no cells."""
    drawn_board(game)
    _add(game, path, tidy(name), board_draft(game, name, {}, game.voice(language)).rows)


def copy_board(game: Game, path: Path | str, board: str, name: str) -> None:
    with opened(game, path) as sheets:
        _add(game, path, tidy(name), rows_of(stored_board(game, sheets, board).sheet))


def rename_board(game: Game, path: Path | str, board: str, name: str) -> None:
    with opened(game, path) as sheets:
        stored, name = stored_board(game, sheets, board), tidy(name)
        if fold(name) != fold(stored.sheet.name):
            _refuse_taken(sheets, name)
        board_title(game, name)
        _retitle(game, Path(path), stored, name)


def delete_board(game: Game, path: Path | str, board: str) -> None:
    """What is deleted is kept among the box's previous versions."""
    with opened(game, path) as sheets:
        _retitle(game, Path(path), stored_board(game, sheets, board), None)


def _retitle(game: Game, path: Path, stored: SheetFile, name: str | None) -> None:
    """Give a board's file or sheet another name, or delete it."""
    if not path.is_dir():
        from ruleloom.box_editor.xlsx_patch import retitled_workbook

        title = board_title(game, name) if name else None
        rewrite_file(path, retitled_workbook(Source(str(path)), stored.title, title), major=True)
    elif name:
        try:
            stored.path.rename(stored.path.with_stem(name))
        except OSError as error:
            raise cannot_write(stored.path, error) from None
    else:
        remove_file(stored.path)


def board_file(game: Game, path: Path | str, board: str) -> bytes:
    """One board as a CSV file, to hand to another club."""
    return csv_bytes(rows_of(stored_board(game, all_sheets(game, path), board).sheet))


def import_board(game: Game, path: Path | str, file: Path | str, name: str | None = None) -> str:
    """Add the board in `file`, and give its name: by default the file's, with a number if that is taken."""
    drawn_board(game)
    sheets = [sheet for sheet in read_sheets(legacy_source(Path(file), game.encoding)) if board_heading(sheet)]
    if len(sheets) != 1:
        raise RuleloomError(Message("boxes.not-one-board", found=len(sheets)), str(file))
    box_from_sheets(game, str(file), {}, [(str(file), sheets[0])], whole=False)  # refuses wrong cells
    with opened(game, path):
        name = tidy(name) if name else free_board_name(game, path, tidy(Path(file).stem))
        _add(game, path, name, rows_of(sheets[0]))
    return name
