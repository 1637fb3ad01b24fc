"""Photos from the notes' own folder, made upright and small enough for a page."""

import io
import os
import re
import warnings
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from PIL import Image, ImageOps

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.i18n.message import Message
from ruleloom.strings import fold


class Photo(NamedTuple):
    data: bytes
    media_type: str
    width: int  # pixels
    height: int


def find_photo(folder: Path, address: str) -> Path:
    """Raises unless it is a file in `folder` or below. Case does not matter, as on the system it was typed on."""
    if re.match(r"[A-Za-z][\w+.-]+:|//", address):
        raise RuleloomError(Message("remarks.photo-address", address=address[:200]))
    root = Path(os.path.realpath(folder))
    for name in (address, unquote(address)):
        path = Path(os.path.realpath(root / name.replace("\0", "")))
        if path.is_relative_to(root) and path != root and not os.path.exists(path):
            with suppress(OSError):
                alike = (other for other in sorted(path.parent.iterdir()) if fold(other.name) == fold(path.name))
                path = Path(os.path.realpath(next(alike, path)))
        if not path.is_relative_to(root):
            raise RuleloomError(Message("remarks.photo-outside", address=address))
        if os.path.isfile(path):
            return path
    raise RuleloomError(Message("remarks.photo-missing", address=address))


def load_photo(path: Path) -> Photo:
    status = path.stat()
    return _load(path, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=limits.PHOTOS)
def _load(path: Path, _size: int, _changed: int) -> Photo:
    return prepare_photo(Source(path.name, path))


def prepare_photo(source: Source) -> Photo:
    """The result has none of the camera's data, such as where the photo was taken."""
    too_large = source.error(Message("remarks.photo-large", limit=limits.PHOTO_PIXELS // 10**6))
    try:
        with source.open() as stream, warnings.catch_warnings(action="ignore"):  # Pillow warns below our own limit
            image = Image.open(stream, formats=["JPEG", "PNG", "WEBP", "GIF"])
            if image.width * image.height > limits.PHOTO_PIXELS:
                raise too_large
            return _reduced(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise source.error(Message("remarks.photo-unreadable")) from None


def _reduced(image: Image.Image) -> Photo:
    side = limits.PHOTO_SIDE
    lossless = image.format in ("PNG", "GIF") or image.has_transparency_data
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    image.draft(None, (side, side))
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would turn white
        image = image.point(lambda level: level / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((side, side))
    ImageOps.exif_transpose(image, in_place=True)
    image.info.clear()
    format, stream = "PNG" if lossless else "JPEG", io.BytesIO()
    image.save(stream, format, quality=85, icc_profile=profile)
    return Photo(stream.getvalue(), f"image/{format.lower()}", image.width, image.height)
