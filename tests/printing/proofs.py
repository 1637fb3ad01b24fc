"""Reading PDFs back, with tools that had no part in making them."""

import io
import re
import shutil
import subprocess
from collections import Counter
from html import unescape
from pathlib import Path
from typing import NamedTuple

from pypdf import PdfReader
from pypdf.generic import ContentStream

from ruleloom.loading import find_game, load_game

MM = 72 / 25.4


class Word(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float


class Laid(NamedTuple):
    """A face on a sheet: its centre in mm from the bottom left, and the way that its top points."""

    name: str
    x: float
    y: float
    up: tuple[int, int]


class Proof:
    def __init__(self, pdf: bytes, last_page: int = 0) -> None:
        self.pdf = pdf
        self.reader = PdfReader(io.BytesIO(pdf))
        command = ["pdftotext", "-bbox", "-l", str(last_page), "-", "-"]
        boxes = subprocess.run(command, input=pdf, capture_output=True, check=True)
        pattern = r'<word xMin="(\S+)" yMin="(\S+)" xMax="(\S+)" yMax="(\S+)">(.*?)</word>'
        self.pages = [
            [Word(unescape(word[4]), *(float(at) / MM for at in word[:4])) for word in re.findall(pattern, page)]
            for page in boxes.stdout.decode().split("<page ")[1:]
        ]

    def text(self, page: int | None = None) -> str:
        """Without spaces, which line ends and Chinese make uncertain."""
        return "".join(word.text for words in (self.pages if page is None else [self.pages[page]]) for word in words)

    def size(self, page: int = 0, box: str = "mediabox") -> tuple[float, float]:
        rectangle = getattr(self.reader.pages[page], box)
        return round(float(rectangle.width) / MM, 1), round(float(rectangle.height) / MM, 1)

    def fonts_are_embedded(self) -> bool:
        fonts = [font.get_object() for page in self.reader.pages for font in page["/Resources"]["/Font"].values()]
        descriptors = [font["/DescendantFonts"][0].get_object()["/FontDescriptor"] for font in fonts]
        return bool(fonts) and all("/FontFile2" in font or "/FontFile3" in font for font in descriptors)

    def near_the_edge(self, rim: float = 5) -> list[Word]:
        """A word's box has room for accents, so it may reach a little further than its ink."""
        outside = []
        for page, words in enumerate(self.pages):
            width, height = self.size(page)
            for word in words:
                if min(word.left, word.top, width - word.right, height - word.bottom) + 0.6 < rim:
                    outside.append(word)
        return outside

    def faces(self, page: int) -> list[Laid]:
        sheet = self.reader.pages[page]
        stack, faces = [(1.0, 0.0, 0.0, 1.0, 0.0, 0.0)], []
        for operands, operator in ContentStream(sheet.get_contents(), self.reader).operations:
            a, b, c, d, e, f = stack[-1]
            if operator == b"q":
                stack.append(stack[-1])
            elif operator == b"Q":
                stack.pop()
            elif operator == b"cm":
                g, h, i, j, k, m = map(float, operands)
                stack[-1] = (
                    g * a + h * c,
                    g * b + h * d,
                    i * a + j * c,
                    i * b + j * d,
                    k * a + m * c + e,
                    k * b + m * d + f,
                )
            elif operator == b"Do":
                left, top, right, bottom = map(float, sheet["/Resources"]["/XObject"][operands[0]]["/BBox"])
                x, y = (left + right) / 2, (top + bottom) / 2
                up = (round(-c / 0.75), round(-d / 0.75))
                faces.append(Laid(operands[0], (a * x + c * y + e) / MM, (b * x + d * y + f) / MM, up))
        return faces

    def drift(self, flip: str = "long", sheet: int = 0) -> set[tuple[float, float]]:
        """How far right and down each back lies from its front. Raises if one is not the same way up."""
        width, height = self.size(2 * sheet)
        offsets = set()
        for front, back in zip(self.faces(2 * sheet), self.faces(2 * sheet + 1), strict=True):
            x, y = (width - front.x, front.y) if flip == "long" else (front.x, height - front.y)
            across, up = front.up
            assert back.up == ((-across, up) if flip == "long" else (across, -up))
            offsets.add((round(back.x - x, 1) + 0, round(y - back.y, 1) + 0))
        return offsets


def letters(text: str) -> Counter:
    return Counter(letter for letter in text if letter.isalnum())


def visible(html: str) -> str:
    """The words of a page that are to be printed."""
    body = re.sub(r"<(head|script|aside|title)\b.*?</\1>", "", html, flags=re.S)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", body)).split())


def edited(tmp_path: Path, game: str, *edits: tuple[str, str, str]):
    """A copy of a bundled game, with (file, old, new) replaced."""
    folder = Path(shutil.copytree(find_game(game), tmp_path / game))
    for name, old, new in edits:
        text = (folder / name).read_text(encoding="utf-8")
        assert old in text
        (folder / name).write_text(text.replace(old, new), encoding="utf-8")
    return load_game(folder)
