"""Lays a translator's own notes over a summary or a reference.

The reference keeps every rule in its place, so it takes only the byline and what is said about its rules and sections.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ruleloom.errors import ManyErrors, RuleloomWarning
from ruleloom.i18n.locales import matching_tag
from ruleloom.i18n.message import Message
from ruleloom.notes import NotesFile, Remark, notes_of
from ruleloom.notes.model import INTRODUCTION
from ruleloom.notes.subjects import RULE
from ruleloom.printing.document import (
    Block,
    Callout,
    Chapter,
    Document,
    Inline,
    ItemList,
    Paragraph,
    Text,
    TextTable,
    Wording,
    walk_blocks,
)
from ruleloom.printing.documents.passages import text_width
from ruleloom.printing.documents.reference import ID_MARGIN
from ruleloom.printing.job import Job
from ruleloom.printing.wording import Saying

_LAST = "translators-notes"  # the section for notes on what the summary does not print
_PADDING = 5.0  # mm


def with_notes(job: Job, document: Document) -> Document:
    request = job.request
    if not request.with_notes:
        return document
    files = notes_of(job.game, request.languages[0], request.notes)
    languages = [language for language in request.languages if not files or language != _language(job, files[0])]
    files += [notes for language in languages for notes in notes_of(job.game, language)]
    front, document = document.front, replace(document, front=())  # the introductions go before the small print
    for notes in files:
        _require_sound(job, notes)
        document = _Annotator(job, notes).annotate(document)
    document = replace(document, front=[*document.front, *front])
    if files and document.kind == "summary":
        document = replace(document, sections=_arranged(document.sections, files[0]))
    return document


def _language(job: Job, notes: NotesFile) -> str:
    tag = matching_tag(notes.language, job.request.languages)
    if tag not in job.request.languages:
        raise notes.error(Message("remarks.other-language", language=notes.language, wanted=job.request.languages[0]))
    return tag


def _require_sound(job: Job, notes: NotesFile) -> None:
    errors = list(notes.problems)
    if notes.stale and not job.request.draft:
        errors += [notes.error(remark.why_stale, remark.line) for remark in notes.stale]
        errors.append(notes.error(Message("remarks.not-printed")))
    if errors:
        raise ManyErrors(errors)
    for doubt in notes.doubts:
        warnings.warn(RuleloomWarning(doubt.message, doubt.file, doubt.line), stacklevel=1)


def chapter_id(notes: NotesFile, key: str) -> str:
    """The id in a summary of a subject's chapter, or of a section of the translator's own."""
    own = [remark.key for remark in notes.remarks if remark.is_own_section]
    return f"own-{notes.language}-{own.index(key) + 1}" if key in own else key.replace(RULE, "rule-")


def _arranged(sections: Sequence[Chapter], notes: NotesFile) -> list[Chapter]:
    order, left_out = ([chapter_id(notes, key) for key in keys] for keys in (notes.order, notes.left_out))

    def kept(chapter: Chapter) -> Chapter:
        blocks = [block for block in chapter.blocks if not (isinstance(block, Chapter) and block.id in left_out)]
        return replace(chapter, blocks=[kept(block) if isinstance(block, Chapter) else block for block in blocks])

    chapters = [kept(section) for section in sections if section.id not in left_out]
    return sorted(chapters, key=lambda section: order.index(section.id) if section.id in order else len(order))


class _Annotator:
    def __init__(self, job: Job, notes: NotesFile) -> None:
        self._job = job
        self._notes = notes
        self._language = _language(job, notes)
        self._is_summary = job.request.doc == "summary"
        self._width = text_width(job) - (0 if self._is_summary else job.page_size.width * ID_MARGIN)
        self._in_force = {rule["id"] for table in job.variants for rule in table.rules_in_force()}
        self._after: dict[int, list[Block]] = {}  # by the identity of the block that they follow

    def annotate(self, document: Document) -> Document:
        front, sections = list(document.front), document.sections
        own: dict[str, list[Chapter]] = {}  # by the id of the section that they follow
        homeless: list[Block] = []
        latest = ""
        for remark in self._notes.remarks:
            if remark.key == INTRODUCTION or remark.is_own_section:
                if not (remark.parts and self._is_summary):
                    continue
                if remark.key == INTRODUCTION:
                    front += self._blocks(remark)
                else:
                    own.setdefault(latest, []).append(self._own_section(remark))
            elif place := self._place(remark, sections):
                latest, block, named = place
                self._after.setdefault(id(block), []).extend(self._boxed(remark, named))
            elif self._is_summary and (remark.subject is None or self._in_force.intersection(remark.subject.rules)):
                homeless += self._boxed(remark, named=True) if remark.key not in self._notes.left_out else ()
        chapters = list(own.get("", []))
        for section in sections:
            chapters += [self._filled(section), *own.get(section.id, [])]
        if homeless:
            at = len(chapters) - (bool(chapters) and chapters[-1].id == "glossary")
            taken = any(chapter.id == _LAST for chapter in chapters)
            name = f"{_LAST}-{self._language}" if taken else _LAST
            chapters.insert(at, Chapter(name, self._job.writer.text("remarks.section"), homeless))
        return replace(document, byline=[*document.byline, *self._byline()], front=front, sections=chapters)

    def _byline(self) -> Text:
        header, voice = self._notes.header, self._job.writer.voices[self._job.request.languages.index(self._language)]
        fields = [(key, header[key]) for key in ("name", "version", "date") if header.get(key)]
        words = " · ".join(
            text if key == "date" else voice.text(f"remarks.by-{key}", text=text) for key, text in fields
        )
        return [Wording(self._language, [Inline(words)])] if words else ()

    def _place(self, remark: Remark, sections: Sequence[Chapter]) -> tuple[str, Block, bool] | None:
        """The section and the block that a remark follows, and whether it must name its rule to be understood."""
        if remark.subject is None:
            return None
        rule = remark.subject.rule
        wanted = f"rule-{rule}" if rule else remark.key if self._is_summary else f"section-{remark.key}"
        chapters = [(top.id, inner) for top in sections for inner in walk_blocks([top]) if isinstance(inner, Chapter)]
        for top, chapter in chapters:
            if chapter.id == wanted and chapter.blocks:
                return top, chapter.blocks[-1], isinstance(chapter.blocks[-1], Chapter)
        if rule is None or rule not in self._in_force:
            return None
        sentences = {sentence["text"] for sentence in self._job.game.rule[rule]["sentences"]}

        def weight(block: Block) -> tuple[bool, int]:
            repeats = isinstance(block, ItemList) and block.style == "reminders"
            return not repeats, len(sentences.intersection(_sources(block)))

        blocks = [(top, block) for top, chapter in chapters for block in chapter.blocks if _states(block, rule)]
        return (*max(blocks, key=lambda pair: weight(pair[1])), True) if blocks else None

    def _filled(self, chapter: Chapter) -> Chapter:
        blocks: list[Block] = []
        for block in chapter.blocks:
            blocks += [self._filled(block) if isinstance(block, Chapter) else block, *self._after.get(id(block), [])]
        return replace(chapter, blocks=blocks)

    def _own_section(self, remark: Remark) -> Chapter:
        from ruleloom.printing.documents.note_blocks import NoteWriter

        runs = list(NoteWriter(self._job, self._notes, self._language).filled(remark.title, Inline("")))
        return Chapter(chapter_id(self._notes, remark.key), [Wording(self._language, runs)], self._blocks(remark))

    def _blocks(self, remark: Remark, box: Callable[[list[Block]], list[Block]] = list) -> list[Block]:
        """Its FAQ entries in boxes, and its other notes as `box` gives them."""
        from ruleloom.printing.documents.note_blocks import NoteWriter  # slow to import

        writer = NoteWriter(self._job, self._notes, self._language, remark.stale)
        blocks: list[Block] = []
        for question, nodes in remark.parts:
            inner = writer.blocks(nodes, self._width - _PADDING)
            if question:
                asked = Paragraph(self._tagged("remarks.faq", writer.text([question])), "label")
                blocks.append(Callout("faq", [asked, *inner]))
            else:
                blocks += box(inner)
        return blocks

    def _boxed(self, remark: Remark, named: bool) -> list[Block]:
        title = Message(remark.subject.title) if remark.subject else remark.title

        def box(blocks: list[Block]) -> list[Block]:
            label = Saying("remarks.note-on" if named else "remarks.note", {"title": title})
            if blocks and isinstance(first := blocks[0], Paragraph) and first.style == "plain":
                return [Callout("remark", [Paragraph(self._tagged(label, first.text)), *blocks[1:]])]
            return [Callout("remark", [Paragraph(self._tagged(label, ()), "label"), *blocks])]

        rules = remark.subject.rules if remark.subject else ()
        return [replace(block, rules=rules) for block in self._blocks(remark, box)]

    def _tagged(self, label: Saying | str, text: Text) -> Text:
        saying = Saying(label) if isinstance(label, str) else label
        voice = self._job.writer.voices[self._job.request.languages.index(self._language)]
        tag = Inline(voice.text(saying.id, **saying.values), role="tag")
        return [Wording(self._language, [tag, Inline(" "), *(text[0].runs if text else ())])]


def _states(block: Block, rule: str) -> bool:
    rows = block.rows if isinstance(block, TextTable) else ()
    inside = [*walk_blocks([block]), *rows]
    return not isinstance(block, Chapter) and any(rule in part.rules for part in inside)


def _sources(block: Block) -> Iterator[str]:
    """The ids of the texts that a block prints."""
    texts: list[Text] = []
    for inner in walk_blocks([block]):
        if isinstance(inner, Paragraph):
            texts.append(inner.text)
        elif isinstance(inner, ItemList):
            texts += [item.text for item in inner.items]
        elif isinstance(inner, TextTable):
            texts += [cell for row in inner.rows for cell in row.cells]
    return (run.source for text in texts for wording in text for run in wording.runs)
