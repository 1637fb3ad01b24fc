"""One game of a file, refereed as far as a given line."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path

from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.batch.report import FREE_TEXT
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.logs import Check, Record, Start
from ruleloom.referee.judge import Judgement
from ruleloom.referee.log_writer import header_line, header_lines, reference
from ruleloom.referee.search.legal_moves import LegalMoves
from ruleloom.referee.search.walker import Move
from ruleloom.referee.start_writer import last_start
from ruleloom.runtime.state import SearchLimit, notes


class Snapshot:
    """The log up to and including `line`, or all of it. Of several games: the one with that line, or `index`."""

    def __init__(
        self,
        log: str | Path | Source,
        line: int | None = None,
        index: int | None = None,
        game: str | Path | None = None,
        box: str | Path | None = None,
        text: Sequence[str | Path] = (),
        encoding: str | None = None,
    ) -> None:
        source = log if isinstance(log, Source) else Source(str(log))
        checker = Checker(CheckOptions(game, box, text, encoding=encoding))
        records = checker.records(source)
        record = _choose(source, records, line, index)
        self.more_games = line is None and index is None and next(records, None) is not None
        self.report = checker.check_record(source, _up_to(record, line) if line else record, trace=True)
        self._whole_report = partial(checker.check_record, source, record, trace=True)

    def as_log(self, language: str = "en") -> str:
        """A log that the rest of this one can follow: the header, the last `From:` point, and the events since."""
        report, judgement = self.report, self.report.judgement
        faults = [finding for finding in report.findings if finding.verdict == "unreadable"]
        if faults or not (judgement and report.record):
            raise RuleloomError(Message("partial.cannot-write", cause=faults[0].message), report.file, faults[0].line)
        setup, voice, entries = judgement.setup, report.voice(language), judgement.body.entries
        if report.kind != "log":
            raise RuleloomError(Message("pad.no-positions"), report.file)
        if not setup.start_points.in_play:
            raise RuleloomError(Message("partial.no-points"), report.file)
        whole = self._whole_report().judgement or judgement
        block, first = last_start(whole, len(entries), report.players, voice)
        if entries and isinstance(entries[-1], Start):  # more of its `has` lines may follow, so it stays as typed
            block, first = [], len(entries) - 1
        lines = header_lines(setup, report.players, voice, *reference(setup))
        for key in FREE_TEXT:
            lines += [header_line(key, [text], voice) for text in report.about.get(key, "").splitlines()]
        return "\n".join([*lines, *block, *self._lines_from(first, judgement, report.record, voice), ""])

    def _lines_from(self, first: int, judgement: Judgement, record: Record, voice: Voice) -> Iterator[str]:
        """The entries from index `first` on: whole lines as they were typed, and others one entry to a line."""
        players, typed = self.report.players, dict(zip(record.numbers, record.body, strict=True))
        if record.score_sheet:
            typed = {}  # many lines share a row's number
        reader = judgement.setup.reader(players)
        numbered = islice(zip(judgement.body.lines, judgement.body.entries, strict=True), first, None)
        for number, group in groupby(numbered, key=itemgetter(0)):
            entries = [entry for _, entry in group]
            if len(reader.read_line(typed.get(number, ""), players).entries) == len(entries):
                yield typed[number]
                continue
            for entry in entries:
                if isinstance(entry, Check) and record.pgn:
                    totals = [f"{players[seat]} {points}" for seat, points in entry.values.items()]
                    winners = [players[seat] for seat in entry.values]
                    yield header_line(entry.kind, winners if entry.kind == "winner" else totals, voice)
                else:
                    yield entry.text
                if isinstance(entry, Start):
                    yield from (has.text for has in entry.has)

    def next_moves(self, most: int) -> list[list[Move]]:
        """For each verb and player, up to `most` of the moves that may be written next."""
        judgement = self.report.judgement
        groups = []
        if judgement and judgement.position:
            with suppress(SearchLimit):
                legal = LegalMoves(judgement.setup, judgement.frontier or [judgement.position])
                for verb in legal.verbs():
                    groups.append(legal.some_forms(verb, most)[0])
        return groups

    def unwritten_moves(self) -> list[Move]:
        """The forced steps since the last written event. The position includes them, but they may still be written."""
        assert self.report.judgement and self.report.judgement.position
        moves: list[Move] = []
        for _, _, move, written, _ in notes(self.report.judgement.position, "event"):
            moves = [] if written else [*moves, move]
        return moves


def _choose(source: Source, records: Iterator[Record], line: int | None, index: int | None) -> Record:
    last_line = games = 0
    for record in records:
        games += 1
        if index in (None, record.index):
            last_line = max(number for number, _ in record.source_lines())
            if line is None or line <= last_line:
                return record
    if last_line:
        raise source.error(Message("report.no-such-line", line=line, last=last_line))
    raise source.error(Message("report.no-such-game", number=index, games=games))


def _up_to(record: Record, line: int) -> Record:
    """A copy with the whole header, and the body as far as `line`. What comes later need not even be readable."""
    cut = copy(record)
    if not record.pgn:
        # A score sheet is not played row by row, so it is cut at its first event below that row.
        lines_after = (index for index, text in enumerate(record.body) if text and record.numbers[index] > line)
        stop = next(lines_after, len(record.body))
        cut.body = record.body[:stop] + [""] * (len(record.body) - stop)
        cut.doubt = None if stop < len(record.body) else record.doubt
        return cut
    lines = record.movetext.rstrip().split("\n")
    kept = max(line - record.movetext_line + 1, 0)
    if kept < len(lines):
        text = "\n".join(lines[:kept])
        if text.rfind("{") > text.rfind("}"):
            text += "}"  # the cut fell inside a comment
        cut.movetext = text + "\n"
        cut.tags = {name: field for name, field in record.tags.items() if name != "Result"}
    return cut
