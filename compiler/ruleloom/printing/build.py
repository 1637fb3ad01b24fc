"""Building a game: compile it, referee its example logs, and print every document."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ruleloom.authoring import write_compiled
from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.cache import digest
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, check_suffix
from ruleloom.game.game import Game
from ruleloom.i18n import language_tag
from ruleloom.i18n.message import Message
from ruleloom.loading import bundled_games, load_game
from ruleloom.loading.spec_folder import catalogue_files
from ruleloom.printing.documents import DOCUMENTS, KINDS, documents_of
from ruleloom.printing.manifest import Outputs, file_name
from ruleloom.printing.pdf_backend import can_typeset
from ruleloom.printing.render import print_html, print_pdf
from ruleloom.printing.request import Request

READY_MADE = ("aid", "summary", "reference", "scoresheet", "scorepad")


class BuildResult(NamedTuple):
    """One thing that a build did, or could not do."""

    path: Path
    outcome: Message
    error: RuleloomError | None = None
    wrong_verdict: bool = False


def build(game: Game, folder: Path, *, force: bool = False) -> Iterator[BuildResult]:
    """Build into `folder`. A document that fails does not stop the others. Without Pango, documents are HTML."""
    for path in write_compiled(game, folder, force=force):
        yield BuildResult(path, Message("build.compiled"))
    yield from _check_logs(game)
    yield from _print_all(game, folder, DOCUMENTS, game.languages, force)


def build_games(
    games: Sequence[str], folder: Path, *, only_ready_made: bool = False, force: bool = False
) -> Iterator[BuildResult]:
    """Build these games, or else the bundled ones, each into its own folder. One that fails does not stop the rest."""
    check_suffix(folder, "folder")
    build_game = ready_made if only_ready_made else build
    built: dict[str, Path] = {}
    for name in dict.fromkeys(games or bundled_games()):
        try:
            game = load_game(name)
            if built.setdefault(game.id, game.folder) != game.folder:
                raise RuleloomError(Message("build.same-id", id=game.id, other=str(built[game.id])))
            yield from build_game(game, folder / game.id, force=force)
        except RuleloomError as error:
            yield BuildResult(Path(name), Message("build.failed"), error)


def ready_made(game: Game, folder: Path, *, force: bool = False) -> Iterator[BuildResult]:
    """Print the aids, summaries, score sheets and pads, in each language that has a catalogue of its own."""
    written = {"en", *(language_tag(path.stem) for path in catalogue_files(game.folder))}
    return _print_all(game, folder, READY_MADE, [tag for tag in game.languages if tag in written], force)


def _check_logs(game: Game) -> Iterator[BuildResult]:
    checker = Checker(CheckOptions(game.folder))
    for path in sorted(path for path in (game.folder / "logs").glob("[!.]*") if path.is_file()):
        wanted = "illegal" if path.name.lower().startswith("illegal") else "legal"
        verdicts = [report.verdict for report in checker.check(Source(str(path)))]
        wrong = sorted(set(verdicts or ["unreadable"]) - {wanted})
        id = "build.wrong-verdict" if wrong else f"build.{wanted}"
        yield BuildResult(path, Message(id, wanted=wanted, found=wrong), wrong_verdict=bool(wrong))


def _print_all(
    game: Game, folder: Path, docs: Sequence[str], languages: Sequence[str], force: bool
) -> Iterator[BuildResult]:
    """Print each document in each language, for the default edition. Files that are up to date are skipped."""
    outputs = Outputs(folder)
    for request in _requests(game, docs, languages):
        if KINDS[request.doc].from_box and _lacks_box(game):
            yield BuildResult(folder / file_name(request), Message("build.no-box"))
            continue
        try:
            yield _print_one(request, outputs, force)
        except RuleloomError as error:
            yield BuildResult(folder / file_name(request), Message("build.failed"), error)


def _requests(game: Game, docs: Sequence[str], languages: Sequence[str]) -> Iterator[Request]:
    variants: list[str | None] = [variant["id"] for variant in game.rules["variants"]] or [None]
    for language in languages:
        for doc in (doc for doc in documents_of(game) if doc in docs):
            chosen = variants[:1] if KINDS[doc].from_box else variants
            if doc == "summary" and len(variants) > 1:
                chosen = [None, *variants]  # the first holds them all
            yield from (Request(game, doc, [language], variant=variant) for variant in chosen)


def _lacks_box(game: Game) -> bool:
    return game.has_box and not any((game.folder / "boxes").glob("practice*"))


@cache
def _code_hash() -> str:
    """A hash of this package, since a change to it can change the PDF of the same HTML."""
    return digest(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))


def _source_hash(request: Request, html: str) -> str:
    folder = request.game.folder / "templates"
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return digest([_code_hash(), html, *(path.read_bytes() for path in files)])


def _print_one(request: Request, outputs: Outputs, force: bool) -> BuildResult:
    html = print_html(request, measured=False)
    name, source = file_name(request), _source_hash(request, html)
    if not outputs.is_current(name, source) and not can_typeset():
        name = file_name(request, "html")
    if outputs.is_current(name, source):
        return BuildResult(outputs.folder / name, Message("build.unchanged"))
    outputs.write(name, print_pdf(request) if can_typeset() else html.encode(), source, force=force)
    return BuildResult(outputs.folder / name, Message("build.printed" if can_typeset() else "build.html"))
