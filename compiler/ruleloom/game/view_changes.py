"""Whether a view has changed, found without naming or drawing anything."""

from __future__ import annotations

from collections.abc import Sequence

from ruleloom.game.setup import Setup
from ruleloom.game.views import look, views_of
from ruleloom.model import View
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import State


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
