"""Evaluates a spec's views on a position."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ruleloom.game.setup import Setup
from ruleloom.model import Property, View
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import State


class Shown(NamedTuple):
    """One property of one item."""

    type: str
    value: Any  # a number, such as a seat, a cell or a direction; None if it is not there or not known
    name: object  # ready for a `Voice`
    known: bool = True


Item = dict[str, Shown]


def views_of(setup: Setup) -> list[View]:
    return [view for view in setup.rules["views"] if setup.settings.holds(view["when"])]


def look(setup: Setup, position: State, view: View, players: Sequence[object]) -> dict[str, list[Item]]:
    """The items of each layer. For what a box shows before any game, pass `setup.machine.blank`."""
    machine = setup.machine
    machine.reset_budget()

    def show(layer: str, field: Property, item: object) -> Shown:
        name, type = field["name"], field["type"]
        try:
            value = machine.guarded(machine.hook("view", (view["id"], layer, name)), position, item)
        except MissingBoxValue:
            return Shown(type, None, "?", False)
        return Shown(type, value, setup.name(type, value, players))

    layers: dict[str, list[Item]] = {}
    for layer in view["layers"]:
        try:
            items = machine.guarded(machine.hook("view", (view["id"], layer["id"])), position)
        except MissingBoxValue:
            items = ()
        fields = layer["properties"]
        layers[layer["id"]] = [{field["name"]: show(layer["id"], field, item) for field in fields} for item in items]
    return layers


def content(setup: Setup, view: View, position: State) -> object:
    """A view's raw values, quicker to get than `look`. Positions with equal content give the same picture."""
    machine, values = setup.machine, []
    machine.reset_budget()
    try:
        for layer in view["layers"]:
            items = list(machine.guarded(machine.hook("view", (view["id"], layer["id"])), position))
            hooks = [machine.hook("view", (view["id"], layer["id"], field["name"])) for field in layer["properties"]]
            values.append([machine.guarded(hook, position, item) for item in items for hook in hooks])
    except MissingBoxValue:
        layers = look(setup, position, view, range(machine.players)).values()
        return [[(shown.known, shown.value) for item in items for shown in item.values()] for items in layers]
    return values


def views_in_play(setup: Setup, positions: Sequence[State]) -> list[View]:
    """The views worth showing for these positions. A path view that play never changes only shows the box."""

    def changes(view: View) -> bool:
        unplayed = content(setup, view, setup.machine.blank)
        return any(content(setup, view, position) != unplayed for position in positions)

    return [view for view in views_of(setup) if view["shape"] != "path" or changes(view)]
