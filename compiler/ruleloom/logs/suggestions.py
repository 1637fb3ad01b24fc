"""What could have come next in an item: to explain one that cannot be read, and to complete one being typed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.logs.check_parser import first_word
from ruleloom.logs.headers import CHECKS, FREE_TEXT, SETTINGS
from ruleloom.logs.model import DetailWords
from ruleloom.strings import fold, nearest, tidy

if TYPE_CHECKING:
    from ruleloom.logs.line_parser import Lines

_LISTED = 12  # a type with more words than this is only named


class _Stop(NamedTuple):
    """A point that reading can reach."""

    rest: str
    named: bool
    verb: int | None
    said: bool  # the verb, or one of its details, has been read
    detail: DetailWords | None  # the next; None after the last


def _stops(lines: Lines, text: str) -> Iterator[_Stop]:
    phrases = lines.phrases
    for rest, named in [(text, False), *((rest, True) for _, _, rest in lines.names.starts(text))]:
        for verb in phrases.plain:
            yield from _detail_stops(lines, _Stop(rest, named, verb, False, None))
        yield _Stop(rest, named, None, False, None)
        for _, verbs, after in phrases.verbs.starts(rest):
            for verb in verbs:
                yield from _detail_stops(lines, _Stop(after, named, verb, True, None))
                for _, _, left in () if named else lines.names.starts(after):
                    yield from _detail_stops(lines, _Stop(left, True, verb, True, None))


def _detail_stops(lines: Lines, start: _Stop) -> Iterator[_Stop]:
    assert start.verb is not None
    rests, said = [start.rest], start.said
    for detail in lines.phrases.vocabulary.verbs[start.verb].details:
        if detail.written:
            yield from (start._replace(rest=rest, said=said, detail=detail) for rest in rests)
            rests = list(dict.fromkeys(way[2] for rest in rests for way in lines.phrases.values(detail, rest)))
            said = True
    if said:
        yield from (start._replace(rest=rest, said=True) for rest in rests)


def _offers(lines: Lines, stop: _Stop, text: str) -> list[str]:
    """The words that could stand at the stop."""
    phrases = lines.phrases
    verbs = phrases.vocabulary.verbs
    if stop.verb is None:
        if stop.named:
            return [word for verb in verbs if verb.by_player for word in verb.words]
        return lines.names.printed + phrases.verbs.printed + phrases.keywords.printed + phrases.counter_words
    words = list(stop.detail.words) if stop.detail else []
    if stop.detail and stop.detail.numbers is not None and len(stop.detail.numbers[:101]) <= 100:
        words += map(str, stop.detail.numbers)
    after_verb = any(rest == stop.rest for _, _, rest in phrases.verbs.starts(text))
    return words + lines.names.printed if after_verb and not stop.named and verbs[stop.verb].by_player else words


def explain(lines: Lines, typed: str, last: int | None) -> Message:
    """Why the item is not an event: what went wrong at the furthest point that can be reached."""
    vocabulary = lines.phrases.vocabulary
    text = fold(typed)
    if vocabulary.nameless:
        moves, left = lines.leading_moves(text, text)
        text = left if moves and left and left[0] != "?" else text
    stops = list(_stops(lines, text))
    # A word that is only partly known, as the 1 of 1x, has not been read.
    stops = [stop for stop in stops if _at_word_start(text, stop.rest)]
    rest = min((stop.rest for stop in stops), key=len)
    stops = sorted((stop for stop in stops if stop.rest == rest), key=lambda stop: not stop.said)
    stop = stops[0]
    if not rest:
        done = next((stop for stop in stops if stop.said and stop.detail is None), None)
        if done:
            return Message("notation.needs-no-player" if done.named else "notation.needs-player", text=typed[:200])
        if stop.said and stop.detail:
            return Message("notation.missing-detail", text=typed[:200], expected=_expected(stop.detail))
        return Message("notation.needs-verb", text=typed[:200])

    word = first_word(rest)
    shown = next((piece for piece in typed.split() if fold(piece) == word), word)
    offers = [offer for stop in stops for offer in _offers(lines, stop, text)]
    if rest == text:
        header = lines.phrases.keywords_for(*SETTINGS, *FREE_TEXT)
        if word in header.meanings:
            return Message("notation.header-here", word=shown)
        offers += header.printed
    if near := _nearest(rest, offers):
        return Message("notation.did-you-mean", word=shown, nearest=near)
    if stop.said and stop.detail is None:
        return Message("notation.left-over", word=shown, text=typed[:200])
    verbs = [verb for _, verbs, left in lines.phrases.verbs.starts(text) if left == rest for verb in verbs]
    for verb in verbs if word.isalpha() else ():
        if vocabulary.verbs[verb].by_player and lines.phrases.details(verb, rest[len(word) :].lstrip()):
            return Message("notation.unknown-player", word=shown)
    playing = stop.named or last is not None or vocabulary.nameless
    if stop.detail and (stop.said or (playing and any(map(str.isdigit, word)))):
        return Message("notation.wrong-detail", word=shown, expected=_expected(stop.detail))
    return Message("notation.unknown-action" if stop.named else "notation.unknown-word", word=shown)


def _at_word_start(text: str, rest: str) -> bool:
    before = text[: len(text) - len(rest)][-1:]
    return (
        not before or not rest or before == " " or punctuation.is_unspaced(before) or punctuation.is_unspaced(rest[0])
    )


def _nearest(rest: str, offers: list[str]) -> str | None:
    word = first_word(rest)
    tries = [word, " ".join(rest.split(" ", 2)[:2])]
    if punctuation.is_unspaced(word[0]):
        tries += [word[:size] for size in range(min(len(word) - 1, 6), 1, -1)]
    # One number or cell is as near as the next, so none is offered.
    offers = [offer for offer in offers if sum(map(str.isalpha, offer)) > 1 and fold(offer) != word]
    return next(filter(None, (nearest(attempt, offers) for attempt in tries)), None)


def _expected(detail: DetailWords) -> Message:
    numbers = detail.numbers
    firsts: dict[int, str] = {}
    for word, value in detail.words.items():
        firsts.setdefault(value, word)
    words = list(firsts.values())
    if numbers and not words:
        return Message("notation.expected-range", label=detail.label, low=numbers[0], high=numbers[-1])
    if not numbers and 0 < len(words) <= _LISTED:
        return Message("notation.expected-words", label=detail.label, words=words)
    if not numbers and words and all(word.isdecimal() for word in words):
        values = sorted(map(int, words))
        if values[-1] - values[0] == len(values) - 1:
            return Message("notation.expected-range", label=detail.label, low=values[0], high=values[-1])
    return detail.label


def complete(lines: Lines, line: str) -> list[str]:
    """The words, as printed, that the line's last word may become. After a space, those that may come next."""
    if punctuation.without_comment(line) != line:
        return []
    prefix = item = ""
    items = punctuation.split_items(punctuation.without_bullet(tidy(line)))
    for whole in items:
        *heads, item = punctuation.split_colons(whole)
        if heads:
            prefix = " ".join(head for head in heads if not lines.phrases.counter(head))
    text = fold(f"{prefix} {item}")
    fresh = line[-1:].isspace() or not item
    playing = len(items) > 1 or lines.phrases.vocabulary.nameless
    choices: list[tuple[str, list[str]]] = []
    for _, kind, rest in lines.phrases.keywords.starts(text):
        rulings = [] if kind in CHECKS else lines.phrases.keywords_for("stands", "undo", "end").printed
        choices.append((rest, rulings + lines.names.printed))
    for stop in _stops(lines, text):
        if stop.verb is None or stop.named or playing or stop.said:
            choices.append((stop.rest, _offers(lines, stop, text)))
    found: dict[str, None] = {}
    for rest, offers in choices:
        if rest or fresh or punctuation.is_unspaced(text[-1:]):
            start = rest + " " if rest and fresh else rest
            found.update((offer, None) for offer in offers if fold(offer).startswith(start))
    return list(found)
