"""The recorded games that use a box, and what a change to the box would do to them."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ruleloom import limits
from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.batch.discovery import LogFinder
from ruleloom.batch.report import Report
from ruleloom.box_editor.storage import all_sheets, is_bundled
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.game.boxes.components import pick_board
from ruleloom.game.boxes.reader import find_box
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.logs import Record

Edit = Callable[[Path], object]  # changes the box at this path
_NAMED = 5  # games in one message


class RecordedGame(NamedTuple):
    source: Source
    record: Record
    board: str | None
    by_name: bool  # its `Box:` line gives the box's own name, and not a path

    @property
    def title(self) -> str:
        name = Path(self.source.name).stem
        return name if self.record.index == 1 else f"{name} ({self.record.index})"


class BoxInUse(RuleloomError):
    """A change was not made, because it would change the result of recorded games."""


def logs_in(folder: Path, options: CheckOptions) -> list[str]:
    with suppress(RuleloomError):  # there are none
        return LogFinder(Checker(options), limits.FOLDER_ENTRIES).logs_in(str(folder))
    return []


def games_using(path: Path, folder: Path, within: Path | None = None) -> list[RecordedGame]:
    """The games below `folder` whose header names the box. They are not refereed, so this is quick."""
    checker = Checker(CheckOptions(within=within))
    games: list[RecordedGame] = []
    for source in map(Source, logs_in(folder, checker.options)):
        for record in islice(checker.games_in(source), limits.PAGE_GAMES):
            if isinstance(record, Record) and record.kind != "result" and "box" in record.header:
                with suppress(RuleloomError):  # a game that cannot be set up has no result to lose
                    games += _using(checker, path, source, record)
    return games


def games_near(path: Path) -> list[RecordedGame]:
    """Those below the folder that the box is in, or that its `boxes` folder is in."""
    folder = path.resolve().parent
    return [] if is_bundled(path) else games_using(path, folder.parent if folder.name == "boxes" else folder)


def _using(checker: Checker, path: Path, source: Source, record: Record) -> Iterator[RecordedGame]:
    beside, written = Path(source.name).parent, record.header["box"].text
    game = checker.library.game_of(record, beside)
    box = checker.library.box(game, written, beside)
    if box and Path(box.path).resolve() == path.resolve():
        board = pick_board(game, box, record.header["board"].text if "board" in record.header else None)
        try:
            find_box(game, written, beside)
        except RuleloomError:
            yield RecordedGame(source, record, board, by_name=True)
        else:
            yield RecordedGame(source, record, board, by_name=False)


def refuse_if_results_change(game: Game, path: Path, games: Sequence[RecordedGame], edit: Edit) -> None:
    """Try the edit on a copy of the box. A game that has no verdict yet, for want of a value, may gain one."""
    if not games:
        return
    import tempfile

    with tempfile.TemporaryDirectory() as scratch:
        trial = Path(scratch, path.name)
        sheets = all_sheets(game, path)
        for stored in [*sheets.tables.values(), *sheets.boards.values()]:
            copy = trial / stored.path.relative_to(path)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(stored.path, copy)
        try:
            edit(trial)
        except RuleloomError:
            return  # the real edit is refused in turn, and names the real files
        before, after = (Checker(CheckOptions(box=box)) for box in (path, trial))
        changes = [change for used in games if (change := _change(used, before, after))]
    if changes:
        raise BoxInUse(Message("boxes.results-change", n=len(changes), games=_first_few(changes)))


def refuse_if_lost(games: Sequence[RecordedGame]) -> None:
    """For a change after which these games would not find their box."""
    if games:
        raise BoxInUse(Message("boxes.games-lost", n=len(games), games=_first_few([game.title for game in games])))


def _change(used: RecordedGame, before: Checker, after: Checker) -> Message | None:
    old = before.check_record(used.source, used.record)
    if old.verdict in ("undecided", "unreadable"):
        return None
    new = after.check_record(used.source, used.record)
    if old.verdict != new.verdict:
        verdicts = (Message(f"web.verdict-{report.verdict}") for report in (old, new))
        return Message("boxes.other-verdict", game=used.title, old=next(verdicts), new=next(verdicts))
    return None if _result(old) == _result(new) else Message("boxes.other-result", game=used.title)


def _result(report: Report) -> object:
    faults = [(finding.line, finding.rule) for finding in report.findings if finding.severity == "error"]
    return report.scores, report.winners, faults


def _first_few(items: Sequence[object]) -> list[object]:
    return [*items[:_NAMED], *["…"] * (len(items) > _NAMED)]
