"""Recognises header lines, and stores their values in a record."""

from collections.abc import Callable

from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.logs.model import HeaderField, Keywords, ReadProblem
from ruleloom.logs.record import Record
from ruleloom.strings import distance, fold, tidy

KeywordsOf = Callable[[str], Keywords | None]

SETTINGS = ("game", "box", "players", "variant", "board", "edition", "readings")
FREE_TEXT = ("event", "date", "table", "note")
CHECKS = ("score", "result", "winner")
COLUMNS = ("column-player", "column-action", "column-details", "column-note", "column-number")
RECORD_KINDS = {"pad": "pad", "bare-result": "result"}  # by the key of the word after `Record:`
_MEMO_SIZE = 2_000


class Headers:
    """The keywords of one file. They grow with the languages of the games that it names."""

    def __init__(self, keywords: Keywords, keywords_of: KeywordsOf | None) -> None:
        self.keywords = keywords
        self.columns: dict[str, str] = {}
        self._keys: dict[str, str] = {}
        self._printed: dict[str, str] = {}
        self._key_memo: dict[str, str | None] = {}
        self._keywords_of = keywords_of
        self._learned: set[str] = set()
        self._record_words: dict[str, str] = {}  # `Record` and the words that may follow it, with their keys
        self._add(keywords)

    def word_key(self, word: str) -> str | None:
        """The key of a header or check word."""
        if word not in self._key_memo:
            if len(self._key_memo) > _MEMO_SIZE:
                self._key_memo.clear()
            self._key_memo[word] = self._keys.get(fold(punctuation.without_bullet(tidy(word))))
        return self._key_memo[word]

    def line_key(self, line: str) -> str | None:
        """The key of a header line, or None for any other line."""
        parts = punctuation.split_head(line)
        if parts is None:
            return None
        key = self.word_key(parts[0])
        if key == "game" or (key is None and "/" in parts[1] and self.learn(*parts)):
            self.learn(*parts)
            return "game"
        if key is None and self.record_kind(*parts):
            return "record"
        return None if key in CHECKS else key

    def record_kind(self, word: str, value: str) -> str | None:
        """The kind that a line such as `Record: pad` names. Before any other value, `Record` is no header word."""
        if self._record_words.get(fold(punctuation.without_bullet(tidy(word)))) != "record":
            return None
        return RECORD_KINDS.get(self._record_words.get(fold(punctuation.content(value)).strip(", "), ""))

    def learn(self, head: str, value: str) -> bool:
        """Add the keywords of the game that `value` names, if `head` means "Game" in them or in the present ones."""
        name = punctuation.without_stop(tidy(punctuation.without_comment(value)))
        in_comment = punctuation.without_comment(head) != head
        if not self._keywords_of or not name or name in self._learned or in_comment:
            return False
        try:
            theirs = self._keywords_of(name)
        except RuleloomError:
            return False  # reported with the game that needs it, so that the file's other games go on
        if not theirs or not (self.word_key(head) == "game" or fold(head) in map(fold, theirs.get("game", ()))):
            return False
        if len(self._learned) < _MEMO_SIZE:
            self._learned.add(name)
        self._add(theirs)
        return True

    def typo(self, line: str, header: dict[str, HeaderField]) -> Message | None:
        """Report a line that starts with a misspelling of a missing header word. Short words may well be names."""
        head = punctuation.split_colons(line)[0]
        word = fold(head)
        if len(head) < len(line) and 4 < len(word) < 20 and word not in self._keys:
            for spelling, key in self._keys.items():
                if key in SETTINGS and key not in header and len(spelling) > 5 and distance(word, spelling) == 1:
                    return Message("notation.did-you-mean", word=tidy(head), nearest=self._printed[spelling])
        return None

    def _add(self, keywords: Keywords) -> None:
        self._key_memo.clear()
        for key, spellings in keywords.items():
            for spelling in spellings:
                if key in COLUMNS:
                    self.columns.setdefault(fold(spelling), key)
                elif key == "record" or key in RECORD_KINDS:
                    self._record_words.setdefault(fold(spelling), key)
                elif key in SETTINGS or key in FREE_TEXT or key in CHECKS:
                    self._keys.setdefault(fold(spelling), key)
                    self._printed.setdefault(fold(spelling), spelling)


def add_field(record: Record, key: str, line: int, word: str, value: str) -> None:
    earlier = record.header.get(key)
    if key in FREE_TEXT:
        text = value.strip()
        if earlier:
            record.header[key] = HeaderField(earlier.line, f"{earlier.text}\n{text}", (*earlier.items, text))
        else:
            record.header[key] = HeaderField(line, text, (text,))
    elif earlier:
        record.problems.append(ReadProblem(line, Message("notation.header-twice", word=tidy(word), line=earlier.line)))
    else:
        value = punctuation.without_comment(value)
        # A path keeps its own spaces and accents, or its file would not be found.
        text = value.strip() if value.strip().isprintable() else tidy(value)
        text = punctuation.without_stop(text).strip(punctuation.COMMAS + " ")
        record.header[key] = HeaderField(line, text, tuple(filter(None, map(tidy, punctuation.split_items(text)))))
