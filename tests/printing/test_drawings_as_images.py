import pypdfium2
import pytest
from PIL import ImageChops

from ruleloom.drawing.svg import Bounds, Drawn, text
from ruleloom.loading import load_game
from ruleloom.printing import Request, pdf_backend, print_html, print_pdf
from ruleloom.printing.drawings_as_images import drawings_as_images

SQUARE = '<rect width="60" height="60" fill="#00f"/>'
LABEL = text("W字", (30, 30), 30, "#ff0000")
SHAPES = {
    "a label in the colour of the page's text": SQUARE + LABEL,
    "a label under a shape": LABEL + '<rect width="30" height="60" fill="#0f0" fill-opacity="0.7"/>',
    "a label in a font that the page has not used": text("W字", (30, 30), 30, "#000000", bold=True),
    "a see-through group": f'<g opacity="0.5">{SQUARE}{LABEL}</g>',
    "a gradient": '<defs><linearGradient id="g"><stop stop-color="#f00"/><stop offset="1"/></linearGradient></defs>'
    '<rect width="60" height="60" fill="url(#g)"/>',
}


def assert_alike(one, other):
    for pages in zip(pypdfium2.PdfDocument(one), pypdfium2.PdfDocument(other), strict=True):
        difference = ImageChops.difference(*(page.render(2).to_pil().convert("L") for page in pages))
        assert difference.getextrema()[1] < 48


def leave_drawings_inline(monkeypatch):
    monkeypatch.setattr(pdf_backend, "drawings_as_images", lambda html, fonts: (html, {}))


def test_a_page_looks_the_same_with_far_fewer_elements(monkeypatch):
    request = Request(load_game("reversi"), layout="single")
    html = print_html(request, measured=False)
    assert drawings_as_images(html, None)[0].count("<") < html.count("<") * 0.7
    wrapped = print_pdf(request)
    leave_drawings_inline(monkeypatch)
    assert_alike(wrapped, print_pdf(request))


@pytest.mark.parametrize("shapes", SHAPES.values(), ids=SHAPES)
def test_a_drawing_is_the_same_in_its_second_document(shapes, monkeypatch):
    drawing = Drawn(shapes, Bounds(0, 0, 60, 60)).svg("", width=60, height=60)

    def printed():
        typesetter = pdf_backend.Typesetter()
        document = typesetter.lay_out(f'<p style="color: #f00">Before {drawing} and after')
        return typesetter.write(document, document.pages)

    first = printed()
    assert printed() == first
    leave_drawings_inline(monkeypatch)
    assert_alike(first, printed())


def test_a_missing_glyph_is_reported_in_every_document():
    drawing = Drawn(text("\U000f0000", (30, 30), 30, "#000000"), Bounds(0, 0, 60, 60)).svg("", width=60, height=60)
    for _ in range(2):
        typesetter = pdf_backend.Typesetter()
        document = typesetter.lay_out(drawing)
        typesetter.write(document, document.pages)
        assert typesetter.missing == ["\U000f0000"]


def test_a_kept_label_can_be_searched_for_in_the_next_document():
    drawing = Drawn(text("Quay", (30, 30), 12, "#000000"), Bounds(0, 0, 60, 60)).svg("", width=60, height=60)
    for before in ("one", "two"):
        typesetter = pdf_backend.Typesetter()
        document = typesetter.lay_out(f'<p style="font-family: sans-serif">{before} {drawing}')
        (page,) = pypdfium2.PdfDocument(typesetter.write(document, document.pages))
        assert "Quay" in page.get_textpage().get_text_range()


@pytest.mark.parametrize(
    "opening", ['viewBox="0 0 9 9"', 'xmlns="http://www.w3.org/2000/svg" viewBox="0, 0, 9, 9" role=""']
)
def test_a_users_own_svg_is_left_as_it_is(opening):
    html = f"<svg {opening}><text>&nbsp;</text></svg>"
    assert drawings_as_images(html, None) == (html, {})
