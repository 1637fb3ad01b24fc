"""Tracks and tables, as data that a page can lay out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ruleloom.drawing.context import DrawingContext, owner_of
from ruleloom.drawing.theme import Seat
from ruleloom.game.views import Item, Shown
from ruleloom.model import View, ViewLayer, parse_type
from ruleloom.runtime.values import members

_NOT_FIELDS = ("owner", "icon", "group")


class Chip(NamedTuple):
    """One value. `text` is plain, and `icon` is an icon's name."""

    text: str
    icon: str | None = None
    seat: Seat | None = None  # its owner


class Field(NamedTuple):
    """A named property of an entry. It has no chips if its value is none, false or an empty list."""

    id: str
    heading: str
    icon: str | None  # named after the field
    chips: list[Chip]


class Entry(NamedTuple):
    """A stop on a track, or a row of a table. Its first field names it."""

    fields: list[Field]
    icon: str | None
    owner: Seat | None
    group: str  # with its heading, such as "Zone 2"
    subject: str = ""  # the type and value of its first field, such as "Place:3"


class Panel(NamedTuple):
    """One layer of a view. Entries of one group stand together."""

    shape: str
    title: str
    entries: list[Entry]


def panel_of(
    context: DrawingContext, view: View, layer: ViewLayer, items: Sequence[Item], seats: Sequence[Seat]
) -> Panel:
    voice = context.voice
    headings = {prop["name"]: voice.text(prop["heading"]) if prop["heading"] else "" for prop in layer["properties"]}

    def entry(item: Item) -> Entry:
        fields = [
            Field(name, headings[name], name if context.icons.has(name) else None, chips_of(context, shown, seats))
            for name, shown in item.items()
            if name not in _NOT_FIELDS or (name == "owner" and headings[name])
        ]
        icon = context.icon_of(item["icon"].type, item["icon"].value) if "icon" in item else None
        owner = seats[item["owner"].value] if "owner" in item and item["owner"].value is not None else None
        group = f"{headings['group']} {voice.say(item['group'].name)}".strip() if "group" in item else ""
        subject = f"{item[fields[0].id].type}:{item[fields[0].id].value}" if fields else ""
        return Entry(fields, icon, owner, group, subject)

    return Panel(view["shape"], voice.text(f"view.{view['id']}"), [*map(entry, sorted(items, key=group_order))])


def group_order(item: Item) -> tuple[bool, int]:
    value = item["group"].value if "group" in item else None
    return (False, value) if isinstance(value, int) else (True, 0)


def chips_of(context: DrawingContext, shown: Shown, seats: Sequence[Seat]) -> list[Chip]:
    if not shown.known:
        return [Chip("?")]
    container, item, _ = parse_type(shown.type)
    if shown.value is None or (shown.type == "Flag" and not shown.value):
        return []
    values = shown.value if container else [shown.value]
    if container == "set" and isinstance(values, int):
        values = members(values)
    return [_chip(context, item or shown.type, value, seats) for value in values]


def _chip(context: DrawingContext, type: str, value: Any, seats: Sequence[Seat]) -> Chip:
    setup = context.setup
    owner = value if type == "Player" or value is None else owner_of(setup, type, value)
    name = setup.name(type, bool(value) if type == "Flag" else value, [seat.name for seat in seats])
    return Chip(context.voice.say(name), context.icon_of(type, value), None if owner is None else seats[owner])
