"""A game step by step, packed for the page's script."""

from __future__ import annotations

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ruleloom.batch.report import Report
from ruleloom.drawing import Artist
from ruleloom.game.views import content, views_in_play
from ruleloom.i18n import Voice
from ruleloom.model import View
from ruleloom.referee.judge import Judgement
from ruleloom.referee.log_writer import event_line
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import State, notes

_MOST_STEPS = 1_200
_MARKED = 20  # errors on the chart
# Most rows, stops and icons recur at every step, so each is kept once. Any cut gives the same picture.
_CUT = re.compile(r"(?=<tr|<div|<svg)|(?<=</svg>)")


class ReplayFrame(NamedTuple):
    line: int | None  # for an unwritten step, that of the event before it
    entry: int
    text: str
    written: bool
    scores: list[int]
    position: State


class Replay:
    def __init__(self, report: Report, artist: Artist, voice: Voice) -> None:
        assert report.judgement and report.judgement.position
        self._artist = artist
        self._players = report.players
        steps, whole = _steps(report, voice)
        self.steps = steps[:_MOST_STEPS]
        self.whole = whole and len(steps) <= _MOST_STEPS
        self.views = views_in_play(artist.setup, [step.position for step in self.steps[::10] + self.steps[-1:]])
        faults = [one.entry for one in report.findings if one.severity == "error" and one.entry is not None]
        self.faults = sorted({self._step_of(entry) for entry in faults[:_MARKED]})
        self.opening = self.faults[0] if self.faults else len(self.steps) - 1

    def _step_of(self, entry: int) -> int:
        """The step that an entry made, or else the last before it."""
        before = (
            at for at, step in enumerate(self.steps) if step.entry < entry or (step.entry == entry and step.written)
        )
        return max(before, default=0)

    def picture(self, view: View) -> str:
        return self._artist.html(view, self.steps[self.opening].position, self._players)

    def packed(self) -> str:
        """JSON, deflated and in base 64. A view at a step is a list of fragments, or null if it has not changed."""
        fragments: dict[str, int] = {}
        views = [list(self._frames(view, fragments)) for view in self.views]
        data = {
            "boards": [self.picture(view) if view["shape"] == "board" else None for view in self.views],
            "fragments": list(fragments),
            "views": views,
            "steps": [[step.line, step.text, step.written, step.scores] for step in self.steps],
        }
        return b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)).decode()

    def _frames(self, view: View, fragments: dict[str, int]) -> Iterator[list[int] | None]:
        shown = None
        for step in self.steps:
            if shown == (shown := content(self._artist.setup, view, step.position)):
                yield None
            else:
                yield [fragments.setdefault(part, len(fragments)) for part in self._parts(view, step.position)]

    def _parts(self, view: View, position: State) -> Sequence[str]:
        if view["shape"] == "board":
            return self._artist.pieces(view, position, self._players)
        return list(filter(None, _CUT.split(self._artist.html(view, position, self._players))))


def _steps(report: Report, voice: Voice) -> tuple[list[ReplayFrame], bool]:
    judged = report.judgement
    assert judged
    setup, body = judged.setup, judged.body
    short = len(body.entries) <= 2 * _MOST_STEPS
    if not short:
        body = body._replace(entries=body.entries[:_MOST_STEPS])
    traced = Judgement(setup, body, report.players, trace=True)
    assert traced.start and traced.position
    steps: list[ReplayFrame] = []

    def add(entry: int, text: str, written: bool, position: State) -> None:
        scores = steps[-1].scores if steps else [0] * len(report.players)
        setup.machine.refuel()
        with suppress(MissingBoxValue):
            scores = setup.machine.guarded(setup.machine.scores, position)
        steps.append(ReplayFrame(body.lines[entry] if entry >= 0 else None, entry, text, written, scores, position))

    add(-1, voice.text("report.set-up"), True, traced.start)
    for _, entry, move, written, position in notes(traced.position, "event")[:_MOST_STEPS]:
        text = body.entries[entry].text if written else event_line(setup, move, report.players, voice)
        if written and move and move.who is not None and getattr(body.entries[entry], "who", None) is None:
            text = voice.text("words.labelled", label=report.players[move.who], text=text)
        add(entry, text, written, position)
    if traced.ended:
        steps.append(
            ReplayFrame(
                None, len(body.entries), voice.text("report.final-scoring"), True, judged.scores, traced.position
            )
        )
    elif traced.scores and len(steps) <= _MOST_STEPS:
        steps[-1] = steps[-1]._replace(scores=traced.scores, position=traced.position)
    return steps, short and (traced.followed or not judged.followed)
