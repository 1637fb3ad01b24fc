import pypdfium2

from ruleloom.printing.layout.measure import number_contents
from ruleloom.printing.pdf_backend import Typesetter


def first_page(html):
    typesetter = Typesetter()
    document = typesetter.lay_out(html)
    number_contents(document.pages)
    return pypdfium2.PdfDocument(typesetter.write(document, document.pages))[0].get_textpage()


def test_the_contents_are_numbered_as_weasyprint_would_number_them():
    def contents(number):
        links = "".join(f'<a href="#{id}">{id}</a>' for id in "abc")
        sections = "".join(f'<section id="{id}">{"<p>text</p>" * 6}</section>' for id in "abc")
        style = (
            "p { break-before: page } a { display: block; position: relative; font-family: Noto Sans }"
            f"a::after {{ content: {number}; position: absolute; right: 0 }}"
        )
        page = first_page(f"<style>{style}</style>{links}{sections}")
        return page.get_text_range(), [round(page.get_charbox(at)[0]) for at in range(page.count_chars())]

    assert contents('"0"') == contents("target-counter(attr(href), page)")
    assert sorted(contents('"0"')[0].split()) == ["14", "2", "8", "a", "b", "c"]


def test_a_template_may_have_footnotes():
    page = first_page('<p>Text<span style="float: footnote">Aside</span>')
    assert "1. Aside" in page.get_text_range()
