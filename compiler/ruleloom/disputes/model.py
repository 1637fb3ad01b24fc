"""What a dispute gives back. Every text is already in the user's language."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ruleloom.game.setup import Setup
from ruleloom.referee.findings import Verdict

AnswerKind = Literal["number", "choice", "several", "cell", "cells"]


class PossibleAnswer(NamedTuple):
    value: str  # as an answer, the same in every language
    label: str


class Question(NamedTuple):
    """A number has bounds, and perhaps choices too. Cells are not listed: only `none` is, where it is allowed."""

    name: str
    text: str
    kind: AnswerKind
    choices: list[PossibleAnswer]
    low: int | None = None
    high: int | None = None
    help: str = ""


class Answered(NamedTuple):
    name: str
    question: str
    value: str
    label: str
    given_as: str  # the name that the answer was given under


class Scored(NamedTuple):
    player: str
    points: int
    rule: str
    text: str


class VariableChange(NamedTuple):
    """What the event does to a variable. `by` is set if that is to add a number."""

    name: str
    by: int | None
    text: str


@dataclass
class Inquiry:
    """How far a dispute has got. While there is a `question`, the verdict is `undecided`."""

    event: str
    verdict: Verdict = "undecided"
    question: Question | None = None
    problem: str = ""  # why the answer that was given to `question` cannot be used
    rule: str | None = None
    message: str = ""
    sentence: str = ""  # of the rule
    told: dict[str, str] = field(default_factory=dict)  # the spec's own account of what follows, by its `tell` names
    values: dict[str, str] = field(default_factory=dict)  # the values in that account
    changes: list[VariableChange] = field(default_factory=list)
    points: list[Scored] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    trusted: list[str] = field(default_factory=list)
    answers: list[Answered] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # the names of answers that no question has taken
    setup: Setup | None = field(default=None, repr=False)  # None while the settings are open, or there is no board

    def as_json(self) -> dict[str, object]:
        data = {name: value for name, value in vars(self).items() if name != "setup"}
        data |= {name: [item._asdict() for item in data[name]] for name in ("changes", "points", "answers")}
        if self.question:
            choices = [choice._asdict() for choice in self.question.choices]
            data["question"] = {**self.question._asdict(), "choices": choices}
        return data
