"""Texts and pictures as HTML."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from itertools import groupby

from markupsafe import Markup, escape

from ruleloom.drawing.colours import legible_on
from ruleloom.printing.document import Inline, Picture, Role, Text
from ruleloom.printing.wording import Saying, Wordsmith


class HtmlText(Wordsmith):
    """What templates call to print a text by its id."""

    def say(self, id: str, /, **values: object) -> Markup:
        return self.html(self.text(Saying(id, values)))

    def name(self, value: object) -> Markup:
        """Say a game value or a Message."""
        return self.html(self.text(Saying.naming(value)))

    def lead(self, label: str, *ids: str, kind: Role = "lead") -> Markup:
        """A bold label followed by its sentences, kept together in each language."""
        return self.html(self.text(Saying(label, role=kind), *ids))

    def prose(self, ids: Sequence[str]) -> Markup:
        """Join sentences into one paragraph."""
        return self.html(self.text(*ids))

    def html(self, text: Text) -> Markup:
        return text_html(text, self.icons)


def text_html(text: Text, icons: Mapping[str, str]) -> Markup:
    """Each text is a span that carries its id, by which the checks on a laid-out page name it."""
    also = Markup(' <span class="also" lang="{}">{}</span>')
    written = [(wording.language, _spans(wording.runs, icons)) for wording in text]
    return Markup().join(also.format(language, html) if at else html for at, (language, html) in enumerate(written))


def _spans(runs: Sequence[Inline], icons: Mapping[str, str]) -> Markup:
    parts = []
    for (source, role, draft), group in groupby(runs, lambda run: (run.source, run.role, run.draft)):
        html = Markup()
        for strong, stretch in groupby(group, lambda run: run.strong):
            inner = _stretch(list(stretch), icons)
            html += Markup("<strong>{}</strong>").format(inner) if strong else inner
        if source or draft:
            marked = Markup(' class="draft"' if draft else "")
            html = Markup('<span data-text="{}"{}>{}</span>').format(source, marked, html)
        parts.append(Markup('<b class="{}">{}</b>').format(role, html) if role else html)
    return Markup().join(parts)


def _stretch(runs: Sequence[Inline], icons: Mapping[str, str]) -> Markup:
    parts: list[Markup] = []
    for index, run in enumerate(runs):
        if run.kind != "icon":
            parts.append(_styled(run))
        elif index and runs[index - 1].kind in ("value", "number"):  # it stays on the line of the icon that it counts
            parts.append(Markup('<span class="amount">{}{}</span>').format(parts.pop(), Markup(icons[run.text])))
        else:
            parts.append(Markup(icons[run.text]))
    return Markup().join(parts)


def _styled(run: Inline) -> Markup:
    html = Markup("<br>") if run.kind == "break" else escape(run.text)
    if run.kind == "number":
        html = Markup('<span class="number">{}</span>').format(html)
    if run.colour:
        seat = Markup('<span class="seat" style="background: {}; color: {}">{}</span>')
        html = seat.format(run.colour, legible_on(run.colour, "#000000"), html)
    if run.italic:
        html = Markup("<em>{}</em>").format(html)
    return Markup('<a href="{}">{}</a>').format(run.link, html) if run.link else html


def picture_html(picture: Picture) -> Markup:
    if picture.media_type == "image/svg+xml":
        return Markup(picture.data.decode())
    data = b64encode(picture.data).decode()
    return Markup('<img src="data:{};base64,{}" alt="{}">').format(picture.media_type, data, picture.description)
