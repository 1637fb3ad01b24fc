"""The pad's panel, for any application: what its template needs, and the answer to its taps."""

from collections.abc import Callable, Sequence
from typing import Any

from flask import Response, jsonify, make_response, request

from ruleloom.errors import RuleloomError
from ruleloom.files.folder import Folder
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.play.pad_recorder import BadPadChange, PadRecording, result_lines
from ruleloom.strings import tidy


def typed_result(players: Sequence[str], voice: Voice) -> list[str]:
    """The lines of a bare result, from the form's fields `total-N` and `outcome-N` for each seat."""
    seats = list(enumerate(players, 1))
    totals = {name: tidy(request.form.get(f"total-{seat}", "")) for seat, name in seats}
    winners = [name for seat, name in seats if request.form.get(f"outcome-{seat}") == "won"]
    resigned = [name for seat, name in seats if request.form.get(f"outcome-{seat}") == "resigned"]
    if lines := result_lines(totals, winners, resigned, voice):
        return lines
    raise RuleloomError(Message("hosting.no-result"))


def panel_values(recording: PadRecording, language: str, save_url: str) -> dict[str, Any]:
    """The values for pad-panel.html, which also needs pad.css and pad.js. It posts its taps to `save_url`."""
    return {"recording": recording, "voice": recording.report.voice(language), "save_url": save_url}


def save_tap(
    folder: Folder, name: str, language: str, require: Callable[[PadRecording], None] | None = None
) -> Response:
    """Apply the request's change, and answer with the new state. After any error but 422 the page tries again."""
    change = request.get_json(force=True)
    with folder.lock:
        recording = PadRecording(folder, name)
        if require:
            require(recording)
        voice = recording.report.voice(language)
        try:
            _apply(recording, change, voice)
        except BadPadChange as error:
            return make_response(jsonify(problems=[voice.say(error.message)]), 422)
        return jsonify(PadRecording(folder, name).state(voice))


def _apply(recording: PadRecording, change: object, voice: Voice) -> None:
    match change:
        case {"round": int(round), "row": int(row), "items": None}:
            recording.write_line(round, row, None, voice)
        case {"round": int(round), "row": int(row), "items": list(items)}:
            recording.write_line(round, row, list(map(str, items)), voice)
        case {"seat": int(seat), "resigned": bool(resigned)}:
            recording.set_resigned(seat, resigned, voice)
        case _:
            raise BadPadChange(Message("web.bad-request"))
