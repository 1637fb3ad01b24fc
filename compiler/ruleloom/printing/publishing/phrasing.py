"""A text as the stretches that Word and a web page can style: bold, italic, linked, coloured, or an icon."""

import re
from itertools import groupby

from ruleloom.printing.document import Chapter, Inline, Text, Wording
from ruleloom.strings import printable

_SPACES = re.compile(r"[ \t\r\n]+")
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


def stretches(wording: Wording, bold: bool = False) -> list[Inline]:
    """Join neighbouring runs that look the same. The result has only the kinds "text", "icon" and "break".

    What the PDF sets apart with a margin or an outline is set apart here with characters, which survive any copy:
    a space follows a lead or a tag, a scope is in brackets, and an aside starts a new line.
    """
    runs: list[Inline] = []
    for role, group in groupby(wording.runs, lambda run: run.role):
        part = [_simplified(run, bold) for run in group]
        if role == "scope":
            part = [Inline("[", role=role), *part, Inline("]", role=role)]
        if role == "aside" and runs:
            runs.append(Inline(" ", "break"))
        runs += part
        if role in ("lead", "tag"):
            runs.append(Inline(" "))
    joined: list[Inline] = []
    for run in runs:
        if joined and run.kind == "text" and run._replace(text="") == joined[-1]._replace(text=""):
            run = run._replace(text=joined.pop().text + run.text)
        joined.append(run)
    return [run._replace(text=clean(run.text)) if run.kind == "text" else run for run in joined if run.text]


def _simplified(run: Inline, bold: bool) -> Inline:
    strong = (bold and not run.role) or run.strong or run.kind == "number" or run.role in ("lead", "tag")
    return run._replace(kind=run.kind if run.kind in ("icon", "break") else "text", strong=strong, source="")


def clean(words: str) -> str:
    """One line, without the characters that XML forbids."""
    return _NOT_XML.sub("", printable(_SPACES.sub(" ", words)))


def heading_of(chapter: Chapter) -> Text:
    """The title with its icon before it, and after it the variants that it is for."""
    first, *others = chapter.title
    icon = [Inline(chapter.icon, "icon"), Inline(" ")] if chapter.icon else []
    scope = [Inline(" "), *chapter.scope[0].runs] if chapter.scope else []
    return [first._replace(runs=[*icon, *first.runs, *scope]), *others]


def counted(count: Text, name: Text) -> Text:
    """A piece's name after how many there are, in each language."""
    counts = {wording.language: wording.runs for wording in count}
    lines = []
    for wording in name:
        runs = counts.get(wording.language, count[0].runs if count else ())
        lines.append(wording._replace(runs=[*(run._replace(role="lead") for run in runs), *wording.runs]))
    return lines
