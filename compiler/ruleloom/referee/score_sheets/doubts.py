"""Follows a score sheet as far as it can be trusted.

A log says in which order things happened, but a sheet only says where they were written. So before an error is
believed, two other explanations are tried. An order of players that was left blank is rearranged until the rules
accept it. And if an empty cell or a misplaced one would explain the error, the sheet is read only that far, and the
game is undecided.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.logs import Body, Entry, Event, Reader, Record, Start
from ruleloom.logs.formats.score_sheet import CellLine
from ruleloom.referee.findings import Finding
from ruleloom.referee.judge import Judgement
from ruleloom.referee.score_sheets.cells import ANYWHERE, CellGroup, SheetCell
from ruleloom.referee.score_sheets.spelling import Speller

_TRIALS = 400  # times that one sheet is refereed; after that, an error is not believed
_NAMED = 6  # empty cells in one finding


class _Placed(NamedTuple):
    cell: SheetCell
    group: CellGroup


class _Fault(NamedTuple):
    at: int  # the index of its cell, in the order of play
    finding: Finding
    body: Body

    @property
    def progress(self) -> tuple[int, bool]:
        """How far the game got. A rule that the right player broke is further than a wrong player."""
        return self.finding.entry or 0, self.finding.rule != "turn-order"


class SheetLog:
    """`lines` is the sheet as a log. If `doubt` is set, it stops short of the cell that cannot be judged."""

    def __init__(
        self, setup: Setup, reader: Reader, names: Sequence[str], groups: list[CellGroup], spelt: dict[str, list[str]]
    ) -> None:
        """`spelt` has the lines of each cell, by its name."""
        self._setup, self._reader, self._names, self._spelt = setup, reader, names, spelt
        self._speller = Speller(setup, reader, names)
        self._groups, self._missed = _by_rounds(groups)
        self._trials = 0
        self._placed: list[_Placed] = []
        self.doubt: Finding | None = None
        fault = self._settled_fault()
        if fault and (message := self._doubt(fault)):
            cause = fault.finding
            self.doubt = Finding(cause.line, "error", "sheet-gap", message, "undecided", cause.event)
            self._placed = self._placed[: fault.at]
        self.lines = self._lines()

    def _lines(self) -> list[tuple[CellLine, str]]:
        return [(cell.line, line) for cell, _ in self._placed for line in self._spelt[cell.line.cell]]

    def _first_fault(self) -> _Fault | None:
        self._placed = [_Placed(cell, group) for group in self._groups for cell in group.in_order()]
        record = Record(1)
        lines = self._lines()
        record.numbers, record.body = [number for number, _ in lines], [line for _, line in lines]
        body = self._reader.read(record, self._names)
        finding = None if body.problems else self._error(body.entries, body.lines)
        if finding is None or not isinstance(finding.line, CellLine):
            return None
        return _Fault([cell.line.cell for cell, _ in self._placed].index(finding.line.cell), finding, body)

    def _error(self, entries: list[Entry], lines: Sequence[int]) -> Finding | None:
        self._trials += 1
        findings = Judgement(self._setup, Body(entries, lines, []), self._names).findings
        errors = [finding for finding in findings if finding.verdict == "illegal"]
        errors = errors or [finding for finding in findings if finding.verdict and finding.rule == "score"]
        return min(errors, key=lambda finding: finding.entry or 0, default=None)

    def _other_orders(self, fault: _Fault) -> Iterator[_Fault | None]:
        """Move one player of the fault's field at a time, and give the first fault that is then left.

        The order stays as it is where the caller stops. It is put back if all have been tried.
        """
        cell, group = self._placed[fault.at]
        if cell.seat is None or fault.finding.verdict != "illegal":
            return
        order, placed = list(group.order), self._placed
        playing = [seat for seat in order if any(box.text and box.seat == seat for box in group.cells)]
        tried = {tuple(playing)}
        for place in sorted(range(len(playing)), key=lambda place: playing[place] != cell.seat):
            for seat in playing:
                moved = [other for other in playing if other != seat]
                moved.insert(place, seat)
                if tuple(moved) not in tried and self._trials < _TRIALS:
                    tried.add(tuple(moved))
                    group.order = [*moved, *(other for other in order if other not in playing)]
                    yield self._first_fault()
        group.order, self._placed = order, placed

    def _settled_fault(self) -> _Fault | None:
        """The first fault that is left once every unwritten order has been rearranged as far as that helps."""
        fault = self._first_fault()
        while fault and not self._placed[fault.at].group.stated:
            reached = fault.progress
            better = next((f for f in self._other_orders(fault) if f is None or f.progress > reached), fault)
            if better is fault:
                break
            fault = better
        return fault

    def _is_misordered(self, fault: _Fault) -> bool:
        """Whether the whole field would be legal with one player moved in its written order."""
        placed = self._placed
        group = placed[fault.at].group
        is_cured = any(f is None or self._placed[f.at].group is not group for f in self._other_orders(fault))
        self._placed = placed
        return is_cured

    def _doubt(self, fault: _Fault) -> Message | None:
        cell, group = self._placed[fault.at]
        cause = fault.finding.message
        if blanks := [blank.line.cell for blank in islice(self._telling_blanks(fault), _NAMED)]:
            return Message("sheet.gap", cause=cause, cells=blanks)
        if cell.seat is None or fault.finding.verdict != "illegal":
            return None
        # Once a first round of turns has kept to the written order, a break in it is a cell in the wrong column.
        is_first_round = group.stated and cell.step == 0 and not (cell.field and cell.field.steps)
        if is_first_round:
            return None
        if fault.finding.rule == "turn-order" or self._is_misordered(fault) or self._trials >= _TRIALS:
            return Message("sheet.misplaced", cause=cause)
        return None

    def _telling_blanks(self, fault: _Fault) -> Iterator[SheetCell]:
        """The empty cells in which something could have been played that makes the fault no fault."""
        finding, (entries, lines, _) = fault.finding, fault.body
        end = finding.entry or 0
        indexes = {cell.line.cell: index for index, (cell, _) in enumerate(self._placed)}
        cell_of = [indexes[line.cell] if isinstance(line, CellLine) else 0 for line in lines]
        last = max((cell_of[at] for at in range(end) if isinstance(entries[at], Event)), default=0)
        near = self._placed[last].group, self._placed[fault.at].group
        has_start = any(isinstance(entry, Start) for entry in entries[:end])
        counts = [index for index, (_, group) in enumerate(self._placed[:last]) if group.is_count]
        this_round = (cell for cell, _ in self._placed[max(counts, default=0) : fault.at])
        short = [cell for cell in this_round if cell.step == ANYWHERE and _must_be_full(cell)]
        if short and finding.rule == "turn-order":
            yield from short
            return
        for index, (cell, group) in enumerate(self._placed):
            if cell.text or (index > fault.at and not (cell.step == ANYWHERE and group is near[1])):
                continue
            # The cells of some fields are played in any order, so an empty one may be the very next.
            is_loose = group in near and cell.field and (cell.field.detail or cell.field.size == 1) and group.order
            is_next = index >= last or is_loose
            if (is_next and finding.rule == "turn-order") or (group in self._missed and not has_start):
                yield cell
            elif is_next or _is_hole(cell, group):
                at = end if is_next else sum(other < index for other in cell_of)
                is_unused = bool(is_next) and not any(other.text for other in group.cells)
                if any(self._explains(event, at, fault, is_unused) for event in self._stand_ins(cell)):
                    yield cell

    def _explains(self, event: Event, at: int, fault: _Fault, is_unused: bool) -> bool:
        """Whether the fault goes with this event put in. One event cannot make up for a whole field, or a score."""
        if self._trials >= _TRIALS:
            return True
        entries = fault.body.entries[: (fault.finding.entry or 0) + 1]
        error = self._error([*entries[:at], event, *entries[at:]], range(1, len(entries) + 2))
        is_changed = error and (error.rule == "score" or (is_unused and error.rule != fault.finding.rule))
        return error is None or (bool(is_changed) and (error.entry or 0) > at)

    def _stand_ins(self, cell: SheetCell) -> Iterator[Event]:
        """Events that the cell may have held, with their details unknown."""
        for index in self._speller.verbs(cell)[: 1 if cell.seat is None else 2]:
            verb = self._reader.vocabulary.verbs[index]
            details = tuple(None if detail.written else 0 for detail in verb.details)
            seats = range(len(self._names)) if cell.seat is None else [cell.seat]
            if 0 < details.count(None) <= 2 and not any(detail.several for detail in verb.details):
                yield from (Event(index, seat, details, "") for seat in (seats if verb.by_player else [None]))


def _must_be_full(cell: SheetCell) -> bool:
    """Whether its field is for one verb, so that its count is that of the events."""
    return bool(cell.field and cell.field.verb and not cell.field.also)


def _is_hole(cell: SheetCell, group: CellGroup) -> bool:
    """Whether a player's numbered cells go on after this one."""
    is_numbered = cell.seat is not None and cell.field and not cell.field.steps
    return bool(is_numbered) and any(o.text and o.seat == cell.seat and o.step > cell.step for o in group.cells)


def _by_rounds(groups: list[CellGroup]) -> tuple[list[CellGroup], list[CellGroup]]:
    """The groups without the printed heading of any round in which nothing is written, and those rounds' groups."""
    rounds: list[list[CellGroup]] = [[]]
    for group in groups:
        if group.is_count:
            rounds.append([])
        rounds[-1].append(group)
    kept, empty = rounds[0], []
    for count, *rest in rounds[1:]:
        is_played = any(cell.text and cell.field for group in rest for cell in group.cells)
        kept += [count, *rest] if is_played else rest
        empty += [] if is_played else rest
    return kept, empty
