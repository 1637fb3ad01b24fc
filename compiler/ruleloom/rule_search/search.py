"""The best rules for a question, each with all that a player would want to see beside it."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.game.game import Game, Settings
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.loading import load_game
from ruleloom.model import Rule
from ruleloom.referee.examples import run_for_table
from ruleloom.rule_search.faq import FaqEntry, faq_entries
from ruleloom.rule_search.index import RuleIndex

_WEAKEST = 0.25  # a rule that matches less well than this share of the best is not worth showing


class FoundRule(NamedTuple):
    """A rule in words, as it stands at one table."""

    rule: str
    title: str
    sentences: list[str]
    examples: list[str]
    readings: list[str]  # the doubts that change this rule, with each way to read them
    source: str
    faq: bool = False  # an entry in a translator's FAQ: `title` is its question, and `rule` what it stands under


def find_rules(
    game: Game | str | Path,
    question: str,
    language: str = "en",
    *,
    most: int = 5,
    players: int | None = None,
    variant: str | None = None,
    edition: str | None = None,
    readings: Mapping[str, str] | None = None,
    notes: str | Path | None = None,
) -> list[FoundRule]:
    """The rules that answer a question, best first. The question may be in any of the game's languages.

    The FAQ entries of the translator's file `notes`, or else of the game's own notes, are found too.
    """
    if len(question) > limits.QUESTION_LENGTH:
        raise RuleloomError(Message("search.long", limit=limits.QUESTION_LENGTH))
    loaded = game if isinstance(game, Game) else load_game(game)
    settings = loaded.settings(players, variant, edition, readings)
    voice = loaded.voice(language, settings)
    with closing(RuleIndex(settings, faq_entries(settings, language, notes))) as index:
        ranked = index.ranked(question)[:most]
    best = [entry for entry, score in ranked if score >= _WEAKEST * ranked[0][1]]
    return [_answer(one, voice) if isinstance(one, FaqEntry) else _in_words(one, settings, voice) for one in best]


def better_variant(settings: Settings, question: str) -> str | None:
    """Another variant whose best rule for the question is not in force at this table, if there is one."""
    game, ours = settings.game, [rule["id"] for rule in settings.rules_in_force()]
    for variant in (variant for variant in game.player_ranges if variant != settings.variant):
        with closing(RuleIndex(game.settings(None, variant, None, settings.readings))) as index:
            best = [entry for entry, _ in index.ranked(question)[:1]]
        if any(not isinstance(entry, FaqEntry) and entry["id"] not in ours for entry in best):
            return variant
    return None


def _answer(entry: FaqEntry, voice: Voice) -> FoundRule:
    lines = [voice.text("remarks.stale-answer"), *entry.lines] if entry.stale else entry.lines
    return FoundRule(entry.about, entry.question, lines, [], [], voice.text("remarks.from-faq"), faq=True)


def _in_words(rule: Rule, settings: Settings, voice: Voice) -> FoundRule:
    sentences = [sentence for sentence in rule["sentences"] if settings.holds(sentence["when"])]
    origins = [sentence["origin"] or rule["origin"] for sentence in sentences]
    texts = [voice.text(sentence["text"]) for sentence in sentences]
    sources = [Message(f"search.from-{origin}") for origin in dict.fromkeys(origins) if origin]
    return FoundRule(
        rule["id"],
        voice.text(f"rule.{rule['id']}.title"),
        [
            voice.text("search.ruled", text=text) if origin == "ruling" else text
            for text, origin in zip(texts, origins, strict=True)
        ],
        _examples(rule, settings, voice),
        _readings(rule, settings, voice),
        voice.text("search.source", sources=sources) if sources else "",
    )


def _examples(rule: Rule, settings: Settings, voice: Voice) -> list[str]:
    texts = []
    for example in settings.game.rules["examples"]:
        if example["rule"] == rule["id"] and settings.holds(example["when"]):
            run = run_for_table(settings, example)
            if run.setup.settings.variant == settings.variant:
                text = voice.text(example["text"], **{**run.setup.settings.constants, **run.values})
                texts.append(voice.text("search.example", text=text))
    return texts


def _readings(rule: Rule, settings: Settings, voice: Voice) -> list[str]:
    """The readings under which the rule would be worded otherwise."""

    def wording(table: Settings) -> list[str]:
        speaker = table.game.voice("en", table)
        return [speaker.text(sentence["text"]) for sentence in rule["sentences"] if table.holds(sentence["when"])]

    texts, game, ours = [], settings.game, settings.readings
    for reading in game.rules["readings"]:
        id = reading["id"]
        others = [value for value in reading["values"] if value != ours[id]]
        tables = (game.settings(settings.players, settings.variant, None, {**ours, id: value}) for value in others)
        if any(wording(table) != wording(settings) for table in tables):
            says = [Message(f"reading.{id}.{value}.says") for value in (ours[id], *others)]
            doubt = Message(f"reading.{id}.about")
            texts.append(voice.text("search.reading", doubt=doubt, ours=says[0], others=says[1:]))
    return texts
