"""Works out which words could come next in an item, to explain a faulty one or complete a half-typed one."""

from collections.abc import Iterator
from typing import NamedTuple

from ruleloom.i18n.message import Message
from ruleloom.logs import list_parser, punctuation
from ruleloom.logs.check_parser import first_word
from ruleloom.logs.event_parser import EventParser
from ruleloom.logs.headers import CHECKS, FREE_TEXT, SETTINGS
from ruleloom.logs.model import DetailWords
from ruleloom.strings import fold, nearest, tidy

_LISTED = 12  # a type with more words than this is only named
_LONGEST_COUNT = 30  # characters in a counter with its number


class _Point(NamedTuple):
    """A point up to which an item can be parsed."""

    rest: str  # the text still to be read
    named: bool  # a player has been read
    verb: int | None
    has_verb: bool  # the verb, or one of its details, has been read
    detail: DetailWords | None  # the next; None after the last
    fault: Message | None = None  # of a list that has been read


def _points(parser: EventParser, text: str) -> Iterator[_Point]:
    """Every point that parsing `text` can reach, by any reading of its words."""
    phrases = parser.phrases
    for rest, named in [(text, False), *((rest, True) for _, _, rest in parser.names.starts(text))]:
        for verb in phrases.plain:
            yield from _detail_points(parser, _Point(rest, named, verb, False, None))
        yield _Point(rest, named, None, False, None)
        for _, verbs, after in phrases.verbs.starts(rest):
            for verb in verbs:
                yield from _detail_points(parser, _Point(after, named, verb, True, None))
                if named:
                    continue
                for _, _, left in parser.names.starts(after):
                    yield from _detail_points(parser, _Point(left, True, verb, True, None))


def _detail_points(parser: EventParser, start: _Point) -> Iterator[_Point]:
    assert start.verb is not None
    points = [start]
    for detail in parser.phrases.vocabulary.verbs[start.verb].details:
        if detail.written:
            yield from (point._replace(detail=detail) for point in points)
            after = [later for point in points for later in _points_after(parser, point, detail)]
            if detail.several:  # a further member may come too
                yield from (point._replace(detail=detail) for point in after if point.has_verb)
            points = list({point.rest: point for point in reversed(after)}.values())[::-1]
    yield from (point for point in points if point.has_verb)


def _points_after(parser: EventParser, point: _Point, detail: DetailWords) -> Iterator[_Point]:
    if not detail.several:
        yield from (point._replace(rest=way[2], has_verb=True) for way in parser.phrases.values(detail, point.rest))
        return
    marked = {run.rest for run in parser.phrases.lists.readings(detail, point.rest)}
    undivided = detail._replace(several=detail.several._replace(divided=False))
    for _, members, rest in parser.phrases.lists.readings(detail if "/" in point.rest else undivided, point.rest):
        fault = None if members == (None,) else list_parser.fault(detail, members)
        if members or not fault:
            fault = point.fault or (fault if rest in marked else Message("lists.divide"))
            yield point._replace(rest=rest, has_verb=point.has_verb or bool(members), fault=fault)


def begins_list(parser: EventParser, typed: str) -> bool:
    """Whether the item ends where a member of a list may come."""
    return any(
        point.has_verb and point.detail and point.detail.several and not point.rest
        for point in _points(parser, fold(typed))
    )


def _next_words(parser: EventParser, point: _Point, text: str) -> list[str]:
    """The words that could come after this point."""
    phrases = parser.phrases
    verbs = phrases.vocabulary.verbs
    if point.verb is None:
        if point.named:
            return [word for verb in verbs if verb.by_player for word in verb.words]
        return parser.names.printed + phrases.verbs.printed + phrases.keywords.printed + phrases.counter_words
    words = list(point.detail.words) if point.detail else []
    if point.detail and point.detail.numbers is not None and len(point.detail.numbers[:101]) <= 100:
        words += map(str, point.detail.numbers)
    after_verb = any(rest == point.rest for _, _, rest in phrases.verbs.starts(text))
    return words + parser.names.printed if after_verb and not point.named and verbs[point.verb].by_player else words


def explain(parser: EventParser, typed: str, last_seat: int | None) -> Message:
    """Why the item is not an event: what went wrong at the furthest point that can be reached."""
    vocabulary = parser.phrases.vocabulary
    text = fold(typed)
    for end in range(min(len(typed) - 1, _LONGEST_COUNT), 0, -1):
        if parser.phrases.counter(typed[:end]):
            return Message("notation.left-over", word=typed[end:].strip()[:60], text=typed[:200])
    if vocabulary.nameless:
        moves, left = parser.leading_moves(text, text)
        text = left if moves and left and left[0] != "?" else text
    points = list(_points(parser, text))
    # A word that is only partly known, as the 1 of 1x, has not been read.
    points = [point for point in points if _at_word_start(text, point.rest)]
    rest = min((point.rest for point in points), key=len)
    points = sorted((point for point in points if point.rest == rest), key=lambda point: not point.has_verb)
    point = points[0]
    if not rest:
        done = next((point for point in points if point.has_verb and point.detail is None), None)
        if done and done.fault:
            return Message("lists.faulty", text=typed[:200], cause=done.fault)
        point = next((other for other in points if other.detail and not other.detail.several), point)
        if done:
            return Message("notation.needs-no-player" if done.named else "notation.needs-player", text=typed[:200])
        if point.has_verb and point.detail:
            return Message("notation.missing-detail", text=typed[:200], expected=_expected(point.detail))
        return Message("notation.needs-verb", text=typed[:200])

    word = first_word(rest)
    shown = next((piece for piece in typed.split() if fold(piece) == word), word)
    candidates = [candidate for point in points for candidate in _next_words(parser, point, text)]
    if rest == text:
        header = parser.phrases.keywords_for(*SETTINGS, *FREE_TEXT)
        if word in header.meanings:
            return Message("notation.header-here", word=shown)
        if word in map(fold, parser.phrases.counter_words):
            return Message("formats.counter-number", word=shown)
        candidates += header.printed
    if point.detail and (begun := _unfinished_value(rest, point.detail)):
        return Message("notation.wrong-detail", word=begun, expected=_expected(point.detail))
    if near := _nearest(rest, candidates):
        return Message("notation.did-you-mean", word=shown, nearest=near)
    if point.has_verb and point.detail is None:
        return Message("notation.left-over", word=shown, text=typed[:200])
    verbs = [verb for _, verbs, left in parser.phrases.verbs.starts(text) if left == rest for verb in verbs]
    after_word = rest[len(word) :].lstrip()
    for verb in verbs:
        if word.isalpha() and vocabulary.verbs[verb].by_player and parser.phrases.details(verb, after_word):
            return Message("notation.unknown-player", word=shown)
    playing = point.named or last_seat is not None or vocabulary.nameless
    if point.detail and (point.has_verb or (playing and any(map(str.isdigit, word)))):
        return Message("notation.wrong-detail", word=shown, expected=_expected(point.detail))
    return Message("notation.unknown-action" if point.named else "notation.unknown-word", word=shown)


def _unfinished_value(rest: str, detail: DetailWords) -> str | None:
    """A piece's first word, with a number or a `?` that makes no piece: `hearts 14`. It is no misspelling."""
    word, second, *_ = *rest.split(" ", 2), ""
    if (second in ("", "?") or second.isdecimal()) and any(
        fold(other).startswith(f"{word} ") for other in detail.words
    ):
        return f"{word} {second}".strip()[:60]
    return None


def _at_word_start(text: str, rest: str) -> bool:
    before = text[: len(text) - len(rest)][-1:]
    return (
        not before or not rest or before == " " or punctuation.is_unspaced(before) or punctuation.is_unspaced(rest[0])
    )


def _nearest(rest: str, candidates: list[str]) -> str | None:
    word = first_word(rest)
    tries = [word, " ".join(rest.split(" ", 2)[:2])]
    if punctuation.is_unspaced(word[0]):
        tries += [word[:size] for size in range(min(len(word) - 1, 6), 1, -1)]
    # Every number or cell is one edit from many others, so none is suggested.
    candidates = [
        candidate for candidate in candidates if sum(map(str.isalpha, candidate)) > 1 and fold(candidate) != word
    ]
    return next(filter(None, (nearest(attempt, candidates) for attempt in tries)), None)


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


def complete(parser: EventParser, line: str) -> list[str]:
    """The words, as printed, that the line's last word may become. After a space, those that may come next."""
    if punctuation.without_comment(line) != line:
        return []
    prefix = item = ""
    items = punctuation.split_items(punctuation.without_bullet(tidy(line)))
    for whole in items:
        *heads, item = punctuation.split_colons(whole)
        if heads:
            prefix = " ".join(head for head in heads if not parser.phrases.counter(head))
    text = fold(f"{prefix} {item}")
    at_new_word = line[-1:].isspace() or not item
    playing = len(items) > 1 or parser.phrases.vocabulary.nameless
    choices: list[tuple[str, list[str]]] = []
    for _, kind, rest in parser.phrases.keywords.starts(text):
        rulings = [] if kind in CHECKS else parser.phrases.keywords_for("stands", "undo", "end").printed
        choices.append((rest, rulings + parser.names.printed))
    for point in _points(parser, text):
        if point.verb is None or point.named or playing or point.has_verb:
            choices.append((point.rest, _next_words(parser, point, text)))
    completions: dict[str, None] = {}
    for rest, candidates in choices:
        if rest or at_new_word or punctuation.is_unspaced(text[-1:]):
            start = rest + " " if rest and at_new_word else rest
            completions.update((candidate, None) for candidate in candidates if fold(candidate).startswith(start))
    return list(completions)
