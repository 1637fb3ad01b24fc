"""A translator's edits. A bundled game is never changed: the first edit makes a copy of it in the folder."""

from __future__ import annotations

import copy
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ruleloom.authoring import copy_game
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import Changed, Folder, stamp_of
from ruleloom.game.game import Game
from ruleloom.i18n.locales import plural_forms
from ruleloom.i18n.message import Message
from ruleloom.loading import bundled_games
from ruleloom.loading.folder_index import FolderIndex
from ruleloom.translation import Item, Translation


def copy_name(id: str) -> str:
    return f"./games/{id}"


def working_name(folder: Folder, name: str) -> str:
    """Once a bundled game has been copied, the work goes on in the copy."""
    return copy_name(name) if name in bundled_games() and os.path.lexists(folder.root / copy_name(name)) else name


def entry_stamp(item: Item) -> str:
    """Two tabs may work on different entries of one file, so each entry has a stamp of its own."""
    seen = item.source, dict(item.original.logic), item.text, item.state, item.reviewed, item.comment
    return stamp_of(repr(seen).encode("utf-8", "replace"))


def require_unchanged(translation: Translation, id: str, seen: str) -> Item:
    item = translation.item(id)
    if entry_stamp(item) != seen:
        raise Changed(Message("web.entry-changed", text=item.text or None))
    return item


@contextmanager
def changing(folder: Folder, name: str, language: str) -> Iterator[Translation]:
    """The translation is saved when the block ends. If the block fails, no copy of the game is left behind."""
    with folder.lock:
        name = working_name(folder, name)
        fresh = name in bundled_games()
        if fresh:
            _copy(FolderIndex(folder).game(name), folder.path(copy_name(name)))
        try:
            translation = Translation(FolderIndex(folder).game(working_name(folder, name)), language)
            if translation.is_bundled:
                raise RuleloomError(Message("web.bundled-here"))
            yield translation
            translation.save()
        except RuleloomError:
            if fresh:
                shutil.rmtree(folder.path(copy_name(name)), ignore_errors=True)
            raise


def _copy(game: Game, target: Path) -> None:
    """A server that is killed half way leaves no half of a game."""
    try:
        target.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".ruleloom-", dir=target.parent) as draft:
            copy_game(Path(draft, target.name), game)
            Path(draft, target.name).rename(target)
    except OSError as error:
        raise RuleloomError(Message("files.cannot-write", cause=error.strerror or str(error)), str(target)) from None


def with_draft(game: Game, language: str, drafts: dict[str, str]) -> Game:
    """The game as it would speak with texts that have not been saved."""
    own = game.catalogues.get(language) or {"texts": {}, "also_read": {}, "plurals": plural_forms(language)}
    trial = copy.copy(game)
    trial.catalogues = {**game.catalogues, language: {**own, "texts": {**own["texts"], **drafts}}}
    trial.languages = list(trial.catalogues)
    return trial
