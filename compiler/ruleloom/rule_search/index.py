"""The rules in force at one table, in all the game's languages, as an SQLite full-text index."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ruleloom.errors import RuleloomError
from ruleloom.game.game import Settings
from ruleloom.i18n import Voice
from ruleloom.model import Rule, walk_items
from ruleloom.rule_search.faq import FaqEntry
from ruleloom.rule_search.question import Language, Wanted, spaced, stems
from ruleloom.strings import nearest

# How much a word counts in a rule's title, its sentences, and the other texts about it. BM25 marks down long rows, so
# the other texts have a table of their own: the main rules have the most examples.
_MATCHES = """select rowid, sum(score) from (
    select rowid, -bm25(rules, 4.0, 1.0) as score from rules where rules match :words
    union all select rowid, -0.3 * bm25(others) from others where others match :words
) group by rowid"""
_GUESS = 0.8  # for a word that was mistyped or cut short


class RuleIndex:
    def __init__(self, settings: Settings, answers: Sequence[FaqEntry] = ()) -> None:
        self.settings = settings
        self.rules = settings.rules_in_force()
        self._language = Language(settings.game)
        voices = []
        for language in settings.game.languages:
            with suppress(RuleloomError):  # a broken catalogue stops only its own language
                voices.append(settings.game.voice(language, settings))
        rows = [[spaced(_said(ids, voices)) for ids in self._columns(rule)] for rule in self.rules]
        for rule, row in zip(self.rules, rows, strict=True):
            row[2] += f" {spaced(rule['id'])}"
        self._answers = answers
        rows += [[spaced(answer.question), spaced(" ".join(answer.lines)), ""] for answer in answers]
        self._words = Counter(word for row in rows for text in row for word in text.split())
        self._database = sqlite3.connect(":memory:")
        self._database.execute("create virtual table rules using fts5(title, sentences, tokenize=porter)")
        self._database.execute("create virtual table others using fts5(texts, tokenize=porter)")
        self._database.executemany("insert into rules values (?, ?)", [row[:2] for row in rows])
        self._database.executemany("insert into others values (?)", [row[2:] for row in rows])

    def close(self) -> None:
        self._database.close()

    def _columns(self, rule: Rule) -> list[list[str]]:
        rules, holds, id = self.settings.game.rules, self.settings.holds, rule["id"]
        others = [guard["text"] for guard in rules["guards"] if guard["rule"] == id and guard["text"]]
        others += [example["text"] for example in rules["examples"] if example["rule"] == id and holds(example["when"])]
        for item in walk_items(rules["aid"]):
            if item["rules"][:1] == [id] and holds(item["when"]):
                others += item["texts"]
        if rule["section"]:
            others.append(f"section.{rule['section']}")
        sentences = [sentence["text"] for sentence in rule["sentences"] if holds(sentence["when"])]
        sentences += [about] if (about := f"term.{id}.about") in rules["texts"] else []
        return [[f"rule.{id}.title"], sentences, others]

    def ranked(self, question: str) -> list[tuple[Rule | FaqEntry, float]]:
        """The rules and FAQ entries that match, best first. Each thing wanted counts once, by its best match."""
        scores: dict[int, float] = {}
        for wanted in self._language.wanted(question):
            for row, score in (self._matches(wanted) or self._matches(self._guesses(wanted))).items():
                scores[row] = scores.get(row, 0) + score
        entries: list[Rule | FaqEntry] = [*self.rules, *self._answers]
        named = self.settings.game.rule.get(question.strip())
        ranked = [(entries[row - 1], score) for row, score in sorted(scores.items())]
        return sorted(ranked, key=lambda pair: (pair[0] is not named, -pair[1]))

    def _matches(self, wanted: Wanted) -> dict[int, float]:
        best: dict[int, float] = {}
        for phrase, weight in wanted.items():
            for row, score in self._query(f'"{phrase}"'):
                best[row] = max(best.get(row, 0), weight * score)
        return best

    def _query(self, match: str) -> Iterator[tuple[int, float]]:
        return self._database.execute(_MATCHES, {"words": match})

    def _guesses(self, wanted: Wanted) -> Wanted:
        """What a word that no rule has may have been meant to be."""
        word = max(wanted, key=wanted.__getitem__)
        if " " in word or len(word) < 3:
            return {}
        known = [common for common, _ in self._words.most_common()]
        candidates = [*known, *self._language.synonyms, *sorted(self._language.fillers)]
        meant = next(filter(None, (nearest(stem, candidates) for stem in stems(word))), None)
        meant = meant or next((longer for longer in known if longer.startswith(word)), None)
        return self._language.with_synonyms(meant, _GUESS) if meant and meant not in self._language.fillers else {}


def _said(ids: list[str], voices: list[Voice]) -> str:
    """The texts in every language, without the placeholders that only a finding can fill."""
    runs = (run for voice in voices for id in ids for run in [*voice.runs(id), None])
    return "".join(" " if run is None or run.text.startswith("{") else run.text for run in runs)
