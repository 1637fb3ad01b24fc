import pypdfium2
from PIL import ImageChops

from ruleloom.loading import load_game
from ruleloom.printing import Request, pdf_backend, print_html, print_pdf
from ruleloom.printing.drawings_as_images import drawings_as_images


def test_a_page_looks_the_same_with_far_fewer_elements(monkeypatch):
    request = Request(load_game("reversi"), layout="single")
    html = print_html(request, measured=False)
    assert drawings_as_images(html).count("<") < html.count("<") * 0.7
    wrapped = print_pdf(request)
    monkeypatch.setattr(pdf_backend, "drawings_as_images", str)
    for pages in zip(pypdfium2.PdfDocument(wrapped), pypdfium2.PdfDocument(print_pdf(request)), strict=True):
        difference = ImageChops.difference(*(page.render(2).to_pil().convert("L") for page in pages))
        assert difference.getextrema()[1] < 48


def test_a_users_own_svg_is_left_as_it_is():
    html = '<svg viewBox="0 0 9 9"><text>&nbsp;</text></svg>'
    assert drawings_as_images(html) == html
