"""A language's texts, each with its translation and state, looked up through the layers of catalogues."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.game.catalogues.entries import ENGLISH, CatalogueEntry, Original, Reason, reasons, same_english
from ruleloom.game.catalogues.layers import CatalogueLayer, Origin
from ruleloom.game.catalogues.leftovers import Leftovers
from ruleloom.game.game import Game
from ruleloom.i18n.markup import spellings
from ruleloom.i18n.message import Message
from ruleloom.strings import nearest

State = Literal["done", "missing", "stale"]
STATES: tuple[State, ...] = ("done", "missing", "stale")
LEFTOVER_REASONS = ("copied", "term")  # these depend on the language's other entries


class LogicChange(NamedTuple):
    """A rule's logic when it was translated, and now. Either is empty if there is none to show."""

    rule: str
    old: str
    new: str


class Item(NamedTuple):
    """One text, with its translation."""

    original: Original
    text: str
    state: State
    reasons: tuple[Reason, ...] = ()  # why it is stale
    old_source: str | None = None  # the English that it was translated from, if that has changed
    changes: tuple[LogicChange, ...] = ()
    reviewed: bool = False
    comment: str = ""
    also_read: tuple[str, ...] = ()  # a log word's former spellings
    origin: Origin | None = None
    stand_in: str | None = None  # for a stale text: a lower layer's translation, which prints instead
    leftovers: tuple[str, ...] = ()  # the old words of terms that it spells out, or ENGLISH if it is a copy

    @property
    def id(self) -> str:
        return self.original.id

    @property
    def source(self) -> str:
        return self.original.source


def count(items: Iterable[Item]) -> dict[str, int]:
    """Count the items that are done, missing, stale and reviewed."""
    counts = dict.fromkeys([*STATES, "reviewed"], 0)
    for item in items:
        counts[item.state] += 1
        counts["reviewed"] += item.reviewed
    return counts


def why_stale(item: Item) -> list[Message]:
    changes = [Message(f"text.because-{reason}") for reason in item.reasons if reason not in LEFTOVER_REASONS]
    return changes + leftover_faults(item.leftovers)


def leftover_faults(leftovers: Sequence[str]) -> list[Message]:
    if ENGLISH in leftovers:
        return [Message("exchange.copied")]
    return [Message("exchange.old-words", words=list(leftovers))] if leftovers else []


class LayeredTexts:
    """The read-only part of a `Translation`: each text's topmost translation, and whether that is current."""

    def __init__(self, game: Game, originals: dict[str, Original]) -> None:
        self.game = game
        self.originals = originals
        self._layers: list[CatalogueLayer] = []  # lowest first

    @cached_property
    def _leftovers(self) -> Leftovers:
        return Leftovers(self._layers, self.originals)

    def leftovers(self, id: str, entry: CatalogueEntry) -> tuple[str, ...]:
        return self._leftovers.of(entry, self.originals[id]) if id in self.originals else ()

    def _reasons(self, id: str, layer: CatalogueLayer, entry: CatalogueEntry) -> tuple[Reason, ...]:
        leftovers = () if layer.origin == "engine" else self.leftovers(id, entry)
        return reasons(entry, self.originals[id], self.game.rules, leftovers)

    def original(self, id: str) -> Original:
        if id in self.originals:
            return self.originals[id]
        if close := nearest(id, self.originals):
            raise RuleloomError(Message("text.did-you-mean", id=id, close=close))
        raise RuleloomError(Message("text.no-id", id=id))

    def _translated(self, id: str) -> list[tuple[CatalogueLayer, CatalogueEntry]]:
        """The layers that translate a text, each with its entry, topmost first."""
        entries = [(layer, layer.catalogue.entries.get(id)) for layer in reversed(self._layers)]
        return [(layer, entry) for layer, entry in entries if entry and entry.text]

    def entry(self, id: str) -> CatalogueEntry:
        """The topmost translation as it is stored, with the comments and the spellings of every layer."""
        original = self.original(id)
        entries = [layer.catalogue.entries[id] for layer in reversed(self._layers) if id in layer.catalogue.entries]
        top = next((entry for entry in entries if entry.text), CatalogueEntry(original.source, "", original.logic))
        words = [word for entry in entries for word in entry.every_spelling] if original.keeps_spellings else []
        comment = next((entry.comment for entry in entries if entry.comment), "")
        return top._replace(comment=comment, spellings=tuple(dict.fromkeys(words)), exported="")

    def where(self, id: str) -> tuple[str | None, int | None]:
        """The file and line of the translation that is on top."""
        return next(((layer.catalogue.name or None, entry.line) for layer, entry in self._translated(id)), (None, None))

    def item(self, id: str) -> Item:
        original, entry = self.original(id), self.entry(id)
        old = tuple(word for word in entry.spellings if original.kind == "word" and word not in spellings(entry.text))
        if not entry.text:
            return Item(original, "", "missing", comment=entry.comment, also_read=old)
        layers = self._translated(id)
        causes = self._reasons(id, *layers[0])
        return Item(
            original,
            entry.text,
            "stale" if causes else "done",
            causes,
            entry.source if "english" in causes else None,
            self._changes(entry.logic or {}, original.logic) if "logic" in causes else (),
            entry.reviewed and not causes,
            entry.comment,
            old,
            layers[0][0].origin,
            next((lower.text for layer, lower in layers if not self._reasons(id, layer, lower)), None)
            if causes
            else None,
            self.leftovers(id, entry) if causes else (),
        )

    def offers(self) -> dict[str, str]:
        """For each text that lacks one, a translation that was made of the same English under another id."""
        entries = [pair for layer in self._layers for pair in layer.catalogue.entries.items()]
        # A later entry wins, and one whose id is gone is the likeliest to be the same text.
        entries.sort(key=lambda pair: pair[0] not in self.originals)
        made = {
            tuple(entry.source.split()): entry.text
            for _, entry in entries
            if entry.text not in ("", entry.source) and not entry.marked
        }
        offers = {}
        for id, original in self.originals.items():
            text, entry = made.get(tuple(original.source.split())), self.entry(id)
            if text and text != entry.text and not (entry.text and same_english(entry.source, original.source)):
                offers[id] = text
        return offers

    def _changes(self, old: Mapping[str, str], new: Mapping[str, str]) -> tuple[LogicChange, ...]:
        kept = {fingerprint: logic for fingerprint, (_, logic) in self.old_logic().items()}
        return tuple(
            LogicChange(rule, kept.get(old.get(rule, ""), ""), self.game.rule[rule]["logic"] if rule in new else "")
            for rule in {**new, **old}
            if old.get(rule) not in new.values() and new.get(rule) not in old.values()
        )

    def old_logic(self) -> dict[str, tuple[str, str]]:
        """The rules' logic that the catalogues record, as fingerprint: (rule id, logic)."""
        return {fingerprint: logic for layer in self._layers for fingerprint, logic in layer.catalogue.logic.items()}

    def items(self, state: State | None = None) -> list[Item]:
        """The game's texts in the order of its rules, then the engine's."""
        return [item for item in map(self.item, self.originals) if state in (None, item.state)]

    def select(self, names: Sequence[str] | None, state: State) -> list[str]:
        """Resolve names to text ids. A rule's id gives its texts in `state`, and None gives all texts in `state`."""
        items = self.items(state)
        if names is None:
            return [item.id for item in items if item.origin != "engine"]
        ids = []
        for name in names:
            if name in self.game.rule and name not in self.originals:
                ids += [item.id for item in items if name in item.original.logic]
            else:
                ids.append(self.original(name).id)
        return list(dict.fromkeys(ids))
