"""Building a game: compile it, referee its example logs, and print every document."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from ruleloom import resources
from ruleloom.authoring import write_compiled
from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.cache import cached, digest, stamp_of_folders
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, check_suffix
from ruleloom.game.game import Game
from ruleloom.i18n import language_tag
from ruleloom.i18n.message import Message
from ruleloom.loading import bundled_games, load_game
from ruleloom.loading.spec_folder import catalogue_files
from ruleloom.printing.documents import KINDS, documents_of
from ruleloom.printing.manifest import Outputs, file_name
from ruleloom.printing.pdf_backend import can_typeset
from ruleloom.printing.render import prepare
from ruleloom.printing.request import Request
from ruleloom.workers import worker_pool

READY_MADE = ("aid", "summary", "reference", "scoresheet", "scorepad")


class BuildResult(NamedTuple):
    """One thing that a build did, or could not do."""

    path: Path
    outcome: Message
    error: RuleloomError | None = None
    wrong_verdict: bool = False


class _Order(NamedTuple):
    """One document to print, in a form that can be sent to a worker."""

    doc: str
    language: str
    variant: str | None
    folder: Path
    stamp: str  # changes with any file that the document may be made from


class _Printed(NamedTuple):
    name: str
    source: str
    data: bytes | None  # None if the file is up to date


class _Plan(NamedTuple):
    game: Game
    folder: Path
    documents: list[tuple[Request, Callable[[], _Printed] | None]]  # None for one that needs a missing box


def build(game: Game, folder: Path, *, force: bool = False) -> Iterator[BuildResult]:
    """Build into `folder`. A document that fails does not stop the others. Without Pango, documents are HTML."""
    return _carry_out([_plan(game, folder, False, lambda order: partial(_print, game, order))], False, force)


def ready_made(game: Game, folder: Path, *, force: bool = False) -> Iterator[BuildResult]:
    """Only print the documents of READY_MADE, in each language that has a catalogue of its own."""
    return _carry_out([_plan(game, folder, True, lambda order: partial(_print, game, order))], True, force)


def build_games(
    games: Sequence[str], folder: Path, *, only_ready_made: bool = False, force: bool = False, jobs: int = 1
) -> Iterator[BuildResult]:
    """Build these games, or else the bundled ones, each into its own folder. One that fails does not stop the rest."""
    check_suffix(folder, "folder")
    plans: list[_Plan] = []
    with worker_pool(jobs, gc.disable) if jobs > 1 else nullcontext() as pool:

        def start(game: Game, order: _Order) -> Callable[[], _Printed]:
            return pool.submit(_load_and_print, game.folder, order).result if pool else partial(_print, game, order)

        for name in dict.fromkeys(games or bundled_games()):
            try:
                game = load_game(name)
                other = next((plan.game.folder for plan in plans if plan.game.id == game.id), None)
                if other is None:
                    plans.append(_plan(game, folder / game.id, only_ready_made, partial(start, game)))
                elif other != game.folder:
                    raise RuleloomError(Message("build.same-id", id=game.id, other=str(other)))
            except RuleloomError as error:
                yield BuildResult(Path(name), Message("build.failed"), error)
        yield from _carry_out(plans, only_ready_made, force, keep_going=True)


def _plan(game: Game, folder: Path, only_ready_made: bool, start: Callable[[_Order], Callable[[], _Printed]]) -> _Plan:
    """List the documents for the default edition, and `start` on each."""
    written = {"en", *(language_tag(path.stem) for path in catalogue_files(game.folder))}
    variants: list[str | None] = [variant["id"] for variant in game.rules["variants"]] or [None]
    files = stamp_of_folders([game.folder, resources.SPECS, resources.TEMPLATES / "print"])
    stamp = digest([files, repr(game.catalogues)])
    lacks_box = game.has_box and not any((game.folder / "boxes").glob("practice*"))
    plan = _Plan(game, folder, [])
    for language in (tag for tag in game.languages if tag in written or not only_ready_made):
        for doc in (doc for doc in documents_of(game) if doc in READY_MADE or not only_ready_made):
            chosen = variants[:1] if KINDS[doc].from_box else variants
            if doc == "summary" and len(variants) > 1:
                chosen = [None, *variants]  # the first holds them all
            for variant in chosen:
                order = _Order(doc, language, variant, folder, stamp)
                finish = None if KINDS[doc].from_box and lacks_box else start(order)
                plan.documents.append((Request(game, doc, [language], variant=variant), finish))
    return plan


def _carry_out(
    plans: Sequence[_Plan], only_ready_made: bool, force: bool, keep_going: bool = False
) -> Iterator[BuildResult]:
    done, total = 0, sum(len(plan.documents) for plan in plans)
    for game, folder, documents in plans:
        try:
            if not only_ready_made:
                for path in write_compiled(game, folder, force=force):
                    yield BuildResult(path, Message("build.compiled"))
                yield from _check_logs(game)
        except RuleloomError as error:
            if not keep_going:
                raise
            yield BuildResult(game.folder, Message("build.failed"), error)
        else:
            for number, (request, finish) in enumerate(documents, done + 1):
                yield _save(request, finish, Outputs(folder), force, (number, total))
        done += len(documents)


def _check_logs(game: Game) -> Iterator[BuildResult]:
    checker = Checker(CheckOptions(game.folder))
    for path in sorted(path for path in (game.folder / "logs").glob("[!.]*") if path.is_file()):
        wanted = "illegal" if path.name.lower().startswith("illegal") else "legal"
        verdicts = [report.verdict for report in checker.check(Source(str(path)))]
        wrong = sorted(set(verdicts or ["unreadable"]) - {wanted})
        id = "build.wrong-verdict" if wrong else f"build.{wanted}"
        yield BuildResult(path, Message(id, wanted=wanted, found=wrong), wrong_verdict=bool(wrong))


def _save(
    request: Request, finish: Callable[[], _Printed] | None, outputs: Outputs, force: bool, progress: tuple[int, int]
) -> BuildResult:
    if finish is None:
        return BuildResult(outputs.folder / file_name(request), Message("build.no-box"))
    try:
        name, source, data = finish()
        if data is None:
            return BuildResult(outputs.folder / name, Message("build.unchanged"))
        outputs.write(name, data, source, force=force)
    except RuleloomError as error:
        return BuildResult(outputs.folder / file_name(request), Message("build.failed"), error)
    outcome = Message("build.printed" if name.endswith(".pdf") else "build.html")
    return BuildResult(
        outputs.folder / name, Message("build.progress", outcome=outcome, number=progress[0], total=progress[1])
    )


def _load_and_print(spec: Path, order: _Order) -> _Printed:
    """In a worker. A layout is all in use until its PDF is written, so garbage is collected only after that."""
    try:
        return _print(load_game(spec), order)
    finally:
        gc.collect(0)


def _print(game: Game, order: _Order) -> _Printed:
    """A file is up to date if it was made from the same HTML. While no file changes, not even that is made again."""
    request, outputs = Request(game, order.doc, [order.language], variant=order.variant), Outputs(order.folder)
    document, name = cache(lambda: prepare(request)), file_name(request)
    source = cached(["document", order.stamp, name], lambda: _source_hash(game, document().html))
    if not outputs.is_current(name, source) and not can_typeset():
        name = file_name(request, "html")
    if outputs.is_current(name, source):
        return _Printed(name, source, None)
    return _Printed(name, source, document().typeset().pdf if can_typeset() else document().html.encode())


@cache
def _code_hash() -> str:
    """A hash of this package, since a change to it can change the PDF of the same HTML."""
    return digest(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))


def _source_hash(game: Game, html: str) -> str:
    files = sorted(path for path in (game.folder / "templates").rglob("*") if path.is_file())
    return digest([_code_hash(), html, *(path.read_bytes() for path in files)])
