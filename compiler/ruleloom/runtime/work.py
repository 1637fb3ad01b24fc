"""Counting the real work of a search. One event may cost a thousand times another, so its steps alone say little."""

from collections.abc import Callable

from ruleloom.runtime.values import Items, LoopBudget

_WORK_PER_STEP = 10  # a unit of work is about what it takes to copy one group of hidden pieces
_ITEMS_PER_UNIT = 10  # of a spec's loop


class WorkMeter:
    """Turns work into steps of a search, and has them paid for. It counts nothing unless it has been started."""

    __slots__ = ("_owed", "_spend")

    def __init__(self) -> None:
        self.start(None)

    def start(self, spend: Callable[[int], None] | None) -> None:
        self._spend = spend
        self._owed = 0

    def charge(self, work: int) -> None:
        if self._spend:
            steps, self._owed = divmod(self._owed + work, _WORK_PER_STEP)
            self._spend(steps)


class MeteredLoops(LoopBudget):
    """Stands in for a spec's budget of loop steps, and also charges the meter, even for short lists."""

    __slots__ = ("_budget", "_meter")

    def __init__(self, budget: LoopBudget, meter: WorkMeter) -> None:
        self._budget = budget
        self._meter = meter

    def burn(self, steps: int = 1) -> None:
        self._meter.charge(1 + steps // _ITEMS_PER_UNIT)
        self._budget.burn(steps)

    def over(self, items: Items) -> Items:
        self._meter.charge(1 + len(items) // _ITEMS_PER_UNIT)
        return self._budget.over(items)
