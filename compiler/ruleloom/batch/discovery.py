"""Which files of a folder are logs. One that may be a log is always read, so that no game goes missing unseen."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from ruleloom.batch.checker import Checker
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, encoding_of, read_sheets
from ruleloom.i18n.message import Message
from ruleloom.loading import bundled_games, load_game
from ruleloom.strings import fold

_TEXTS = (".log", ".txt", ".pgn")
_SHEETS = (".csv", ".tsv", ".tab")
_WORKBOOKS = (".xlsx", ".xlsm")
_TO_SAVE_AGAIN = (".xls", ".ods", ".numbers")  # the reader says how
_IF_HEADED = ("", ".md", ".text")
_QUIET = (".json", ".jsonl", ".html", ".rules", ".lock", ".tmp", ".bak", ".swp", ".ini", ".db")
_TOOLS_FOLDERS = ("__MACOSX", "__pycache__", "node_modules")
_NOTICES = ("readme", "license", "licence")
_OWN_REPORT = r'\A\{"file": |\A.*[,;\t]"?ruleloom"?\r?\n|(?m:^  ruleloom \d\S*( · .*)?\r?$)'
_SNIFFED = 2**17


class Search:
    """`passed_over` gathers what a user might have expected to be read."""

    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self.passed_over: list[str] = []

    def logs_in(self, folder: str, unwanted: Callable[[str], bool]) -> list[str]:
        found = [path for path in self._walk(folder, in_box=False, top=True) if not unwanted(path)]
        if not found:
            raise RuleloomError(Message("report.no-logs", suffixes=[*_TEXTS, *_SHEETS[:2], _WORKBOOKS[0]]), folder)
        return found

    def _walk(self, folder: str, in_box: bool, top: bool = False) -> Iterator[str]:
        try:
            with os.scandir(folder) as listing:
                entries = sorted((one for one in listing if not _is_litter(one.name)), key=_in_order)
        except OSError as error:
            raise Source(folder).unreadable(error) from None
        if not top and any(one.name.endswith(".rules") for one in entries):
            self.passed_over.append(folder + os.sep)
            return
        holds_box = any(map(self._is_box_sheet, (Path(one.name) for one in entries)))
        for entry in entries:
            path = Path(entry.path)
            if not os.path.isdir(path):
                if self._is_log(path, in_box or holds_box):
                    yield entry.path
                elif path.suffix.lower() not in (*_QUIET, *_SHEETS):
                    self.passed_over.append(entry.path)
            elif entry.is_symlink():
                self.passed_over.append(entry.path + os.sep)
            else:
                try:
                    yield from self._walk(entry.path, holds_box and entry.name in self._box_parts)
                except RuleloomError:
                    yield entry.path  # reading it gives it a verdict, and the other games go on

    @cached_property
    def _box_parts(self) -> set[str]:
        """The names of the sheets and folders that boxes have."""
        names = {"box", "boards"}
        for game in [self._checker.options.game] if self._checker.options.game else bundled_games():
            with suppress(RuleloomError):
                rules = load_game(game).rules
                names.update(fold(table["sheet"]) for table in rules["tables"])
                names.update([rules["board"]["folder"] or "box"] if rules["board"] else [])
        return names

    def _is_box_sheet(self, path: Path) -> bool:
        return path.suffix.lower() in (*_SHEETS, *_WORKBOOKS) and fold(path.stem) in self._box_parts

    def _is_log(self, path: Path, beside_box: bool) -> bool:
        suffix = path.suffix.lower()
        if suffix in _IF_HEADED or (suffix in _TEXTS and path.stem.lower() in _NOTICES):
            return self._has_header(path) and not _is_own_report(path)
        if suffix in _WORKBOOKS:
            return self._has_header(path) or not (beside_box or self._is_box_workbook(path))
        if suffix in _SHEETS and beside_box:
            return fold(path.stem) != "box" and self._has_header(path) and not _is_own_report(path)
        return suffix in _TO_SAVE_AGAIN or (suffix in (*_TEXTS, *_SHEETS) and not _is_own_report(path))

    def _has_header(self, path: Path) -> bool:
        """Whether it says who played. A box may name its game, but never that."""
        try:
            records = islice(self._checker.records(Source(str(path))), 3)
            return any(one.tags or {"game", "players"} <= one.header.keys() for one in records)
        except RuleloomError:
            return False

    def _is_box_workbook(self, path: Path) -> bool:
        try:
            return any(fold(sheet.name) in self._box_parts for sheet in read_sheets(Source(str(path))))
        except RuleloomError:
            return False


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith(("~", "#")) or name in _TOOLS_FOLDERS


def _in_order(entry: os.DirEntry[str]) -> tuple[list[str], str]:
    """Table 2 comes before table 10."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", fold(entry.name))], entry.name


def _is_own_report(path: Path) -> bool:
    try:
        source = Source(str(path))
        with source.open() as stream:
            text = stream.read(_SNIFFED).decode(encoding_of(source), "replace").lstrip("\ufeff")
    except (RuleloomError, OSError):
        return False
    return ("ruleloom" in text or text.startswith("{")) and bool(re.search(_OWN_REPORT, text))
