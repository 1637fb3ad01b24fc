"""The sections and rules that a note can be about, and the stamps that tell when they have changed."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from ruleloom.game.game import Game
from ruleloom.model import SummaryItem, walk_items
from ruleloom.strings import fold

RULE = "rule "  # starts the key of a rule, since a section may have the same id


class NoteSubject(NamedTuple):
    key: str
    title: str  # the id of a text
    rules: tuple[str, ...]
    top: bool = False  # a whole section, rather than something inside one

    @property
    def rule(self) -> str | None:
        return self.key.removeprefix(RULE) if self.key.startswith(RULE) else None


def subjects_of(game: Game) -> dict[str, NoteSubject]:
    """By key, in the order of the summary. What only the reference holds comes after."""
    subjects: dict[str, NoteSubject] = {}
    for subject in _in_order(game):
        subjects.setdefault(subject.key, subject)
    return subjects


def _in_order(game: Game) -> Iterator[NoteSubject]:
    placed = set()
    for item in walk_items(game.rules["summary"]):
        if item["kind"] in ("part", "topic") and item["texts"]:
            yield NoteSubject(item["id"], item["texts"][0], _rules_under(game, item), item["kind"] == "part")
        for id in [item["id"]] if item["kind"] == "rule" else [quote.partition(".")[0] for quote in item["quotes"]]:
            placed.add(id)
            yield _rule(id)
    for id, rule in game.rule.items():
        if id not in placed:
            if section := rule["section"]:
                inside = tuple(other for other in game.rule if game.rule[other]["section"] == section)
                yield NoteSubject(section, f"section.{section}", inside, top=True)
            yield _rule(id)
    if game.rules["glossary"]:
        yield NoteSubject("glossary", "print.glossary", (), top=True)


def _rule(id: str) -> NoteSubject:
    return NoteSubject(RULE + id, f"rule.{id}.title", (id,))


def _rules_under(game: Game, item: SummaryItem) -> tuple[str, ...]:
    return tuple(dict.fromkeys(id for inner in walk_items([item]) for id in inner["rules"] if id in game.rule))


def is_only_quoted(game: Game, rule: str) -> bool:
    """Whether the summary works the rule into other passages, and gives it no heading."""
    items = list(walk_items(game.rules["summary"]))
    quoted = any(quote.partition(".")[0] == rule for item in items for quote in item["quotes"])
    return quoted and not any((item["kind"], item["id"]) == ("rule", rule) for item in items)


def subject_names(game: Game, subject: NoteSubject) -> set[str]:
    """What a translator may call it, folded: its id, and its title in any language."""
    titles = [catalogue["texts"].get(subject.title) for catalogue in game.catalogues.values()]
    return {fold(name) for name in (subject.key, subject.rule, *titles) if name}


def english_of(game: Game, rule: str) -> list[str]:
    texts = game.rules["texts"]
    return [" ".join(texts[sentence["text"]]["source"].split()) for sentence in game.rule[rule]["sentences"]]


def subject_stamp(game: Game, subject: NoteSubject) -> str:
    """A hash of the English and the logic of its rules. Users' files hold these, so it must never change."""
    rules = sorted("\n".join([game.rule[id]["fingerprint"], *english_of(game, id)]) for id in subject.rules)
    return sha256("\n\n".join(rules).encode()).hexdigest()[:6] if rules else ""


def subject_source(game: Game, subject: NoteSubject) -> dict[str, str]:
    """By rule, the lines that the stamp covers."""
    return {id: "\n".join([*english_of(game, id), game.rule[id]["logic"]]).strip() for id in subject.rules}
