"""The values to offer for an empty cell. They are only offered: nothing here is saved until someone chooses it."""

from collections import Counter

from ruleloom.box_editor.column_help import Heading
from ruleloom.box_editor.forms import FormRow
from ruleloom.box_editor.table_layout import TableLayout

_WHOLE_RANGE = 10  # a range of no more numbers is offered whole
_LOWEST, _ENTERED = 7, 7  # of a wider one


def offered_numbers(layout: TableLayout, heading: Heading) -> list[int]:
    """The low end of the column's range, where printed values mostly lie, and the commonest of those entered."""
    if heading.bounds is None or heading.many:
        return []
    low, high = heading.bounds
    if high - low < _WHOLE_RANGE:
        return list(range(low, high + 1))
    start = 0 if low < 0 <= high else low
    lowest = range(start, min(start + _LOWEST, high + 1))
    texts = (row.cells[heading.name].strip().removeprefix("+") for row in layout.form.rows)
    numbers = (int(text) for text in texts if text.removeprefix("-").isdecimal() and len(text) < 14)
    entered = Counter(number for number in numbers if low <= number <= high and number not in lowest)
    return sorted([*lowest, *(number for number, _ in entered.most_common(_ENTERED))])


def similar_row(layout: TableLayout, row: FormRow) -> FormRow | None:
    """The entered row that this one most likely resembles, of those that have at least half of its missing values.

    That is the same component for another number of players, or else the nearest above that has most in common.
    """

    def likeness(other: FormRow) -> tuple[bool, int, bool, int]:
        shared = sum(bool(text) and text == other.cells[name] for name, text in row.cells.items())
        return layout.card_of(other) == layout.card_of(row), shared, other.line < row.line, -abs(row.line - other.line)

    wanted = [name for name in row.empty if name not in layout.links]  # no two places have the same neighbours
    entered = [
        other
        for other in layout.form.rows
        if not (other.empty or other.wrong) and 0 < len(wanted) <= 2 * sum(bool(other.cells[name]) for name in wanted)
        if layout.count_key is None
        or layout.card_of(other) == layout.card_of(row)
        or other.cells[layout.count_key] == row.cells[layout.count_key]
    ]
    return max(entered, key=likeness, default=None)
