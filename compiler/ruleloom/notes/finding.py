"""Finds and opens a game's notes."""

import os
from pathlib import Path

from ruleloom.errors import RuleloomError
from ruleloom.files import legacy_source, read_text
from ruleloom.game.game import Game
from ruleloom.game.languages import chosen_language
from ruleloom.i18n.locales import is_tag, language_tag, matching_tag
from ruleloom.i18n.message import Message
from ruleloom.notes.model import NotesFile
from ruleloom.notes.staleness import mark_stale


def notes_files(game: Game) -> dict[str, Path]:
    """The files `notes/LANG.md` in the game's folder, by language."""
    paths = sorted((game.folder / "notes").glob("[!.]*.[mM][dD]"))
    tags = {matching_tag(language_tag(path.stem), game.languages): path for path in paths}
    return {tag: path for tag, path in tags.items() if is_tag(tag)}


def notes_language(game: Game, language: str) -> str:
    tag = matching_tag(chosen_language(language), [*game.languages, *notes_files(game)])
    if not is_tag(tag):
        raise RuleloomError(Message("remarks.language", word=language))
    return tag


def notes_path(game: Game, language: str) -> Path:
    """Where the game's own notes in this language are, or would be."""
    tag = notes_language(game, language)
    path = notes_files(game).get(tag, game.folder / "notes" / f"{tag}.md")
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(game.folder)):
        raise RuleloomError(Message("print.outside", address=path.name), str(game.folder))
    return path


def notes_text(game: Game, path: Path) -> str:
    emptied = os.path.isfile(path) and not os.path.getsize(path)
    return "" if emptied else read_text(legacy_source(path, game.encoding))


def open_notes(game: Game, language: str = "en", file: str | Path | None = None, *, remember: bool = True) -> NotesFile:
    """Read `file`, or else the game's own notes in this language. A file that names its language is in that one.

    With `remember`, a heading that has no stamp is tied to its rule as it is today.
    """
    from ruleloom.notes.reader import parse_notes  # slow to import, and needless for a game without notes

    path, tag = Path(file) if file else notes_path(game, language), notes_language(game, language)
    notes = parse_notes(game, path, notes_text(game, path), tag)
    if not file and notes.language != tag:
        raise notes.error(Message("remarks.other-language", language=notes.language, wanted=tag))
    mark_stale(notes, remember)
    return notes


def notes_of(
    game: Game, language: str | None = None, file: str | Path | None = None, *, remember: bool = True
) -> list[NotesFile]:
    """`file`, or else whatever notes the game has in this language, or with None in any."""
    if file:
        return [open_notes(game, language or "en", file, remember=remember)]
    wanted = language and notes_language(game, language)
    return [open_notes(game, tag, remember=remember) for tag in notes_files(game) if wanted in (None, tag)]
