"""What the `text` commands do, where that takes more than one call."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.files.lock import locked
from ruleloom.game.catalogues.layers import read_overlay
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.translation import Item, Merged, Problem, Translation, import_file, lint, lint_file
from ruleloom.translation.replace import Replacement, apply_replacements
from ruleloom.translation.session import is_bundled

Overlays = Sequence[str | Path]
_PLAIN_TEXT = (".txt", ".md")


def open_to_read(game: Game, language: str, overlays: Overlays = ()) -> Translation:
    for path in overlays:
        Source(str(path)).head()  # raises if it is missing: only a command that writes may name a new overlay
    return Translation(game, language, overlays)


@contextmanager
def editing(game: Game, language: str, overlays: Overlays = (), allow_bundled: bool = False) -> Iterator[Translation]:
    """Open a translation, and make any other process that writes it wait until this one has finished."""
    with locked(overlays[-1] if overlays else game.folder / "text" / "any.po"):  # locks the file's whole folder
        translation = Translation(game, language, overlays)
        if not (overlays or allow_bundled):
            require_own(game)
        yield translation


def require_own(game: Game) -> None:
    if is_bundled(game):
        raise RuleloomError(Message("text.bundled", game=game.id, folder=str(game.folder)))


def translations_of(game: Game, language: str | None = None, overlays: Overlays = ()) -> list[Translation]:
    """The translation into `language`, or else that of the last overlay, or else all of the game's."""
    if language:
        return [open_to_read(game, language, overlays).require_started()]
    if overlays:
        return [open_to_read(game, read_overlay(overlays[-1], game.encoding).language, overlays)]
    return [Translation(game, tag) for tag in game.languages if tag != "en"]


def import_and_save(translation: Translation, source: Source) -> Merged:
    merged = import_file(translation, source)
    if merged.changes or not translation.exists:
        translation.save(major=True)
    return merged


def replace_and_save(translation: Translation, replacements: Sequence[Replacement]) -> None:
    if replacements:
        apply_replacements(translation, replacements)
        translation.save(major=True)


def confirm_and_save(translation: Translation, names: Sequence[str] | None) -> list[Item]:
    """Confirm the named entries or rules, or with None every stale entry.

    A faulty one stays stale, and so does a copy of the English unless it is named by its own id.
    """
    items = [translation.item(id) for id in translation.select(names, "stale")]
    left = {item.id for item in items if "copied" in item.reasons}.difference(names or ())
    return _saved(translation, [item if item.id in left else translation.confirm(item.id) for item in items])


def review_and_save(translation: Translation, names: Sequence[str] | None, reviewed: bool = True) -> list[Item]:
    return _saved(translation, [translation.review(id, reviewed) for id in translation.select(names, "done")])


def _saved(translation: Translation, items: list[Item]) -> list[Item]:
    # Saving is worthwhile even with no change: it gives each entry the fingerprints of its rules.
    if items or translation.exists:
        translation.save()
    return items


def lint_all(translations: Iterable[Translation], printed: bool = True, size: str | None = None) -> list[Problem]:
    """Lint several languages. A problem that they share is given once."""
    problems = (problem for translation in translations for problem in lint(translation, printed, size))
    return list({repr(problem): problem for problem in problems}.values())


def lint_path(game: Game, language: str, path: str, overlays: Overlays = ()) -> list[Problem]:
    """Check a plain text, or each one in a folder, against the glossary."""
    names = [path]
    if os.path.isdir(path):
        files = sorted(Path(path).glob("[!.]*"))
        names = [str(file) for file in files if file.suffix.lower() in _PLAIN_TEXT and file.is_file()]
    if not names:
        raise RuleloomError(Message("lint.no-texts", suffixes=list(_PLAIN_TEXT)), path)
    sources = [Source(name, encoding=game.encoding) for name in names]
    return [problem for source in sources for problem in lint_file(game, language, source, overlays)]
