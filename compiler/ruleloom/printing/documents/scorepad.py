"""The spec's score pad on one page: a row for each player and round, and a column for each word."""

from collections.abc import Mapping, Sequence

from ruleloom.game.game import Game
from ruleloom.game.pad import PadForm, PadMark, boxless_setup
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.printing.job import Job
from ruleloom.printing.layout.pages import Flow

_AROUND = 104  # mm of the page that the margins, the header and the key take
_HEADING = 7.5  # mm, for a round's heading or a line of the table's own
_ROW_HEIGHTS = (5.0, 13.0)  # mm


def has_pad(game: Game) -> bool:
    return bool(game.rules["pad"])


def scorepad_pages(job: Job) -> Flow:
    return Flow("scorepad.html", {"pads": [pad_values(job, job.request.names, {})]})


def pad_values(job: Job, names: Sequence[str], about: Mapping[str, object]) -> dict[str, object]:
    """One page. `about` fills in the blanks for the event, the date or the table."""
    settings = job.request._replace(players=len(names)).settings if names else job.settings
    form = PadForm(boxless_setup(settings, "pad"))
    players = list(names) or [""] * job.player_counts()[1]
    shared = [(Message(form.lines[line]["text"] or ""), _columns(form.marks[line])) for line in form.in_use if line]
    languages = len(job.request.languages)
    room = job.page_size.height - _AROUND - 12 * (languages - 1) - form.rounds * _HEADING * (languages + len(shared))
    columns = _columns(form.marks[0])
    header = [
        ("game", Message("game.title")),
        ("record", Message("log.pad")),
        ("variant", settings.variant and Message(f"variant.{settings.variant}")),
        ("edition", settings.edition and Message(f"edition.{settings.edition}")),
        ("readings", job.own_readings()),
    ]
    example = [Joined([mark.word] if mark.number is None else [mark.word, mark.number or 1]) for mark in columns[:2]]
    return {
        "header": [(key, value) for key, value in header if value]
        + [(key, about.get(key)) for key in ("event", "date", "table")],
        "players": players,
        "rounds": [form.heading(round) for round in range(1, form.rounds + 1)],
        "columns": columns,
        "shared": shared,
        "row_height": min(max(room / (form.rounds * len(players)), _ROW_HEIGHTS[0]), _ROW_HEIGHTS[1]),
        "example": Message("words.labelled", label=Message("print.pad-name"), text=example),
    }


def _columns(marks: list[PadMark]) -> list[PadMark]:
    """The first mark of each word."""
    first: dict[tuple[str, ...], PadMark] = {}
    for mark in marks:
        first.setdefault(mark.spellings, mark)
    return list(first.values())
