"""The summary that teaches the game, in the order of the spec's outline."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal

from ruleloom.game.sheet_form import item_error
from ruleloom.i18n.message import Message
from ruleloom.model import AidItem, SummaryItem, walk_items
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
from ruleloom.printing.documents import passages
from ruleloom.printing.documents.illustrations import Illustrator
from ruleloom.printing.documents.other_readings import mark_other_readings
from ruleloom.printing.documents.summary_outline import Outlined, SummaryOutline, Tables
from ruleloom.printing.job import Job
from ruleloom.printing.wording import Saying

_LISTS: dict[str, Literal["steps", "points", "reminders", "pieces"]] = {
    "step": "steps",
    "point": "points",
    "reminder": "reminders",
    "piece": "pieces",
}
_FIGURES = ("picture", "diagram")


def summary_document(job: Job) -> Document:
    for item in walk_items(job.rules["summary"]):
        if item["icon"] and not job.art.icons.has(item["icon"]):
            raise item_error(job.game, item, Message("print.no-icon", icon=item["icon"], text=item["id"]))
    tables = tuple(job.variants)
    parts = SummaryOutline(tables).parts
    readings = mark_other_readings(job, parts)
    blocks = _Teacher(job, parts).blocks(parts, tables, passages.text_width(job))
    sections = [block for block in blocks if isinstance(block, Chapter)]
    front: list[Block] = []
    if len(tables) > 1 and not any(placed.item["kind"] == "variants" for part in parts for placed in part.walk()):
        front += passages.variants_table(job)
    sections += passages.appendix(job, "other-readings", readings)
    sections += passages.appendix(job, "glossary", passages.glossary(job))
    keys = [f"{sign}-key" for sign in ("teach.only", "teach.ruled") if sign in job.writer.said]
    keys += ["print.draft-key"] * job.request.draft
    small = passages.optional_text(job, "game.credit"), job.writer.text(*keys)
    return passages.compose(job, [*front, *(Paragraph(line, "small") for line in small if line)], sections)


class _Teacher:
    """Turns the outline into blocks. `within` is the variants that the reader already knows a passage to be about."""

    def __init__(self, job: Job, parts: Sequence[Outlined]) -> None:
        self._job = job
        self._text = job.writer.text
        self._examples = {example["id"]: example for example in job.rules["examples"]}
        self._steps: dict[str, int] = {}  # numbered afresh under each heading
        for part in parts:
            self._number(part.inner, 0)

    def _number(self, items: Sequence[Outlined], count: int) -> int:
        for placed in items:
            if placed.item["kind"] == "step" and not _is_void(placed):
                self._steps[placed.item["id"]] = count = count + 1
            elif placed.item["kind"] == "beside":
                count = self._number(placed.inner, count)
            else:
                self._number(placed.inner, 0)
        return count

    def blocks(self, items: Sequence[Outlined], within: Tables, width: float) -> list[Block]:
        blocks: list[Block] = []
        for kind, group in groupby((item for item in items if not _is_void(item)), lambda placed: placed.item["kind"]):
            run = list(group)
            if kind in _LISTS:
                start = self._steps[run[0].item["id"]] if kind == "step" else 1
                rules = list(dict.fromkeys(rule for placed in run for rule in placed.item["rules"]))
                blocks.append(ItemList(_LISTS[kind], [self._line(line, within) for line in run], start, rules=rules))
            else:
                blocks += [block for placed in run for block in self._block(placed, within, width)]
        return blocks

    def _block(self, placed: Outlined, within: Tables, width: float) -> Sequence[Block]:
        job, item, tables = self._job, placed.item, placed.tables
        kind, rules = item["kind"], item["rules"]
        if kind in ("part", "topic", "rule"):
            return self._chapter(placed, within, width)
        if kind in ("text", "quote", "note"):
            words = Paragraph(job.writer.with_icon(item["icon"], self._words(placed, within)), rules=rules)
            return [Callout("note", [words], rules=rules) if kind == "note" else words]
        if kind == "example":
            example = self._examples[item["shows"] or ""]
            return [passages.example_box(job, example, tables[0], width, _scope(tables, within))]
        if kind == "beside":
            return self._beside(placed, within, width)
        if kind in _FIGURES:
            figure = self._figure(placed, within, width)
            return [figure] if figure.pictures else []
        if kind == "variants":
            return passages.variants_table(job)
        return self._scale(placed, within) if kind == "scale" else self._table(placed, within)

    def _chapter(self, placed: Outlined, within: Tables, width: float) -> list[Block]:
        item, tables = placed.item, placed.tables
        id, icon, is_rule = item["id"], self._icon(placed), item["kind"] == "rule"
        blocks: list[Block] = self.blocks(placed.inner, tables, width)
        if placed.sentences:
            words = Paragraph(self._text(*self._sentences(placed, tables)), rules=[id])
            if blocks and isinstance(figure := blocks[0], Illustration) and figure.width < width * 0.45:
                blocks[0] = Beside([words], figure, rules=[id])
            else:
                blocks.insert(0, words)
        if not blocks:
            return []
        title = self._text(*(self._phrases(placed) or ([Saying(f"rule.{id}.title")] if is_rule else [])))
        icon = icon or (passages.any_icon(self._job, id) if is_rule else None)
        scope = self._text(*_scope(tables, within))
        return [Chapter(f"rule-{id}" if is_rule else id, title, blocks, icon, scope, rules=item["rules"])]

    def _icon(self, placed: Outlined) -> str | None:
        return placed.item["icon"] and self._job.writer.icon(placed.item["icon"])

    def _phrase(self, id: str, tables: Tables) -> Saying:
        texts = self._job.rules["texts"]
        return Saying(id, passages.varying_values(texts[id]["placeholders"] if id in texts else (), tables))

    def _phrases(self, placed: Outlined) -> list[Saying]:
        return [self._phrase(id, placed.tables) for id in placed.item["texts"]]

    def _sentences(self, placed: Outlined, within: Tables) -> list[Saying]:
        """Sentences that belong to other variants than those before them begin a line of their own."""
        phrases: list[Saying] = []
        for tables, group in groupby(placed.sentences, lambda pair: pair[1]):
            line = _scope(tables, within)
            for sentence, _ in group:
                line.append(self._phrase(sentence["text"], tables))
                line += [Saying("teach.ruled", joint="none")] * (sentence["origin"] == "ruling")
            phrases += [line[0]._replace(joint="break"), *line[1:]] if phrases else line
        return phrases + placed.asides

    def _words(self, placed: Outlined, within: Tables) -> Text:
        """A label in bold, the item's own text, and the sentences that it quotes."""
        own, tables = self._phrases(placed), _spoken(placed)
        if len(own) + bool(placed.item["quotes"]) > 1:
            own[0] = own[0]._replace(role="lead")
        return self._text(*_scope(tables, within), *own, *self._sentences(placed, tables))

    def _line(self, placed: Outlined, within: Tables) -> ListItem:
        icon, rules = self._icon(placed), placed.item["rules"]
        if placed.item["kind"] != "piece":
            return ListItem(self._words(placed, within), icon, rules=rules)
        *count, name = self._phrases(placed)
        return ListItem(self._text(name, *_scope(placed.tables, within)), icon, self._text(*count), rules=rules)

    def _table(self, placed: Outlined, within: Tables) -> list[Block]:
        rows = []
        for row in (row for row in placed.inner if not _is_void(row)):
            tables = _spoken(row)
            cells = [[phrase] for phrase in self._phrases(row)]
            cells += [self._sentences(row, tables)] if row.item["quotes"] else []
            cells[0] += _scope(tables, placed.tables)
            rows.append(TableRow([self._text(*cell) for cell in cells], self._icon(row), rules=row.item["rules"]))
        head = [self._text(phrase) for phrase in self._phrases(placed)]
        caption = self._text(*_scope(placed.tables, within))
        return [TextTable(head, rows, caption=caption, rules=placed.item["rules"])] if rows else []

    def _scale(self, placed: Outlined, within: Tables) -> list[Block]:
        item, tables = placed.item, placed.tables
        scales = [scale for scale in passages.aid_scales(tables[0]) if scale["id"] == item["shows"]]
        cells: list[AidItem | SummaryItem] = [cell for scale in scales for cell in scale["items"]]
        cells += [cell.item for cell in placed.inner]
        label = item["texts"] or [id for scale in scales for id in scale["texts"]]
        head, values = ([self._text(self._phrase(cell["texts"][at], tables)) for cell in cells] for at in (0, 1))
        head = [self._job.writer.with_icon(cell["icon"], text) for cell, text in zip(cells, head, strict=True)]
        caption = self._text(*(self._phrase(id, tables) for id in label), *_scope(tables, within))
        rules = scales[0]["rules"] if scales else item["rules"]
        return [TextTable(head, [TableRow(values)], "scale", caption, rules=rules)] if cells else []

    def _beside(self, placed: Outlined, within: Tables, width: float) -> Sequence[Block]:
        """On a narrow page, or with a wide picture, the figure follows the words."""
        words = self.blocks([line for line in placed.inner if line.item["kind"] not in _FIGURES], within, width)
        room = width if width < 140 else width * 0.52
        figures = [self._figure(line, within, room) for line in placed.inner if line.item["kind"] in _FIGURES]
        figures = [figure for figure in figures if figure.pictures]
        if words and figures and min(figures[0].width, room) < width * 0.55:
            return [Beside(words, replace(figures[0], room=room), rules=placed.item["rules"])]
        return [*words, *figures]

    def _figure(self, placed: Outlined, within: Tables, width: float) -> Illustration:
        item, table, illustrator = placed.item, placed.tables[0], Illustrator(self._job, width)
        caption = self._phrases(placed)
        if item["kind"] == "diagram":
            tiles = [(tile.item, self._tile_texts(tile, placed.tables)) for tile in placed.walk()][1:]
            figure = Illustration(illustrator.diagram(tiles, self._steps) if tiles else ())
        elif example := self._examples.get(item["shows"] or ""):
            (_, text), figure = passages.worked_example(self._job, example, table, width)
            caption = caption or [text]
        else:
            figure = illustrator.opening(table, [item["id"]], item["rules"])
        return replace(figure, caption=self._text(*_scope(placed.tables, within), *caption), rules=item["rules"])

    def _tile_texts(self, tile: Outlined, within: Tables) -> list[Text]:
        return [self._text(phrase) for phrase in [*self._phrases(tile), *_scope(tile.tables, within)]]


def _is_void(placed: Outlined) -> bool:
    """Whether it quotes only sentences that do not apply."""
    return bool(placed.item["quotes"]) and not placed.sentences


def _spoken(placed: Outlined) -> Tables:
    """The variants for which an item has something to say."""
    if not placed.sentences:
        return placed.tables
    return tuple(table for table in placed.tables if any(table in tables for _, tables in placed.sentences))


def _scope(tables: Tables, within: Tables) -> list[Saying]:
    """A tag that names the variants, unless they are all that the passage is about."""
    variants = [Message(f"variant.{table.variant}") for table in tables]
    return [] if tables == within else [Saying("teach.only", {"variants": variants}, "scope")]
