"""Writing `From:` blocks, and finding the last point at which a log could have begun."""

from collections.abc import Mapping, Sequence

from ruleloom.game.setup import Setup
from ruleloom.i18n import Joined, Voice
from ruleloom.logs import Event, Ruling
from ruleloom.logs.model import StatedFact
from ruleloom.referee.judge import Judgement
from ruleloom.runtime.state import TRAIL, State, notes


def start_lines(
    setup: Setup,
    point: int,
    count: int,
    holdings: Mapping[int, Sequence[StatedFact]],
    players: Sequence[str],
    voice: Voice,
) -> list[str]:
    """The `From:` line, and a `has` line for each seat of `holdings`."""
    points = setup.start_points
    lines = [voice.text("words.labelled", label=voice.text("log.from"), text=points.point_name(point, count))]
    for seat, stated in holdings.items():
        items: list[list[object]] = []
        previous = None
        for fact, details in stated:
            if not (fact == previous and setup.rules["facts"][fact]["several"]):
                items.append(points.word(fact))
            items[-1] += points.detail_names(fact, details, players)
            previous = fact
        label = voice.text("partial.has", player=players[seat], has=voice.text("log.has"))
        text = [Joined(words) for words in items] or ""
        lines.append(voice.text("words.labelled", label=label, text=text).rstrip())
    return lines


def facts_at(setup: Setup, point: int, s: State, seat: int) -> list[StatedFact]:
    """What a player has in a position that is at this point."""
    stated = []
    for fact in setup.start_points.facts(point):
        written = s[:]
        written[TRAIL] = None
        setup.machine.guarded(setup.machine.hook("write", fact), written, seat)
        stated += [StatedFact(fact, details) for _, _, details in notes(written, "report")]
    return stated


def last_start(judgement: Judgement, end: int, players: Sequence[str], voice: Voice) -> tuple[list[str], int]:
    """The block of the last point before entry number `end`, and the index of the entry that follows that point.

    With no such point, there are no lines and the index is 0. `judgement` must be traced, and should cover the whole
    log: only a later event shows that an optional step before the point was really declined.
    """
    setup, entries, points = judgement.setup, judgement.body.entries, judgement.setup.start_points
    ids = [point["id"] for point in setup.rules["starts"]]
    reached = judgement.frontier[0] if judgement.frontier else judgement.position
    for _, entry, id, s in reversed(notes(reached, "start") if reached else []):
        point = ids.index(id)
        counter = points.counter(point)
        count = 0 if counter is None else s[setup.machine.counters[counter]]
        # A ruling may be about the event before it, or change what the block would say.
        following = next((later for later in entries[entry + 1 :] if isinstance(later, Event | Ruling)), None)
        if (
            entry < end
            and point in points.in_play
            and count in points.counts(point)
            and not isinstance(following, Ruling)
        ):
            setup.machine.refuel()
            holdings = {seat: facts_at(setup, point, s, seat) for seat in range(len(players))}
            return start_lines(setup, point, count, holdings, players, voice), entry + 1
    return [], 0
