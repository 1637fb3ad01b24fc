"""Reads a notes file: its header, and what stands under each heading."""

import re
from pathlib import Path

from markdown_it.tree import SyntaxTreeNode

from ruleloom import limits
from ruleloom.drawing import Icons
from ruleloom.errors import RuleloomError
from ruleloom.game.game import Game
from ruleloom.game.languages import chosen_language
from ruleloom.i18n.locales import is_tag, matching_tag
from ruleloom.i18n.markup import find_term, marks
from ruleloom.i18n.message import Message
from ruleloom.notes.header import NotesHeader, listed_name, read_header, split_list
from ruleloom.notes.markdown import QUESTION_TAG, line_of, parse_markdown
from ruleloom.notes.model import INTRODUCTION, NotesFile, Remark, RemarkPart
from ruleloom.notes.photos import find_photo
from ruleloom.notes.subjects import RULE, NoteSubject, is_only_quoted, subject_names, subjects_of
from ruleloom.strings import fold, nearest, tidy

# A heading that ends in `[rule ID @STAMP]`, or in less of that.
_NAMED = re.compile(r"(?P<title>.*?)\\?[\[［【] ?(?P<key>[A-Za-z][\w :：-]*?) ?(?:@(?P<stamp>\w+))? ?\\?[\]］】]")
_PROBLEMS_LISTED = 25
_OTHER_SECTIONS = ("more-rules", "translators-notes")  # a summary has these only when it needs them


def parse_notes(game: Game, path: Path, text: str, language: str) -> NotesFile:
    """`language` holds unless the file names its own. Only a faulty header raises; the rest go in `problems`."""
    if len(text) > limits.NOTES_LENGTH:
        raise RuleloomError(Message("remarks.too-long", limit=limits.NOTES_LENGTH), str(path))
    lines = text.removesuffix("\n").split("\n")
    header = read_header(lines, str(path))
    notes = NotesFile(game, path, language, lines, header.values, [Remark(INTRODUCTION, "", header.end)])
    if (named := header.values.get("game")) and fold(named) not in map(fold, (game.id, *game.words("game.title"))):
        raise notes.error(Message("remarks.other-game", named=named, game=game.id), header.lines["game"])
    if named := header.values.get("language"):
        notes.language = matching_tag(chosen_language(named), game.languages)
        if not is_tag(notes.language):
            raise notes.error(Message("remarks.language", word=named), header.lines["language"])
    _Reader(notes).read(header)
    return notes


class _Reader:
    def __init__(self, notes: NotesFile) -> None:
        self._notes = notes
        self._game = notes.game
        self._subjects = subjects_of(notes.game)
        self._named: dict[str, list[NoteSubject]] = {}
        for subject in self._subjects.values():
            for name in subject_names(notes.game, subject):
                self._named.setdefault(name, []).append(subject)
        self._icons = Icons(notes.game)
        self._photos = 0

    def read(self, header: NotesHeader) -> None:
        notes = self._notes
        for block in parse_markdown([""] * header.end + notes.lines[header.end :]):
            if block.type == "heading" and (remark := self._heading(block)):
                notes.remarks[-1].end = remark.line - 1
                notes.remarks.append(remark)
            elif block.type != "hr":
                self._add(block, notes.remarks[-1].parts)
        notes.remarks[-1].end = len(notes.lines)
        notes.order, notes.left_out = (self._keys(header, key) for key in ("order", "leave-out"))

    def _problem(self, message: Message, line: int) -> None:
        self._notes.problems.append(self._notes.error(message, line))

    def _doubt(self, message: Message, line: int) -> None:
        self._notes.doubts.append(self._notes.error(message, line))

    def _heading(self, block: SyntaxTreeNode) -> Remark | None:
        """The remark that a heading begins. None for a question, or for a heading inside a remark."""
        title, line = tidy(block.children[0].content), line_of(block)
        named = _NAMED.fullmatch(title) if block.tag != QUESTION_TAG else None
        if named:
            key, stamp = fold(re.sub(r"(?i)^rule[ :：]+|^section[ :：]+", _prefix, named["key"])), named["stamp"] or ""
            is_term = not stamp and find_term(self._game.rules["terms"], named["key"])
            if subject := self._find(key, line) if not is_term or block.tag in ("h1", "h2") else None:
                return Remark(subject.key, named["title"].strip() or key, line, subject=subject, stamp=stamp)
            if stamp:  # the game no longer has it
                return Remark(key, named["title"].strip() or key, line, stamp=stamp)
            if not is_term:
                self._problem(self._unknown(key), line)
        if block.tag not in ("h1", "h2") or not title:
            return None
        if subject := self._find(fold(title.strip("*")), line):
            return Remark(subject.key, title, line, subject=subject)
        if _asks(block):
            return None
        if not named and (close := nearest(title, self._named)):
            self._doubt(Message("remarks.own-heading", title=title, close=close), line)
        self._check(block)
        return Remark(title, title, line)

    def _find(self, name: str, line: int) -> NoteSubject | None:
        """An id goes before a title, and a section before a rule."""
        by_id = self._subjects.get(name) or self._subjects.get(RULE + name)
        subjects = [by_id] if by_id else self._named.get(name, [])
        subjects = [subject for subject in subjects if not subject.rule] or subjects
        if len(subjects) > 1:
            self._problem(Message("remarks.ambiguous", word=name, options=[f"[{one.key}]" for one in subjects]), line)
        return subjects[0] if subjects else None

    def _unknown(self, name: str) -> Message:
        close = nearest(name, self._named)
        return Message("remarks.unknown-but" if close else "remarks.unknown", word=name, close=close)

    def _keys(self, header: NotesHeader, field: str) -> list[str]:
        own = {fold(listed_name(remark.key)): remark.key for remark in self._notes.remarks if remark.is_own_section}
        own |= {id: id for id in (*_OTHER_SECTIONS, *(section["id"] for section in self._game.rules["sections"]))}
        keys = []
        for name in split_list(header.values.get(field, "")):
            line = header.lines[field]
            subject = self._find(fold(name), line)
            if subject and field == "order" and not subject.top:
                self._problem(Message("remarks.not-a-section", word=name), line)
            elif subject and subject.rule and is_only_quoted(self._game, subject.rule):
                self._problem(Message("remarks.no-heading", word=name), line)
            elif key := subject.key if subject else own.get(fold(name)):
                keys.append(key)
            else:
                self._problem(self._unknown(name), line)
        return list(dict.fromkeys(keys))

    def _add(self, block: SyntaxTreeNode, parts: list[RemarkPart]) -> None:
        self._check(block)
        if block.type == "heading" and _asks(block):
            parts.append(RemarkPart(block.children[0], []))
        elif parts and not (block.type == "heading" and parts[-1].question):
            parts[-1].blocks.append(block)
        else:
            parts.append(RemarkPart(None, [block]))

    def _check(self, block: SyntaxTreeNode) -> None:
        for node in block.walk():
            if len(self._notes.problems) >= _PROBLEMS_LISTED:
                return
            if node.type == "image":
                self._check_photo(node)
            for mark in marks(node.content) if node.type == "text" else ():
                self._check_mark(mark.kind, mark.text, node)

    def _check_photo(self, node: SyntaxTreeNode) -> None:
        self._photos += 1
        if self._photos > limits.PHOTOS:
            raise self._notes.error(Message("remarks.many-photos", limit=limits.PHOTOS), line_of(node))
        try:
            find_photo(self._notes.path.parent, str(node.attrs["src"]))
        except RuleloomError as error:
            self._problem(error.message, line_of(node))

    def _check_mark(self, kind: str, name: str, node: SyntaxTreeNode) -> None:
        constants, terms = self._game.rules["constants"], self._game.rules["terms"]
        if kind == "value" and name.partition("[")[0] not in constants:
            close = nearest(name, constants)
            id = "remarks.no-number-but" if close else "remarks.no-number"
            self._problem(Message(id, mark=f"{{{name}}}", close=f"{{{close}}}"), line_of(node))
        elif kind == "icon" and not self._icons.has(name):
            self._problem(Message("drawing.no-icon", name=name), line_of(node))
        elif kind == "term" and not find_term(terms, name) and (close := nearest(name, terms)):
            self._doubt(Message("remarks.no-term", mark=f"[{name}]", close=f"[{close}]"), line_of(node))


def _prefix(word: re.Match[str]) -> str:
    return RULE if fold(word[0]).startswith(RULE.strip()) else ""


def _asks(heading: SyntaxTreeNode) -> bool:
    return heading.tag == QUESTION_TAG or heading.children[0].content.rstrip("* ").endswith(("?", "？"))
