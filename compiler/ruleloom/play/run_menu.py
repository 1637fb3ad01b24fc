"""A run of like events that come in any order, such as everyone turning up a card, as one screen.

Each event has a *slot*: its verb, its player and all its details but the last. "Ann, disc 2" is a slot, and a tap on
a place fills it. Slots that are filled keep their position, and the next open one is chosen without a tap.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from ruleloom.play.move_menu import MenuGroup, MoveMenu, code_of
from ruleloom.referee.judge import Judgement
from ruleloom.referee.search.walker import Move
from ruleloom.runtime.state import STEP

_MOST_SLOTS = 60


class Slot(NamedTuple):
    code: str
    label: str  # within its row
    question: str
    subject: str  # the type and value of its last detail
    legal: list[int]  # the values that may fill it
    filling: str = ""
    line: int = 0  # of the event that filled it


class SlotRow(NamedTuple):
    verb: int
    seat: int | None
    label: str
    slots: list[Slot]


class RunMenu(NamedTuple):
    starts: list[Move]  # the verbs that it offers
    rows: list[SlotRow]
    grids: dict[int, MenuGroup]  # by verb, with the codes of its first open slot
    current: str  # the code of the slot to fill next


def run_menu(menu: MoveMenu, judgement: Judgement, players: Sequence[str]) -> RunMenu | None:
    """None unless the awaited step is open to all, and has several slots that a grid of values can fill."""
    turn, starts = menu.step
    position = judgement.position
    starts = [start for start in starts if not menu.is_whole(start)]
    if turn is not None or position is None or not starts:
        return None
    open_slots = [slot for start in starts for slot in islice(_open_slots(menu, start), _MOST_SLOTS + 1)]
    verbs = [verb for verb, take in enumerate(position[STEP].takes) if take and verb not in menu.any_time]
    written = {
        _slot_of(menu, move): (move, judgement.body.lines[entry])
        for entry, move in menu.run(verbs).items()
        if not menu.is_whole(menu.start(move.verb, move.who))
    }
    slots = sorted({*open_slots, *written}, key=lambda move: (move.verb, move.who or 0, move.details))
    if not (open_slots and 1 < len(slots) <= _MOST_SLOTS and all(map(menu.has_grid, slots))):
        return None
    latest = max(written, key=lambda slot: written[slot][1], default=None)
    after = slots.index(latest) if latest and latest not in open_slots else 0
    current = next(slot for slot in slots[after:] + slots if slot in open_slots)

    def described(slot: Move) -> Slot:
        start = menu.start(slot.verb, slot.who)
        label = menu.added_words(start, slot) or (menu.said(slot) if slot.who is None else players[slot.who])
        subject = f"{menu.next_type(start)}:{slot.details[len(start.details)]}" if slot != start else ""
        described = Slot(code_of(slot), label, menu.question(slot, named=True), subject, [])
        if slot in open_slots:
            return described._replace(legal=menu.legal.next_details(slot))
        move, line = written[slot]
        return described._replace(filling=menu.added_words(slot, move), line=line)

    def row_of(slot: Move) -> tuple[int, int | None]:
        """Slots that differ only in their player share a row."""
        return slot.verb, None if slot == menu.start(slot.verb, slot.who) else slot.who

    rows = [
        SlotRow(
            verb,
            seat,
            menu.said(menu.start(verb, None)) if seat is None else players[seat],
            list(map(described, row)),
        )
        for (verb, seat), row in groupby(slots, row_of)
    ]
    first_slots = {slot.verb: slot for slot in [*reversed(open_slots), current]}
    grids = {verb: menu.group(slot, named=True) for verb, slot in first_slots.items()}
    return RunMenu(starts, rows, grids, code_of(current))


def _open_slots(menu: MoveMenu, start: Move) -> Iterator[Move]:
    values = menu.values(start)
    if not menu.has_grid(start) or menu.is_whole(menu.extended(start, values[0])):
        yield start
        return
    for value in menu.legal.next_details(start):
        yield from _open_slots(menu, menu.extended(start, value))


def _slot_of(menu: MoveMenu, move: Move) -> Move:
    slot = menu.start(move.verb, move.who)
    while not menu.is_whole(longer := menu.extended(slot, move.details[len(slot.details)])):
        slot = longer
    return slot
