"""The players' names: read from a list or a spreadsheet, checked against the game, and looked up."""

import re
from collections.abc import Iterable, Sequence

from ruleloom import limits
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import Source, is_workbook, read_lines, read_sheets
from ruleloom.files.rows import Row
from ruleloom.game.pad import PadForm, boxless_setup
from ruleloom.game.setup import Setup
from ruleloom.i18n import engine_catalogues
from ruleloom.i18n.chinese import simplified_spellings
from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.referee.pads.reader import PadReader, reader_without_verbs
from ruleloom.strings import fold, nearest, tidy

_ROW_NUMBER = re.compile(r"\d+\.?|")  # or an empty cell
# Or the fence round a list that was copied from a chat. "Ann #2" and "#1 Fan" are names, to be refused.
_COMMENT = re.compile(rf"(^|\s)[{punctuation.HASHES}]+(\s.*|$)|^```.*")
_BULLET = re.compile(r"[(（]?\d+ ?[.)．）。、]+ ?|[-*+•·–—] ")
_ROWS_ABOVE_HEADING = 10


def read_players(source: Source) -> list[tuple[int, str]]:
    """Each name with its line: from a list, one a line or with commas between, or from a spreadsheet's column."""
    is_sheet = is_workbook(source) or source.suffix in (".csv", ".tsv")
    if is_sheet or any("\t" in line.strip() for line in read_lines(source)):
        sheets = [[(line, list(map(tidy, cells))) for line, cells in sheet.rows] for sheet in read_sheets(source)]
        headed = [rows for rows in sheets if _heading_row(rows) is not None]
        names = _column_of_names(source, next((rows for rows in (*headed, *sheets) if rows), []))
    else:
        names = _listed_names(source)
    if not names:
        raise source.error(Message("event.no-names"))
    return names


def _listed_names(source: Source) -> list[tuple[int, str]]:
    rows: list[Row] = []
    for line, typed in enumerate(read_lines(source), 1):
        text = _without_bullet(_COMMENT.sub("", tidy(typed)))
        if (labelled := punctuation.split_head(text)) and _columns_headed(labelled[:1]):  # "Players: Ann, Bo"
            rows, text = [], labelled[1]
        if cells := [name for name in map(tidy, punctuation.split_items(text)) if name]:
            rows.append((line, cells))
    if _heading_row(rows) is not None:
        return _column_of_names(source, rows)
    listed = [(line, cells) for line, cells in rows if len(cells) > 1]
    if listed and len(rows) > 1 and max(len(cells) for _, cells in listed) == 2:  # "Lee, Ann" is one player, or two
        raise source.error(Message("event.one-or-two", text=listed[0][1]), listed[0][0])
    return [(line, name) for line, cells in rows for name in cells]


def _column_of_names(source: Source, rows: list[Row]) -> list[tuple[int, str]]:
    """The column under a heading such as "Name", or else the only column or row that holds words."""
    rows = [(line, cells) for line, cells in rows if any(cells) and (any(cells[1:]) or _COMMENT.sub("", cells[0]))]
    if (index := _heading_row(rows)) is not None:
        return _names_in(source, rows[index + 1 :], _columns_headed(rows[index][1]))
    if len(rows) == 1:
        return [(rows[0][0], cell) for cell in rows[0][1] if cell]
    worded = [(line, at) for line, cells in rows for at, cell in enumerate(cells) if not _ROW_NUMBER.fullmatch(cell)]
    for line, column in worded:
        if column != worded[0][1]:
            raise source.error(Message("event.which-column"), line)
    return _names_in(source, rows, [column for _, column in worded[:1]])


def _names_in(source: Source, rows: list[Row], columns: Sequence[int]) -> list[tuple[int, str]]:
    names = []
    for line, cells in rows:
        if name := _without_bullet(tidy(" ".join(cells[column] for column in columns if column < len(cells)))):
            if _columns_headed(cells) != columns:  # a heading may be repeated on each printed page
                names.append((line, name))
        elif not all(map(_ROW_NUMBER.fullmatch, cells)):
            raise source.error(Message("notation.name-empty"), line)
    if names and _as_heading(names[-1][1]) in _words("event.total-row"):  # a sign-up sheet may add up the fees
        names.pop()
    return names


def _without_bullet(text: str) -> str:
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def _heading_row(rows: Sequence[Row]) -> int | None:
    return next((index for index, (_, cells) in enumerate(rows[:_ROWS_ABOVE_HEADING]) if _columns_headed(cells)), None)


def _columns_headed(cells: Sequence[str]) -> list[int]:
    """The columns of given names and surnames, if this row heads both, or else the column of whole names."""

    def headed(id: str) -> list[int]:
        written = list(map(_as_heading, cells))
        return [written.index(word) for word in _words(id) if word in written][:1]

    given, family = headed("event.given-name-headings"), headed("event.surname-headings")
    whole = headed("event.name-headings")
    return sorted((given or whole) + family) if family else whole or given


def _words(id: str) -> list[str]:
    """The words that a message lists, in every language."""
    texts = (catalogue["texts"].get(id, "") for catalogue in engine_catalogues().values())
    words = [fold(word) for text in texts for word in punctuation.split_items(text) if word]
    return words + [simplified for word in words for simplified in simplified_spellings(word)]


def _as_heading(cell: str) -> str:
    return fold(cell.replace("_", " ")).strip(":* ")


def check_players(names: Sequence[tuple[int | None, str]], setup: Setup, file: str | None = None) -> None:
    """Raise unless each name is its own, and can stand in any seat of any kind of record. Each comes with its line."""
    if len(names) > limits.EVENT_PLAYERS:
        raise RuleloomError(Message("event.too-many", most=limits.EVENT_PLAYERS), file)
    players, game = [name for _, name in names], setup.game
    lines = {name: line for line, name in names}
    if unfit := [name for name in players if len(name) > limits.NAME_LENGTH or not name.isprintable()]:
        raise RuleloomError(Message("event.name-length", most=limits.NAME_LENGTH), file, lines[unfit[0]])
    seated = players[: setup.settings.players]
    reader = setup.reader(seated) if setup.box or not game.has_box else reader_without_verbs(game)
    problems = reader.name_problems(players) + reader.name_problems(players[::-1])[-1:]
    if game.rules["pad"]:
        problems += PadReader(PadForm(boxless_setup(setup.settings, "pad")), seated).name_problems(players)
    by_name = {_key(str(problem.values.get("name", ""))): problem for problem in reversed(problems)}
    seen: dict[str, str] = {}
    for name in players:
        if seen.setdefault(_key(name), name) != name:
            by_name[_key(name)] = Message("notation.name-twice", name=name)
    errors = [RuleloomError(why, file, lines.get(str(why.values.get("name")))) for why in by_name.values()]
    if errors:
        raise ManyErrors(sorted(errors, key=lambda error: error.line or 0))


def _key(name: str) -> str:
    """A log drops a full stop at the end of a line, so "Ann B." and "Ann B" are one name."""
    return punctuation.without_stop(fold(name))


class Roster:
    """Finds players however their names are typed."""

    def __init__(self, players: Iterable[str]) -> None:
        self._names: dict[str, str] = {}
        for name in players:
            self._names.setdefault(_key(name), name)

    @property
    def names(self) -> list[str]:
        return list(self._names.values())

    def __contains__(self, written: str) -> bool:
        return _key(written) in self._names

    def find(self, written: str) -> str:
        """The name as the list has it."""
        if written in self:
            return self._names[_key(written)]
        if close := nearest(written, self._names.values()):
            raise RuleloomError(Message("event.player-did-you-mean", name=written, close=close))
        raise RuleloomError(Message("event.no-player", name=written))
