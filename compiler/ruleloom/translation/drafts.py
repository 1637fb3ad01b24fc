"""Translating one entry at a time in a working folder. The first edit of a bundled game copies it to games/."""

import copy
import os
import shutil
import tempfile
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import NamedTuple

from ruleloom.authoring import copy_game
from ruleloom.cache import cached
from ruleloom.errors import RuleloomError
from ruleloom.files.folder import Changed, Folder, stamp, stamp_of
from ruleloom.game.catalogues.entries import printed_form
from ruleloom.game.game import Game
from ruleloom.i18n.locales import plural_forms
from ruleloom.i18n.message import Message
from ruleloom.loading import bundled_games
from ruleloom.loading.folder_index import FolderIndex
from ruleloom.printing import Request, printed_texts
from ruleloom.strings import fold
from ruleloom.translation.commands import editing
from ruleloom.translation.items import LEFTOVER_REASONS, Item
from ruleloom.translation.print_fit import every_wording
from ruleloom.translation.session import Translation

FILTERS = ("all", "to-do", "card", "words", "unreviewed")
PAGE_SIZE = 20
_ORDER = ("stale", "missing", "done")


class EntryEdit(NamedTuple):
    id: str
    seen: str  # the entry's stamp when it was shown
    text: str
    comment: str
    reviewed: bool
    only_comment: bool = False  # a stale text that was not edited stays stale
    confirms: bool = False  # the entry was shown as stale, so its leftovers have been seen


class EntryPage(NamedTuple):
    """`previous` and `next` are the places in the list at which the neighbouring pages start."""

    items: list[Item]
    number: int
    last: int
    previous: int | None
    next: int | None


def working_name(folder: Folder, name: str) -> str:
    """Name the game to edit: the folder's copy of a bundled game, once there is one."""
    return f"./games/{name}" if name in bundled_games() and os.path.lexists(folder.root / "games" / name) else name


def entry_stamp(item: Item) -> str:
    """Hash one entry, so that two people can edit different entries of a catalogue at once."""
    own_reasons = [reason for reason in item.reasons if reason not in LEFTOVER_REASONS]
    seen = item.source, dict(item.original.logic), item.text, own_reasons, item.comment
    return stamp_of(repr(seen).encode("utf-8", "replace"))


def save_entry(folder: Folder, name: str, language: str, edit: EntryEdit) -> None:
    """Save an entry unless someone else has changed it. On failure, no new copy of the game is left behind."""
    index = FolderIndex(folder)
    with folder.lock:
        needs_copy = working_name(folder, name) in bundled_games()
        if needs_copy:
            _copy(index.game(name), folder.path(f"./games/{name}"))
        try:
            with editing(index.game(working_name(folder, name)), language, allow_bundled=True) as translation:
                if translation.is_bundled:
                    raise RuleloomError(Message("web.bundled-here"))
                _apply(translation, edit)
                translation.save()
        except RuleloomError:
            if needs_copy:
                shutil.rmtree(folder.path(f"./games/{name}"), ignore_errors=True)
            raise


def _apply(translation: Translation, edit: EntryEdit) -> None:
    item = translation.item(edit.id)
    if entry_stamp(item) != edit.seen:
        raise Changed(Message("web.entry-changed", text=item.text or None))
    edited = translation.as_stored(edit.id, edit.text) != translation.as_stored(edit.id, item.text)
    if edited or not edit.only_comment:
        saved = translation.set(edit.id, edit.text)
        if edit.confirms and saved.leftovers and not edited:
            translation.confirm(edit.id)
    if translation.comment(edit.id, edit.comment).state == "done":
        translation.review(edit.id, edit.reviewed)


def _copy(game: Game, target: Path) -> None:
    """Copy to a temporary folder and rename it, so that an interruption leaves no partial game."""
    try:
        target.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".ruleloom-", dir=target.parent) as draft:
            copy_game(Path(draft, target.name), game)
            Path(draft, target.name).rename(target)
    except OSError as error:
        raise RuleloomError(Message("files.cannot-write", cause=error.strerror or str(error)), str(target)) from None


def aid_texts(game: Game) -> dict[str, Request]:
    """Map the id of each text on any player aid to the first request that prints it."""
    requests = every_wording(game)

    def first_uses() -> dict[str, int]:
        uses: dict[str, int] = {}
        for number, request in enumerate(requests):
            with suppress(RuleloomError):  # the preview says why there is no aid
                uses = dict.fromkeys(printed_texts(request), number) | uses
        return uses

    # The catalogues do not decide which texts are printed, and change with every save.
    parts = [stamp(path) for path in sorted(game.folder.iterdir()) if path.name not in ("text", "logs")]
    uses = cached(["aid texts", game.fingerprint, *parts], first_uses)
    return {id: requests[number] for id, number in uses.items()}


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
    return sorted(filter(passes, items), key=lambda item: _ORDER.index(item.state))


def entry_page(translation: Translation, items: Sequence[Item], start: int | None, number: int = 1) -> EntryPage:
    """The page of `find_entries` that begins at the place `start`, or else the page with this number.

    A saved entry moves down the list, so a number would skip or repeat entries. The others keep their places.
    """
    ranks = {id: rank for rank, id in enumerate(translation.originals)}
    places = [_ORDER.index(item.state) * len(ranks) + ranks[item.id] for item in items]
    first = (number - 1) * PAGE_SIZE if start is None else bisect_left(places, start)
    if first >= len(items):
        first = max(len(items) - 1, 0) // PAGE_SIZE * PAGE_SIZE
    end, number = first + PAGE_SIZE, ceil(first / PAGE_SIZE) + 1
    return EntryPage(
        list(items[first:end]),
        number,
        last=number + ceil(len(items[end:]) / PAGE_SIZE),
        previous=places[max(first - PAGE_SIZE, 0)] if first else None,
        next=places[end] if end < len(items) else None,
    )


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
