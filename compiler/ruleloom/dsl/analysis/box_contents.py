"""Checks what a spec says only to help enter a box: how many components it holds, and the tiles of its board."""

from ruleloom import limits
from ruleloom.dsl.analysis import routines
from ruleloom.dsl.analysis.context import Context
from ruleloom.dsl.analysis.types import NUMBER, Type
from ruleloom.dsl.syntax.tree import Node
from ruleloom.model import ComponentTable, Tiling
from ruleloom.runtime.board import TILE_SIZES


def count_rows(context: Context, table: ComponentTable, holds: Node) -> None:
    context.later.append(lambda: table.update({"holds": _amount(context, holds, limits.BOX_ROWS)}))


def tiling(context: Context, node: Node, shape: str, ground: Type) -> Tiling:
    cells, sides = int(node[0].text), int(node[1].text)
    if cells not in TILE_SIZES[shape]:
        sizes = ", ".join(map(str, TILE_SIZES[shape]))
        context.error(node[0], f"a tile of a {shape} board cannot have {cells} cells", f"Write one of {sizes}.")
    if sides not in (1, 2):
        context.error(node[1], f"a tile cannot have {sides} sides", "Write 1 or 2.")
    tiles: Tiling = {"tiles": 0, "cells": cells, "sides": sides, "middle": []}
    context.later.append(lambda: tiles.update({"tiles": _amount(context, node[2], limits.BOARD_TILES)}))
    if middle := node.find("middle"):
        if shape == "square" and cells % 2 == 0:
            context.error(middle, f"a tile of {cells} cells has no middle cell", "Remove this line.")
        if ground.kind == "enum":
            known = context.members[ground]
            tiles["middle"] = [kind.text for kind in middle if context.check_known(kind, "kind of cell", known)]
    return tiles


def _amount(context: Context, holds: Node, most: int) -> int:
    value = context.inlined(routines.fixed(context, holds[0], NUMBER))
    if value.op == "literal" and 1 <= value.value <= most:
        return int(value.value)
    if not value.type.invalid:
        context.error(holds[0], "a box cannot hold this many", f"Write a number from 1 to {most}, or its constant.")
    return 0
