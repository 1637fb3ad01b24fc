"""Refereeing files. Games, boxes and words are loaded once, and serve every log that needs them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from ruleloom import resources
from ruleloom.batch.log_header import players_of, readings_of
from ruleloom.batch.report import Report, unreadable
from ruleloom.errors import ManyErrors, RuleloomError, SpecError
from ruleloom.files import Source, checked_encoding, read_lines
from ruleloom.game.boxes.components import pick_board
from ruleloom.game.boxes.model import Box, Unfilled
from ruleloom.game.boxes.reader import find_box, read_box
from ruleloom.game.game import Game, Settings, keywords_in
from ruleloom.game.setup import Setup
from ruleloom.i18n import engine_catalogues
from ruleloom.i18n.message import Message
from ruleloom.loading import bundled_games, find_game, load_game
from ruleloom.loading.spec_folder import spec_files
from ruleloom.logs import Keywords, Reader, Record, read_records
from ruleloom.referee.box_validation import valid_setup
from ruleloom.referee.findings import Finding
from ruleloom.referee.judge import Judgement
from ruleloom.strings import fold

T = TypeVar("T")
_KEPT = 256
_SETTINGS = ("box", "board", "variant", "edition", "readings")


class CheckOptions(NamedTuple):
    """A game and a box that are given here stand in for those that a log names."""

    game: str | Path | None = None
    box: str | Path | None = None
    text: Sequence[str | Path] = ()
    within: Path | None = None  # if set, a log may name no path outside this folder
    encoding: str | None = None  # of the logs, and of any box or catalogue that is not Unicode


class _Unreadable(Exception):
    """The report already says why."""


class Checker:
    """It does not notice a spec or a box that changes while it lives."""

    def __init__(self, options: CheckOptions) -> None:
        if options.encoding is not None:
            checked_encoding(options.encoding)
        self.options = options
        self._kept: dict[object, object] = {}
        self._readers: dict[object, Reader] = {}
        self._given = load_game(options.game, options.text, options.encoding) if options.game else None

    def _once(self, key: object, make: Callable[[], T]) -> T:
        if key not in self._kept:
            if len(self._kept) >= _KEPT:
                self._kept.clear()
            try:
                self._kept[key] = make()
            except RuleloomError as error:
                self._kept[key] = error
        found = self._kept[key]
        if isinstance(found, RuleloomError):
            raise found.with_traceback(None)
        return found  # type: ignore[return-value]

    @cached_property
    def _keywords(self) -> Keywords:
        return self._given.keywords if self._given else keywords_in(list(engine_catalogues().values()))

    def records(self, source: Source) -> Iterator[Record]:
        """A fault of the file itself raises RuleloomError, perhaps after some of its games."""

        def keywords_of(written: str) -> Keywords | None:
            try:
                return self._game(written, _folder_of(source)).keywords
            except RuleloomError:
                return None

        source = source._replace(encoding=source.encoding or self.options.encoding)
        return read_records(source, self._keywords, keywords_of)

    def check(self, source: Source) -> Iterator[Report]:
        index = 0
        try:
            for record in self.records(source):
                index = record.index
                yield self.check_record(source, record)
        except RuleloomError as error:
            yield broken_file(source, error, index + 1)

    def check_record(self, source: Source, record: Record, trace: bool = False) -> Report:
        report = Report(source.name, record)
        report.findings += [unreadable(line, message) for line, message in record.problems]
        try:
            setup = report.setup = self._lay_out(report, record, _folder_of(source))
            names = report.players
            reader = setup.reader(names, self._readers)
            if "players" in record.header and (problems := reader.name_problems(names)):
                report.findings += [unreadable(record.header["players"].line, problem) for problem in problems]
                raise _Unreadable
            body = reader.read(record, names)
            if body.problems:
                typed = dict(record.source_lines())
                report.findings += [unreadable(line, why, typed.get(line, "").strip()) for line, why in body.problems]
            if not report.findings:
                judgement = self._attempt(report, "game", lambda: Judgement(setup, body, names, trace))
                report.judgement, report.verdict, report.findings = judgement, judgement.verdict, judgement.findings
        except _Unreadable:
            pass
        if report.judgement is None:
            report.findings.sort(key=lambda finding: finding.line)
        if record.encoding_warning:
            report.findings = [Finding(record.line, "warning", "encoding", record.encoding_warning), *report.findings]
        return report

    def _attempt(self, report: Report, key: str, step: Callable[[], T]) -> T:
        """Run a step that rests on one header line, and blame that line if it fails."""
        try:
            return step()
        except RuleloomError as error:
            assert report.record
            field = report.record.header.get(key) or report.record.header.get("game")
            if isinstance(error, Unfilled):
                report.verdict = "unreadable" if report.findings else "undecided"
                line = field.line if field else report.record.line
                report.findings.append(Finding(line, "error", "box-value", error.message, "undecided"))
                raise _Unreadable from None
            for one in error.errors if isinstance(error, ManyErrors) else [error]:
                message = Message("setup.at", place=one.place, cause=one.message) if one.place else one.message
                notes = (
                    [Message("words.as-is", text=text) for text in one.reports] if isinstance(one, SpecError) else []
                )
                report.findings.append(unreadable(field.line if field else report.record.line, message, notes=notes))
            raise _Unreadable from None

    def _lay_out(self, report: Report, record: Record, beside: Path) -> Setup:
        header = record.header
        texts = {key: header[key].text for key in _SETTINGS if key in header}
        game = report.game = self._attempt(report, "game", lambda: self._game_of(record, beside))
        report.players = self._attempt(report, "players", lambda: players_of(game, record))
        known = ("header", game, beside, len(report.players), *texts.items())
        if isinstance(setup := self._kept.get(known), Setup):
            return setup
        steps: dict[str, Callable[[], object]] = {
            "variant": lambda: game.pick("variant", texts.get("variant")),
            "edition": lambda: game.pick("edition", texts.get("edition")),
            "readings": lambda: readings_of(game, header["readings"]) if "readings" in header else {},
            "box": lambda: self._box(game, texts.get("box"), beside),
        }
        found: dict[str, object] = {}
        for key, step in steps.items():
            try:
                found[key] = self._attempt(report, key, step)
            except _Unreadable:
                continue
        if len(found) < len(steps):
            raise _Unreadable
        box, readings = found["box"], found["readings"]
        assert isinstance(box, Box | None) and isinstance(readings, dict)
        choices = len(report.players), texts.get("variant"), texts.get("edition"), readings
        settings = self._attempt(report, "players", lambda: game.settings(*choices))
        board = self._attempt(report, "board", lambda: pick_board(game, box, texts.get("board")))
        return self._once(known, lambda: self._attempt(report, "box", lambda: self.setup(settings, box, board)))

    def setup(self, settings: Settings, box: Box | None, board: str | None) -> Setup:
        return self._once(("setup", settings.game, settings.key, box, board), lambda: valid_setup(settings, box, board))

    def _game_of(self, record: Record, beside: Path) -> Game:
        field = record.header.get("game")
        if self._given:
            return self._given_or(self._given, field.text, beside) if field else self._given
        if field is None:
            raise RuleloomError(Message("setup.which-game"))
        return self._game(field.text, beside)

    def _given_or(self, given: Game, written: str, beside: Path) -> Game:
        """`--game` stands in for any copy of the same game, but a log of another game is judged by its own."""
        if fold(written) == given.id:
            return given
        try:
            named = self._game(written, beside)
        except RuleloomError:
            return given
        return given if named.id == given.id or named.rules["verbs"] == given.rules["verbs"] else named

    def _game(self, written: str, beside: Path) -> Game:
        def load() -> Game:
            folder = find_game(written, beside)
            if folder.parent != resources.SPECS:
                self._confine(folder, written)
            try:
                return load_game(folder, self.options.text, self.options.encoding)
            except SpecError:
                if _is_spec(folder):
                    raise
            raise RuleloomError(Message("setup.no-game", word=written, options=bundled_games()))

        return self._once(("game", written, beside), load)

    def _box(self, game: Game, written: str | None, beside: Path) -> Box | None:
        if not game.has_box:
            return None
        if self.options.box:
            path = find_box(game, str(self.options.box))
        elif written:
            path = find_box(game, written, beside)
            if path.parent != game.folder / "boxes":
                self._confine(path, written)
        else:
            raise RuleloomError(Message("setup.which-box"))
        return self._once(("box", game, path), lambda: read_box(game, path))

    def _confine(self, path: Path, written: str) -> None:
        within = self.options.within
        # A game's or a box's own files may be links too.
        for inside in ((path,), path.glob("[!.]*"), path.glob("[!.]*/*")) if within else ():
            if within and not all(Path(os.path.realpath(one)).is_relative_to(within.resolve()) for one in inside):
                raise RuleloomError(Message("setup.outside", path=written))


def _is_spec(folder: Path) -> bool:
    """Diagnostics quote their files. A log must not get them for another program's `.rules`, or through a link."""
    files = spec_files(folder)
    lines = (line.split() for file in files for line in read_lines(Source(str(file))))
    own = all(file.resolve().suffix == ".rules" for file in files)
    return own and any(words[:2] == ["format", "1"] or (words[:1] == ["game"] and '"' in words[-1]) for words in lines)


def broken_file(source: Source, error: RuleloomError, index: int = 1) -> Report:
    report = Report(source.name)
    report.index = index
    report.findings.append(unreadable(error.line or 1, error.message))
    return report


@lru_cache(maxsize=1)
def _folder_of(source: Source) -> Path:
    return (source.path or Path(source.name)).parent
