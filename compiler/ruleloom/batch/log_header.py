"""A log's header to its players and readings."""

from __future__ import annotations

from ruleloom.errors import RuleloomError
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.logs import HeaderField, Record
from ruleloom.strings import fold


def players_of(game: Game, record: Record) -> list[str]:
    if "players" in record.header:
        return list(record.header["players"].items)
    seats = game.rules["types"]["Player"]["members"]
    if not seats:
        raise RuleloomError(Message("setup.no-players"))
    names = [_seated(record, seat) for seat in seats]
    # Scores are keyed by name, and an archive may give both seats the same one.
    return (
        names
        if len(set(names)) == len(names)
        else [f"{name} ({seat})" for name, seat in zip(names, seats, strict=True)]
    )


def _seated(record: Record, seat: str) -> str:
    tag = record.tags.get(seat) or next((tag for name, tag in record.tags.items() if fold(name) == fold(seat)), None)
    return tag.text if tag and tag.text not in ("", "?") else seat


def readings_of(game: Game, field: HeaderField) -> dict[str, str]:
    """Each item is a name and a value, with a space, a mark or, in Chinese, nothing between them."""
    words = [word for one in game.rules["readings"] for word in (one["id"], *game.words(f"reading.{one['id']}"))]
    names = sorted(map(fold, words), key=len, reverse=True)
    items = [fold(item) for item in field.items]
    chosen: dict[str, str] = {}
    while items:
        item = items.pop(0)
        name = next((name for name in names if item.startswith(name)), item.partition(" ")[0])
        # A sheet may hold the name and the value in two cells.
        value = item[len(name) :].strip(" =:") or (items.pop(0) if items else "")
        id, value = game.pick_reading(name, value)
        if chosen.setdefault(id, value) != value:
            raise RuleloomError(Message("setup.reading-twice", reading=name))
    return chosen
