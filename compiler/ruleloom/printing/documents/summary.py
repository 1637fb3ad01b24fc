"""The whole game in the order of its spec, for one table."""

from __future__ import annotations

from itertools import groupby

from ruleloom.i18n.message import Message
from ruleloom.model import Example, Rule
from ruleloom.printing.documents.aid_outline import every, outline
from ruleloom.printing.documents.figures import example_figures, on_a_page, opening_figures, worked
from ruleloom.printing.job import Job
from ruleloom.printing.layout.pages import Flow

# What a finding may cite in any game.
_REFEREES_RULES = ("turn-order", "game-over", "score", "result", "winner")


def summary(job: Job) -> Flow:
    rules = job.rules
    hidden = {section["id"] for section in rules["sections"] if not job.holds(section["when"])}
    shown = [rule for rule in rules["rules"] if rule["section"] not in hidden and job.holds(rule["when"])]
    sections = [
        {"id": id, "rules": [_rule(job, rule) for rule in group]}
        for id, group in groupby(shown, lambda rule: rule["section"])
    ]
    rulings = (one["origin"] or rule["origin"] for rule in shown for one in rule["sentences"] if job.holds(one["when"]))
    values: dict[str, object] = {
        "sections": sections,
        "emblems": _emblems(job),
        "has_rulings": "ruling" in rulings,
        "variant": job.settings.variant,
        "variants": rules["variants"] if len(rules["variants"]) > 1 else [],
        "readings": _readings(job),
        "referees_rules": [id for id in _REFEREES_RULES if id not in job.game.rule],
    }
    # A variant's glossary leaves out the terms that its rules never use.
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
    icons = dict.fromkeys(item["icon"] for item in every(outline(job.settings, "face")))
    return [icon for icon in icons if icon and job.art.icons.has(icon)][:5]


def _is_mentioned(job: Job, term: str) -> bool:
    names = [name for name, one in job.rules["terms"].items() if one["text"] == f"term.{term}"]
    sources = (text["source"].lower() for text in job.rules["texts"].values() if text["kind"] == "sentence")
    return any(f"[{name.lower()}]" in source for source in sources for name in names)


def _rule(job: Job, rule: Rule) -> dict[str, object]:
    sentences = [one for one in rule["sentences"] if job.holds(one["when"])]
    paragraphs = groupby(sentences, lambda one: (one["origin"] or rule["origin"]) == "ruling")
    examples = [one for one in job.rules["examples"] if one["rule"] == rule["id"] and job.holds(one["when"])]
    items = every(outline(job.settings, "face"))
    return {
        "id": rule["id"],
        "icon": job.art.any_icon(rule["id"]),
        "paragraphs": [{"ruling": ruling, "texts": [one["text"] for one in group]} for ruling, group in paragraphs],
        "scales": [item for item in items if item["kind"] == "scale" and item["rules"][:1] == [rule["id"]]],
        "figures": opening_figures(job, rule["pictures"], on_a_page(job)),
        "examples": [_example(job, example) for example in examples],
    }


def _example(job: Job, example: Example) -> dict[str, object]:
    run = worked(job, example)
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
    """Each point on which tables differ, with the editions that take each side."""
    editions = {one["id"]: job.game.settings(edition=one["id"]).readings for one in job.rules["editions"]}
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
