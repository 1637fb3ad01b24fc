"""Parses checks (`Score: Ann 3, Bo 5`) and a referee's rulings (`Ruling: undo`)."""

from ruleloom.i18n.message import Message
from ruleloom.logs.model import Check, Ruling
from ruleloom.logs.phrases import Phrases
from ruleloom.logs.punctuation import pattern
from ruleloom.logs.word_index import Words, leading_number
from ruleloom.strings import nearest

_BETWEEN = " ,;:=&/"


def totals(text: str) -> list[int] | None:
    """Numbers with no names, in seat order: `33-31`, `-2--5`, `9, 23, 17`."""
    if not pattern(r"-?\d{1,13}(?:(?: ?[-:,;] ?| )-?\d{1,13})+").fullmatch(text):
        return None
    # In `3 -1` the dash is a sign; in `3-1` and `3 - 1` it is not.
    return [int(number) for number in pattern(r"(?<!\d)-?\d+").findall(text)]


def read_check(kind: str, text: str, typed: str, names: Words[int], players: int) -> Check | Message:
    """Parse the folded text that follows the keyword of a score, result or winner check."""
    text = _from_next_name(text, names)
    if not text:
        return Message("notation.empty-check", text=typed)
    if kind != "winner" and (numbers := totals(text.rstrip(_BETWEEN))):
        if len(numbers) != players:
            return Message("notation.totals-count", found=len(numbers), players=players)
        return Check(kind, dict(enumerate(numbers)), typed)
    values: dict[int, int] = {}
    while text:
        matches = names.starts(text)
        if not matches:
            return unknown_player(text, names)
        size, seat, rest = matches[0]
        value = 1
        if kind != "winner":
            numbered = [(*match, number) for match in matches if (number := leading_number(match[2].lstrip(_BETWEEN)))]
            if not numbered:
                return Message("notation.no-points", name=text[:size])
            size, seat, _, (_, value, rest) = numbered[0]
        if seat in values:
            return Message("notation.player-twice", name=text[:size])
        values[seat] = value
        text = _from_next_name(rest, names)
    return Check(kind, values, typed)


def _from_next_name(text: str, names: Words[int]) -> str:
    """Skip the marks between a check's items, but not one that a name starts with."""
    while text and text[0] in _BETWEEN and not names.starts(text):
        text = text[1:]
    return text


def read_ruling(text: str, typed: str, names: Words[int], phrases: Phrases) -> Ruling | Message:
    """Parse the folded text that follows the keyword of a ruling."""
    kinds = phrases.keywords_for("stands", "undo", "end")
    if kind := kinds.meanings.get(text):
        return Ruling(kind, None, 0, typed)
    if forfeit := read_giving_up("forfeits", text, typed, names, phrases):
        return forfeit
    for _, seat, rest in names.starts(text):
        if (number := leading_number(rest.replace("- ", "-").replace("+ ", "+"))) and not number[2]:
            return Ruling("points", seat, number[1], typed)
    word = first_word(text)
    if not names.starts(text) and (near := nearest(word, kinds.printed + names.printed)):
        return Message("notation.did-you-mean", word=word, nearest=near)
    return Message("notation.bad-ruling", words=kinds.printed)


def read_giving_up(kind: str, text: str, typed: str, names: Words[int], phrases: Phrases) -> Ruling | None:
    """Parse a name and the word for `kind`, which is "resigns" or "forfeits", in either order."""
    words = phrases.keywords_for(kind)
    seats = [seat for _, seat, rest in names.starts(text) if rest in words.meanings]
    seats += [names.meanings[rest] for _, _, rest in words.starts(text) if rest in names.meanings]
    return Ruling(kind, seats[0], 0, typed) if seats else None


def unknown_player(text: str, names: Words[int]) -> Message:
    word = first_word(text)
    if near := nearest(word.rstrip("-0123456789"), names.printed):
        return Message("notation.did-you-mean", word=word, nearest=near)
    return Message("notation.unknown-player", word=word)


def first_word(text: str) -> str:
    return text.partition(" ")[0].rstrip(_BETWEEN)[:60] or text[:60]
