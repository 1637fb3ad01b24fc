"""Words the question for each fact, from the spec's hints or else from its names, and lists the possible answers."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ruleloom.disputes.interview import AnswerOption, Prompt, Unknowable, none_option, yes_or_no
from ruleloom.disputes.table import DisputedTable
from ruleloom.dsl.analysis.ir import Holding, Local, ZoneNode
from ruleloom.dsl.analysis.types import FLAG, NUMBER, Type
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.model import Column

SCORE = "score"
_MOST_CHOICES = 24  # numbers; more are typed


class BoxColumn(NamedTuple):
    type: str
    name: str


Source = Holding | ZoneNode | Local | BoxColumn | str


class FactKey(NamedTuple):
    """Something that can be asked: a value, or a `part` of a list such as its count, or whether it has an `item`."""

    source: Source
    type: Type  # of the whole
    owner: int | None = None
    part: str = "whole"
    item: int | None = None

    @property
    def owner_type(self) -> str:
        if isinstance(self.source, Holding | ZoneNode):
            return str(self.source.owner or "")
        return self.source.type if isinstance(self.source, BoxColumn) else "Player" if self.source == SCORE else ""

    @property
    def word(self) -> str:
        return self.source if isinstance(self.source, str) else self.source.name

    @property
    def answer_type(self) -> Type:
        return {"whole": self.type, "has": FLAG, "nth": self.type.item}.get(self.part, NUMBER)

    def about(self, answer: object) -> list[tuple[str, int]]:
        """The things that the question and its answer name, each with the name of its type."""
        type = self.answer_type.of or self.answer_type
        named: list[tuple[str, object]] = [
            (self.owner_type, self.owner),
            (NUMBER.name if self.part == "nth" else self.type.item.name, self.item),
            *((type.name, item) for item in (answer if isinstance(answer, tuple) else [answer])),
        ]
        return [(name, value) for name, value in named if isinstance(value, int)]


class Enquiry(NamedTuple):
    """What a hint or the scene says about a question. With `choices`, `none` is allowed only if it has a label."""

    text: object = None
    choices: Sequence[Any] | None = None
    none: object = None


class Prompter:
    def __init__(self, table: DisputedTable, voice: Voice, need_players: Callable[[], None]) -> None:
        self.table = table
        self.voice = voice
        self.need_players = need_players
        self.actor: int | None = None
        self.mentioned: list[tuple[str, int]] = []  # the event's details, and the spare rows that answers have taken

    def prompt(self, fact: FactKey, wording: Enquiry) -> Prompt:
        type = fact.answer_type
        item = type.item if type.collection else type
        if not (item.finite or item.kind in ("number", "flag")):
            raise Unknowable(Message("dispute.cannot-ask", what=self.label(fact)))
        prompt = Prompt(self.name(fact), wording.text or self._text(fact), "choice", [], self.aliases(fact))
        if not wording.text and (column := self._column(fact)):
            prompt.help = Message(f"column.{column[0]}.{fact.word}")
        if fact.source == BoxColumn("Cell", "kind"):
            wording = wording._replace(none=wording.none or Message("dispute.off-board"))
        none = [none_option(wording.none)] if self._may_be_none(fact, wording) else []
        if item.kind == "flag":
            prompt.options = yes_or_no()
        elif item.kind == "number":
            numbers = wording.choices
            if numbers is not None and len(numbers) <= _MOST_CHOICES:
                prompt.options = [*(AnswerOption(n, str(n), n) for n in sorted(set(numbers))), *none]
            else:
                prompt.kind, prompt.options = "number", none
                prompt.bounds = (min(numbers), max(numbers)) if numbers else self._bounds(fact)
        else:
            prompt.options = [*self._options(item.name, wording.choices), *none]
        if none and len(prompt.options) == 2:  # "is it there?" may then be answered with a yes
            prompt.options = [
                prompt.options[0]._replace(words=[*prompt.options[0].words, *yes_or_no()[0].words[:-1]]),
                *none,
            ]
        if type.collection:
            prompt.kind = "cells" if item.kind == "cell" else "several"
        elif item.kind == "cell":
            prompt.kind = "cell"
        return prompt

    def _may_be_none(self, fact: FactKey, wording: Enquiry) -> bool:
        if wording.text or wording.none or wording.choices is not None or fact.answer_type.collection:
            return wording.none is not None
        if fact.part == "whole" and isinstance(fact.source, Holding):
            return fact.source.start.op == "literal" and fact.source.start.value is None
        return fact.part == "position"

    def _bounds(self, fact: FactKey) -> tuple[int | None, int | None]:
        if fact.part != "whole":
            return int(fact.part == "position"), None
        if (column := self._column(fact)) and (bounds := column[1]["bounds"]):
            return bounds[0], bounds[1]
        if fact.word in self.table.rules["counters"]:
            return 0, None
        return fact.source.floor if isinstance(fact.source, Holding) else None, None

    def _column(self, fact: FactKey) -> tuple[str, Column] | None:
        tables = self.table.rules["tables"] if isinstance(fact.source, BoxColumn) else []
        columns = (
            (table["sheet"], c) for table in tables if table["type"] == fact.owner_type for c in table["columns"]
        )
        return next((column for column in columns if column[1]["name"] == fact.word), None)

    def _options(self, type: str, values: Sequence[int] | None) -> list[AnswerOption]:
        table = self.table
        values = table.every(type) if values is None else list(dict.fromkeys(values))
        if type in table.open_types and type != "Cell":
            values = self._distinct_rows(type, values)
        seats = {seat for value in values for seat in table.seats_in(type, value)}
        if table.varies_with_players(type) and seats != {self.actor}:
            self.need_players()
        words: dict[int, list[str]] = {}
        for word, value in table.words.detail_words(type, table.every(type), True, table.player_ids).words.items():
            words.setdefault(value, []).append(word)
        options = [AnswerOption(n, table.id(type, n), table.name(type, n), words.get(n, ())) for n in values]
        if len(options) > 1 and table.is_spare(type, values[-1]) and (type, values[-1]) not in self.mentioned:
            options[-1] = options[-1]._replace(id="other", label=Message("dispute.other", what=table.words.label(type)))
        return options

    def _distinct_rows(self, type: str, rows: Sequence[int]) -> list[int]:
        """Of an open table: the rows that have come up, one for each kind that has a name, and one for any other."""
        table = self.table
        kinds = {member for kind in table.rules["types"].values() for member in kind["members"]}
        named = [row for row in rows if (type, row) in self.mentioned or table.components.ids[type][row] in kinds]
        return named + [row for row in rows if table.is_spare(type, row) and row not in named][:1]

    def label(self, fact: FactKey) -> object:
        """What the players call it: a title from the spec, a term, a view's heading, or else its name."""
        table, source = self.table, fact.source
        if title := table.checked.hints.shown.get(source):
            return Message(title)
        if isinstance(source, ZoneNode):
            return Message(f"zone.{source.name}", owner=table.name(fact.owner_type, fact.owner))
        if column := self._column(fact):
            return table.game.column_title(column[0], fact.word)
        if source == SCORE:
            return Message("dispute.points")
        if fact.word in table.rules["counters"]:
            return Message(f"counter.{fact.word}", n="…")
        if fact.word.replace("_", "-") in table.rules["terms"]:
            name = f"[{fact.word.replace('_', '-')}]"
            return "".join(run.text for run in self.voice.fill(name, {}))
        for key, formula in table.checked.hooks.get("view", ()):
            if formula.body[0].args[0].value is source and (id := "view." + ".".join(key)) in table.rules["texts"]:
                return Message(id)
        return fact.word.replace("_", " ").replace("-", " ")

    def _text(self, fact: FactKey) -> Message:
        table, type = self.table, fact.type
        label, owner = self.label(fact), table.name(fact.owner_type, fact.owner)
        item = fact.item if fact.part == "nth" else table.name(str(type.item), fact.item)
        owned = fact.owner is not None and not isinstance(fact.source, ZoneNode)
        if fact.source == BoxColumn("Cell", "kind"):
            id = "cell-kind"
        elif isinstance(fact.source, BoxColumn):
            id = "printed"
        elif fact.part == "whole" and owned and type.kind == "number" and fact.word.endswith(("s", SCORE)):
            id = "how-many"
        elif fact.part == "whole" and isinstance(fact.source, Local) and type.finite and fact.word == type.name.lower():
            id, label = "which", table.words.label(type.name)
        else:
            kind = "flag" if type.kind == "flag" else "list" if type.collection else "value"
            if isinstance(fact.source, ZoneNode) and fact.source.ordered:
                kind = "pile"
            id = kind if fact.part == "whole" else fact.part
            label = Message("dispute.owned" if owned else "dispute.quoted", what=label, owner=owner)
        return Message(f"dispute.ask-{id}", what=label, owner=owner, item=item)

    def name(self, fact: FactKey, word: str | None = None, with_owner: bool = True) -> str:
        owner = [self.table.id(fact.owner_type, fact.owner)] if fact.owner is not None and with_owner else []
        item_type = "Number" if fact.part == "nth" else str(fact.type.item)
        item = [self.table.id(item_type, fact.item)] if fact.item is not None else []
        return ".".join([*owner, word or fact.word, *item])

    def aliases(self, fact: FactKey) -> list[str]:
        """The name with any of the fact's words, and without its owner where that can only be one."""
        table = self.table
        words = [fact.word]
        if term := table.rules["terms"].get(fact.word):
            words += [form for word in table.game.words(term["text"]) for form in word.split("|")]
        if title := table.checked.hints.shown.get(fact.source):
            words += table.game.words(title)
        names = [self.name(fact, word) for word in words]
        if fact.owner is None:
            return names
        of_players = [holding.name for holding in table.checked.holdings if str(holding.owner) == "Player"]
        is_subject = (fact.owner_type, fact.owner) in self.mentioned and fact.word not in of_players
        if is_subject or table.seats_in(fact.owner_type, fact.owner) == [self.actor]:
            names += [self.name(fact, word, with_owner=False) for word in words]
        return names
