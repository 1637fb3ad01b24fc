"""The secret keys in the tables' links. A key belongs to a table's number, so one sign serves every round."""

import base64
import json
import os
import secrets
from collections.abc import Collection
from pathlib import Path
from typing import Any

from ruleloom.errors import RuleloomError
from ruleloom.events.folder import EventFolder
from ruleloom.files import Source, locked, read_text, write_file
from ruleloom.i18n.message import Message

FORMAT = 1
_LINKS = Path(".ruleloom", "links.json")  # hidden, so that no page serves it and no search for logs reads it
Keys = dict[int, str | None]  # by table; None if the link was withdrawn


def table_links(event: EventFolder, address: str) -> dict[int, str | None]:
    """Each table's link on the server at `address`, or None if it was withdrawn. A new table gets one now."""
    keys = _change_keys(event, {})
    return {number: (key := keys[number]) and f"{address}t/{key}/" for number in _numbers(event)}


def withdraw_links(event: EventFolder, tables: Collection[int] = ()) -> None:
    """Stop these tables' links from working, by default all. It holds from a running server's next request."""
    _change_keys(event, dict.fromkeys(_chosen(event, tables)))


def renew_links(event: EventFolder, tables: Collection[int] = ()) -> None:
    """Give these tables new links, by default all. Their old links stop working."""
    _change_keys(event, {number: _new_key() for number in _chosen(event, tables)})


def table_of_key(folder: Path, key: str) -> int | None:
    """The number of the table that this key opens, in the event at `folder`."""
    for number, own in _read_keys(folder).items():
        if own and secrets.compare_digest(own.encode(), key.encode()):
            return number
    return None


def _numbers(event: EventFolder) -> range:
    return range(1, max((len(drawn.tables) for drawn in event.state.rounds), default=0) + 1)


def _chosen(event: EventFolder, tables: Collection[int]) -> set[int]:
    """A table whose draw was taken back keeps its key, so it can be chosen too."""
    known = {*_numbers(event), *_read_keys(event.path)}
    if not known:
        raise RuleloomError(Message("event.not-drawn"))
    if unknown := set(tables) - known:
        raise RuleloomError(Message("event.no-table", table=min(unknown), count=max(known)))
    return set(tables) or known


def _new_key() -> str:
    """128 random bits, in letters and digits that can be typed from a sign."""
    return base64.b32encode(secrets.token_bytes(16)).decode().rstrip("=").lower()


def _change_keys(event: EventFolder, changes: Keys) -> Keys:
    with locked(event.path):
        keys = {number: _new_key() for number in _numbers(event)} | _read_keys(event.path) | changes
        store(event.path / _LINKS, folder=str(event.path.resolve()), tables={str(n): key for n, key in keys.items()})
    return keys


def _read_keys(folder: Path) -> Keys:
    """A copy of an event has no keys, or a phone could not tell which to write. A folder that was moved keeps its."""
    match stored(folder / _LINKS):
        case None:
            return {}
        case {"folder": str(home), "tables": dict(tables)} if all(map(_is_entry, tables.items())):
            if os.path.isfile(Path(home, _LINKS)) and not os.path.samefile(home, folder):
                return {}
            return {int(number): key for number, key in tables.items()}
    raise RuleloomError(Message("phones.damaged"), str(folder / _LINKS))


def _is_entry(entry: tuple[str, object]) -> bool:
    number, key = entry
    return number.isdecimal() and (key is None or (isinstance(key, str) and key.isalnum()))


def stored(path: Path) -> dict[str, Any] | None:
    """What `store` wrote, or None if there is no such file."""
    if not os.path.lexists(path):
        return None
    try:
        values = json.loads(read_text(Source(str(path))))
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict) or values.get("format") != FORMAT:
        raise RuleloomError(Message("phones.damaged"), str(path))
    return values


def store(path: Path, **values: object) -> None:
    values = {"format": FORMAT, **values}
    if values != stored(path):
        write_file(path, json.dumps(values, indent=2) + "\n", force=True)
