"""Pictures that are sized in ems, so that they scale with the type of a card."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ruleloom.game.boxes.reader import box_from_sheets
from ruleloom.game.game import Settings
from ruleloom.game.setup import Setup
from ruleloom.logs import Body
from ruleloom.model import Example
from ruleloom.printing.documents.aid_outline import pictured_examples
from ruleloom.printing.job import Job
from ruleloom.referee.examples import Worked, run_for_table
from ruleloom.referee.judge import Judgement
from ruleloom.runtime.state import State


class Figure(NamedTuple):
    html: Markup
    shape: str
    width: float = 0  # ems; a track or a table has no size of its own
    height: float = 0
    follows: bool = False  # it is the first "after" picture, so an arrow precedes it


class FigureSize(NamedTuple):
    cell: float  # ems
    side: float  # ems, at most
    labelled: bool
    lettering: float = 0  # ems, at least, for a board's labels


ON_A_CARD = FigureSize(2.0, 7.5, False)


def svg_size(svg: str) -> tuple[float, float]:
    """The width and height of a picture's viewBox, in hundredths of a cell."""
    box = re.search(r'viewBox="([^"]*)"', svg)
    assert box
    width, height = map(float, box[1].split()[2:])
    return width, height


def _scaled_figure(svg: str, shape: str, room: FigureSize) -> Figure:
    width, height = svg_size(svg)
    scale = min(room.cell / 100, room.side / max(width, height))
    return Figure(Markup(svg), shape, round(width * scale, 2), round(height * scale, 2))


def _figures(
    job: Job, setup: Setup, ids: Sequence[str], states: Sequence[State], players: Sequence[object], room: FigureSize
) -> list[Figure]:
    artist = job.art.artist(setup, job.writer.voice)
    board = setup.components.board

    def drawn(id: str, shape: str, state: State) -> list[Figure]:
        if shape == "path":
            return [_scaled_figure(path.svg, shape, room) for path in artist.paths(id, state, players)]
        if shape == "map":
            return [_scaled_figure(artist.map(id, state, players), "board", room)]
        if shape != "board":
            return [Figure(Markup(artist.html(id, state, players)), shape)]
        if not (board and board.places):
            return []
        lettering = 0.0
        for _ in range(3 if room.lettering else 1):  # larger labels widen the picture, which shrinks them again
            svg = artist.board(id, state, players, names=False, rim=room.labelled, lettering=lettering)
            figure = _scaled_figure(svg, shape, room)
            lettering = min(room.lettering * svg_size(svg)[0] / figure.width, 80)
        return [figure]

    figures: list[Figure] = []
    for view in (view for id in ids for view in artist.views if view["id"] == id):
        before, after = (drawn(view["id"], view["shape"], state) for state in (states[0], states[-1]))
        figures += before
        if after and after != before:
            figures += [after[0]._replace(follows=True), *after[1:]]
    return figures


def opening_position(job: Job, settings: Settings) -> tuple[Setup, State, list[str]]:
    """With the players' names. It has an empty box, since a real one's values may be invented."""
    setup = Setup(settings, box_from_sheets(job.game, "", {}, [], whole=False) if job.game.has_box else None)
    names = [seat.name for seat in job.art.artist(setup, job.writer.voice).seats()]
    start = Judgement(setup, Body([], [], []), names).start
    return setup, start or setup.machine.blank, names


def opening_figures(job: Job, views: Sequence[str], room: FigureSize) -> list[Figure]:
    if not views:
        return []
    setup, start, names = opening_position(job, job.settings)
    return _figures(job, setup, views, [start], names, room)


def example_figures(job: Job, example: Example, run: Worked, room: FigureSize) -> list[Figure]:
    return _figures(job, run.setup, example["pictures"], [run.before, run.after], run.players, room)


def aid_figures(job: Job, id: str) -> list[Figure]:
    """The figures for an aid's `picture`, whose id names an example or a view of the opening position."""
    example = pictured_examples(job.game).get(id)
    if example is None:
        return opening_figures(job, [id], ON_A_CARD._replace(side=11))
    return example_figures(job, example, run_for_table(job.settings, example), ON_A_CARD)
