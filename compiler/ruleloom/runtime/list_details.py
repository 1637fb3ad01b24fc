"""Details that are lists or sets, and the search for their legal values.

An event holds such a detail as a tuple, which is ascending unless its order matters. There are too many tuples to try
them all (134 million for 7 of 52), so the search builds one a member at a time, and asks two functions that the
compiler derives from the guards (dsl/analysis/partial_guards.py). For a meld of three from a hand:

    check_member    can this be a member at all?       leaves the ten cards of the hand
    check_opening   can a list of 3 begin with these?  refuses `2C 9H`, so no third card is tried after them

Both refuse only what the real guards must refuse, and those judge each whole list, so the search is exact.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations, combinations_with_replacement, islice, product
from random import Random
from typing import Any, overload

from ruleloom import limits
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.machine import FAULTS
from ruleloom.runtime.state import Details, Fill, FormSearch, Offer, SearchLimit, State, Take, fits
from ruleloom.runtime.values import LoopBudget

Members = tuple[Any, ...]  # None stands for a `?`
_FIRST_RUN = 100  # tries, before a random search starts afresh


class ListDomain(Sequence[int]):
    """The values that a member may have, and the lists that may be made of them."""

    def __init__(
        self,
        values: Sequence[int],
        fewest: int,
        most: int,
        repeats: bool = False,
        ordered: bool = False,
        unseen: bool = False,
    ) -> None:
        self.values = values
        self.lengths = range(max(fewest, 0), min(most, limits.MEMBERS) + 1)
        self.repeats = repeats
        self.ordered = ordered
        self.unseen = unseen  # the rules only `deal` its members, so the table need not know them

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[int]:
        return iter(self.values)

    def __repr__(self) -> str:
        return f"ListDomain({vars(self)})"

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> "ListDomain": ...
    def __getitem__(self, index: int | slice) -> "int | ListDomain":
        if isinstance(index, int):
            return self.values[index]
        return ListDomain(self.values[index], self.lengths.start, self.lengths.stop - 1, *self._manner)

    @property
    def _manner(self) -> tuple[bool, bool, bool]:
        return self.repeats, self.ordered, self.unseen

    def tidied(self, members: Iterable[int]) -> Members:
        return tuple(members if self.ordered else sorted(members))

    def patterns(self, written: Members | None) -> list[Members]:
        """What a detail stands for, as one list for each length that it may have."""
        if written is not None:
            return [written] if len(written) in self.lengths else []
        return [(None,) * length for length in self.lengths if self.repeats or length <= len(self)]

    def every(self, written: Members | None) -> Iterator[Members]:
        """Each value that a detail with `?` may have, legal or not."""
        for pattern in self.patterns(written):
            given, missed = [member for member in pattern if member is not None], pattern.count(None)
            if self.ordered:
                yield from product(*(self.values if member is None else [member] for member in pattern))
            elif self.repeats:
                yield from (self.tidied([*given, *rest]) for rest in combinations_with_replacement(self.values, missed))
            else:
                others = [value for value in self.values if value not in given]
                yield from (self.tidied([*given, *rest]) for rest in combinations(others, missed))


def is_open(detail: object) -> bool:
    """Whether a detail is `?`, or has a member that is."""
    return detail is None or (isinstance(detail, tuple) and None in detail)


def every_filling(domains: Sequence[Sequence[int]], written: Details) -> Iterator[Details]:
    """Each way to fill in the `?`s of an event, legal or not."""
    at = next((at for at, detail in enumerate(written) if is_open(detail)), None)
    if at is None:
        yield written
        return
    domain = domains[at]
    for value in domain.every(written[at]) if isinstance(domain, ListDomain) else domain:
        yield from every_filling(domains, _with(written, at, value))


def named(members: Members) -> Members:
    return tuple(member for member in members if member < limits.UNSEEN)


def legal_fills(s: State, offer: Offer, who: int | None, domains: Sequence[Sequence[int]]) -> list[Fill]:
    """The moves of an inferred offer with lists."""
    legal = list(islice(offer.forms(s, who, domains, (), FormSearch()), limits.UNWRITTEN_RUN))
    if len(legal) == limits.UNWRITTEN_RUN:
        raise SearchLimit
    return [(offer, who, details) for details in legal]


def _with(details: Details, at: int, value: object) -> Details:
    return (*details[:at], value, *details[at + 1 :])


class ListOffer(Offer):
    """An offer of a verb with lists. `partial_checks` has `check_member` and `check_opening` for each such detail."""

    __slots__ = ("budget", "partial_checks")

    def __init__(
        self, verb: int, take: Take, check: Take, budget: LoopBudget, checks: dict[int, Sequence[Take]], **flags: bool
    ) -> None:
        super().__init__(verb, take, check, **flags)
        self.budget = budget
        self.partial_checks = checks

    def forms(
        self, s: State, who: int | None, domains: Sequence[Sequence[int]], chosen: Details, how: FormSearch
    ) -> Iterator[Details]:
        """`chosen` may hold `?`s, which are filled in too."""
        search = _Search(self, s, who, domains, how)
        written = (*chosen, *[None] * (len(domains) - len(chosen)))
        for details in search.filled(written):
            yield details
            search.tries = 0


class _Search:
    def __init__(
        self, offer: ListOffer, s: State, who: int | None, domains: Sequence[Sequence[int]], how: FormSearch
    ) -> None:
        self.offer, self.s, self.who, self.domains, self.how = offer, s, who, domains, how
        self.tries = 0  # since the last legal form
        # Single values come first, since they often say what a list must be: the building, then its payment.
        self._order = sorted(range(len(domains)), key=lambda at: at in offer.partial_checks)

    def _attempt(self, test: Callable[[], bool], excused: tuple[type[Exception], ...]) -> bool:
        self.tries += 1
        if self.tries > self.how.tries:
            raise SearchLimit
        if self.how.on_try:
            self.how.on_try()
        left = self.offer.budget.left  # many tries must not look like one endless loop
        try:
            with suppress(*excused):
                return test()
            return True
        finally:
            self.offer.budget.left = left

    def _passes(self, check: Take | None, *arguments: object) -> bool:
        """A fault, such as reading the third member of two, only means that it is too early to tell."""
        return not check or self._attempt(
            lambda: check(self.s[:], self.who, *arguments) is None, (*FAULTS, MissingBoxValue)
        )

    def filled(self, details: Details) -> Iterator[Details]:
        at = next((at for at in self._order if is_open(details[at])), None)
        if at is None:
            if self._attempt(lambda: fits(self.s, self.offer, self.who, details), self.how.excused):
                yield details
            return
        leading = details[: next(at for at, detail in enumerate(details) if is_open(detail))]
        if not self._passes(self.offer.check_guards, leading):
            return
        domain = self.domains[at]
        values = self._lists(details, at, domain) if isinstance(domain, ListDomain) else self._shuffled(domain)
        for value in values:
            yield from self.filled(_with(details, at, value))

    def _shuffled(self, values: Sequence[Any]) -> Sequence[Any]:
        return self.how.chance.sample(values, len(values)) if self.how.chance else values

    def _lists(self, details: Details, at: int, domain: ListDomain) -> Iterator[Members]:
        """The values of one detail that the partial checks let through, the shortest first."""
        check_member, check_opening = self.offer.partial_checks[at]
        patterns = domain.patterns(details[at])
        if domain.unseen and self.how.leave_unseen:
            yield from (tuple(range(limits.UNSEEN, limits.UNSEEN + len(pattern))) for pattern in patterns)
            return

        def may_be_member(value: int | None) -> bool:
            return value is None or self._passes(check_member, _with(details, at, (value,)))

        if not all(map(may_be_member, details[at] or ())):
            return
        pool = tuple(filter(may_be_member, domain[:]))

        def extend(members: Members, rest: Members, until: int) -> Iterator[Members]:
            if not rest:
                yield members
                return
            for member, left in _next_members(domain, pool, members, rest, self.how.chance):
                if self.tries > until:
                    return
                longer = (*members, member)
                if not left or self._passes(check_opening, _with(details, at, longer), len(longer + left), pool):
                    yield from extend(longer, left, until)

        if not domain.ordered:
            patterns = [tuple(sorted(pattern, key=lambda member: (member is None, member))) for pattern in patterns]
        if not self.how.chance:
            yield from chain.from_iterable(extend((), pattern, self.how.tries) for pattern in patterns)
            return
        # A bad first member can hide a vast search with nothing in it, so start afresh, with more patience each time.
        seen: set[Members] = set()
        patience = _FIRST_RUN
        while patterns:
            for pattern in self._shuffled(patterns):
                until = self.tries + patience
                for members in extend((), pattern, until):
                    if members not in seen:
                        seen.add(members)
                        yield members
                if self.tries <= until:
                    patterns.remove(pattern)
            patience *= 4


def _next_members(
    domain: ListDomain, pool: Members, members: Members, rest: Members, chance: Random | None
) -> Iterator[tuple[int, Members]]:
    """Each value that may follow `members`, with what is then left of the pattern `rest`."""
    given = rest[0]
    if domain.ordered:
        values = [value for value in pool if given in (None, value)]
    else:
        lowest = members[-1] + (not domain.repeats) if members else None
        values = [value for value in pool if lowest is None or value >= lowest]
    # The lowest of a random handful goes first: otherwise ascending lists would crowd at the high end.
    draws = 1 if domain.ordered else len(rest)
    favoured = min(chance.choices(values, k=draws)) if chance and values else None
    if not (domain.ordered or domain.repeats):
        values = values[: max(len(values) - len(rest) + 1, 0)]  # leave enough for the rest
    if chance:
        values = sorted(chance.sample(values, len(values)), key=lambda value: value != favoured)
    for value in values:
        if given in (None, value):
            yield value, rest[1:]
        elif value < given and rest[-1] is None:
            yield value, rest[:-1]
