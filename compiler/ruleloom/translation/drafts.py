"""Translating one entry at a time in a working folder. The first edit of a bundled game copies it to games/."""

import copy
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ruleloom.authoring import copy_game
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import Changed, Folder, stamp_of
from ruleloom.game.game import Game
from ruleloom.i18n.locales import plural_forms
from ruleloom.i18n.message import Message
from ruleloom.loading import bundled_games
from ruleloom.loading.folder_index import FolderIndex
from ruleloom.printing import Request, printed_texts
from ruleloom.strings import fold
from ruleloom.translation.items import Item
from ruleloom.translation.session import Translation

FILTERS = ("all", "to-do", "card", "words", "unreviewed")


class EntryEdit(NamedTuple):
    id: str
    seen: str  # the entry's stamp when it was shown
    text: str
    comment: str
    reviewed: bool


def working_name(folder: Folder, name: str) -> str:
    """Name the game to edit: the folder's copy of a bundled game, once there is one."""
    return f"./games/{name}" if name in bundled_games() and os.path.lexists(folder.root / "games" / name) else name


def entry_stamp(item: Item) -> str:
    """Hash one entry, so that two people can edit different entries of a catalogue at once."""
    seen = item.source, dict(item.original.logic), item.text, item.state, item.reviewed, item.comment
    return stamp_of(repr(seen).encode("utf-8", "replace"))


def save_entry(folder: Folder, name: str, language: str, edit: EntryEdit) -> None:
    """Save an entry unless someone else has changed it. On failure, no new copy of the game is left behind."""
    id, seen, text, comment, reviewed = edit
    index = FolderIndex(folder)
    with folder.lock:
        needs_copy = working_name(folder, name) in bundled_games()
        if needs_copy:
            _copy(index.game(name), folder.path(f"./games/{name}"))
        try:
            translation = Translation(index.game(working_name(folder, name)), language)
            if translation.is_bundled:
                raise RuleloomError(Message("web.bundled-here"))
            if entry_stamp(translation.item(id)) != seen:
                raise Changed(Message("web.entry-changed", text=translation.item(id).text or None))
            item = translation.set(id, text)
            translation.comment(id, comment)
            if item.state == "done":
                translation.review(id, reviewed)
            translation.save()
        except RuleloomError:
            if needs_copy:
                shutil.rmtree(folder.path(f"./games/{name}"), ignore_errors=True)
            raise


def _copy(game: Game, target: Path) -> None:
    """Copy to a temporary folder and rename it, so that an interruption leaves no partial game."""
    try:
        target.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".ruleloom-", dir=target.parent) as draft:
            copy_game(Path(draft, target.name), game)
            Path(draft, target.name).rename(target)
    except OSError as error:
        raise RuleloomError(Message("files.cannot-write", cause=error.strerror or str(error)), str(target)) from None


def aid_texts(game: Game) -> dict[str, str | None]:
    """Map the id of each text on a player aid to the first variant that prints it."""
    texts: dict[str, str | None] = {}
    variants: list[str | None] = [variant["id"] for variant in game.rules["variants"]]
    for variant in variants or [None]:
        with suppress(RuleloomError):  # the preview says why there is no aid
            texts = dict.fromkeys(printed_texts(Request(game, variant=variant)), variant) | texts
    return texts


def find_entries(translation: Translation, shown: str, search: str) -> list[Item]:
    """List the entries that contain `search` and pass one of FILTERS: stale ones first, then missing ones."""
    on_aid = aid_texts(translation.game) if shown == "card" else {}

    def passes(item: Item) -> bool:
        return {
            "to-do": item.state != "done",
            "card": item.id in on_aid,
            "words": item.original.kind in ("word", "term", "name"),
            "unreviewed": item.state == "done" and not item.reviewed,
        }.get(shown, True)

    items = [item for item in translation.items() if fold(search) in fold(f"{item.id} {item.source} {item.text}")]
    return sorted(filter(passes, items), key=lambda item: ("stale", "missing", "done").index(item.state))


def draft_aid(translation: Translation, id: str = "", text: str = "") -> Request:
    """Request the player aid in this language, with the unsaved `text` in place of entry `id` if one is given."""
    game, language = copy.copy(translation.game), translation.language
    catalogue = game.catalogues.get(language) or {"texts": {}, "also_read": {}, "plurals": plural_forms(language)}
    if id and (draft := translation.set(id, text).text):
        catalogue = {**catalogue, "texts": {**catalogue["texts"], id: draft}}
    game.catalogues = {**game.catalogues, language: catalogue}
    game.languages = list(game.catalogues)
    variant = aid_texts(translation.game).get(id) if id else None
    return Request(game, "aid", [language], variant=variant, layout="single", draft=True)
