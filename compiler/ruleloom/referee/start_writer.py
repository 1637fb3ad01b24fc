"""Writing `From:` blocks, and finding the last point at which a log could have begun."""

from collections.abc import Sequence

from ruleloom.game.setup import Setup
from ruleloom.i18n import Joined, Voice
from ruleloom.logs import Event, Ruling
from ruleloom.referee.judge import Judgement
from ruleloom.runtime.state import TRAIL, Details, State, notes


def from_line(setup: Setup, point: int, count: int, voice: Voice) -> str:
    return voice.text("words.labelled", label=voice.text("log.from"), text=setup.start_points.point_name(point, count))


def has_line(player: str, items: list[Joined], voice: Voice) -> str:
    label = voice.text("partial.has", player=player, has=voice.text("log.has"))
    return voice.text("words.labelled", label=label, text=items or "").rstrip()


def facts_at(setup: Setup, fact: int, s: State, seat: int) -> list[Details]:
    """The details of each time that a fact holds for a player in a position."""
    s = s[:]
    s[TRAIL] = None
    setup.machine.reset_budget()
    setup.machine.guarded(setup.machine.hook("write", fact), s, seat)
    return [details for _, _, details in notes(s, "report")]


def _holdings(setup: Setup, point: int, s: State, seat: int, players: Sequence[str]) -> list[Joined]:
    points, items = setup.start_points, []
    for fact in points.facts(point):
        stated = [points.detail_names(fact, details, players) for details in facts_at(setup, fact, s, seat)]
        if stated and setup.rules["facts"][fact]["several"]:
            stated = [[name for names in stated for name in names]]
        items += [Joined([*points.word(fact), *names]) for names in stated]
    return items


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
            lines = [
                has_line(name, _holdings(setup, point, s, seat, players), voice) for seat, name in enumerate(players)
            ]
            return [from_line(setup, point, count, voice), *lines], entry + 1
    return [], 0
