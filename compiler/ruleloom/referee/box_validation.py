"""Setting up a game with a box, after checking the box against the spec's `valid box` blocks."""

from contextlib import suppress
from pathlib import Path

from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.game.boxes.cells import worded
from ruleloom.game.boxes.components import gaps, gaps_for, pick_board
from ruleloom.game.boxes.model import Box, Unfilled
from ruleloom.game.boxes.reader import find_box, read_box
from ruleloom.game.game import Settings
from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.referee.explain import RIGHT_TARGET, Explainer, Refusal, RefusalRecorder
from ruleloom.referee.search.walker import Move, Walker
from ruleloom.runtime.components import MissingBoxValue


def box_faults(setup: Setup) -> list[RuleloomError]:
    """An error for each guard of a `valid box` block that fails. A block stops at the first empty cell it needs."""
    machine = setup.machine
    explainer = Explainer(Walker(setup), range(1, machine.players + 1), ())
    recorder = RefusalRecorder(setup, (), waive=True)
    for _, valid in machine.hooks["valid_box"]:
        with suppress(MissingBoxValue):
            machine.guarded(valid, recorder.attached(machine.blank))
    refusals = [
        Refusal(RIGHT_TARGET, setup.rules["guards"][guard - 1]["rule"], machine.blank, Move(0, None, ()), guard, values)
        for guard, values, _ in recorder.failed
    ]
    path = setup.box.path if setup.box else None
    return [RuleloomError(worded(setup.settings, explainer.reason(refusal, ())), path) for refusal in refusals]


def valid_setup(settings: Settings, box: Box | None, board: str | None, whole: bool = True) -> Setup:
    """Raises Unfilled if the box has too little in it. Unless `whole`, a table may have no rows until it is read."""
    lacking = gaps(settings.game, box, board) if box else []
    if box and len(lacking) > (0 if whole else len(box.empty_sheets)):
        raise Unfilled(lacking)
    try:
        setup = Setup(settings, box, board)
    except MissingBoxValue as missing:
        raise Unfilled(lacking or [Message("box.no-value", **missing.blank._asdict())]) from None
    if faults := box_faults(setup):
        if box and (lacking := gaps_for(settings.game, box, settings.players)):
            raise Unfilled(lacking)
        raise ManyErrors(faults)
    return setup


def lay_out(settings: Settings, box: str | Path | None = None, board: str | None = None) -> Setup:
    """Read and validate the box, which is `practice` or a path. It is ignored if the game has no box."""
    game = settings.game
    if game.has_box and box is None:
        raise RuleloomError(Message("setup.which-box"))
    read = read_box(game, find_box(game, str(box))) if game.has_box else None
    return valid_setup(settings, read, pick_board(game, read, board))
