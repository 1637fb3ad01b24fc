"""Parses a `From:` line and the `has` lines under it.

A line comes here only once it has failed as events, so these words never take a line away from a player or a verb.
"""

from collections.abc import Sequence

from ruleloom.i18n.message import Message
from ruleloom.logs import punctuation
from ruleloom.logs.model import Check, Entry, HasLine, ReadProblem, Start, StatedFact
from ruleloom.logs.phrases import Phrases
from ruleloom.logs.word_index import Words
from ruleloom.strings import fold, nearest

_BETWEEN = " ,;:"


class StartParser:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._points = phrases.vocabulary.points
        self._from = phrases.keywords_for("from")
        self._has = phrases.keywords_for("has")
        self._nothing = phrases.keywords_for("nothing")
        self._facts = [Phrases(phrases.vocabulary._replace(verbs=point.facts)) for point in self._points]

    def read(
        self,
        body: Sequence[str],
        numbers: Sequence[int],
        parsed: list[tuple[Entry, ...]],
        problems: list[ReadProblem],
        names: Words[int],
    ) -> list[ReadProblem]:
        """Read the faulty lines again. Each block becomes one entry in `parsed`. Returns the problems that remain."""
        faulty = {problem.line for problem in problems}
        outcomes: dict[int, Message | None] = {}  # by line: what replaces its problems
        opening: int | None = None  # the index of the `From:` line whose block is open
        for index, number in enumerate(numbers):
            if number not in faulty:
                if not all(isinstance(entry, Check) for entry in parsed[index]):
                    opening = None
                continue
            typed = punctuation.content(body[index])
            if start := self._start(typed, names):
                opening = index
                parsed[index] = (start,) if isinstance(start, Start) else ()
                outcomes[number] = None if isinstance(start, Start) else start
            elif has := self._has_line(fold(typed), names):
                if opening is not None:
                    outcomes[number] = self._add(parsed, opening, HasLine(number, has[0], (), typed), has[1])
                elif self._points and punctuation.split_head(typed):
                    outcomes[number] = Message("partial.has-alone")
            elif opening is not None and self._lacks_has(parsed[opening], fold(typed), names):
                outcomes[number] = Message("partial.lacks-has")
        kept = [problem for problem in problems if problem.line not in outcomes]
        kept += [ReadProblem(line, message) for line, message in outcomes.items() if message]
        return sorted(kept, key=lambda problem: problem.line)

    def _start(self, typed: str, names: Words[int]) -> Start | Message | None:
        """None if this is no `From:` line."""
        text = fold(typed)
        for size, _, rest in self._from.starts(text)[:1]:
            if named := self._point(rest.strip(_BETWEEN)):
                return Start(*named, (), typed)
            is_name = any(length >= size for length, _, _ in names.starts(text))
            if rest.startswith(":") and not is_name:
                if not self._points:
                    return Message("partial.no-points")
                return Message("partial.unknown-point", points=[point.label for point in self._points])
        return None

    def _point(self, text: str) -> tuple[int, int] | None:
        """The point that the text names, and its count. Its own words may stand before or after the count."""
        for point in self._points:
            words = [fold(word) for word in point.words]
            rests = [cut for word in words for cut in (text.removesuffix(word), text.removeprefix(word)) if cut != text]
            for rest in rests if words else [text]:
                count = self._phrases.counter(rest.strip(_BETWEEN))
                if point.counter is None and not rest:
                    return point.number, 0
                if count and count[0] == point.counter and count[1] in point.counts:
                    return point.number, count[1]
        return None

    def _has_line(self, text: str, names: Words[int]) -> tuple[int, str] | None:
        """The seat of a `has` line, and what follows the word."""
        for _, seat, after_name in names.starts(text):
            for _, _, rest in self._has.starts(after_name):
                return seat, rest
        return None

    def _lacks_has(self, block: tuple[Entry, ...], text: str, names: Words[int]) -> bool:
        """Whether the text is a name and then a fact, for a player who has no line in the block yet."""
        return any(
            self._leading(self._place(start), rest.lstrip(_BETWEEN))
            for start in block
            if isinstance(start, Start)
            for _, seat, rest in names.starts(text)
            if rest.strip(_BETWEEN) and all(has.seat != seat for has in start.has)
        )

    def _place(self, start: Start) -> int:
        return [point.number for point in self._points].index(start.point)

    def _add(self, parsed: list[tuple[Entry, ...]], opening: int, has: HasLine, text: str) -> Message | None:
        """Add a `has` line to its block, or say what is wrong with it."""
        start = parsed[opening][0] if parsed[opening] else None
        if not isinstance(start, Start):
            return None  # its `From:` line has been reported
        if earlier := next((other for other in start.has if other.seat == has.seat), None):
            return Message("partial.has-twice", line=earlier.line)
        place = self._place(start)
        facts: list[StatedFact] = []
        if text.strip(_BETWEEN) in self._nothing.meanings:
            text = ""
        while text := text.lstrip(_BETWEEN):
            if not (ways := self._leading(place, text)):
                return self._unknown(place, punctuation.split_items(text)[0])
            fact, text = min(ways, key=lambda way: len(way[1]))
            facts.append(fact)
        parsed[opening] = (start._replace(has=(*start.has, has._replace(facts=tuple(facts)))),)
        return None

    def _leading(self, place: int, text: str) -> list[tuple[StatedFact, str]]:
        """Each fact that the text starts with, and what is left."""
        phrases, point = self._facts[place], self._points[place]
        starts = [(fact, rest) for _, facts, rest in phrases.verbs.starts(text) for fact in facts]
        starts += [(fact, text) for fact in phrases.plain]
        return [
            (StatedFact(point.fact_numbers[fact], details), left)
            for fact, rest in starts
            for _, details, left in phrases.leading(fact, rest)
            if left != text and not (rest == text and details[0] is None)
        ]

    def _unknown(self, place: int, item: str) -> Message:
        phrases, word = self._facts[place], item.partition(" ")[0][:60]
        if word.isdecimal():
            return Message("partial.number-first", number=word)
        details = (phrases.vocabulary.verbs[fact].details[0] for fact in phrases.plain)
        words = [*phrases.verbs.printed, *(word for detail in details for word in detail.words)]
        if word not in map(fold, words) and len(word) > 3 and (near := nearest(word, words)):
            return Message("notation.did-you-mean", word=word, nearest=near)
        return Message("partial.unknown-fact", text=item[:60], facts=list(self._points[place].fact_labels))
