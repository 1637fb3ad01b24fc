"""Tables in characters, aligned whatever the script."""

from collections.abc import Container, Sequence

from ruleloom.strings import display_width, printable

_WIDEST = 100  # a longer cell runs on, rather than pushing every row apart


def padded(text: str, size: int, right: bool = False) -> str:
    space = " " * (size - display_width(text))
    return space + text if right else text + space


class Columns:
    """Measure every row, then lay each out. The rows need not be kept in between."""

    def __init__(self, headings: Sequence[str], right: Container[int] = ()) -> None:
        self._headings = headings
        self._right = right
        self._sizes = [0] * len(headings)
        self.measure(headings)

    def measure(self, row: Sequence[object]) -> None:
        sizes = (display_width(printable(str(cell))) for cell in row)
        self._sizes = [max(old, min(new, _WIDEST)) for old, new in zip(self._sizes, sizes, strict=True)]

    def head(self) -> list[str]:
        return [self.line(self._headings), "  ".join("-" * size for size in self._sizes)]

    def line(self, row: Sequence[object]) -> str:
        cells = (padded(printable(str(cell)), self._sizes[at], at in self._right) for at, cell in enumerate(row))
        return "  ".join(cells).rstrip()


def _is_number(cell: object) -> bool:
    return isinstance(cell, float) or cell == "" or str(cell).lstrip("+-").isdecimal()


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> list[str]:
    """Columns of numbers stand to the right."""
    numeric = {at for at in range(len(headings)) if all(_is_number(row[at]) for row in rows)}
    columns = Columns(headings, numeric)
    for row in rows:
        columns.measure(row)
    return [*columns.head(), *map(columns.line, rows)]
