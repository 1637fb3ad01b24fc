"""Words, icons and pictures inside a Word paragraph."""

import io
from collections.abc import Mapping

from docx.enum.text import WD_COLOR_INDEX
from docx.shared import Mm, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph
from docx.text.run import Run as WordRun

from ruleloom.drawing.colours import legible_on
from ruleloom.printing.document import Document, Inline, Picture, Text
from ruleloom.printing.publishing import word_xml
from ruleloom.printing.publishing.images import ImageFile, ImageFiles
from ruleloom.printing.publishing.phrasing import clean, stretches

_ROLES = {"tag": "Tag", "scope": "Scope", "aside": "Aside"}  # character styles
_ICON = 4.2  # mm


class RunWriter:
    def __init__(self, document: Document, images: ImageFiles, chapters: Mapping[str, int]) -> None:
        """`chapters` gives the number of each chapter's bookmark."""
        self._language = document.languages[0]
        self._images = images
        self._chapters = chapters

    def add(self, paragraph: WordParagraph, text: Text, joint: str) -> None:
        """Write a text, with `joint` before its second language."""
        for index, wording in enumerate(text):
            if index:
                paragraph.add_run(joint)
            for stretch in stretches(wording):
                if stretch.kind == "icon":
                    self.add_icon(paragraph, stretch.text)
                    continue
                run = self._words(paragraph, stretch, "Second Language" if index else None)
                if wording.language not in ("", self._language):
                    word_xml.set_language(run, wording.language)

    def _words(self, paragraph: WordParagraph, stretch: Inline, style: str | None) -> WordRun:
        run = paragraph.add_run("\n" if stretch.kind == "break" else stretch.text)
        if style := "Hyperlink" if stretch.link else _ROLES.get(stretch.role, style):
            word_xml.set_style(run, style)
        run.bold, run.italic = stretch.strong or None, stretch.italic or None
        if stretch.draft:
            run.font.highlight_color = WD_COLOR_INDEX.YELLOW
        if stretch.colour:
            run.text = f"\u00a0{stretch.text}\u00a0"
            run.font.color.rgb = RGBColor.from_string(word_xml.hex_digits(legible_on(stretch.colour, "#000000")))
            word_xml.shade(run, stretch.colour)
        if not stretch.link.startswith("#"):
            if stretch.link:
                word_xml.link_to_address(run, stretch.link)
        elif chapter := self._chapters.get(stretch.link[1:]):
            word_xml.link_to_bookmark(run, chapter)
        return run

    def add_icon(self, paragraph: WordParagraph, name: str, width: float = _ICON) -> None:
        run = _add_image(paragraph, self._images.icons[name], width, width, name)
        if width == _ICON:
            word_xml.lower(run)

    def add_picture(self, paragraph: WordParagraph, picture: Picture, width: float) -> None:
        height = picture.height * width / picture.width
        _add_image(paragraph, self._images.pictures[picture.data], width, height, picture.description)


def _add_image(paragraph: WordParagraph, image: ImageFile, width: float, height: float, description: str) -> WordRun:
    run = paragraph.add_run()
    word_xml.describe(run.add_picture(io.BytesIO(image.data), Mm(width), Mm(height)), clean(description))
    return run
