"""Translating one entry at a time in a working folder. The first edit of a bundled game copies it to games/."""

import copy
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ruleloom.authoring import copy_game
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import Changed, Folder, stamp_of
from ruleloom.game.catalogues.entries import printed_form
from ruleloom.game.game import Game
from ruleloom.i18n.locales import plural_forms
from ruleloom.i18n.message import Message
from ruleloom.loading import bundled_games
from ruleloom.loading.folder_index import FolderIndex
from ruleloom.printing import Request
from ruleloom.translation.commands import editing, replace_and_save
from ruleloom.translation.document_texts import aid_texts
from ruleloom.translation.items import LEFTOVER_REASONS, Item
from ruleloom.translation.replace import find_replacements
from ruleloom.translation.session import Translation, is_bundled


class EntryEdit(NamedTuple):
    id: str
    seen: str  # the entry's stamp when the page was drawn
    text: str
    comment: str
    reviewed: bool
    needs_work: bool = False
    only_notes: bool = False  # the comment or a switch was saved, so a stale text that was not edited stays stale
    shown_stale: bool = False  # its leftovers have been seen, so saving it unchanged confirms them


def working_name(folder: Folder, name: str) -> str:
    """Name the game to edit: the folder's copy of a bundled game, once there is one."""
    return f"./games/{name}" if name in bundled_games() and os.path.lexists(folder.root / "games" / name) else name


def entry_stamp(item: Item) -> str:
    """Hash one entry, so that two people can edit different entries of a catalogue at once."""
    own_reasons = [reason for reason in item.reasons if reason not in LEFTOVER_REASONS]
    seen = item.source, dict(item.original.logic), item.text, own_reasons, item.comment
    return stamp_of(repr(seen).encode("utf-8", "replace"))


def own_game(folder: Folder, name: str) -> Game:
    """Load the user's copy of a game, to change it."""
    game = FolderIndex(folder).game(working_name(folder, name))
    if is_bundled(game):
        raise RuleloomError(Message("web.bundled-here"))
    return game


@contextmanager
def own_copy(folder: Folder, name: str) -> Iterator[Game]:
    """Change the user's copy of a game, which is made if need be. On failure, no new copy is left behind."""
    with folder.lock:
        needs_copy = working_name(folder, name) in bundled_games()
        if needs_copy:
            _copy(FolderIndex(folder).game(name), folder.path(f"./games/{name}"))
        try:
            yield own_game(folder, name)
        except RuleloomError:
            if needs_copy:
                shutil.rmtree(folder.path(f"./games/{name}"), ignore_errors=True)
            raise


@contextmanager
def _editing_copy(folder: Folder, name: str, language: str) -> Iterator[Translation]:
    with own_copy(folder, name) as game, editing(game, language) as translation:
        yield translation


def save_entry(folder: Folder, name: str, language: str, edit: EntryEdit) -> None:
    """Save an entry unless someone else has changed it."""
    with _editing_copy(folder, name, language) as translation:
        id, before = edit.id, translation.item(edit.id)
        if entry_stamp(before) != edit.seen:
            raise Changed(Message("web.entry-changed", text=before.text or None))
        edited = translation.as_stored(id, edit.text) != translation.as_stored(id, before.text)
        if edited or not edit.only_notes:
            saved = translation.set(id, edit.text)
            if edit.shown_stale and saved.leftovers and not edited:
                translation.confirm(id)
        if translation.item(id).text:
            # Saving a text as up to date clears a mark that it had before.
            translation.mark(id, edit.needs_work and (edit.only_notes or "marked" not in before.reasons))
        if translation.comment(id, edit.comment).state == "done":
            translation.review(id, edit.reviewed)
        translation.save()


def save_replacements(folder: Folder, name: str, language: str, old: str, new: str, seen: Mapping[str, str]) -> None:
    """Replace in the entries that `seen` maps to their stamps, unless any has changed since the preview."""
    if not seen:
        raise RuleloomError(Message("editor.none-chosen"))
    with _editing_copy(folder, name, language) as translation:
        if any(entry_stamp(translation.item(id)) != stamp for id, stamp in seen.items()):
            raise Changed(Message("editor.preview-outdated"))
        replacements = find_replacements(translation, old, new)
        replace_and_save(translation, [replacement for replacement in replacements if replacement.item.id in seen])


def _copy(game: Game, target: Path) -> None:
    """Copy to a temporary folder and rename it, so that an interruption leaves no partial game."""
    try:
        target.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".ruleloom-", dir=target.parent) as draft:
            copy_game(Path(draft, target.name), game)
            Path(draft, target.name).rename(target)
    except OSError as error:
        raise RuleloomError(Message("files.cannot-write", cause=error.strerror or str(error)), str(target)) from None


def draft_aid(translation: Translation, id: str = "", text: str = "") -> Request:
    """Request the player aid in this language, with the unsaved `text` in place of entry `id` if one is given."""
    game, language = copy.copy(translation.game), translation.language
    catalogue = game.catalogues.get(language) or {"texts": {}, "also_read": {}, "plurals": plural_forms(language)}
    if id:
        draft = translation.set(id, text)
        texts = {other: saved for other, saved in catalogue["texts"].items() if other != id}
        if draft.text:
            texts[id] = printed_form(draft.text, draft.original)
        catalogue = {**catalogue, "texts": texts}
    game.catalogues = {**game.catalogues, language: catalogue}
    game.languages = list(game.catalogues)
    request = aid_texts(translation.game).get(id, Request(game))
    return request._replace(game=game, languages=[language], layout="single", draft=True)
