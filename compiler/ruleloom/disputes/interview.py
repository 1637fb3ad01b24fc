"""Matches questions with the answers that were given, and reads those answers."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from ruleloom import limits
from ruleloom.disputes.model import Answered, AnswerKind, PossibleAnswer, Question
from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.cells import NOTHING, engine_words
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.strings import fold, nearest

DONT_KNOW = "?"
NONE = "none"
_NUMBER = r"[+-]?[0-9]{1,12}"
_MOST_LISTED = 20  # choices in a message


class Unanswered(Exception):
    def __init__(self, question: Question, problem: str = "") -> None:
        super().__init__(question.name)
        self.question = question
        self.problem = problem


class NotAsked(Exception):
    """A value needs a question, and none may be asked for it."""


class Unknowable(Exception):
    """No answer can give this value."""

    def __init__(self, cause: Message) -> None:
        super().__init__(cause)
        self.cause = cause


class AnswerOption(NamedTuple):
    value: Any
    id: str
    label: object
    words: Sequence[str] = ()


@dataclass
class Prompt:
    """A question before it is put into a language. An answer may be given under its name or any of its aliases."""

    name: str
    text: object
    kind: AnswerKind
    options: Sequence[AnswerOption]
    aliases: Sequence[str] = ()
    bounds: tuple[int | None, int | None] | None = None  # set if any number between them will do
    help: object = ""
    objection: Callable[[Any], object] = lambda value: None  # why a value does not fit the earlier answers


def plain(name: str) -> str:
    """A name without case or punctuation, so that `Green.crew` and `green crew` are the same."""
    return "".join(filter(str.isalnum, fold(name)))


def yes_or_no() -> list[AnswerOption]:
    return [
        AnswerOption(True, "yes", Message("words.yes"), [*engine_words("dispute.yes-words"), "y", "true", "1"]),
        AnswerOption(False, "no", Message("words.no"), [*engine_words("dispute.no-words"), "n", "false", "0"]),
    ]


def none_option(label: object = None) -> AnswerOption:
    return AnswerOption(None, NONE, label or Message("words.none"), [NOTHING, *engine_words("dispute.no-words")])


class Interview:
    def __init__(self, given: Mapping[str, object], voice: Voice) -> None:
        self.voice = voice
        self.known: dict[Hashable, Any] = {}
        self.answered: list[Answered] = []
        self._given = {plain(name): (name, _as_text(value)) for name, value in given.items()}
        self._quiet = False

    @property
    def unused(self) -> list[str]:
        return [name for name, _ in self._given.values()]

    def is_given(self, name: str) -> bool:
        return plain(name) in self._given

    def is_given_in_words(self, names: Sequence[str]) -> bool:
        """Whether an answer under one of these names is waiting, and is no number."""
        texts = (fold(self._given[key][1]) for key in map(plain, names) if key in self._given)
        return any(text != DONT_KNOW and not re.fullmatch(_NUMBER, text) for text in texts)

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Raise NotAsked in place of any further question."""
        before, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = before

    def ask(self, key: Hashable, make_prompt: Callable[[], Prompt]) -> Any:
        """The value of a fact. One that has a single possible value is not asked for."""
        if key not in self.known:
            if self._quiet:
                raise NotAsked
            prompt = make_prompt()
            if prompt.kind in ("choice", "cell") and len(prompt.options) == 1:
                self.known[key] = prompt.options[0].value
            else:
                self.known[key] = self._answer(prompt)
        if isinstance(self.known[key], Unknowable):
            raise self.known[key]
        return self.known[key]

    def _answer(self, prompt: Prompt) -> Any:
        say, name = self.voice.say, prompt.name
        taken = {plain(earlier.name) for earlier in self.answered}
        name = next(
            name for name in (name, *(f"{name}{n}" for n in range(2, len(taken) + 3))) if plain(name) not in taken
        )
        listed = [option for option in prompt.options if not prompt.kind.startswith("cell") or option.value is None]
        if prompt.kind == "choice":
            listed = [option for option in listed if not prompt.objection(option.value)]
        choices = [PossibleAnswer(option.id, say(option.label)) for option in listed]
        low, high = prompt.bounds or (None, None)
        question = Question(name, say(prompt.text), prompt.kind, choices, low, high, say(prompt.help))
        if not (listed if prompt.kind == "choice" else prompt.options or prompt.bounds):
            return Unknowable(Message("dispute.contradiction"))
        key = next((key for key in map(plain, (name, *prompt.aliases)) if key in self._given), None)
        if key is None:
            if prompt.kind == "choice" and len(listed) == 1:
                return listed[0].value
            raise Unanswered(question)
        given_as, text = self._given.pop(key)
        if fold(text) == DONT_KNOW:
            self.answered.append(Answered(name, question.text, DONT_KNOW, say(Message("dispute.dont-know")), given_as))
            return Unknowable(Message("dispute.not-answered", question=question.text))
        several = prompt.kind in ("several", "cells")
        try:
            options = self._read_several(prompt, text) if several else [self._read(prompt, text)]
        except RuleloomError as error:
            raise Unanswered(question, say(error.message)) from None
        value = tuple(option.value for option in options) if several else options[0].value
        if objection := prompt.objection(value):
            raise Unanswered(question, say(Message("dispute.impossible", cause=objection)))
        ids = ",".join(option.id for option in options) or NONE
        self.answered.append(Answered(name, question.text, ids, say([option.label for option in options]), given_as))
        return value

    def _words(self, prompt: Prompt) -> dict[str, AnswerOption]:
        """Where two options share a word, an id wins over a label, and a label over any other spelling."""
        words = {fold(word): option for option in prompt.options for word in option.words}
        words |= {fold(self.voice.say(option.label)): option for option in prompt.options}
        return words | {fold(option.id): option for option in prompt.options}

    def _read(self, prompt: Prompt, text: str, words: dict[str, AnswerOption] | None = None) -> AnswerOption:
        words, typed = words or self._words(prompt), fold(text)
        if typed in words:
            return words[typed]
        shown = text[:60]
        if prompt.bounds:
            low, high = prompt.bounds
            number = int(typed) if re.fullmatch(_NUMBER, typed) else None
            if number is None or (low is not None and number < low) or (high is not None and number > high):
                id = "any-number" if low is None else "at-least" if high is None else "between"
                raise RuleloomError(Message(f"dispute.{id}", word=shown, low=low, high=high))
            return AnswerOption(number, str(number), number)
        if prompt.kind.startswith("cell"):
            example = next(option.id for option in prompt.options if option.value is not None)
            raise RuleloomError(Message("dispute.no-cell", word=shown, example=example))
        begun = {option.id: option for word, option in words.items() if word.startswith(typed) and not word.isdecimal()}
        if len(begun) == 1 and len(typed) > 2:
            return begun.popitem()[1]
        labels = [option.label for option in prompt.options]
        if close := nearest(text, words):
            raise RuleloomError(Message("dispute.did-you-mean", word=shown, close=words[close].label))
        labels[_MOST_LISTED:] = ["…"] * (len(labels) > _MOST_LISTED)
        raise RuleloomError(Message("dispute.not-one-of", word=shown, options=labels))

    def _read_several(self, prompt: Prompt, text: str) -> list[AnswerOption]:
        words = self._words(prompt)
        if fold(text) in ("", NONE, *none_option().words) and fold(text) not in words:
            return []
        parts = [part.strip() for part in re.split("[,;+]", fold(text)) if part.strip()]
        items = [item for part in parts for item in ([part] if part in words else part.split())]
        return [self._read(prompt, item, words) for item in items[: limits.LIST_LENGTH]]


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple | set):
        return ",".join(map(_as_text, value))
    return NONE if value is None else str(value)
