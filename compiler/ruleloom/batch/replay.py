"""Playing a refereed game again, to keep the position and scores after every step."""

from contextlib import suppress
from typing import NamedTuple

from ruleloom.batch.report import Report
from ruleloom.i18n import Voice
from ruleloom.referee.judge import Judgement
from ruleloom.referee.log_writer import event_line
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import State, notes

_MAX_FRAMES = 1_200


class ReplayFrame(NamedTuple):
    line: int | None  # for an unwritten step, that of the event before it
    entry: int
    text: str
    written: bool
    scores: list[int]
    position: State


def replay_frames(report: Report, voice: Voice) -> tuple[list[ReplayFrame], bool]:
    """The set-up, each event and the final scoring; and whether these cover the whole log."""
    judged = report.judgement
    assert judged
    setup, body = judged.setup, judged.body
    short = len(body.entries) <= 2 * _MAX_FRAMES
    if not short:
        body = body._replace(entries=body.entries[:_MAX_FRAMES])
    traced = Judgement(setup, body, report.players, trace=True)
    assert traced.start and traced.position
    frames: list[ReplayFrame] = []

    def add(entry: int, text: str, written: bool, position: State) -> None:
        scores = frames[-1].scores if frames else [0] * len(report.players)
        setup.machine.reset_budget()
        with suppress(MissingBoxValue):
            scores = setup.machine.guarded(setup.machine.scores, position)
        frames.append(ReplayFrame(body.lines[entry] if entry >= 0 else None, entry, text, written, scores, position))

    add(-1, voice.text("report.set-up"), True, traced.start)
    for _, entry, move, written, position in notes(traced.position, "event")[:_MAX_FRAMES]:
        text = body.entries[entry].text if written else event_line(setup, move, report.players, voice)
        if written and move and move.who is not None and getattr(body.entries[entry], "who", None) is None:
            text = voice.text("words.labelled", label=report.players[move.who], text=text)
        add(entry, text, written, position)
    if traced.ended:
        frames.append(
            ReplayFrame(
                None, len(body.entries), voice.text("report.final-scoring"), True, judged.scores, traced.position
            )
        )
    elif traced.scores and len(frames) <= _MAX_FRAMES:
        frames[-1] = frames[-1]._replace(scores=traced.scores, position=traced.position)
    return frames[:_MAX_FRAMES], short and len(frames) <= _MAX_FRAMES and (traced.followed or not judged.followed)
