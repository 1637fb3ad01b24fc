"""A document as one web page, which needs no other file.

Blog editors drop style sheets, classes, scripts and SVG from what is pasted into them. So the page is made of plain
elements, each with its own `style`, and still reads in order when those are dropped too.
"""

from base64 import b64encode
from collections.abc import Callable

from ruleloom.drawing.colours import legible_on
from ruleloom.drawing.svg import fonts
from ruleloom.printing.document import Document
from ruleloom.printing.publishing import phrasing
from ruleloom.printing.publishing.images import ImageFile, ImageFiles
from ruleloom.templating import jinja_environment

Addresser = Callable[[ImageFile], str]  # gives the URL of a picture


def web_page(document: Document, images: ImageFiles) -> str:
    return render_html("page.html", document, images, _data_url)


def render_html(template: str, document: Document, images: ImageFiles, address: Addresser) -> str:
    page = jinja_environment("publish").get_template(template)
    return page.render(
        document=document,
        colours=document.palette,
        fonts=fonts(document.languages[0]),
        icon_url=lambda name: address(images.icons[name]),
        picture_url=lambda picture: address(images.pictures[picture.data]),
        block_kind=lambda block: type(block).__name__,
        legible_on=legible_on,
        phrasing=phrasing,
    )


def _data_url(image: ImageFile) -> str:
    return f"data:{image.media_type};base64,{b64encode(image.data).decode()}"
