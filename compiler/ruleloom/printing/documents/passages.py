"""What the summary and the reference both say: examples, scales, the variants, the glossary and the heading."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ruleloom.game.game import Settings
from ruleloom.i18n.message import Message
from ruleloom.model import AidItem, Example, walk_items
from ruleloom.printing.document import (
    Beside,
    Block,
    Callout,
    Chapter,
    Document,
    Illustration,
    ItemList,
    ListItem,
    Paragraph,
    TableRow,
    Text,
    TextTable,
)
from ruleloom.printing.documents.aid_outline import outline
from ruleloom.printing.documents.illustrations import Illustrator
from ruleloom.printing.house_marks import house_lines
from ruleloom.printing.job import Job
from ruleloom.printing.wording import Saying
from ruleloom.referee.examples import run_for_table

_PADDING = 8.0  # mm, inside a call-out
_BESIDE = 0.6  # the most of the width that a figure may take with words beside it
_TALLEST = 110.0  # mm: a taller figure stands under its words, where it can run over a page


def text_width(job: Job) -> float:
    """In mm. The margins match pages.html."""
    width = job.page_size.width
    return width - (20 if width < 180 else 32)


def compose(job: Job, front: Sequence[Block], sections: Sequence[Chapter]) -> Document:
    writer = job.writer
    if job.house_rules:
        lines = [ListItem(writer.text(Saying.naming(line))) for line in house_lines(job.game, job.house_rules)]
        front = [Callout("house", [Paragraph(writer.text("house.key")), ItemList("points", lines)]), *front]
    return Document(
        job.request.doc,
        job.request.languages,
        name=writer.text(f"print.{job.request.doc}"),
        title=writer.text("game.title"),
        about=optional_text(job, "game.about"),
        stamp=[writer.text(Saying.naming(part)) for part in job.stamp()],
        emblems=[writer.icon(name) for name in emblems(job)],
        front=front,
        sections=sections,
        icons=writer.icons,
        palette=job.art.palette,
    )


def optional_text(job: Job, id: str) -> Text:
    return job.writer.text(id) if id in job.rules["texts"] else ()


def varying_values(paths: Iterable[str], tables: Sequence[Settings]) -> dict[str, object]:
    """The constants, in which any of `paths` that differs between the variants has each of its values."""
    values: dict[str, object] = dict(tables[0].constants)
    for path in paths:
        name, _, index = path.partition("[")
        by_value: dict[str, tuple[object, list[Message]]] = {}
        for table in tables:
            value = table.constants[name]
            if index and isinstance(value, list):
                value = next(iter(value[int(index[:-1]) - 1 :]), None)
            by_value.setdefault(repr(value), (value, []))[1].append(Message(f"variant.{table.variant}"))
        (usual, _), *others = by_value.values()
        if others:
            cases = [Message("teach.case", variants=variants, value=value) for value, variants in others]
            values[path] = Message("teach.varies", value=usual, cases=cases)
    return values


def emblems(job: Job) -> list[str]:
    """A few of the aid's icons, to stand under the title."""
    icons = dict.fromkeys(item["icon"] for item in walk_items(outline(job.settings, "face")))
    return [icon for icon in icons if icon and job.art.icons.has(icon)][:5]


def any_icon(job: Job, *names: str) -> str | None:
    """The first of these icons that the game has."""
    return next((job.writer.icon(name) for name in names if job.art.icons.has(name)), None)


def worked_example(job: Job, example: Example, ours: Settings, width: float) -> tuple[list[Saying], Illustration]:
    """Run an example, and give its label, its text and its pictures."""
    run = run_for_table(ours, example)
    theirs = run.setup.settings
    other = [Message(f"variant.{theirs.variant}")] if theirs.variant != ours.variant else []
    other += [Message(f"reading.{id}.{value}") for id, value in theirs.readings.items() if value != ours.readings[id]]
    label = Saying("print.example-for" if other else "print.example", {"rules": other}, "tag")
    text = Saying(example["text"], {**theirs.constants, **run.values})
    return [label, text], Illustrator(job, width).example(example, run)


def example_box(job: Job, example: Example, ours: Settings, width: float, scope: Sequence[Saying] = ()) -> Callout:
    inner, rules = width - _PADDING, [example["rule"]]
    (label, text), figure = worked_example(job, example, ours, inner)
    words: list[Block] = [Paragraph(job.writer.text(label, *scope, text), rules=rules)]
    if figure.width > inner * _BESIDE or figure.height > _TALLEST:
        return Callout("example", [*words, figure], rules=rules)
    words += [Paragraph(key, "small", rules=rules) for key in figure.keys]
    beside = Beside(words, replace(figure, keys=()), rules=rules)
    return Callout("example", [beside] if figure.pictures else words, rules=rules)


def aid_scales(settings: Settings) -> list[AidItem]:
    return [item for item in walk_items(outline(settings, "face")) if item["kind"] == "scale"]


def scale_table(job: Job, scale: AidItem) -> TextTable:
    text, cells = job.writer.text, scale["items"]
    head = [job.writer.with_icon(cell["icon"], text(cell["texts"][0])) for cell in cells]
    values = TableRow([text(cell["texts"][1]) for cell in cells])
    return TextTable(head, [values], "scale", text(*scale["texts"]), rules=scale["rules"])


def variants_table(job: Job) -> list[Block]:
    """Nothing for a game with one variant or none. If the document is for one of several, it is marked."""
    text, rows = job.writer.text, []
    for variant in job.rules["variants"] if len(job.rules["variants"]) > 1 else ():
        id, (fewest, most) = f"variant.{variant['id']}", variant["players"]
        ours = [table.variant for table in job.variants] == [variant["id"]]
        count = Saying("print.players" if fewest == most else "print.player-range", {"fewest": fewest, "most": most})
        in_use = [Saying("print.in-use", role="aside")] if ours else []
        rows.append(TableRow([text(id), optional_text(job, f"{id}.about"), text(count, *in_use)], marked=ours))
    return [TextTable((), rows)] if rows else []


def glossary_terms(job: Job) -> list[tuple[str, str | None]]:
    """The terms with a meaning, and their icons. Call it last: it omits those that only unprinted sentences use."""
    rules, voice = job.rules, job.writer.voice
    terms = [id for id in rules["glossary"] if f"term.{id}.about" in rules["texts"]]
    used = [id for id in terms if f"term.{id}" in job.writer.said or not _is_mentioned(job, id)]
    if voice.language.partition("-")[0] not in ("zh", "ja", "ko"):
        used.sort(key=lambda id: voice.text(f"term.{id}").casefold())
    plurals = {term["text"]: name for name, term in rules["terms"].items() if term["plural"]}
    return [(id, any_icon(job, id, plurals.get(f"term.{id}", id))) for id in used]


def glossary(job: Job) -> list[Block]:
    items = [
        ListItem(job.writer.text(Saying(f"term.{id}", role="lead"), f"term.{id}.about"), icon)
        for id, icon in glossary_terms(job)
    ]
    return [ItemList("terms", items)] if items else []


def appendix(job: Job, id: str, blocks: Sequence[Block]) -> list[Chapter]:
    """A section of the engine's own, titled `print.ID`, unless it would be empty."""
    return [Chapter(id, job.writer.text(f"print.{id}"), blocks)] if blocks else []


def _is_mentioned(job: Job, term: str) -> bool:
    names = [name for name, entry in job.rules["terms"].items() if entry["text"] == f"term.{term}"]
    sources = (text["source"].lower() for text in job.rules["texts"].values() if text["kind"] == "sentence")
    return any(f"[{name.lower()}]" in source for source in sources for name in names)
