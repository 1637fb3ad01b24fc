"""A position as its spec's views show it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ruleloom.game.setup import Setup
from ruleloom.model import View
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import State


class Shown(NamedTuple):
    """One property of one item."""

    type: str
    value: Any  # a number, such as a seat, a cell or a direction; None if it is not there or not known
    name: object  # as a voice can say it
    known: bool = True


Item = dict[str, Shown]


def views_of(setup: Setup) -> list[View]:
    return [view for view in setup.rules["views"] if setup.settings.holds(view["when"])]


def look(setup: Setup, s: State, view: View, players: Sequence[object]) -> dict[str, list[Item]]:
    """The items of each layer. For what a box shows before any game, `s` may be `setup.machine.blank`."""
    machine = setup.machine
    machine.refuel()

    def show(layer: str, name: str, type: str, item: object) -> Shown:
        try:
            value = machine.guarded(machine.hook("view", (view["id"], layer, name)), s, item)
        except MissingBoxValue:
            return Shown(type, None, "?", False)
        return Shown(type, value, setup.name(type, value, players))

    found: dict[str, list[Item]] = {}
    for layer in view["layers"]:
        try:
            items = machine.guarded(machine.hook("view", (view["id"], layer["id"])), s)
        except MissingBoxValue:
            items = ()
        properties = layer["properties"]
        found[layer["id"]] = [
            {p["name"]: show(layer["id"], p["name"], p["type"], item) for p in properties} for item in items
        ]
    return found


def content(setup: Setup, view: View, s: State) -> object:
    """Two positions with equal content give the same picture."""
    machine, found = setup.machine, []
    machine.refuel()
    try:
        for layer in view["layers"]:
            items = list(machine.guarded(machine.hook("view", (view["id"], layer["id"])), s))
            hooks = [machine.hook("view", (view["id"], layer["id"], one["name"])) for one in layer["properties"]]
            found.append([machine.guarded(hook, s, item) for item in items for hook in hooks])
    except MissingBoxValue:
        layers = look(setup, s, view, range(machine.players)).values()
        return [[(one.known, one.value) for item in shown for one in item.values()] for shown in layers]
    return found


def views_in_play(setup: Setup, positions: Sequence[State]) -> list[View]:
    """Diagrams of paths belong to a position only if play changes them. Otherwise they show the box."""

    def changes(view: View) -> bool:
        unplayed = content(setup, view, setup.machine.blank)
        return any(content(setup, view, s) != unplayed for s in positions)

    return [view for view in views_of(setup) if view["shape"] != "path" or changes(view)]
