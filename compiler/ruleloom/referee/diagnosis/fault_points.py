"""Did it matter? The points that each illegal event gave or took."""

from contextlib import suppress

from ruleloom.referee.diagnosis.edited_log import UNTELLABLE
from ruleloom.referee.findings import Finding, Points
from ruleloom.referee.judge import Judgement
from ruleloom.runtime.state import notes


def points_by_fault(judgement: Judgement) -> list[tuple[Finding, list[Points]]]:
    """Each illegal event with its points. Empty unless the game could be followed to the end of its log."""
    faults = [finding for finding in judgement.findings if finding.verdict == "illegal"]
    if not (faults and judgement.followed):
        return []
    if judgement.starts and (faults[0].entry or 0) < judgement.starts[-1]:
        return []  # nothing shows what became of those points in the gap
    ledger = [*judgement.ledger(), *_running_points(judgement, faults)]
    return [(fault, [points for points in ledger if points.entry == fault.entry]) for fault in faults]


def _running_points(judgement: Judgement, faults: list[Finding]) -> list[Points]:
    """How each fault changed the scores that are counted from the position. The ledger has only their totals."""
    machine = judgement.setup.machine
    if not machine.hooks["running"]:
        return []
    lines = {fault.entry: fault.line for fault in faults}
    entries = judgement.body.entries[: max(fault.entry or 0 for fault in faults) + 1]
    traced = Judgement(judgement.setup, judgement.body._replace(entries=entries), judgement.players, trace=True)
    if traced.position is None:
        return []
    ledger: list[Points] = []
    before = traced.start
    for _, entry, _, written, after in notes(traced.position, "event"):
        if written and entry in lines:
            for rule, running in machine.hooks["running"]:
                with suppress(*UNTELLABLE):
                    changes = [(seat, running(after, seat) - running(before, seat)) for seat in range(machine.players)]
                    ledger += [Points(lines[entry], entry, seat, points, rule) for seat, points in changes if points]
        before = after
    return ledger
