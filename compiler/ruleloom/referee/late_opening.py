"""Recognising a log that opens in the middle of a game without a `From:` block."""

from collections.abc import Sequence
from itertools import takewhile

from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.logs import Body, Check, Event, Start
from ruleloom.referee.findings import Finding


def with_late_opening(findings: list[Finding], setup: Setup, body: Body, players: Sequence[object]) -> list[Finding]:
    """The findings, with advice in place of the accusations if the log opens with a count such as `Round 3`.

    A log whose events are legal from the first move keeps its verdict, since the count may be the slip.
    """
    stretch = list(takewhile(lambda entry: not isinstance(entry, Start), body.entries))
    opening = takewhile(lambda entry: not isinstance(entry, Event), stretch)
    for index, entry in enumerate(opening):
        if not (isinstance(entry, Check) and entry.kind == "counter"):
            continue
        ((counter, count),) = entry.values.items()
        later = [check for check in stretch[index + 1 :] if isinstance(check, Check) and check.kind == "counter"]
        counts_again = any(check.values.get(counter, count + 1) < count for check in later)
        points = setup.start_points
        point = next(
            (at for at in points.in_play if points.counter(at) == counter and count in points.counts(at)), None
        )
        if point is None or count < 2 or counts_again:
            continue
        facts = [points.fact_label(fact) for fact in points.facts(point)]
        advice = Message("partial.opens-late", point=points.point_name(point, count), player=players[0], facts=facts)
        own = [finding for finding in findings if (finding.entry or 0) < len(stretch)]
        if any(finding.verdict in ("illegal", "score-differs") for finding in own):
            told = Finding(body.lines[index], "error", "not-stated", advice, "undecided", entry.text, index)
            return [told, *(finding for finding in findings if finding not in own)]
        return [finding._replace(notes=[advice]) if finding.entry == index else finding for finding in findings]
    return findings
