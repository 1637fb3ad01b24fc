"""Recognising a log that opens in the middle of a game without a `From:` block."""

from collections.abc import Sequence
from itertools import takewhile

from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.logs import Body, Check, Event
from ruleloom.referee.findings import Finding


def late_opening(setup: Setup, body: Body, stop: int, players: Sequence[object]) -> Finding | None:
    """Advice to write `From:`, if the entries before `stop` open with a count at which a log may begin later."""
    stretch = body.entries[:stop]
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
        return Finding(body.lines[index], "error", "not-stated", advice, "undecided", entry.text, index)
    return None
