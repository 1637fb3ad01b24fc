"""The player aid: the faces in the spec's outline or, if it has none, all of its rules."""

from collections.abc import Sequence
from itertools import accumulate, zip_longest

from ruleloom.game.sheet_form import item_error
from ruleloom.i18n.message import Message
from ruleloom.model import AidItem, meant_for, walk_items
from ruleloom.printing.documents.aid_outline import outline
from ruleloom.printing.documents.figures import aid_figures
from ruleloom.printing.job import Job
from ruleloom.printing.layout.card_fit import CardFace, Deck
from ruleloom.printing.layout.imposition import Card
from ruleloom.printing.layout.paper import SIZES, size_of

_ONE_FACE = 550  # letters of English that one face of a poker card holds
_ONE_CARD = 12_000  # letters of English that both faces of an A4 card hold


def aid_decks(job: Job) -> list[Deck]:
    faces = [_face(job, item) for item in outline(job.settings, "face") or _from_rules(job)]
    cards: list[Card] = list(zip_longest(range(0, len(faces), 2), range(1, len(faces), 2)))
    declared = [SIZES[item["id"]] for item in outline(job.settings, "size")]
    if job.request.size:
        sizes = [size_of(job.request.size)]
    elif declared and len(job.request.languages) == 1:
        sizes = declared[:1]
    else:
        sizes = [size for size in SIZES.values() if not declared or size.area >= declared[0].area]
    return [Deck(faces, cards, sizes)]


def _face(job: Job, face: AidItem) -> CardFace:
    items = list(walk_items([face]))
    for item in items:
        if item["icon"] and not job.art.icons.has(item["icon"]):
            raise item_error(job.game, item, Message("print.no-icon", icon=item["icon"], text=item["id"]))
    start = len(job.writer.said)
    quotes = {item["id"]: _sentences(job, item["id"]) for item in items if item["kind"] == "quote"}
    figures = {item["id"]: aid_figures(job, item["id"]) for item in items if item["kind"] == "picture"}
    html = job.templates.render("aid.html", face=face, quotes=quotes, figures=figures)
    return CardFace(face["id"], html, list(dict.fromkeys(job.writer.said[start:])))


def _sentences(job: Job, id: str) -> list[str]:
    rule = job.game.rule[id]
    if not job.holds(rule["when"]):
        return []
    return [sentence["text"] for sentence in meant_for("players", rule["sentences"]) if job.holds(sentence["when"])]


def _item(kind: str, id: str, texts: Sequence[str] = (), items: Sequence[AidItem] = ()) -> AidItem:
    return AidItem(kind=kind, id=id, texts=[*texts], icon=None, rules=[], when=None, place="", items=[*items])


def _from_rules(job: Job) -> list[AidItem]:
    """Make an outline that quotes every rule under its section's heading, spread evenly over the fewest faces."""
    rules = [rule for rule in job.settings.rules_in_force() if _sentences(job, rule["id"])]
    texts = job.rules["texts"]
    weights = [40 + sum(len(texts[id]["source"]) for id in _sentences(job, rule["id"])) for rule in rules]
    total = sum(weights)
    count = 1 if total < _ONE_FACE else 2 * (1 + total * len(job.request.languages) // _ONE_CARD)
    faces = [_item("face", f"face-{index + 1}", ["print.aid"]) for index in range(count)]
    if "game.about" in texts:
        faces[0]["items"].append(_item("note", "about", ["game.about"]))
    for rule, weight, reached in zip(rules, weights, accumulate(weights), strict=True):
        panels = faces[(reached - weight // 2) * count // total]["items"]
        section = rule["section"] or ""
        if not panels or (panels[-1]["kind"], panels[-1]["id"]) != ("panel", section):
            panels.append(_item("panel", section, [f"section.{section}"] if section else []))
        panels[-1]["items"].append(_item("quote", rule["id"]))
    return [face for face in faces if face["items"]] or faces[:1]
