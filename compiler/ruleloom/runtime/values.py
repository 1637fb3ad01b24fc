"""Lists, sets and numbers. A list is a tuple, and a set is the bits of an integer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.runtime.state import SpecFault

Items = tuple[Any, ...]


class LoopBudget:
    """Stops a loop that would never end."""

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = limits.LOOP_STEPS

    def burn(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise SpecFault(Message("spec.endless", limit=limits.LOOP_STEPS))

    def rounds(self) -> Iterator[None]:
        """The rounds of a `while`. Each may hold further loops, so waiting for the fuel to run out is too slow."""
        for _ in range(limits.LOOP_ROUNDS):
            self.burn()
            yield
        raise SpecFault(Message("spec.endless", limit=limits.LOOP_ROUNDS))

    def numbers(self, low: int, high: int) -> Items:
        self.burn(_length(high - low + 1))
        return tuple(range(low, high + 1))

    def copies(self, item: object, count: int) -> Items:
        self.burn(_length(count))
        return (item,) * count


Fuel = LoopBudget  # its name in an older saved referee.py


def _length(length: int) -> int:
    if length > limits.LIST_LENGTH:
        raise SpecFault(Message("spec.long-list", limit=limits.LIST_LENGTH))
    return max(length, 0)


def bits(count: int) -> dict[int | None, int]:
    return {None: 0, **{value: 1 << value for value in range(count)}}


@lru_cache(maxsize=2048)
def members(items: int) -> Items:
    found = []
    while items:
        lowest = items & -items
        found.append(lowest.bit_length() - 1)
        items ^= lowest
    return tuple(found)


def as_set(items: Iterable[int | None]) -> int:
    found = 0
    for item in items:
        if item is not None:
            found |= 1 << item
    return found


def joined(first: Items, second: Items) -> Items:
    both = first + second
    if len(both) > limits.LIST_LENGTH:
        _length(len(both))
    return both


def without(items: Items, gone: Items) -> Items:
    """One copy leaves for each that is named."""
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


def times(one: int, other: int) -> int:
    product = one * other
    if abs(product) > limits.NUMBER:
        raise SpecFault(Message("spec.number", limit=limits.NUMBER))
    return product


def expect(holds: bool, *sides: object) -> None:
    if not holds:
        found = [str(side) for side in sides]
        raise SpecFault(Message("spec.expected-sides", found=found) if sides else Message("spec.expected"))
