"""The referees' reference: every rule in force, with its id, in the order of the spec."""

from itertools import groupby

from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.model import Rule, Sentence, meant_for
from ruleloom.printing.document import Block, Chapter, Document, Paragraph, TableRow, TextTable, walk_blocks
from ruleloom.printing.documents import passages
from ruleloom.printing.documents.illustrations import Illustrator
from ruleloom.printing.job import Job
from ruleloom.printing.wording import Saying

# The referee's own rules, which a finding may cite in any game.
REFEREES_RULES = ("turn-order", "game-over", "score", "result", "winner")
ID_MARGIN = 0.145  # of the page's width, for the ids. It matches reference.html


def reference_document(job: Job) -> Document:
    text = job.writer.text
    sections = []
    for id, rules in groupby(job.settings.rules_in_force(), lambda rule: rule["section"]):
        if chapters := [_rule(job, rule) for rule in rules if referees_sentences(job, rule)]:
            sections.append(Chapter(f"section-{id or ''}", text(f"section.{id}") if id else (), chapters))
    ruled = any(isinstance(block, Paragraph) and block.style == "ruling" for block in walk_blocks(sections))
    keys = ["print.ids-key", *["print.ruling-key"] * ruled, *["print.draft-key"] * job.request.draft]
    front = [Paragraph(line, "small") for line in (text(*keys), passages.optional_text(job, "game.credit")) if line]
    own = [
        Chapter(f"rule-{id}", (), [Paragraph(text(f"referee.rule-{id}"), rules=[id])], label=id, rules=[id])
        for id in REFEREES_RULES
    ]
    sections += passages.appendix(job, "variants", passages.variants_table(job))
    sections += passages.appendix(job, "editions", _editions(job))
    sections += passages.appendix(job, "glossary", passages.glossary(job))
    return passages.compose(job, front, [*sections, *passages.appendix(job, "referee", own)])


def referees_sentences(job: Job, rule: Rule) -> list[Sentence]:
    """A finding may cite any rule with logic, so if all its sentences are for players, it has those."""
    applying = [sentence for sentence in rule["sentences"] if job.holds(sentence["when"])]
    return meant_for("referees", applying) or (applying if rule["logic"] else [])


def _rule(job: Job, rule: Rule) -> Chapter:
    id, width = rule["id"], passages.text_width(job) - job.page_size.width * ID_MARGIN
    blocks: list[Block] = []
    for ruling, group in groupby(referees_sentences(job, rule), lambda sentence: sentence["origin"] == "ruling"):
        tag = [Saying("print.ruling", role="tag")] if ruling else []
        words = job.writer.text(*tag, *(sentence["text"] for sentence in group))
        blocks.append(Paragraph(words, "ruling" if ruling else "plain", rules=[id]))
    scales = passages.aid_scales(job.settings)
    blocks += [passages.scale_table(job, scale) for scale in scales if scale["rules"][:1] == [id]]
    if rule["pictures"] and (figure := Illustrator(job, width).opening(job.settings, rule["pictures"], [id])).pictures:
        blocks.append(figure)
    blocks += [
        passages.example_box(job, example, job.settings, width)
        for example in meant_for("referees", job.rules["examples"])
        if example["rule"] == id and job.holds(example["when"])
    ]
    title = job.writer.text(f"rule.{id}.title")
    return Chapter(f"rule-{id}", title, blocks, passages.any_icon(job, id), label=id, rules=[id])


def editions_choosing(job: Job, reading: str, value: str) -> list[Message]:
    presets = job.rules["editions"]
    return [Message(f"edition.{preset['id']}") for preset in presets if preset["readings"][reading] == value]


def _editions(job: Job) -> list[Block]:
    """Each reading with its alternatives, and the editions that choose each."""
    text, rows = job.writer.text, []
    for reading in job.rules["readings"]:
        id = f"reading.{reading['id']}"
        for index, value in enumerate(reading["values"]):
            ours = job.settings.readings[reading["id"]] == value
            header = {"label": Message("log.readings"), "text": Joined([Message(id), Message(f"{id}.{value}")])}
            editions = Saying.naming(editions_choosing(job, reading["id"], value) or "–")
            cells = [
                () if index else text(f"{id}.about"),
                text(f"{id}.{value}.says", Saying("words.labelled", header, "aside")),
                text(editions, *[Saying("print.in-use", role="aside")] * ours),
            ]
            rows.append(TableRow(cells, marked=ours))
    return [TextTable([text(id) for id in ("print.question", "print.answer", "log.edition")], rows)] if rows else []
