"""The rules summary: every rule in force, in the order of the spec."""

from itertools import groupby

from ruleloom.i18n.message import Message
from ruleloom.model import Example, Rule, walk_items
from ruleloom.printing.documents.aid_outline import outline
from ruleloom.printing.documents.figures import example_figures, on_a_page, opening_figures
from ruleloom.printing.job import Job
from ruleloom.printing.layout.pages import Flow
from ruleloom.referee.examples import run_for_table

# The referee's own rules, which a finding may cite in any game.
_REFEREES_RULES = ("turn-order", "game-over", "score", "result", "winner")


def summary_pages(job: Job) -> Flow:
    rules = job.rules
    shown = job.settings.rules_in_force()
    sections = [
        {"id": id, "rules": [_rule(job, rule) for rule in group]}
        for id, group in groupby(shown, lambda rule: rule["section"])
    ]
    values: dict[str, object] = {
        "sections": sections,
        "emblems": _emblems(job),
        "has_rulings": any(paragraph["ruling"] for rule in shown for paragraph in _paragraphs(job, rule)),
        "variant": job.settings.variant,
        "variants": rules["variants"] if len(rules["variants"]) > 1 else [],
        "readings": _readings(job),
        "referees_rules": [id for id in _REFEREES_RULES if id not in job.game.rule],
    }
    # Render once to learn which terms this variant's rules use. The glossary omits other variants' terms.
    job.templates.render("summary.html", **values, glossary=[], size=job.page_size, browser=False, blank=False)
    terms = [id for id in rules["glossary"] if f"term.{id}.about" in rules["texts"]]
    used = [id for id in terms if f"term.{id}" in job.writer.said or not _is_mentioned(job, id)]
    if job.writer.voice.language.partition("-")[0] not in ("zh", "ja", "ko"):
        used.sort(key=lambda id: job.writer.voice.text(f"term.{id}").casefold())
    plurals = {term["text"]: name for name, term in rules["terms"].items() if term["plural"]}
    glossary = [{"id": id, "icon": job.art.any_icon(id, plurals.get(f"term.{id}", id))} for id in used]
    return Flow("summary.html", {**values, "glossary": glossary})


def _emblems(job: Job) -> list[str]:
    """A few of the aid's icons, to stand under the title."""
    icons = dict.fromkeys(item["icon"] for item in walk_items(outline(job.settings, "face")))
    return [icon for icon in icons if icon and job.art.icons.has(icon)][:5]


def _is_mentioned(job: Job, term: str) -> bool:
    names = [name for name, entry in job.rules["terms"].items() if entry["text"] == f"term.{term}"]
    sources = (text["source"].lower() for text in job.rules["texts"].values() if text["kind"] == "sentence")
    return any(f"[{name.lower()}]" in source for source in sources for name in names)


def _paragraphs(job: Job, rule: Rule) -> list[dict[str, object]]:
    """Group a rule's sentences so that rulings stand apart from the rest."""
    sentences = [sentence for sentence in rule["sentences"] if job.holds(sentence["when"])]
    groups = groupby(sentences, lambda sentence: (sentence["origin"] or rule["origin"]) == "ruling")
    return [{"ruling": ruling, "texts": [sentence["text"] for sentence in group]} for ruling, group in groups]


def _rule(job: Job, rule: Rule) -> dict[str, object]:
    examples = [example for example in job.rules["examples"] if example["rule"] == rule["id"]]
    items = walk_items(outline(job.settings, "face"))
    return {
        "id": rule["id"],
        "icon": job.art.any_icon(rule["id"]),
        "paragraphs": _paragraphs(job, rule),
        "scales": [item for item in items if item["kind"] == "scale" and item["rules"][:1] == [rule["id"]]],
        "figures": opening_figures(job, rule["pictures"], on_a_page(job)),
        "examples": [_example(job, example) for example in examples if job.holds(example["when"])],
    }


def _example(job: Job, example: Example) -> dict[str, object]:
    run = run_for_table(job.settings, example)
    ours, theirs = job.settings, run.setup.settings
    other = [Message(f"variant.{theirs.variant}")] if theirs.variant != ours.variant else []
    other += [Message(f"reading.{id}.{value}") for id, value in theirs.readings.items() if value != ours.readings[id]]
    figures = example_figures(job, example, run, on_a_page(job))
    boards = any(figure.shape == "board" for figure in figures)
    return {
        "text": job.writer.say(example["text"], **{**theirs.constants, **run.values}),
        "other_rules": other,
        "figures": figures,
        "seats": job.art.artist(run.setup, job.writer.voice).seats(run.players) if boards else [],
    }


def _readings(job: Job) -> list[dict[str, object]]:
    """Template values for each reading: its alternatives, and the editions that choose each."""
    editions = {preset["id"]: job.game.settings(edition=preset["id"]).readings for preset in job.rules["editions"]}
    return [
        {
            "id": reading["id"],
            "sides": [
                {
                    "id": value,
                    "ours": job.settings.readings[reading["id"]] == value,
                    "editions": [Message(f"edition.{id}") for id in editions if editions[id][reading["id"]] == value],
                }
                for value in reading["values"]
            ],
        }
        for reading in job.rules["readings"]
    ]
