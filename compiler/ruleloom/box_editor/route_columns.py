"""Which columns of a box are drawn as a route, so that the route can be tapped out instead of typed."""

import copy
from contextlib import suppress
from typing import NamedTuple

from ruleloom.box_editor.audit import loose_setup
from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.cells import bounds_of, is_list, item_type, members_of
from ruleloom.game.boxes.model import Box, Row, Value
from ruleloom.game.game import Game
from ruleloom.game.views import look, views_of
from ruleloom.model import Column, ComponentTable
from ruleloom.runtime.board import DIRECTIONS


class Turning(NamedTuple):
    """A column that lists turns."""

    column: str
    turns: dict[str, int]  # by member: how far it turns clockwise, in the board's directions


def turnings(game: Game, box: Box, table: ComponentTable) -> dict[str, Turning]:
    """The columns that feed a path view, by the property that each feeds: `turns`, and perhaps `ends`.

    A view may compute these in any way. So put every member into each list column in turn, and see what the view shows.
    """
    if not game.rules["board"] or all(view["shape"] != "path" for view in game.rules["views"]):
        return {}
    ways = len(DIRECTIONS[game.rules["board"]["shape"]])
    columns = {}
    for column in table["columns"]:
        if is_list(column) and (members := tuple(members_of(game, item_type(column)))):
            for name, turns in _drawn_turns(game, box, table, {column["name"]: members}).items():
                if len(turns) == len(members):
                    clockwise = {member: turn % ways for member, turn in zip(members, turns, strict=True)}
                    columns[name] = Turning(column["name"], clockwise)
    return columns if "turns" in columns else {}


def _drawn_turns(game: Game, box: Box, table: ComponentTable, given: dict[str, Value]) -> dict[str, tuple[int, ...]]:
    """Evaluate the path view on a table whose only row has the `given` cells."""
    cells = {column["name"]: _any_value(game, column) for column in table["columns"]} | given
    trial = copy.copy(box)
    trial.tables = {**box.tables, table["sheet"]: [Row("", 1, "a", cells, {}, "")]}
    setup = loose_setup(game.settings(), trial)
    if setup is None:
        return {}
    with suppress(RuleloomError):
        for view in (view for view in views_of(setup) if view["shape"] == "path"):
            for items in look(setup, setup.machine.blank, view, range(setup.settings.players)).values():
                if len(items) == 1:
                    return {name: items[0][name].value or () for name in ("turns", "ends") if name in items[0]}
    return {}


def _any_value(game: Game, column: Column) -> Value:
    if is_list(column):
        return ()
    plain: dict[str, Value] = {"Word": "a", "Flag": False, "Players": game.settings().players}
    if column["type"] in plain:
        return plain[column["type"]]
    return next(iter(members_of(game, column["type"])), None) or bounds_of(game, column)[0]
