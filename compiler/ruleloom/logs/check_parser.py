"""Parses checks (`Score: Ann 3, Bo 5`) and a referee's rulings (`Ruling: undo`)."""

from ruleloom.i18n.message import Message
from ruleloom.logs.event_parser import EventParser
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


def read_check(kind: str, text: str, typed: str, parser: EventParser) -> Check | Message:
    """Parse the folded text that follows the keyword of a score, result or winner check."""
    names, players, teams = parser.names, len(parser.players), parser.phrases.vocabulary.teams
    text = _from_next_name(text, names)
    if not text:
        return Message("notation.empty-check", text=typed)
    bare = text.rstrip(_BETWEEN)
    if kind == "winner" and not names.starts(text):
        if word := parser.phrases.keywords_for("none", "everybody").meanings.get(bare):
            return Check(kind, dict.fromkeys(range(players) if word == "everybody" else (), 1), typed)
    elif kind != "winner" and (numbers := totals(bare) or _lone_total(bare, bool(teams) or players == 1)):
        if len(numbers) == players:
            return Check(kind, dict(enumerate(numbers)), typed)
        if len(numbers) == len(teams):
            return Check(
                kind, {seat: total for team, total in zip(teams, numbers, strict=True) for seat in team}, typed
            )
        id = "teams.totals-count" if teams else "notation.totals-count"
        return Message(id, found=len(numbers), players=players, teams=len(teams))
    values = _named_values(kind, text, parser)
    if isinstance(values, Message):
        return values
    # What is said of a player is said of the team.
    mates = {mate: values[seat] for team in teams for seat in team if seat in values for mate in team}
    return Check(kind, dict(sorted((mates | values).items())) if teams else values, typed)


def _lone_total(text: str, allowed: bool) -> list[int] | None:
    number = leading_number(text) if allowed else None
    return [number[1]] if number and not number[2] else None


def _named_values(kind: str, text: str, parser: EventParser) -> dict[int, int] | Message:
    """The points after each name, or 1 for each winner. Team-mates may share a number: `Ann & Cy 9`."""
    names, teams = parser.names, parser.phrases.vocabulary.teams
    values: dict[int, int] = {}
    while text:
        matches = names.starts(text)
        if not matches:
            return unknown_player(text, names)
        size, seat, rest = matches[0]
        value = 1
        if kind != "winner":
            numbered = [(*match, number) for match in matches if (number := leading_number(match[2].lstrip(_BETWEEN)))]
            following = _past_and(rest, parser)
            mates = [
                mate for _, mate, _ in names.starts(following)[:1] if any({seat, mate} <= {*team} for team in teams)
            ]
            if not numbered and mates and mates != [seat]:
                text = following
                continue
            if not numbered:
                return Message("notation.no-points", name=text[:size])
            size, seat, _, (_, value, rest) = numbered[0]
        if seat in values:
            return Message("notation.player-twice", name=text[:size])
        values[seat] = value
        text = _past_and(rest, parser)
    return values


def _past_and(text: str, parser: EventParser) -> str:
    text = _from_next_name(text, parser.names)
    if not text or parser.names.starts(text):
        return text
    return next(
        (rest for _, _, rest in parser.phrases.keywords_for("and").starts(text)), text.removeprefix("+").lstrip()
    )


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
