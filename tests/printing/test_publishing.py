"""Word, Markdown, the web page and PNG."""

import io
import zipfile
from base64 import b64decode
from dataclasses import replace
from urllib.parse import unquote

import docx
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from PIL import Image
from pypdf import PdfReader

from printing.test_summaries import SPEC, game_of
from ruleloom import load_game
from ruleloom.errors import RuleloomError
from ruleloom.printing import SIZES, Request
from ruleloom.printing.document import (
    Callout,
    Chapter,
    Inline,
    ItemList,
    ListItem,
    Paragraph,
    TableRow,
    TextTable,
    Wording,
)
from ruleloom.printing.publishing import as_download, publish
from ruleloom.printing.publishing.images import as_drawn
from ruleloom.printing.publishing.markdown import markdown_text
from ruleloom.printing.publishing.web_page import web_page
from ruleloom.printing.publishing.word import word_file
from ruleloom.printing.render import document_of
from ruleloom.printing.save import save_document

HEADINGS = ["The idea", "Set-up", "Playing", "Scoring", "Easy to forget", "Glossary"]
TRICKY = [
    "<script>alert(1)</script> &amp; <b>",
    "![x](http://example.org/x.png) [a](b) [^1] <http://example.org>",
    "*a* **b** _c_ `d` ~~e~~ $f$ {{ g }} \\ a|b",
    *("# a #", "1. a", "12) a", "- a", "+ a", "> a", "===", "---", "```", "[a]: b"),
]


@pytest.fixture(scope="module")
def hop(tmp_path_factory):
    return game_of(tmp_path_factory.mktemp("hop"), SPEC)


@pytest.fixture(scope="module")
def holding(hop):
    """Makes a document of these blocks."""
    summary = document_of(Request(hop, "summary"))
    return lambda *blocks, **more: replace(summary, front=blocks, sections=(), icons={}, **more)


def text(*runs):
    return [Wording("en", [Inline(run) if isinstance(run, str) else run for run in runs])]


def rendered(markdown):
    return BeautifulSoup(MarkdownIt().enable(["table", "strikethrough"]).render(markdown), "html.parser")


def as_markdown(document):
    return rendered(markdown_text(document, as_drawn(document), lambda image: image.name))


def as_page(document):
    return BeautifulSoup(web_page(document, as_drawn(document)), "html.parser")


def as_word(document):
    return docx.Document(io.BytesIO(word_file(document, as_drawn(document), SIZES["a4"])))


def test_word_has_its_own_headings_lists_tables_and_pictures(hop, tmp_path):
    file = docx.Document(save_document(Request(hop, "summary"), tmp_path / "Hop.DOCX")[0])
    assert [line.text for line in file.paragraphs if line.style.name == "Heading 1"] == HEADINGS
    assert len(file.element.xpath("//w:p[w:pPr/w:pStyle/@w:val='ListNumber'][w:pPr/w:numPr]")) == 2
    assert ["Where", "Points"] in [[cell.text for cell in table.rows[0].cells] for table in file.tables]
    assert len(file.inline_shapes) == len(file.element.xpath("//wp:docPr[@descr!='']")) == 5
    used = file.element.xpath("//w:pStyle/@w:val | //w:rStyle/@w:val | //w:tblStyle/@w:val")
    assert set(used) <= {style.style_id for style in file.styles}
    assert not file.element.xpath("//w:tc[not(*[last()][self::w:p])]")  # Word would call the file corrupt


@pytest.mark.parametrize(
    ("language", "tag", "font"), [("zh-Hant", "zh-TW", "Microsoft JhengHei"), ("ja", "ja-JP", "Yu Gothic")]
)
def test_word_knows_each_language_and_its_font(holding, language, tag, font):
    both = [Wording(language, [Inline("規則")]), Wording("de", [Inline("Regel")])]
    file = as_word(holding(Paragraph(both), languages=[language, "de"]))
    assert file.styles.element.xpath("//w:rPrDefault//@w:eastAsia") == [font, tag]
    assert file.element.xpath("//w:r[w:t='Regel']//w:lang/@w:val") == ["de-DE"]


def test_markdown_finds_its_pictures_and_replaces_nothing_unasked(hop, tmp_path):
    out, request = tmp_path / "my (new) 規則.md", Request(hop, "summary")
    save_document(request, out)
    page = rendered(out.read_text(encoding="utf-8"))
    assert [heading.text for heading in page("h2")] == HEADINGS
    pictures = [tmp_path / unquote(image["src"]) for image in page("img")]
    assert len(pictures) == 5
    assert all(len(Image.open(path).getcolors(10**6)) > 10 for path in pictures)
    out.unlink()
    pictures[-1].write_text("mine")
    with pytest.raises(RuleloomError, match=pictures[-1].name):
        save_document(request, out)
    assert not out.exists()
    assert pictures[-1].read_text() == "mine"


def test_the_web_page_needs_nothing_that_a_blog_drops(hop, tmp_path, browser):
    path, _ = save_document(Request(hop, "summary"), tmp_path / "hop.html")
    soup = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    assert not soup.select("style, script, link, svg, [class]")
    assert [image["src"][:15] for image in soup("img")] == ["data:image/png;"] * 5
    with browser.new_page(viewport={"width": 320, "height": 600}) as page:
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth > image.width)")


def test_the_page_for_printing_is_still_given_when_it_is_asked_for(hop, tmp_path):
    for request, format in ((Request(hop, "summary"), "html"), (Request(hop, "summary", size="a5"), None)):
        path, _ = save_document(request, tmp_path / "hop.html", format, force=True)
        assert "@page" in path.read_text(encoding="utf-8")


def test_without_pango_pictures_stay_svg(hop, monkeypatch):
    monkeypatch.setattr("ruleloom.printing.publishing.can_typeset", lambda: False)
    assert "summary-pictures/picture-01.svg" in publish(Request(hop, "summary"), "md")
    with pytest.raises(RuleloomError, match="Pango"):
        publish(Request(hop, "summary"), "docx")


def test_text_stays_text_in_every_format(holding):
    def everywhere(words):
        blocks = [
            Paragraph(text(words)),
            Paragraph(text("a", Inline(" ", "break"), words)),
            ItemList("steps", [ListItem(text(words))]),
            TextTable([text(words)], [TableRow([text(words)])]),
        ]
        return Chapter("a", text(words), [Callout("remark", blocks)])

    for words in TRICKY:
        document = holding(everywhere(words))
        for soup in (as_markdown(document), as_page(document)):
            assert soup.text.count(words) == 6, words
            assert not soup.select("a, img, script, b, em, code, s, ul")
    file = as_word(holding(*map(everywhere, TRICKY), Paragraph(text("a\x00\uffffb"))))
    assert all(file.element.xpath("//w:t/text()").count(words) == 6 for words in TRICKY)


def test_markdown_keeps_emphasis_beside_punctuation_and_links_as_links(holding):
    runs = ["甲", Inline("「乙」", strong=True), "丙", Inline("-1", "number"), Inline("丁。", italic=True), "戊!"]
    page = as_markdown(holding(Callout("note", [Paragraph(text(*runs, Inline("己", link="https://a.org/(b) c")))])))
    assert str(page.blockquote.p) == (
        '<p>甲<strong>「乙」</strong>丙<strong>-1</strong><em>丁。</em>戊!<a href="https://a.org/%28b%29%20c">己</a></p>'
    )


def test_each_face_of_a_card_is_a_png_of_its_size():
    data, name = as_download([Request(load_game("reversi"), size="tarot", layout="fold", copies=3)], "png")
    archive = zipfile.ZipFile(io.BytesIO(data))
    assert (name, len(archive.namelist())) == ("reversi.aid.en.tarot.png.zip", 2)
    for face in map(Image.open, map(archive.open, archive.namelist())):
        assert [round(25.4 * pixels / face.info["dpi"][0]) for pixels in face.size] == [70, 120]


def test_a_pdf_asks_to_be_printed_at_actual_size(hop):
    pdf = publish(Request(hop, "scoresheet"), "pdf")["scoresheet.pdf"]
    assert PdfReader(io.BytesIO(pdf)).viewer_preferences["/PrintScaling"] == "/None"


@pytest.mark.parametrize(
    ("choices", "name", "format", "said"),
    [
        ({"doc": "aid"}, "a.docx", None, r"\.pdf, \.html, \.png(.|\n)*summary, reference"),
        ({"doc": "summary"}, "a.png", None, r"\.docx, \.md(.|\n)*aid, components"),
        ({"doc": "summary"}, "a.doc", None, r"not a \.doc file"),
        ({"doc": "summary"}, "a.md", "docx", r"End the name in \.docx"),
        ({"doc": "scoresheet"}, "a", "web", "cannot be written as web"),
        ({"doc": "summary", "copies": 2}, "a.md", None, "--copies"),
    ],
)
def test_what_a_document_cannot_be_is_refused(hop, tmp_path, choices, name, format, said):
    with pytest.raises(RuleloomError, match=said):
        save_document(Request(hop, **choices), tmp_path / name, format)
    assert list(tmp_path.iterdir()) == []


def test_a_note_with_a_photo_reaches_every_format(hop, tmp_path):
    Image.new("RGB", (300, 200), "teal").save(tmp_path / "table.jpg")
    (tmp_path / "notes.md").write_text(
        "name: A. Translator\n\n## Hopping\nWe use <coins> for {bonus}.\n\n![Our table](table.jpg)\n\nQ: Twice?\nNever."
    )
    request = Request(hop, "summary", notes=tmp_path / "notes.md")
    pdf, word, markdown, web = (
        save_document(request, tmp_path / f"hop.{suffix}")[0] for suffix in ("pdf", "docx", "md", "html")
    )
    pages, file = PdfReader(pdf).pages, docx.Document(word)
    converted = rendered(markdown.read_text(encoding="utf-8"))
    page = BeautifulSoup(web.read_text(encoding="utf-8"), "html.parser")
    (embedded,) = file.element.xpath("//wp:inline[wp:docPr/@descr='Our table']//a:blip/@r:embed")
    outputs = [
        (
            " ".join(each.extract_text() for each in pages),
            next(image.data for each in pages for image in each.images),
        ),
        ("".join(file.element.xpath("//w:t/text()")), file.part.related_parts[embedded].blob),
        (converted.text, (tmp_path / converted.find(alt="Our table")["src"]).read_bytes()),
        (page.text, b64decode(page.find(alt="Our table")["src"].partition(",")[2])),
    ]
    for words, data in outputs:
        assert all(
            part in words for part in ("A. Translator", "We use <coins> for 2.", "Our table", "Twice?", "Never.")
        )
        photo = Image.open(io.BytesIO(data))
        assert photo.size == (300, 200)
        assert photo.getpixel((9, 9)) == pytest.approx((0, 128, 128), abs=4)
