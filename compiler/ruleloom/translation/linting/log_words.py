"""Log words that a referee could not tell apart, or could not read."""

from collections import defaultdict
from collections.abc import Iterator

from ruleloom.i18n import engine_catalogues
from ruleloom.i18n.markup import spellings
from ruleloom.i18n.message import Message
from ruleloom.logs.punctuation import COLONS, COMMAS, HASHES
from ruleloom.model import Rules, parse_type
from ruleloom.strings import fold
from ruleloom.translation.session import Translation

_AFTER_RULING = ("log.stands", "log.undo", "log.end")


def _bare_types(rules: Rules) -> set[str]:
    """The types whose words can start an event, because their verb may be left out."""
    types = {
        parse_type(first["type"]).base for verb in rules["verbs"] if verb["plain"] for first in verb["details"][:1]
    }
    tables = [table for table in rules["tables"] if table["type"] in types]
    for table in tables:
        types.update(column["type"] for column in table["columns"] if column["name"] == table["named_after"])
    return types


class LogWords:
    """Finds log words that collide. A log may mix languages, so each word is compared with those of all of them."""

    def __init__(self, translation: Translation) -> None:
        self._originals = translation.originals
        self._bare = _bare_types(translation.game.rules)
        self._meanings: dict[tuple[str, str], list[str]] = defaultdict(list)
        catalogues = [*translation.game.catalogues.items(), *engine_catalogues().items()]
        same = ("zh-Hant", "zh-Hans") if translation.language == "zh-Hant" else (translation.language,)
        others = [catalogue["texts"] for tag, catalogue in catalogues if tag not in same]
        for id, original in translation.originals.items():
            if original.kind == "word":
                for text in (translation.entry(id).text, *(texts.get(id, "") for texts in others)):
                    for word in spellings(text):
                        self._meanings[self._family(id), fold(word)].append(id)

    def _family(self, id: str) -> str:
        """Name the group of words that can stand at the same place in a log line."""
        family = id.rpartition(".")[0]
        if id.startswith("log.column-") or id == "log.practice":
            return id.partition("-")[0]
        if id in _AFTER_RULING:
            return "ruling"
        return "start" if family in ("log", "verb", "counter", *self._bare) else family

    def faults(self, id: str, text: str) -> Iterator[Message]:
        english = self._english(id)
        for word in spellings(text):
            for mark in set(word).intersection(f"{COLONS}{COMMAS}{HASHES}?？") - set(self._originals[id].source):
                yield Message("lint.word-mark", word=word, mark=mark)
            for other in dict.fromkeys(self._meanings.get((self._family(id), fold(word)), ())):
                # If the English words collide too, the referee already tells them apart by the state of the game.
                if other != id and not english & self._english(other):
                    yield Message("lint.collision", word=word, other=other)

    def _english(self, id: str) -> set[str]:
        return set(map(fold, spellings(self._originals[id].source)))
