"""A question as the things to look for. Chinese is looked for by characters and by pairs of them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from operator import ne

from ruleloom.game.game import Game
from ruleloom.i18n import engine_catalogues
from ruleloom.i18n.chinese import simplified_spellings
from ruleloom.strings import fold

Wanted = dict[str, float]  # phrases that mean one thing, each with how much a match of it counts

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_RUN = re.compile(rf"[{_UNSPACED}]+|[^\W_{_UNSPACED}]+")
_SYNONYM = 0.75
_MISTYPED = 0.8
_ONE_CHARACTER = 0.35


def _plain(text: str) -> str:
    return simplified_spellings(fold(text))[0]


def spaced(text: str) -> str:
    """The text as it is indexed: folded, in Simplified characters, and with each character as a word."""
    return " ".join(_WORD.findall(_plain(text)))


def stems(word: str) -> list[str]:
    """The word, and what it may be without an English ending: `crashed`, `placing`, `skipped`."""
    bare = re.sub(r"(?<=\w{3})(?:e?s|ed|ing)$", "", word)
    return [word, word.removesuffix("s"), bare, f"{bare}e", re.sub(r"(.)\1$", r"\1", bare)] if bare != word else [word]


class Language:
    """The words that say nothing about a rule, and those that mean the same, in all of a game's languages."""

    def __init__(self, game: Game) -> None:
        catalogues = [*engine_catalogues().values(), *game.catalogues.values()]
        texts = [catalogue["texts"] for catalogue in catalogues]
        self.fillers = {_plain(word) for text in texts for word in text.get("search.fillers", "").split()}
        listed = ";".join(text.get("search.synonyms", "") for text in texts)
        groups = [group.split("/") for group in re.split("[;；]", listed)]
        groups += [game.words(id) for id, text in game.rules["texts"].items() if text["kind"] == "word"]
        self.synonyms: dict[str, set[str]] = {}
        for group in groups:
            phrases = set(filter(None, map(spaced, group)))
            for phrase in phrases:
                self.synonyms.setdefault(phrase, set()).update(phrases)

    def wanted(self, question: str) -> list[Wanted]:
        runs = [run for run in _RUN.findall(_plain(question)) if run not in self.fillers]
        whole = f" {spaced(question)} "
        phrases = {phrase: 1.0 for phrase in self.synonyms if " " in phrase and f" {phrase} " in whole}
        phrases.update(dict.fromkeys(self._mistyped(runs), _MISTYPED))
        for run in runs:
            phrases.update(self._unspaced(run) if re.match(f"[{_UNSPACED}]", run) else [(run, 1.0)])
        # Neighbouring words count again where a rule has them side by side too.
        phrases.update({f"{first} {second}": 0.5 for first, second in pairwise(runs) if (first + second).isascii()})
        return [self.with_synonyms(phrase, weight) for phrase, weight in phrases.items()]

    def with_synonyms(self, phrase: str, weight: float) -> Wanted:
        others = next((self.synonyms[stem] for stem in stems(phrase) if stem in self.synonyms), set())
        return {**dict.fromkeys(others, weight * _SYNONYM), phrase: weight}

    def _mistyped(self, runs: list[str]) -> Iterator[str]:
        """Known words of three characters or more that the question has with one wrong, as a keyboard picks them."""
        for run in (run for run in runs if not run.isascii()):
            for phrase in self.synonyms:
                word = phrase.split()
                if len(word) > 2 and all(len(character) == 1 for character in word) and "".join(word) not in run:
                    windows = (run[at : at + len(word)] for at in range(len(run) - len(word) + 1))
                    if any(sum(map(ne, window, word)) == 1 for window in windows):
                        yield phrase

    def _unspaced(self, run: str) -> Iterator[tuple[str, float]]:
        fillers = sorted((word for word in self.fillers if word in run), key=len, reverse=True)
        for part in re.split("|".join(fillers), run) if fillers else [run]:
            yield from ((character, _ONE_CHARACTER) for character in part)
            yield from ((" ".join(pair), 1.0) for pair in pairwise(part))
