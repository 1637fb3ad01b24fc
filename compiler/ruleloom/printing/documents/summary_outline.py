"""The outline of one summary: which items apply to which variants, and which sentences each of them prints.

Every sentence and example for players is printed. `quote RULE.NAME` takes one sentence. `quote RULE` and `rule RULE`
take those of the rule that nothing takes by name. What is then left goes into a last part, or, in a spec with no
outline, into a part for each section. A `reminder` repeats a sentence, and so takes it from no other item.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ruleloom.game.game import Settings
from ruleloom.model import UNNAMED, Rule, Sentence, SummaryItem, meant_for
from ruleloom.printing.documents.passages import aid_scales
from ruleloom.printing.wording import Saying

Tables = tuple[Settings, ...]  # one for each variant that something applies to


@dataclass
class Outlined:
    item: SummaryItem
    tables: Tables
    inner: list["Outlined"]
    sentences: list[tuple[Sentence, Tables]] = field(default_factory=list)
    asides: list[Saying] = field(default_factory=list)  # how other tables play what the sentences say

    def walk(self) -> Iterator["Outlined"]:
        yield self
        for placed in self.inner:
            yield from placed.walk()


def holding(tables: Tables, when: int | None) -> Tables:
    return tuple(table for table in tables if table.holds(when))


def _item(kind: str, id: str, texts: Sequence[str] = (), rule: str = "", when: int | None = None) -> SummaryItem:
    rules = [rule] if rule else []
    return SummaryItem(
        kind=kind, id=id, texts=[*texts], quotes=[], shows=id, icon=None, rules=rules, when=when, place="", items=[]
    )


class SummaryOutline:
    def __init__(self, tables: Tables) -> None:
        self._game = game = tables[0].game
        self._examples = {example["id"]: example for example in game.rules["examples"]}
        in_force = [(table, {rule["id"] for rule in table.rules_in_force()}) for table in tables]
        self._tables_of = {id: tuple(table for table, ids in in_force if id in ids) for id in game.rule}
        self.parts = self._place(game.rules["summary"], tables)
        declared = [placed for part in self.parts for placed in part.walk()]
        self._taken = {placed.item["shows"] for placed in declared if placed.item["kind"] in ("example", "picture")}
        self._taken |= {f"scale {placed.item['shows']}" for placed in declared if placed.item["kind"] == "scale"}
        taking = [placed for placed in declared if placed.item["kind"] != "reminder"]
        self._taken |= {_text_id(quote) for placed in taking for quote in placed.item["quotes"] if "." in quote}
        named = set(self._taken)
        for placed in declared:
            self._quote(placed, named)
        for placed in declared:
            if placed.item["kind"] == "rule":
                self._fill_rule(placed)
        self._taken |= {sentence["text"] for placed in declared for sentence, _ in placed.sentences}
        self.parts += self._rest(tables)

    def _place(self, items: Sequence[SummaryItem], within: Tables) -> list[Outlined]:
        kept = []
        for item in items:
            tables = holding(within, item["when"])
            if item["kind"] == "rule":
                tables = self._in_force(item["id"], tables)
            elif item["kind"] in ("example", "picture") and (example := self._examples.get(item["shows"] or "")):
                tables = holding(self._in_force(example["rule"], tables), example["when"])
            if tables:
                kept.append(Outlined(item, tables, self._place(item["items"], tables)))
        return kept

    def _in_force(self, rule: str, tables: Tables) -> Tables:
        return tuple(table for table in tables if table in self._tables_of[rule])

    def _sentences(self, rule: Rule, within: Tables) -> list[tuple[Sentence, Tables]]:
        tables = self._in_force(rule["id"], within)
        pairs = [(sentence, holding(tables, sentence["when"])) for sentence in meant_for("players", rule["sentences"])]
        return [pair for pair in pairs if pair[1]]

    def _quote(self, placed: Outlined, named: set[str | None]) -> None:
        repeats = placed.item["kind"] == "reminder"
        for quote in placed.item["quotes"]:
            for pair in self._sentences(self._game.rule[quote.partition(".")[0]], placed.tables):
                id = pair[0]["text"]
                if id == _text_id(quote) if "." in quote else repeats or id not in named:
                    placed.sentences.append(pair)
        self._taken |= {sentence["text"] for sentence, _ in placed.sentences if not repeats}

    def _fill_rule(self, placed: Outlined) -> None:
        """Give a `rule` item all of its rule that stands nowhere else."""
        id = placed.item["id"]
        rule = self._game.rule[id]
        placed.sentences = [pair for pair in self._sentences(rule, placed.tables) if pair[0]["text"] not in self._taken]
        scales = [scale["id"] for scale in aid_scales(placed.tables[0]) if scale["rules"][:1] == [id]]
        first = [_item("scale", scale, rule=id) for scale in scales if f"scale {scale}" not in self._taken]
        first += [_item("picture", view, rule=id) for view in rule["pictures"] if view not in self._taken]
        examples = meant_for("players", [example for example in self._examples.values() if example["rule"] == id])
        last = [_item("example", example["id"], rule=id) for example in examples if example["id"] not in self._taken]
        placed.inner = [*self._place(first, placed.tables), *placed.inner, *self._place(last, placed.tables)]
        self._taken.add(f"rule {id}")

    def _rest(self, tables: Tables) -> list[Outlined]:
        ids = [id for id, rule in self._game.rule.items() if meant_for("players", rule["sentences"])]
        items = [_item("rule", id, rule=id) for id in ids if f"rule {id}" not in self._taken]
        left = self._place(items, tables)
        for placed in left:
            self._fill_rule(placed)
        if self._game.rules["summary"]:
            # A scale or a picture alone is no reason to print a rule again.
            left = [placed for placed in left if placed.sentences or any(map(_is_example, placed.inner))]
            return [Outlined(_item("part", "more-rules", ["teach.more"]), tables, left)]
        parts = []
        for id, group in groupby(left, lambda placed: self._game.rule[placed.item["id"]]["section"]):
            inner = list(group)
            within = tuple(table for table in tables if any(table in placed.tables for placed in inner))
            parts.append(Outlined(_item("part", id or "rules", [f"section.{id}"] if id else []), within, inner))
        return parts


def _is_example(placed: Outlined) -> bool:
    return placed.item["kind"] == "example"


def _text_id(quote: str) -> str:
    return "rule." + quote.removesuffix(f".{UNNAMED}")
