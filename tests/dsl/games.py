"""What the language's tests share."""

from pathlib import Path

from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.batch.report import Report
from ruleloom.errors import SpecError
from ruleloom.files import Source
from ruleloom.game.game import Game
from ruleloom.loading import load_game
from ruleloom.loading.compile import compile_game
from ruleloom.play.simulate import simulated_logs
from ruleloom.referee.box_validation import lay_out

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
GOOD = sorted(folder.name for folder in (HERE / "good").iterdir())
HEADING = 'format 1\ngame toy "Toy"\n  players 2\n'


def source_of(name: str) -> str:
    return (HERE / "good" / name / "game.rules").read_text(encoding="utf-8")


def written(folder: Path, source: str | bytes, name: str = "game.rules") -> Path:
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(source.encode() if isinstance(source, str) else source)
    return folder


def compiled(folder: Path, source: str | bytes) -> Game:
    return load_game(written(folder, source))


def diagnostics(folder: Path, source: str | bytes) -> list[str]:
    try:
        compile_game(written(folder, source))
    except SpecError as error:
        return [report.replace(str(folder / "game.rules"), "game.rules") for report in error.reports]
    return []


def refereed(game: Game, log: str, folder: Path) -> list[Report]:
    path = folder / "played.log"
    path.write_text(log, encoding="utf-8")
    return list(Checker(CheckOptions(game.folder, "practice")).check(Source(str(path))))


def simulated(game: Game, games: int, players: int | None = None, terse: bool = False) -> str:
    return "\n".join(simulated_logs(lay_out(game.settings(players), "practice"), 1, games, terse=terse))
