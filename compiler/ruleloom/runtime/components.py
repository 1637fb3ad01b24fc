"""A box as the generated code sees it, and the slots of the state."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.runtime.board import Board
from ruleloom.runtime.graph import Map
from ruleloom.runtime.state import DIFFERS, ENTRY, POINTS, SpecFault, State
from ruleloom.runtime.work import WorkMeter
from ruleloom.runtime.zones import Zone


class EmptyCell(NamedTuple):
    """An empty cell of a box. With no `column`, it stands for a whole table that has no rows yet."""

    file: str
    line: int
    sheet: str
    row: str
    column: str


class MissingBoxValue(Exception):
    """The game needs a value that the box does not give."""

    def __init__(self, blank: EmptyCell) -> None:
        super().__init__(blank)
        self.blank = blank


class _Column(dict[int, Any]):
    """A column with empty cells. Reading one raises, unless the column does not apply to its row."""

    def __init__(self, cells: Sequence[Any], applies: Callable[[int], bool] | None, default: object) -> None:
        super().__init__((row, cell) for row, cell in enumerate(cells) if not isinstance(cell, EmptyCell))
        self.cells = cells
        self.applies = applies
        self.default = default

    def __missing__(self, row: int) -> object:
        if self.applies is None or self.applies(row):
            raise MissingBoxValue(self.cells[row])
        self[row] = self.default
        return self.default


class _NoRows(tuple[int, ...]):
    """The rows of a table that is not entered yet. Their slots can be laid out, but going through them raises."""

    blank: EmptyCell

    def __iter__(self) -> Iterator[int]:
        raise MissingBoxValue(self.blank)


class _Rows(dict[str, tuple[int, ...]]):
    """Each type's rows, as the rules read them. Reading a table that is not entered yet raises."""

    def __init__(self, every: Callable[[str], tuple[int, ...]]) -> None:
        self._every = every

    def __missing__(self, type: str) -> tuple[int, ...]:
        return self.setdefault(type, tuple(iter(self._every(type))))


class Components:
    """Rows, numbered pieces and cells, for one player count and board."""

    def __init__(self) -> None:
        self.ids: dict[str, list[str]] = {}  # by type
        self.cells: dict[tuple[str, str], Sequence[Any]] = {}  # by type and column
        self.names: dict[str, list[dict[str, str]]] = {}  # by type, then by language
        self.board: Board | None = None
        self.maps: dict[str, Map] = {}  # by the type of their places
        self.link_types: dict[str, str] = {}  # likewise; empty if a map's links have no names
        self.unentered: dict[str, EmptyCell] = {}  # the types whose table has no rows yet
        self.rows = _Rows(self.every)

    def every(self, type: str) -> tuple[int, ...]:
        if type in self.unentered:
            rows = _NoRows(range(len(self.ids[type])))
            rows.blank = self.unentered[type]
            return rows
        return tuple(range(len(self.ids[type])))

    def entered(self, type: str, name: str, row: int) -> bool:
        return not isinstance(self.cells[type, name][row], EmptyCell)

    def column(self, type: str, name: str, applies: Callable[[int], bool] | None = None, default: object = None) -> Any:
        cells = self.cells[type, name]
        return _Column(cells, applies, default) if any(isinstance(cell, EmptyCell) for cell in cells) else tuple(cells)

    def find(self, type: str, id: str) -> int:
        try:
            return self.ids[type].index(id)
        except ValueError:
            if type in self.unentered:
                raise MissingBoxValue(self.unentered[type]) from None
            raise SpecFault(Message("spec.no-such", type=type, id=id)) from None

    def add_map(self, type: str, places: Map, link_type: str = "") -> Map:
        self.maps[type], self.link_types[type] = places, link_type
        return places

    def pieces(self, type: str, parts: dict[str, Sequence[int]], in_play: Callable[..., bool] | None) -> dict[Any, int]:
        """Make a piece for each combination of parts, and give the number of each."""
        if prod(map(len, parts.values())) > limits.BOX_ROWS:
            raise SpecFault(Message("spec.long-list", limit=limits.BOX_ROWS))
        combinations = [values for values in product(*parts.values()) if in_play is None or in_play(*values)]
        self.ids[type] = [str(number) for number in range(len(combinations))]
        self.cells.update(
            {(type, part): [values[index] for values in combinations] for index, part in enumerate(parts)}
        )
        return {values: number for number, values in enumerate(combinations)}


class Slots:
    """Gives each variable and zone its slots, and builds the state before play begins."""

    def __init__(self, fixed: int, players: int) -> None:
        self.start: State = [None] * fixed
        self.start[ENTRY] = -1
        self.start[DIFFERS] = ()
        self.start[POINTS : POINTS + players] = [0] * players
        self.zones: list[Zone] = []
        self.meter = WorkMeter()
        self._deals: dict[str, int] = {}

    def add(self, value: object, count: int = 1) -> int:
        """Add slots that start with this value, and give the index of the first."""
        self.start += [value] * count
        return len(self.start) - count

    def zone(self, name: str, kind: str, face_up: bool, owner: int | None = None, ordered: bool = False) -> Zone:
        if kind not in self._deals:
            self._deals[kind] = self.add(((),))  # one deal, with no pools
            self.add(False)  # whether some deals have been dropped
        number = None if face_up else sum(zone.kind == kind and not zone.face_up for zone in self.zones)
        size = self.add(0, 2 if face_up else 1)  # a face-up zone keeps its pieces after its size
        if face_up and ordered:
            self.add(())
        self.zones.append(Zone(name, owner, kind, size, self._deals[kind], number, ordered, self.meter))
        return self.zones[-1]
