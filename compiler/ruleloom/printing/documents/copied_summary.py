"""The values for a user's whole copy of the first release's summary.html, which lists the rules by itself."""

import re
from itertools import groupby

from markupsafe import Markup

from ruleloom.files import Source, read_text
from ruleloom.model import Example, Rule
from ruleloom.printing.documents import passages, reference
from ruleloom.printing.documents.figures import FigureSize, example_figures, opening_figures
from ruleloom.printing.job import Job
from ruleloom.printing.layout.pages import Flow
from ruleloom.printing.templates import find_file
from ruleloom.referee.examples import run_for_table

_SIZE = FigureSize(3.3, 18, True, 0.805)


def has_copied_summary(job: Job) -> bool:
    path = find_file("summary.html", job.folders) if job.request.doc == "summary" else None
    return bool(path and path.stat().st_size and re.search(r"\bin\s+sections\b", read_text(Source(str(path)))))


def copied_summary(job: Job) -> Flow:
    rules, settings = job.rules, job.settings
    shown = settings.rules_in_force()
    values: dict[str, object] = {
        "sections": [
            {"id": id, "rules": [_rule(job, rule) for rule in group]}
            for id, group in groupby(shown, lambda rule: rule["section"])
        ],
        "emblems": passages.emblems(job),
        "has_rulings": any(said["origin"] == "ruling" for rule in shown for said in rule["sentences"]),
        "variant": settings.variant,
        "variants": rules["variants"] if len(rules["variants"]) > 1 else [],
        "readings": [
            {"id": reading["id"], "sides": [_side(job, reading["id"], value) for value in reading["values"]]}
            for reading in rules["readings"]
        ],
        "referees_rules": reference.REFEREES_RULES,
    }
    # Render once to learn which terms the rules use.
    job.templates.render("summary.html", **values, glossary=[], size=job.page_size, browser=False, blank=False)
    glossary = [{"id": id, "icon": _icon(job, icon)} for id, icon in passages.glossary_terms(job)]
    return Flow("summary.html", {**values, "glossary": glossary})


def _icon(job: Job, name: str | None) -> Markup:
    return job.art.icon(name) if name else Markup()


def _side(job: Job, reading: str, value: str) -> dict[str, object]:
    editions = reference.editions_choosing(job, reading, value)
    return {"id": value, "ours": job.settings.readings[reading] == value, "editions": editions}


def _rule(job: Job, rule: Rule) -> dict[str, object]:
    id = rule["id"]
    groups = groupby(reference.referees_sentences(job, rule), lambda sentence: sentence["origin"] == "ruling")
    examples = [example for example in job.rules["examples"] if example["rule"] == id and job.holds(example["when"])]
    return {
        "id": id,
        "icon": _icon(job, passages.any_icon(job, id)),
        "paragraphs": [{"ruling": ruling, "texts": [said["text"] for said in group]} for ruling, group in groups],
        "scales": [scale for scale in passages.aid_scales(job.settings) if scale["rules"][:1] == [id]],
        "figures": opening_figures(job, rule["pictures"], _SIZE),
        "examples": [_example(job, example) for example in examples],
    }


def _example(job: Job, example: Example) -> dict[str, object]:
    run = run_for_table(job.settings, example)
    (label, text), _ = passages.worked_example(job, example, job.settings, passages.text_width(job))
    figures = example_figures(job, example, run, _SIZE)
    boards = any(figure.shape == "board" for figure in figures)
    return {
        "text": job.writer.say(text.id, **text.values),
        "other_rules": label.values["rules"],
        "figures": figures,
        "seats": job.art.artist(run.setup, job.writer.voice).seats(run.players) if boards else [],
    }
