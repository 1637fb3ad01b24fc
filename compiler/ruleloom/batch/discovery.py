"""Finding the logs in a folder. A file that might be a log is always read, so that no game is silently missed."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from ruleloom.batch.checker import Checker
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, encoding_of, read_sheets
from ruleloom.game.boxes.sheets import TILE_FACES
from ruleloom.i18n.message import Message
from ruleloom.loading import bundled_games, load_game
from ruleloom.strings import fold

_TEXTS = (".log", ".txt", ".pgn")
_SHEETS = (".csv", ".tsv", ".tab")
_WORKBOOKS = (".xlsx", ".xlsm")
_UNSUPPORTED = (".xls", ".ods", ".numbers", ".sgf", ".ggf", ".wtb")  # the reader says how to convert them
LOG_SUFFIXES = (*_TEXTS, *_SHEETS, *_WORKBOOKS, *_UNSUPPORTED)
_COPIES = (".old", ".orig")
_NEVER_LOGS = (".json", ".jsonl", ".html", ".rules", ".lock", ".tmp", ".bak", ".swp", ".ini", ".db")
_TOOLS_FOLDERS = ("__MACOSX", "__pycache__", "node_modules")
_NOTICES = ("readme", "license", "licence")
_OWN_REPORT = r'\A\{"file": |\A.*[,;\t]"?ruleloom"?\r?\n|(?m:^  ruleloom \d\S*( · .*)?\r?$)'
_SNIFFED = 2**17  # bytes that are searched for _OWN_REPORT


class LogFinder:
    """Searches folders. `passed_over` lists the skipped files and folders that a user might expect to be read."""

    def __init__(self, checker: Checker, most_entries: int = sys.maxsize) -> None:
        self._checker = checker
        self._entries_left = most_entries
        self.passed_over: list[str] = []

    def logs_in(self, folder: str, unwanted: Callable[[str], bool] = lambda path: False) -> list[str]:
        paths = [path for path in self._walk(folder, in_box=False, top=True) if not unwanted(path)]
        if not paths:
            raise RuleloomError(Message("report.no-logs", suffixes=[*_TEXTS, *_SHEETS[:2], _WORKBOOKS[0]]), folder)
        return paths

    def _walk(self, folder: str, in_box: bool, top: bool = False) -> Iterator[str]:
        try:
            with os.scandir(folder) as listing:
                entries = sorted(
                    (entry for entry in listing if not _is_temporary_or_hidden(entry.name)), key=_natural_order
                )
        except OSError as error:
            raise Source(folder).unreadable(error) from None
        if not top and any(entry.name.endswith(".rules") for entry in entries):
            self.passed_over.append(folder + os.sep)
            return
        if any(entry.name == "event.toml" for entry in entries):  # beside its rounds lie its roster and its printouts
            others = [
                entry for entry in entries if not entry.name.startswith("round-") and not entry.name.endswith(".log")
            ]
            self.passed_over += [entry.path for entry in others if entry.name not in ("event.toml", "print")]
            entries = [entry for entry in entries if entry not in others]
        holds_box = any(self._is_box_sheet(Path(entry.name)) for entry in entries)
        is_box = in_box or any(fold(Path(entry.name).stem) == "box" and entry.is_file() for entry in entries)
        for entry in entries:
            path = Path(entry.path)
            is_folder = os.path.isdir(path)
            self._entries_left -= 1
            if (self._entries_left < 0 and (is_folder or not top)) or self._leads_outside(entry):
                self.passed_over.append(entry.path)
            elif not is_folder:
                if self._is_log(path, is_box):
                    yield entry.path
                elif not (path.suffix.lower() in _NEVER_LOGS or self._is_expected(path, in_box)):
                    self.passed_over.append(entry.path)
            elif entry.is_symlink():
                self.passed_over.append(entry.path + os.sep)
            else:
                try:
                    yield from self._walk(entry.path, holds_box and entry.name in self._box_parts)
                except RuleloomError:
                    yield entry.path  # reading it gives it a verdict, and the other games go on

    def _leads_outside(self, entry: os.DirEntry[str]) -> bool:
        within = self._checker.options.within
        return bool(
            within and entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(within.resolve())
        )

    @cached_property
    def _box_parts(self) -> set[str]:
        """The names of the sheets and folders that boxes have."""
        names = {"box", "boards", TILE_FACES}
        for game in [self._checker.options.game] if self._checker.options.game else bundled_games():
            with suppress(RuleloomError):
                rules = load_game(game).rules
                names.update(fold(table["sheet"]) for table in rules["tables"])
                if rules["board"] and rules["board"]["folder"]:
                    names.add(rules["board"]["folder"])
        return names

    def _is_box_sheet(self, path: Path) -> bool:
        return path.suffix.lower() in (*_SHEETS, *_WORKBOOKS) and fold(path.stem) in self._box_parts

    def _is_expected(self, path: Path, among_boards: bool) -> bool:
        """Whether nobody would take this sheet for a log: it is part of a box, or a report."""
        return path.suffix.lower() in _SHEETS and (among_boards or self._is_box_sheet(path) or _is_own_report(path))

    def _is_log(self, path: Path, in_box: bool) -> bool:
        suffix = path.suffix.lower()
        if suffix in (*_NEVER_LOGS, *_COPIES):
            return False
        if suffix in _WORKBOOKS:
            return self._has_header(path, "game", "players") or not (in_box or self._is_other_workbook(path))
        if suffix in _SHEETS and (in_box or self._is_box_sheet(path)):
            return fold(path.stem) != "box" and self._has_header(path, "game") and not _is_own_report(path)
        if suffix in _SHEETS or (suffix in _TEXTS and path.stem.lower() not in _NOTICES):
            return not _is_own_report(path)
        return suffix in _UNSUPPORTED or (self._has_header(path, "game", "players") and not _is_own_report(path))

    def _has_header(self, path: Path, *keys: str) -> bool:
        """Whether one of the file's first games has PGN tags, or all these header lines."""
        try:
            records = islice(self._checker.records(Source(str(path))), 3)
            return any(record.tags or set(keys) <= record.header.keys() for record in records)
        except RuleloomError:
            return False

    def _is_other_workbook(self, path: Path) -> bool:
        """Whether it is a box, or a report that `check` wrote."""
        try:
            return any(
                fold(sheet.name) in self._box_parts or any(cells[-1:] == ["ruleloom"] for _, cells in sheet.rows[:1])
                for sheet in read_sheets(Source(str(path)))
            )
        except RuleloomError:
            return False


def _is_temporary_or_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith(("~", "#")) or name in _TOOLS_FOLDERS


def _natural_order(entry: os.DirEntry[str]) -> tuple[list[str], str]:
    """A sort key that puts "table 2" before "table 10"."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", fold(entry.name))], entry.name


def _is_own_report(path: Path) -> bool:
    """Whether the file is a report that `check` wrote earlier."""
    try:
        source = Source(str(path))
        with source.open() as stream:
            text = stream.read(_SNIFFED).decode(encoding_of(source), "replace").lstrip("\ufeff")
    except (RuleloomError, OSError):
        return False
    return ("ruleloom" in text or text.startswith("{")) and bool(re.search(_OWN_REPORT, text))
