"""A notes file, once it is read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.notes.subjects import NoteSubject

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

FORMAT = 1
INTRODUCTION = ""  # the key of what stands before the first heading


class RemarkPart(NamedTuple):
    """An FAQ entry or, with no question, plain notes."""

    question: SyntaxTreeNode | None  # a line of text
    blocks: list[SyntaxTreeNode]


@dataclass
class Remark:
    """What stands under one heading."""

    key: str  # of its subject. A section of the translator's own has its title
    title: str
    line: int  # of the heading, counted from 1. The text is the lines after it, up to `end`
    end: int = 0
    subject: NoteSubject | None = None
    stamp: str = ""  # of the subject when the text was written
    parts: list[RemarkPart] = field(default_factory=list)
    stale: bool = False
    changes: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # by rule: old and new, if the old is known

    @property
    def is_own_section(self) -> bool:
        return self.key != INTRODUCTION and self.subject is None and not self.stamp

    @property
    def why_stale(self) -> Message:
        return Message("remarks.changed" if self.subject else "remarks.gone", title=self.title, id=self.key)


@dataclass
class NotesFile:
    game: Game
    path: Path
    language: str
    lines: list[str]
    header: Mapping[str, str]
    remarks: list[Remark]  # the first is the introduction
    order: Sequence[str] = ()  # keys
    left_out: Sequence[str] = ()
    problems: list[RuleloomError] = field(default_factory=list)  # each stops the printing
    doubts: list[RuleloomError] = field(default_factory=list)

    @property
    def written(self) -> list[Remark]:
        return [remark for remark in self.remarks if remark.parts]

    @property
    def stale(self) -> list[Remark]:
        return [remark for remark in self.written if remark.stale]

    def questions(self) -> Iterator[tuple[Remark, RemarkPart]]:
        return ((remark, part) for remark in self.remarks for part in remark.parts if part.question)

    def text_of(self, key: str) -> str:
        """What is written about one subject, as it was typed."""
        texts = ("\n".join(self.lines[remark.line : remark.end]) for remark in self.remarks if remark.key == key)
        return "\n\n".join(text.strip("\n") for text in texts if text.strip())

    def error(self, message: Message, line: int | None = None) -> RuleloomError:
        return RuleloomError(message, str(self.path), line)
