"""A game step by step, packed for the page's script."""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence

from ruleloom.batch.replay import replay_frames
from ruleloom.batch.report import Report
from ruleloom.drawing import Artist
from ruleloom.game.views import content, views_in_play
from ruleloom.i18n import Voice
from ruleloom.model import View
from ruleloom.runtime.state import State

_MARKED = 20  # errors on the chart
# A view's HTML is cut into fragments here. Most recur at every step, and are stored only once.
_CUT = re.compile(r"(?=<tr|<div|<svg)|(?<=</svg>)")


class Replay:
    def __init__(self, report: Report, artist: Artist, voice: Voice) -> None:
        self._artist = artist
        self._players = report.players
        self.steps, self.whole = replay_frames(report, voice)
        self.views = views_in_play(artist.setup, [step.position for step in self.steps[::10] + self.steps[-1:]])
        faults = [
            finding.entry for finding in report.findings if finding.severity == "error" and finding.entry is not None
        ]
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
            previous, shown = shown, content(self._artist.setup, view, step.position)
            if shown == previous:
                yield None
            else:
                yield [fragments.setdefault(part, len(fragments)) for part in self._parts(view, step.position)]

    def _parts(self, view: View, position: State) -> Sequence[str]:
        if view["shape"] == "board":
            return self._artist.pieces(view, position, self._players)
        return list(filter(None, _CUT.split(self._artist.html(view, position, self._players))))
