"""A form to record a game by hand, in the order of its log."""

from ruleloom import limits
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.model import AidItem, Verb, parse_type, walk_items
from ruleloom.printing.documents.aid_outline import item_error, outline
from ruleloom.printing.job import Job
from ruleloom.printing.layout.pages import Flow


def scoresheet_pages(job: Job) -> Flow:
    rules = job.rules
    forms = outline(job.settings, "form")
    fields = [_field(job, item) for form in forms for item in form["items"]]
    # Leave out the verbs whose fields the form has only under other settings.
    named = {item["id"] for item in walk_items([form for form in rules["aid"] if form["kind"] == "form"])}
    unused = named - {item["id"] for item in walk_items(forms)} if forms else set()
    verbs = [verb for verb in rules["verbs"] if verb["id"] not in unused]
    written = [detail for verb in verbs for detail in verb["details"] if job.holds(detail["when"])]
    types = dict.fromkeys(parse_type(detail["type"]).base for detail in written)
    values: dict[str, object] = {
        "header": _header(job),
        "seats": job.player_counts()[1],
        "seat_names": [Message(f"Player.{seat}") for seat in rules["types"]["Player"]["members"]],
        "verbs": [_verb(job, verb) for verb in verbs],
        "details": [{"label": _label(job, type), "words": words} for type in types if (words := _words(job, type))],
        "counters": [] if forms else rules["counters"],
        "fields": fields,
    }
    return Flow("scoresheet.html", values)


def _header(job: Job) -> list[tuple[str, object]]:
    """The log's header lines, filled in as far as they are known."""
    settings, board = job.settings, job.rules["board"]
    readings = job.own_readings()
    lines: list[tuple[str, object, object]] = [
        ("game", Message("game.title"), True),
        ("box", None, job.game.has_box),
        ("variant", Message(f"variant.{settings.variant}"), settings.variant),
        ("board", job.request.board and job.game.board_title(job.request.board), board and board["folder"]),
        ("edition", Message(f"edition.{settings.edition}"), settings.edition),
        ("readings", readings, readings),
        *((key, None, True) for key in ("event", "date", "table")),
    ]
    return [(key, value) for key, value, wanted in lines if wanted]


def _label(job: Job, type: str) -> object:
    if (parsed := parse_type(type)).container:
        return Joined([_label(job, parsed.item), "…"], "")
    known = f"type.{type}" in job.rules["texts"]
    return Message("print.detail", name=Message(f"type.{type}" if known else f"words.{type.lower()}"))


def _words(job: Job, type: str) -> list[object]:
    """The values that may be written for a detail, if its type is an enum."""
    kind = job.rules["types"].get(type)
    if not kind or kind["kind"] != "enum":
        return []
    return [job.game.member(type, index) for index in range(len(kind["members"]))]


def _verb(job: Job, verb: Verb) -> dict[str, object]:
    details = [_label(job, detail["type"]) for detail in verb["details"] if job.holds(detail["when"])]
    return {"id": verb["id"], "details": Joined(details) if details else None, "plain": verb["plain"]}


def _field(job: Job, item: AidItem) -> dict[str, object]:
    verb = next((verb for verb in job.rules["verbs"] if verb["id"] == item["id"]), None)
    return {
        "kind": item["kind"],
        "id": item["id"],
        "count": _count(job, item),
        "narrow": bool(verb and job.rules["nameless"] and len(verb["details"]) < 2),
        "fields": [_field(job, inner) for inner in item["items"]],
    }


def _count(job: Job, item: AidItem) -> int:
    """The number of boxes, lines or repeats of a field. It is read from the English, as all languages share it."""
    written = job.game.voice("en", job.settings).text(item["texts"][0]).strip() if item["texts"] else "1"
    if not (written.isdecimal() and len(written) < 9 and 1 <= int(written) <= limits.FORM_COUNT):
        raise item_error(job.game, item, Message("print.aid-count", kind=item["kind"], most=limits.FORM_COUNT))
    return int(written)
