"""A document's drawings and icons, and a card's faces, as picture files."""

import io
import mimetypes
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.printing.document import Document, Illustration, Picture, walk_blocks
from ruleloom.printing.pdf_backend import Typesetter
from ruleloom.templating import jinja_environment

if TYPE_CHECKING:
    from PIL.Image import Image

_SVG = "image/svg+xml"
_ICON = 25.4  # mm: icons are drawn an inch wide, so that their pixels are also their dots per inch
_CARD_DPI = 300


class ImageFile(NamedTuple):
    name: str
    data: bytes
    media_type: str


class ImageFiles(NamedTuple):
    pictures: Mapping[bytes, ImageFile]  # by `Picture.data`
    icons: Mapping[str, ImageFile]  # by name


class _Drawing(NamedTuple):
    svg: str
    width: float  # mm
    height: float
    dpi: int


def as_drawn(document: Document) -> ImageFiles:
    """The files with every drawing left as SVG, which needs no Pango."""
    return _files(document, {})


def rasterised(document: Document, dpi: int, icon_pixels: int, opaque: bool = False) -> ImageFiles:
    """The files with every drawing as PNG. Photos stay as they are. `opaque` puts drawings on the paper's colour."""
    drawings = {
        picture.data: _Drawing(picture.data.decode(), picture.width, picture.height, dpi)
        for picture in _pictures(document)
        if picture.media_type == _SVG
    }
    icons = {svg.encode(): _Drawing(svg, _ICON, _ICON, icon_pixels) for svg in document.icons.values()}
    if not (everything := drawings | icons):
        return as_drawn(document)
    backed = len(drawings) if opaque else 0
    pdf = _one_to_a_page(list(everything.values()), document, backed)
    images = _rendered(pdf, [drawing.dpi for drawing in everything.values()], transparent=True)
    return _files(document, {svg: _png(image) for svg, image in zip(everything, images, strict=True)})


def card_pictures(pdf: bytes) -> list[bytes]:
    """A PNG of each different page, cut to its trim box."""
    return list(dict.fromkeys(_png(image, dpi=(_CARD_DPI, _CARD_DPI)) for image in _rendered(pdf)))


def _pictures(document: Document) -> list[Picture]:
    blocks = walk_blocks([*document.front, *document.sections])
    pictures = (picture for block in blocks if isinstance(block, Illustration) for picture in block.pictures)
    return list({picture.data: picture for picture in pictures}.values())


def _files(document: Document, pngs: Mapping[bytes, bytes]) -> ImageFiles:
    """Pictures are numbered in reading order. `pngs` replace the drawings that they were made from."""

    def file(stem: str, data: bytes, media_type: str) -> ImageFile:
        if data in pngs:
            data, media_type = pngs[data], "image/png"
        return ImageFile(f"{stem}{mimetypes.guess_extension(media_type)}", data, media_type)

    pictures = {
        picture.data: file(f"picture-{number:02}", picture.data, picture.media_type)
        for number, picture in enumerate(_pictures(document), 1)
    }
    icons = {
        name: file(f"icon-{number:02}-" + re.sub(r"\W+", "-", name), svg.encode(), _SVG)
        for number, (name, svg) in enumerate(document.icons.items(), 1)
    }
    return ImageFiles(pictures, icons)


def _one_to_a_page(drawings: Sequence[_Drawing], document: Document, backed: int) -> bytes:
    """One PDF for all, because starting a layout costs more than a drawing does. The first `backed` are opaque."""
    template = jinja_environment("publish").get_template("drawings.html")
    typesetter = Typesetter()
    pages = typesetter.lay_out(template.render(drawings=drawings, document=document, backed=backed))
    pdf = typesetter.write(pages, pages.pages)
    if typesetter.missing:
        character = typesetter.missing[0]
        raise RuleloomError(Message("publish.no-glyph", character=character, code=f"U+{ord(character):04X}"))
    return pdf


def _rendered(pdf: bytes, dpis: Sequence[int] = (), transparent: bool = False) -> Iterator["Image"]:
    import pypdfium2

    from ruleloom.printing.previews import PRINT_LOCK

    with PRINT_LOCK, closing(pypdfium2.PdfDocument(pdf)) as pages:
        for index, page in enumerate(pages):
            page.set_cropbox(*page.get_trimbox())
            scale = (dpis[index] if dpis else _CARD_DPI) / 72 - 1e-6  # or rounding up would add a row of pixels
            yield page.render(scale=scale, fill_color=(255, 255, 255, 0 if transparent else 255)).to_pil()


def _png(image: "Image", **options: tuple[int, int]) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG", **options)
    return stream.getvalue()
