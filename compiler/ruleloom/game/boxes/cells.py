"""Reading the value that is typed in one cell of a box."""

import re

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.model import Box, Value
from ruleloom.game.game import Game, Settings, choose
from ruleloom.i18n import Named, engine_catalogues
from ruleloom.i18n.markup import spellings
from ruleloom.i18n.message import Message
from ruleloom.model import Column, parse_type
from ruleloom.strings import fold

NOTHING = "-"  # an empty list, a cell that is off the board, or a table that has no rows
_LONGEST_ID = 60


def is_empty(text: str) -> bool:
    return fold(text) in ("", "?")


def engine_words(id: str) -> list[str]:
    """The spellings of one of the engine's words in every language, folded."""
    return [
        fold(word) for catalogue in engine_catalogues().values() for word in spellings(catalogue["texts"].get(id, ""))
    ]


def worded(settings: Settings, message: Message) -> Message:
    """Translate one of a game's texts now, so that an error can be printed later without the game."""
    said = {tag: settings.game.voice(tag, settings).say(message) for tag in settings.game.languages}
    return Message("words.as-is", text=Named(said, said["en"]))


def letters(column: int) -> str:
    """A column as a spreadsheet names it, counted from 1."""
    before, last = divmod(column - 1, 26)
    return (letters(before) if before else "") + chr(ord("A") + last)


def item_type(column: Column) -> str:
    return parse_type(column["type"]).base


def is_list(column: Column) -> bool:
    return parse_type(column["type"]).container == "list"


def members_of(game: Game, type: str) -> list[str]:
    """The ids of an enum's members. Any other type has none."""
    kind = game.rules["types"].get(type)
    return kind["members"] if kind and kind["kind"] == "enum" else []


def bounds_of(game: Game, column: Column) -> tuple[int, int]:
    lowest = -limits.NUMBER if item_type(column) == "Number" else 0
    low, high = game.rules["players"] if column["type"] == "Players" else column["bounds"] or (lowest, limits.NUMBER)
    return low, high


def _whole_number(text: str) -> int | None:
    """Read 12, 12.00 or 1.2e+01. With a larger exponent, a spreadsheet may have rounded the number."""
    if plain := re.fullmatch(r"'?([+-]?[0-9]{1,13})(?:[.,]0{1,2})?", text):
        return int(plain[1])
    if re.fullmatch(r"[+-]?[0-9](?:[.,][0-9]{1,9})?e\+0[0-2]", text):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else None
    return None


def names_rows(game: Game, column: Column) -> bool:
    return any(table["type"] == item_type(column) for table in game.rules["tables"])


class CellReader:
    """A cell may name rows of a table, by id or by name. They are looked up in `box`, if there is one."""

    def __init__(self, game: Game, box: Box | None = None) -> None:
        self.game = game
        tables = game.rules["tables"]
        self._rows = {table["type"]: box.tables.get(table["sheet"], []) for table in tables} if box else {}
        self._words: dict[str, dict[str, str]] = {}
        self._names: dict[str, Message] = {}

    def read(self, column: Column, text: str) -> Value:
        """Raises RuleloomError with the cause, and no place."""
        if is_empty(text):
            if column["key"]:
                raise RuleloomError(Message("box.no-key"))
            return None
        if not is_list(column):
            inapplicable = column["conditional"] and fold(text) == NOTHING
            return None if inapplicable else self._value(column, text)
        if fold(text) in (NOTHING, *engine_words("words.none")) and fold(text) not in self._members_by_word(
            item_type(column)
        ):
            items = []
        else:
            items = self._items(item_type(column), fold(text))
        if len(items) < column["fewest"] and (items or not column["conditional"]):
            raise RuleloomError(Message("box.few-items", fewest=column["fewest"]))
        values = tuple(self._value(column, word) for word in items)
        if (most := column["most"]) and len(values) > most and (self._rows or not names_rows(self.game, column)):
            raise RuleloomError(Message("box.many-items", most=most))
        return values

    def member(self, type: str, text: str) -> str:
        if member := self._members_by_word(type).get(fold(text)):
            return member
        if type not in self._names:
            id = f"type.{type}" if f"type.{type}" in self.game.rules["texts"] else f"words.{type.lower()}"
            self._names[type] = worded(self.game.settings(), Message(id))
        return choose(text, self._options(type), self._names[type])

    def _options(self, type: str) -> dict[str, list[str]]:
        """The ids of an enum's members or a table's rows, each with its other words."""
        options = {id: list(self.game.words(f"{type}.{id}")) for id in members_of(self.game, type)}
        for row in self._rows.get(type, ()):
            options.setdefault(row.id, []).extend(row.names.values())
        return options

    def _members_by_word(self, type: str) -> dict[str, str]:
        """Where one member's id is also another's word, the id wins."""
        if type not in self._words:
            ids = self._options(type)
            words = {fold(word): id for id in reversed(ids) for word in ids[id]}
            self._words[type] = {**words, **{fold(id): id for id in ids}}
        return self._words[type]

    def _items(self, type: str, text: str) -> list[str]:
        """Split a list into its items. An item may hold spaces, and Chinese items need none between them."""
        words = sorted(self._members_by_word(type), key=len, reverse=True)
        patterns = [re.escape(word) + ("" if word[-1] >= "\u2e80" else "(?![^ ,;/])") for word in words if word]
        items = re.findall("|".join([*patterns, "[^ ,;/]+"]), text)
        return items or [text]

    def _value(self, column: Column, text: str) -> int | bool | str:
        type = item_type(column)
        if type == "Word":
            if len(text) > _LONGEST_ID:
                raise RuleloomError(Message("box.long-id", limit=_LONGEST_ID))
            if any(mark in fold(text) for mark in ",;:#?") or not text.isprintable():
                raise RuleloomError(Message("box.id-marks", word=text))
            return fold(text)
        if type == "Flag":
            yes, no = engine_words("words.yes"), engine_words("words.no")
            options = {"yes": [*yes, "true", "y", "1", "✓", "✔"], "no": [*no, "false", "n", "0"]}
            return choose(text, options, Message("box.flag")) == "yes"
        if members_of(self.game, type) or type in self._rows:
            return self.member(type, text)
        if names_rows(self.game, column):
            return fold(text)
        low, high = bounds_of(self.game, column)
        number = _whole_number(fold(text))
        if number is None or not low <= number <= high:
            id = "box.any-number" if number is None and high == limits.NUMBER else "box.number"
            raise RuleloomError(Message(id, word=text[:_LONGEST_ID], low=low, high=high))
        return number
