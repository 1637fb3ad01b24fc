"""The pictures of rules and worked examples. They never come from a box, whose values may be invented."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.reader import box_from_sheets
from ruleloom.game.setup import Setup
from ruleloom.logs import Body
from ruleloom.model import Example
from ruleloom.printing.documents.aid_outline import pictured_examples
from ruleloom.printing.job import Job
from ruleloom.referee.examples import Worked, run_example
from ruleloom.referee.judge import Judgement
from ruleloom.runtime.state import State


class Figure(NamedTuple):
    html: Markup
    shape: str
    width: float = 0  # ems; a track or a table has no size of its own
    height: float = 0
    follows: bool = False  # it shows what the figure before it became


class FigureSize(NamedTuple):
    cell: float  # ems
    side: float  # ems, at most
    labelled: bool
    lettering: float = 0  # ems, at least, for a board's labels


ON_A_CARD = FigureSize(2.0, 7.5, False)


def on_a_page(job: Job) -> FigureSize:
    """Two boards fit side by side in the summary's column, with labels of 8 pt. The measures are the template's."""
    width = job.page_size.width
    points, margins = (9, 20) if width < 180 else (10, 32)
    column = (width * 0.855 - margins) * 72 / 25.4 / points - 1.6
    return FigureSize(3.3, max(4, min(18, column * 0.45)), True, 8.05 / points)


def sides_of(svg: str) -> tuple[float, float]:
    """In hundredths of a cell."""
    box = re.search(r'viewBox="([^"]*)"', svg)
    assert box
    width, height = map(float, box[1].split()[2:])
    return width, height


def _sized(svg: str, shape: str, room: FigureSize) -> Figure:
    width, height = sides_of(svg)
    scale = min(room.cell / 100, room.side / max(width, height))
    return Figure(Markup(svg), shape, round(width * scale, 2), round(height * scale, 2))


def _figures(
    job: Job, setup: Setup, ids: Sequence[str], states: Sequence[State], players: Sequence[object], room: FigureSize
) -> list[Figure]:
    artist = job.art.artist(setup, job.writer.voice)
    board = setup.components.board

    def drawn(id: str, shape: str, state: State) -> list[Figure]:
        if shape == "path":
            return [_sized(one.svg, shape, room) for one in artist.paths(id, state, players)]
        if shape != "board":
            return [Figure(Markup(artist.html(id, state, players)), shape)]
        if not (board and board.places):
            return []
        lettering = 0.0
        for _ in range(3 if room.lettering else 1):  # larger labels widen the picture, which shrinks them again
            svg = artist.board(id, state, players, names=False, rim=room.labelled, lettering=lettering)
            figure = _sized(svg, shape, room)
            lettering = min(room.lettering * sides_of(svg)[0] / figure.width, 80)
        return [figure]

    found: list[Figure] = []
    for view in (view for id in ids for view in artist.views if view["id"] == id):
        before, after = (drawn(view["id"], view["shape"], state) for state in (states[0], states[-1]))
        found += before if after == before else [*before, *(one._replace(follows=one is after[0]) for one in after)]
    return found


def opening_figures(job: Job, views: Sequence[str], room: FigureSize) -> list[Figure]:
    if not views:
        return []
    setup = Setup(job.settings, box_from_sheets(job.game, "", {}, [], whole=False) if job.game.has_box else None)
    names = [seat.name for seat in job.art.artist(setup, job.writer.voice).seats()]
    start = Judgement(setup, Body([], [], []), names).start
    return _figures(job, setup, views, [start or setup.machine.blank], names, room)


def worked(job: Job, example: Example) -> Worked:
    """Run for this table if it holds there, and otherwise for the table that it was written for."""
    try:
        return run_example(job.game, example, job.settings)
    except RuleloomError:
        return run_example(job.game, example)


def example_figures(job: Job, example: Example, run: Worked, room: FigureSize) -> list[Figure]:
    return _figures(job, run.setup, example["pictures"], [run.before, run.after], run.players, room)


def aid_figures(job: Job, id: str) -> list[Figure]:
    """`id` names an example, or else a view of the opening position."""
    example = pictured_examples(job.game).get(id)
    if example is None:
        return opening_figures(job, [id], ON_A_CARD._replace(side=11))
    return example_figures(job, example, worked(job, example), ON_A_CARD)
