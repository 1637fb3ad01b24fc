"""A spec's views, drawn in characters."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ruleloom.game.setup import Setup
from ruleloom.game.views import Item, Shown, look
from ruleloom.i18n import Voice
from ruleloom.model import View, ViewLayer
from ruleloom.reports.text_table import padded, table
from ruleloom.runtime.board import cell_name
from ruleloom.runtime.state import State
from ruleloom.strings import display_width, printable

_GROUNDS = ".#*+~^=%&$!"  # the commonest kind of cell first
_UNOWNED = "@xyz"


def view_lines(setup: Setup, position: State, view: View, players: Sequence[str], voice: Voice) -> list[str]:
    layers = look(setup, position, view, players)
    if view["shape"] == "board":
        return list(map(printable, _Board(setup, players, voice).lines(layers)))
    return [line for layer in view["layers"] for line in _table(layer, layers[layer["id"]], voice)]


def _cell_text(shown: Shown, voice: Voice) -> str:
    if not shown.known:
        return "?"
    if shown.type == "Flag":
        return voice.say(True) if shown.value else ""
    return "" if shown.value is None or shown.name == [] else voice.say(shown.name)


def _table(layer: ViewLayer, items: Sequence[Item], voice: Voice) -> list[str]:
    """A layer as a table. Icons are left out, and so is the owner if another column already names them."""
    columns = {
        column["name"]: voice.text(column["heading"]) if column["heading"] else ""
        for column in layer["properties"]
        if column["heading"] or column["name"] not in ("icon", "owner")
    }
    rows = [[_cell_text(item[name], voice) for name in columns] for item in items]
    owners = [_cell_text(item["owner"], voice) if "owner" in item else "" for item in items]
    if any(owner not in " ".join(row) for owner, row in zip(owners, rows, strict=True)):
        columns["owner"] = voice.text("report.player")
        rows = [[*row, owner] for row, owner in zip(rows, owners, strict=True)]
    return table(list(columns.values()), rows) if rows else [voice.say(None)]


class _Board:
    def __init__(self, setup: Setup, players: Sequence[str], voice: Voice) -> None:
        self._setup = setup
        self._players = players
        self._voice = voice
        initials = [name[0].upper() for name in players]
        distinct = len(set(initials)) == len(initials) and all(map(str.isalpha, initials))
        self._marks = initials if distinct else [str(seat) for seat in range(1, len(players) + 1)]
        self._legend: dict[str, str] = {}

    def lines(self, layers: Mapping[str, Sequence[Item]]) -> list[str]:
        board = self._setup.components.board
        if not board or not board.places:
            return ["?"]
        pieces: dict[int, list[str]] = {}
        for number, (layer, items) in enumerate(layers.items()):
            for item in items:
                if item["at"].value is not None:
                    pieces.setdefault(item["at"].value, []).append(self._piece(number, layer, item))
        self._legend = dict(sorted(self._legend.items()))
        grounds = self._grounds(len(board.places))
        cells = {place: "/".join(pieces.get(at, [grounds[at]])) for at, place in enumerate(board.places)}
        legend = "   ".join(f"{mark} {meaning}" for mark, meaning in self._legend.items())
        grid = _grid(cells, board.shape == "hex")
        return [*grid, "", legend] if legend else grid

    def _piece(self, number: int, layer: str, item: Item) -> str:
        voice = self._voice
        given = {name: shown for name, shown in item.items() if shown.value is not None}
        if "owner" in given:
            mark, meaning = self._marks[given["owner"].value], self._players[given["owner"].value]
        else:
            mark, meaning = _UNOWNED[number % len(_UNOWNED)], self._word(layer)
        self._legend.setdefault(mark, meaning)
        label = given.get("label") or given.get("icon")
        name = voice.say(label.name) if label else ""
        text = mark + (name if len(name) < 2 and not name.isdecimal() else f"({name})")
        return f"{text}:{voice.say(given['facing'].name)}" if "facing" in given else text

    def _word(self, layer: str) -> str:
        known = layer in self._setup.rules["terms"]
        return "".join(run.text for run in self._voice.fill(f"[{layer}]", {})) if known else layer

    def _grounds(self, count: int) -> list[str]:
        board = self._setup.rules["board"]
        if not (board and board["ground"]):
            return [_GROUNDS[0]] * count
        kinds = self._setup.components.cells["Cell", "kind"]
        marks = {}
        for rank, (kind, _) in enumerate(Counter(kinds).most_common()):
            marks[kind] = _GROUNDS[rank % len(_GROUNDS)] * (1 + rank // len(_GROUNDS))
            self._legend[marks[kind]] = self._voice.say(self._setup.game.member(board["ground"], kind))
        return [marks[kind] for kind in kinds]


def _grid(cells: Mapping[tuple[int, int], str], hexes: bool) -> list[str]:
    """On a hex board every second column sits half a cell lower, so a row takes two lines."""
    columns = range(min(column for column, _ in cells), max(column for column, _ in cells) + 1)
    size = max(3 if hexes else 1, *map(display_width, cells.values()))

    def line(label: object, texts: Sequence[str]) -> str:
        centred = (padded(" " * ((size - display_width(text)) // 2) + text, size) for text in texts)
        return f"{label!s:>2}  {' '.join(centred)}".rstrip()

    lines = [line("", [cell_name(column, 1)[0] for column in columns])]
    for row in range(min(row for _, row in cells), max(row for _, row in cells) + 1):
        for low in (False, True) if hexes else (False,):
            here = [cells.get((column, row), "") if not hexes or column % 2 != low else "" for column in columns]
            lines.append(line("" if low else row, here))
    return lines
