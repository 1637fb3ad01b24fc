"""Markdown as people type it, into a tree. HTML is not recognised, so it stays text."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_cjk_friendly import cjk_friendly

from ruleloom.i18n import Voice
from ruleloom.i18n.voice import TextRun

_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)
_HEADING = re.compile(r"^[^\S\n]*([#＃]{1,6})(?![#＃\d])[^\S\n]*(?=\S)")
_BULLET = re.compile(r"^(\s*)(?:[•・]\s*|[-*][\u3000\xa0])")
_PHOTO = re.compile(r"[!！]\[([^\]\n]{0,500})\][(（]([^<>\"\n]{1,300}?\.[A-Za-z]{3,4})\s*[)）]")
_WIDE_VALUE = re.compile(r"｛([A-Za-z][\w-]*)｝")
# These start a line of an FAQ in any language, with a colon of either width.
_QUESTION = re.compile(r"^(?:\*\*)?(?:[QＱ]\d{0,3}|Question|問題?|问题?)\s*[:：](?:\*\*)?\s*(?=\S)", re.IGNORECASE)
_ANSWER = re.compile(r"^(?:\*\*)?(?:[AＡ]\d{0,3}|Answer|答案?)\s*[:：](?:\*\*)?\s*", re.IGNORECASE)
QUESTION_TAG = "h6"


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return True  # every address is judged where it is used, so that a bad one is named

    def normalizeLink(self, url: str) -> str:
        return url


@cache
def _parser() -> MarkdownIt:
    # An indented paragraph is not code, and a rule drawn under one does not make it a heading.
    return _Parser("commonmark", {"html": False}).enable("table").disable(["code", "lheading"]).use(cjk_friendly)


def parse_markdown(lines: Sequence[str]) -> list[SyntaxTreeNode]:
    """The top blocks. Line numbers are kept. A `Q:` line becomes a heading with `QUESTION_TAG`."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n") if comment[1] else comment[0], "\n".join(lines))
    mended: list[str] = []
    asked = False
    for line in map(_mended, text.split("\n")):
        bare = line.lstrip("# ")
        if _QUESTION.match(bare):
            line, asked = "###### " + _unlabelled(bare, _QUESTION), True
        elif asked and line.strip():
            line, asked = _unlabelled(line, _ANSWER), False
        mended.append(line)
    return SyntaxTreeNode(_parser().parse("\n".join(mended))).children


def _unlabelled(line: str, label: re.Pattern[str]) -> str:
    rest = label.sub("", line)
    return rest.replace("**", "", 1) if rest != line and rest.count("**") % 2 else rest


def _mended(line: str) -> str:
    """Accept what a Chinese keyboard or a file name with spaces gives."""
    line = _HEADING.sub(lambda start: "#" * min(len(start[1]), 5) + " ", line)
    line = _PHOTO.sub(lambda photo: "![{}](<{}>)".format(photo[1], photo[2].strip().replace("\\", "/")), line)
    return _WIDE_VALUE.sub(r"{\1}", _BULLET.sub(r"\1- ", line))


def line_of(node: SyntaxTreeNode) -> int:
    """Counted from 1."""
    breaks = 0
    while node.map is None and node.parent:
        earlier = node.siblings[: list(node.siblings).index(node)]
        breaks += sum(inner.type.endswith("break") for sibling in earlier for inner in sibling.walk())
        node = node.parent
    return (node.map[0] if node.map else 0) + breaks + 1


def filled_runs(text: str, voice: Voice, values: Mapping[str, object]) -> list[TextRun]:
    """Fill in the game's numbers, terms and icons. Stars that Markdown left are only stars."""
    return [TextRun("text", "**") if run.kind == "strong" else run for run in voice.fill(text, values)]


def plain_lines(nodes: Sequence[SyntaxTreeNode], voice: Voice) -> list[str]:
    """The words of each paragraph, with the game's numbers and terms filled in."""

    def words(node: SyntaxTreeNode) -> str:
        if node.type == "text":
            return "".join(run.text for run in filled_runs(node.content, voice, {}) if run.kind != "icon")
        if node.type in ("code_inline", "fence"):
            return node.content
        return " " if node.type.endswith("break") else "".join(map(words, node.children))

    texts = (words(inner) for node in nodes for inner in node.walk() if inner.type in ("inline", "fence"))
    return [text.strip() for text in texts if text.strip()]
