"""Reads the lines of a pad or a bare result.

Checks, rulings and the rounds' headings are read as in any log. A line of a pad becomes one `Event`: its verb is the
line's number in the `PadForm`, and its details are the indexes of its marks.
"""

from collections.abc import Sequence

from ruleloom.errors import RuleloomError
from ruleloom.game.game import Game
from ruleloom.game.pad import PadForm
from ruleloom.i18n.message import Message
from ruleloom.logs import Body, Check, Entry, Event, Reader, ReadProblem, Record, Ruling, Vocabulary, punctuation
from ruleloom.logs.body import MAX_PROBLEMS, within_limits
from ruleloom.logs.check_parser import first_word, unknown_player
from ruleloom.logs.word_index import Words, leading_number
from ruleloom.strings import fold, nearest

MAX_MARKS = 200  # on one line
_BETWEEN = " ,;:"
_LISTED = 8  # an item's numbers are listed if there are at most this many


def reader_without_verbs(game: Game, counter: str | None = None, teams: Sequence[Sequence[int]] = ()) -> Reader:
    counters = [game.words(f"counter.{counter}")] if counter else []
    seats = [game.words(f"Player.{seat}") for seat in game.rules["types"]["Player"]["members"]]
    return Reader(Vocabulary(game.keywords, [], False, counters, seats, teams=teams))


class PadReader:
    def __init__(self, form: PadForm, players: Sequence[str]) -> None:
        game = form.setup.game
        self.form = form
        self.players = players
        self._common = reader_without_verbs(game, form.counter, form.setup.machine.teams)
        self._shared = Words(
            (word, number) for number, line in enumerate(form.lines) for word in game.words(line["text"] or "")
        )
        names = [(name, seat) for seat, name in enumerate(players)]
        names += [(word, seat) for seat, words in enumerate(self._common.vocabulary.seats) for word in words]
        self._names = Words(names)
        # For each line, each word with the marks that it starts. `nothing` starts none.
        self._words: list[Words[list[int]]] = []
        for marks in form.marks:
            starts: dict[str, list[int]] = {}
            for index, mark in enumerate(marks):
                for word in mark.spellings:
                    starts.setdefault(word, []).append(index)
            self._words.append(Words([*starts.items(), *((word, []) for word in game.keywords["nothing"])]))

    def name_problems(self, names: Sequence[str]) -> list[Message]:
        taken = [name for name in names if fold(name) in self._shared.meanings]
        return self._common.name_problems(names) + [Message("notation.name-is-word", name=name) for name in taken]

    def read(self, record: Record, names: Sequence[str]) -> Body:
        entries: list[Entry] = []
        lines: list[int] = []
        problems: list[ReadProblem] = []
        order = _Order(self.form, names)
        for number, line in zip(record.numbers, record.body, strict=True):
            if not (text := punctuation.content(line)):
                continue
            try:
                for entry in self._entries(text):
                    order.admit(entry, number)
                    entries.append(entry)
                    lines.append(number)
            except RuleloomError as error:
                problems.append(ReadProblem(number, error.message))
                if len(problems) >= MAX_PROBLEMS:
                    break
        return within_limits(Body(entries, lines, problems), misses=False)

    def _entries(self, text: str) -> list[Entry]:
        common = self._common.read_line(text, self.players)
        if not common.problems:
            return common.entries
        head, rest = punctuation.split_head(text) or ("", "")
        heading = self._common.read_line(head, self.players).entries
        if len(heading) == 1 and isinstance(heading[0], Check) and heading[0].kind == "counter":
            return [*heading, self.pad_line(rest.strip(), common.problems[0].message)]
        return [self.pad_line(text, common.problems[0].message)]

    def pad_line(self, text: str, as_check: Message) -> Event:
        """`as_check` is what was wrong with the text as a check or a ruling."""
        folded, keywords = fold(text), self.form.setup.game.keywords
        starts: list[tuple[int, int, int | None, str]]
        starts = [(size, 0, seat, rest) for size, seat, rest in self._names.starts(folded, loose=not text.isascii())]
        starts += [(size, line, None, rest) for size, line, rest in self._shared.starts(folded)]
        if starts:
            _, line, seat, rest = max(starts, key=lambda start: start[0])
            return Event(line, seat, tuple(self._marks(line, rest.strip(_BETWEEN))), text)
        checks = Words((word, key) for key in ("score", "result", "winner", "ruling") for word in keywords[key])
        if checks.starts(folded):
            raise RuleloomError(as_check)
        if Words((word, 0) for word in keywords["from"]).starts(folded):
            raise RuleloomError(Message("pad.no-from"))
        openers = [*self._names.printed, *self._shared.printed, *checks.printed]
        openers += [word.replace("{n}", "").strip() for words in self._common.vocabulary.counters for word in words]
        raise RuleloomError(unknown_player(folded.replace(":", " "), Words((word, 0) for word in openers)))

    def _marks(self, line: int, text: str) -> list[int]:
        if not text:
            raise RuleloomError(Message("pad.empty-line", nothing=Message("log.nothing")))
        words, marks = self._words[line], self.form.marks[line]
        written: list[int] = []
        says_nothing = False
        while text:
            if not (matches := words.starts(text)):
                raise RuleloomError(self._unknown_word(line, first_word(text.replace(",", " "))))
            _, choices, text = matches[0]
            number, text = _number_after_word(text, words)
            says_nothing |= not choices
            for index in self._chosen(line, choices, number) if choices else []:
                if not marks[index].repeats and any(marks[other].item == marks[index].item for other in written):
                    raise RuleloomError(Message("pad.item-twice", word=marks[index].word))
                written.append(index)
            if len(written) > MAX_MARKS:
                raise RuleloomError(Message("pad.many-items", limit=MAX_MARKS))
            if number is not None and not choices:
                raise RuleloomError(Message("pad.takes-no-number", word=Message("log.nothing")))
            text = text.lstrip(_BETWEEN)
        if says_nothing and written:
            raise RuleloomError(Message("pad.not-nothing", nothing=Message("log.nothing")))
        return written

    def _chosen(self, line: int, choices: list[int], number: int | None) -> list[int]:
        """The marks that a word stands for, with the number that follows it. `apple 2` is two marks."""
        marks = self.form.marks[line]
        first = marks[choices[0]]
        if first.number is None and number is None:
            return choices[:1]
        if first.number is None:
            if not first.repeats:
                raise RuleloomError(Message("pad.takes-no-number", word=first.word))
            if number is None or not 0 <= number <= MAX_MARKS:
                raise RuleloomError(Message("pad.needs-number", word=first.word, numbers=f"0–{MAX_MARKS}"))
            return choices[:1] * number
        if chosen := [index for index in choices if marks[index].number == number]:
            return chosen[:1]
        numbers = sorted({marks[index].value for index in choices})
        shown = numbers if len(numbers) <= _LISTED else f"{numbers[0]}–{numbers[-1]}"
        raise RuleloomError(Message("pad.needs-number", word=first.word, numbers=shown))

    def _unknown_word(self, line: int, word: str) -> Message:
        if word.isdecimal():
            return Message("partial.number-first", number=word)
        if near := nearest(word.rstrip("0123456789"), self._words[line].printed):
            return Message("notation.did-you-mean", word=word, nearest=near)
        words = {mark.spellings: mark.word for mark in self.form.marks[line]}
        return Message("pad.unknown-item", word=word, words=[*words.values(), Message("log.nothing")])


def _number_after_word(text: str, words: Words[list[int]]) -> tuple[int | None, str]:
    """The number that belongs to the word just read, if any, and the text after it."""
    following = text.lstrip(_BETWEEN)
    if words.starts(following) or not (number := leading_number(following)):
        return None, text
    _, value, rest = number
    # A sheet puts a comma between a word and its number. But in `apple, 2 pear` the number was meant for the pear.
    if text.lstrip().startswith((",", ";")) and words.starts(rest.lstrip()):
        raise RuleloomError(Message("partial.number-first", number=value))
    return value, rest


class _Order:
    """Refuses a round that is out of order, and a line that its round has already."""

    def __init__(self, form: PadForm, players: Sequence[str]) -> None:
        self._form = form
        self._players = players
        self._round = 0 if form.counter else 1
        self._written: dict[tuple[int, int | None], int] = {}  # the line of the file, by kind of line and seat

    def admit(self, entry: Entry, line: int) -> None:
        form = self._form
        if isinstance(entry, Check) and entry.kind == "counter":
            (count,) = entry.values.values()
            expected, self._round, self._written = self._round + 1, count, {}
            if not 1 <= count <= form.rounds or expected > form.rounds:
                raise RuleloomError(Message("pad.last-round", last=form.heading(form.rounds)))
            if count != expected:
                raise RuleloomError(Message("pad.round-order", expected=form.heading(expected)))
        elif isinstance(entry, Ruling) and entry.kind == "undo" and self._written:
            self._written.popitem()
        elif isinstance(entry, Event):
            if not self._round:
                self._round = 1  # say so only once
                raise RuleloomError(Message("pad.no-round", first=form.heading(1)))
            if (key := (entry.verb, entry.who)) in self._written:
                who = Message(form.lines[entry.verb]["text"] or "") if entry.who is None else self._players[entry.who]
                raise RuleloomError(Message("pad.second-line", who=who, line=self._written[key]))
            self._written[key] = line
