"""Lists, sets and numbers. A list is a tuple, and a set is the bits of an integer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.runtime.state import SpecFault

Items = tuple[Any, ...]


class LoopBudget:
    """Counts the steps of a spec's loops, and raises when they seem endless."""

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = limits.LOOP_STEPS

    def burn(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise SpecFault(Message("spec.endless", limit=limits.LOOP_STEPS))

    def rounds(self) -> Iterator[None]:
        """The rounds of a `while`. They have a lower limit of their own, as each may hold further loops."""
        for _ in range(limits.LOOP_ROUNDS):
            self.burn()
            yield
        raise SpecFault(Message("spec.endless", limit=limits.LOOP_ROUNDS))

    def over(self, items: Items) -> Items:
        """The items of a `for` or a query. A short list is free, since ordinary play goes through very many."""
        if len(items) >= limits.ITEMS_PER_LOOP_STEP:
            self.burn(len(items) // limits.ITEMS_PER_LOOP_STEP)
        return items

    def numbers(self, low: int, high: int) -> Items:
        self.burn(_checked_length(high - low + 1))
        return tuple(range(low, high + 1))

    def copies(self, item: object, count: int) -> Items:
        self.burn(_checked_length(count))
        return (item,) * count


Fuel = LoopBudget  # its name in an older saved referee.py


def _checked_length(length: int) -> int:
    if length > limits.LIST_LENGTH:
        raise SpecFault(Message("spec.long-list", limit=limits.LIST_LENGTH))
    return max(length, 0)


def bits(count: int) -> dict[int | None, int]:
    """Each value as a set of one. `none` is the empty set."""
    return {None: 0, **{value: 1 << value for value in range(count)}}


@lru_cache(maxsize=2048)
def members(items: int) -> Items:
    values = []
    while items:
        lowest = items & -items
        values.append(lowest.bit_length() - 1)
        items ^= lowest
    return tuple(values)


def as_set(items: Iterable[int | None]) -> int:
    packed = 0
    for item in items:
        if item is not None:
            packed |= 1 << item
    return packed


def joined(first: Items, second: Items) -> Items:
    both = first + second
    if len(both) > limits.LIST_LENGTH:
        _checked_length(len(both))
    return both


def without(items: Items, gone: Items) -> Items:
    """Remove one copy of an item for each time that it is in `gone`."""
    left = list(items)
    for item in gone:
        if item in left:
            left.remove(item)
    return tuple(left)


def nth(items: Sequence[Any], number: int) -> Any:
    if 0 < number <= len(items):
        return items[number - 1]
    raise SpecFault(Message("spec.no-item", number=number, length=len(items)))


def among(numbers: Items, allowed: Items) -> Items:
    for number in numbers:
        if number not in allowed:
            raise SpecFault(Message("spec.no-piece", number=number))
    return numbers


def first(items: Sequence[Any]) -> Any:
    return items[0] if items else None


def position(item: object, items: Items) -> int | None:
    return items.index(item) + 1 if item in items else None


def bounded(number: int) -> int:
    if abs(number) <= limits.NUMBER:
        return number
    raise SpecFault(Message("spec.number", limit=limits.NUMBER))


def at_least(floor: int, number: int) -> int:
    return number if floor <= number <= limits.NUMBER else max(bounded(number), floor)


def times(left: int, right: int) -> int:
    return bounded(left * right)


def expect(holds: bool, *sides: object) -> None:
    if not holds:
        texts = [str(side) for side in sides]
        raise SpecFault(Message("spec.expected-sides", found=texts) if sides else Message("spec.expected"))
