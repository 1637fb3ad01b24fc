"""Refereeing the games of a file."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path

from ruleloom.batch.game_lines import games_by_line
from ruleloom.batch.library import CheckOptions, Library
from ruleloom.batch.log_header import HeaderResolver, attempt, blame
from ruleloom.batch.notices import notices_of
from ruleloom.batch.report import Report, failed_file, unreadable
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, checked_encoding
from ruleloom.game.boxes.components import gaps
from ruleloom.game.boxes.model import Unfilled
from ruleloom.game.game import keywords_in
from ruleloom.game.pad import PadForm
from ruleloom.game.setup import Setup
from ruleloom.i18n import engine_catalogues
from ruleloom.i18n.message import Message
from ruleloom.logs import Keywords, Reader, Record, punctuation, read_records
from ruleloom.logs.formats.pasted import read_body
from ruleloom.referee.findings import Finding
from ruleloom.referee.judge import Judgement
from ruleloom.referee.pads.judge import PadJudgement
from ruleloom.referee.pads.reader import PadReader, reader_without_verbs
from ruleloom.referee.pads.result import ReportedResult
from ruleloom.referee.search.checkpoints import Checkpoints
from ruleloom.strings import fold

__all__ = ["CheckOptions", "Checker"]


class Checker:
    """Keeps each game and box that it loads, so make a new Checker after a spec or a box has changed."""

    def __init__(self, options: CheckOptions) -> None:
        if options.encoding is not None:
            checked_encoding(options.encoding)
        self.options = options
        self.library = Library(options)
        self._headers = HeaderResolver(self.library)
        self._readers: dict[object, Reader] = {}

    @cached_property
    def _keywords(self) -> Keywords:
        given = self.library.given
        return given.keywords if given else keywords_in(list(engine_catalogues().values()))

    def records(self, source: Source) -> Iterator[Record]:
        """The file's games, unjudged. A fault of the file itself raises RuleloomError, perhaps after some games."""

        def keywords_of(written: str) -> Keywords | None:
            try:
                return self.library.game(written, _folder_of(source)).keywords
            except RuleloomError:
                return None

        source = source._replace(encoding=source.encoding or self.options.encoding)
        games = (
            game for record in read_records(source, self._keywords, keywords_of) for game in self._split(source, record)
        )
        for index, game in enumerate(games, 1):
            game.index = index
            yield game

    def _split(self, source: Source, record: Record) -> Iterable[Record]:
        """The games in a record. Bare moves with no `Players:` line may be several."""
        if record.score_sheet:
            self._write_out(source, record)
        if record.score_sheet is not None or record.pgn or "players" in record.header or record.kind != "log":
            return [record]
        report = Report(source.name, record)
        setup = self._headers.resolve(report, record, _folder_of(source))
        if setup is None or not (reader := setup.reader(report.players, self._readers)).vocabulary.nameless:
            return [record]
        return games_by_line(record, setup, reader, report.players)

    def _write_out(self, source: Source, record: Record) -> None:
        """Give a score sheet its lines. A fault of its header is left for `check_record` to report."""
        from ruleloom.batch.score_sheets import write_out

        report = Report(source.name, record)
        if setup := self._headers.resolve(report, record, _folder_of(source)):
            reader = setup.reader(report.players, self._readers)
            if not ("players" in record.header and reader.name_problems(report.players)):
                write_out(record, setup, reader, report.players)

    def games_in(self, source: Source) -> Iterator[Record | Report]:
        """Like `records`, but a fault that stops the reading comes last, as an unreadable game's report."""
        index = 0
        try:
            for record in self.records(source):
                index = record.index
                yield record
        except Exception as error:
            yield failed_file(source.name, error, index + 1)

    def check(self, source: Source) -> Iterator[Report]:
        for game in self.games_in(source):
            yield self.check_record(source, game) if isinstance(game, Record) else game

    def check_record(
        self, source: Source, record: Record, trace: bool = False, checkpoints: Checkpoints | None = None
    ) -> Report:
        report = Report(source.name, record)
        report.findings += [unreadable(line, message) for line, message in record.problems]
        report.setup = self._headers.resolve(report, record, _folder_of(source))
        reader = self._reader(report.setup, record, report.players) if report.setup else None
        notices = list(notices_of(report, self.library.given, reader))
        if notices:
            report.findings += [notice for notice in notices if notice.severity == "error"]
        if report.setup:
            report.judgement = self._judge(report, record, report.setup, trace, checkpoints)
        if report.judgement:
            report.verdict, report.findings = report.judgement.verdict, report.judgement.findings
        else:
            report.findings = self._unknown_kind(report, record) or report.findings
            report.findings.sort(key=lambda finding: finding.line)
        if record.unmarked_sheet and record.kind == "log" and report.verdict == "unreadable":
            report.findings = [unreadable(record.line, Message("sheet.unmarked"))]
        if record.score_sheet:
            from ruleloom.batch.score_sheets import name_cells

            name_cells(report, record)
        if notices:
            report.findings = [notice for notice in notices if notice.severity == "warning"] + report.findings
        return report

    def _unknown_kind(self, report: Report, record: Record) -> list[Finding]:
        """The finding for a line such as `Record: pda`. It explains whatever else could not be read."""
        words = {*map(fold, self._keywords["record"])}.difference(map(fold, report.players))
        for line, text in zip(record.numbers, record.body, strict=True):
            head, value = punctuation.split_head(punctuation.content(text)) or ("", "")
            if fold(head) in words:
                kinds = [Message("log.pad"), Message("log.bare-result")]
                return [unreadable(line, Message("pad.unknown-kind", word=value.strip(), kinds=kinds), text.strip())]
        return []

    def _reader(self, setup: Setup, record: Record, names: Sequence[str]) -> Reader:
        if record.kind == "log":
            return setup.reader(names, self._readers)
        return reader_without_verbs(setup.game, teams=setup.machine.teams)

    def _judge(
        self, report: Report, record: Record, setup: Setup, trace: bool, checkpoints: Checkpoints | None
    ) -> Judgement | None:
        """None if any part of the log cannot be read. The reasons are added to the report."""
        names = report.players
        reader = PadReader(PadForm(setup), names) if record.kind == "pad" else self._reader(setup, record, names)
        if "players" in record.header and (problems := reader.name_problems(names)):
            report.findings += [unreadable(record.header["players"].line, problem) for problem in problems]
            return None
        body = reader.read(record, names) if isinstance(reader, PadReader) else read_body(reader, record, names)
        if body.problems and setup.box and setup.box.empty_sheets:
            # What cannot be read may well name the rows that are missing.
            blame(report, "box", Unfilled(gaps(setup.game, setup.box, setup.board)))
        elif body.problems:
            typed = dict(record.source_lines())
            report.findings += [unreadable(line, why, typed.get(line, "").strip()) for line, why in body.problems]
        if report.findings:
            return None
        if isinstance(reader, PadReader):
            return attempt(report, "record", partial(PadJudgement, reader.form, body, names))
        if record.kind == "result":
            return ReportedResult(setup, body, names, record.header["record"].line)
        return attempt(report, "game", lambda: Judgement(setup, body, names, trace, checkpoints=checkpoints))


@lru_cache(maxsize=1)
def _folder_of(source: Source) -> Path:
    return (source.path or Path(source.name)).parent
