"""A document as CommonMark with GitHub's tables, converted from the same HTML as the web page."""

import re
from collections.abc import Callable
from unicodedata import category
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from ruleloom.printing.document import Document
from ruleloom.printing.publishing.images import ImageFiles
from ruleloom.printing.publishing.web_page import Addresser, render_html

# markdownify's own escaping misses formulas, site generators' templates, and a "!" that makes a link a picture.
_MARKUP = re.compile(r"[\\`*_\[\]<>~|${]|&(?=#?\w+;)|(?<!\S)#|!$")
# These start a list or underline a heading. A text holds no line ends, so only its start can start a line.
_BLOCK_START = re.compile(r"^(\s*(?:[0-9]+(?=[.)](?:\s|$))|(?=[-+=])))")


def markdown_text(document: Document, images: ImageFiles, address: Addresser) -> str:
    soup = BeautifulSoup(render_html("article.html", document, images, address), "html.parser")
    if soup.nav:
        soup.nav.decompose()  # those who show Markdown make their own contents
    linked = {str(link["href"])[1:] for link in soup.select("a[href^='#']")}
    for section in soup.select("section[id]"):
        if section["id"] in linked:
            section.insert(0, soup.new_tag("a", id=str(section["id"])))
    for arrow in soup.select("figure + p:has(+ figure)"):
        arrow.string = "↓"  # here pictures stand one below another
    for span in soup.select("span"):
        span.unwrap()
    soup.smooth()
    converter = _Converter(heading_style="atx", bullets="-")
    return converter.convert_soup(soup) + "\n"


def _emphasis(mark: str) -> Callable[..., str]:
    """Asterisks do not count between a letter and punctuation, as in 甲**乙。**丙, so a tag is used there."""

    def convert(self: MarkdownConverter, el: Tag, text: str, parent_tags: set[str]) -> str:
        if not (words := text.strip()) or any(re.fullmatch(r"h\d|th", tag) for tag in parent_tags):
            return text
        before, _, after = text.partition(words)
        opens = before or _is_gap(el.previous_sibling, -1, words[0])
        closes = after or _is_gap(el.next_sibling, 0, words[-1])
        start, end = (mark, mark) if opens and closes else (f"<{el.name}>", f"</{el.name}>")
        return f"{before}{start}{words}{end}{after}"

    return convert


def _is_gap(neighbour: object, side: int, edge: str) -> bool:
    """Whether asterisks are read as such between the letter `edge` and this side of its neighbour."""
    if isinstance(neighbour, Tag):
        return neighbour.name not in ("strong", "em") and not _is_punctuation(edge)
    outside = neighbour[side] if isinstance(neighbour, str) and neighbour else " "
    return outside == " " or not _is_punctuation(edge)


def _is_punctuation(character: str) -> bool:
    return category(character)[0] in "PS"


class _Converter(MarkdownConverter):
    convert_strong = _emphasis("**")
    convert_em = _emphasis("*")

    def escape(self, text: str, parent_tags: set[str]) -> str:
        text = _MARKUP.sub(r"\\\g<0>", text)
        return text if "_inline" in parent_tags else _BLOCK_START.sub(r"\1\\", text)

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "_inline" in parent_tags:  # a heading or a table's cell, which must stay on one line
            return "<br>"
        return "  \n"

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"![{self.escape(str(el['alt']), parent_tags)}]({el['src']})"

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if not el.has_attr("href"):
            return f"\n\n{el}\n\n"
        return f"[{text}]({quote(str(el['href']), safe=':/?#@!$&+,;=%')})"

    def convert_mark(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"<mark>{text}</mark>"

    def convert_ol(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Only a list that starts at 1 may follow a line of text directly."""
        return f"\n{text}" if "li" in parent_tags and el["start"] == "1" else f"\n\n{text}\n"

    def convert_figure(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"

    convert_header = convert_footer = convert_figure
