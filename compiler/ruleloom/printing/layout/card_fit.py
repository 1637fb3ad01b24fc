"""Card fitting: finding about the largest type size at which every face of a deck holds its text.

All faces share one size. Only a real layout shows whether text fits, and that is slow, so `fit` makes few:

1. Estimate a size from the amount of text (`guess_points`).
2. Lay out every face at that size, and measure the fullest. A fill of 1 just reaches the footer.
3. Stop if all fit and the fill is at least 0.86. Otherwise scale the size to aim at a fill of 0.98, and repeat.

A size that fails becomes the upper bound and one that fits the lower, so the search ends. For example, if 10 pt
fills 1.2, the next try is 10 * (0.98 / 1.2) ** (1 / 1.6) = 8.81, rounded down to 8.75 pt. If that fills 0.95,
it is the answer. Type is never smaller than SMALLEST: faces that overflow even then are returned as misfits.
"""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from ruleloom.printing.job import Job
from ruleloom.printing.layout.imposition import Card, Side, trimmed
from ruleloom.printing.layout.measure import SMALLEST, Measure, lost_texts, measure_face
from ruleloom.printing.layout.paper import BLEED, Size
from ruleloom.printing.pdf_backend import Typesetter

_STEP = 0.25  # points
_FULL = 0.86  # a face this full is not laid out again for larger type
_GROWTH = 1.6  # height grows as this power of the type size, since lines also get shorter


class CardFace(NamedTuple):
    id: str
    html: Markup
    texts: list[str]


class Deck(NamedTuple):
    faces: list[CardFace]
    cards: list[Card]
    sizes: list[Size]  # card sizes to try, in order
    largest_type: float | None = None


class Misfit(NamedTuple):
    """A face that cannot hold its text at the smallest type."""

    face: str
    size: str
    fill: float  # 1.25 is a quarter too much
    texts: list[str]  # the ids of the texts that do not fit


class Fitted(NamedTuple):
    size: Size  # after trimming
    points: float
    pages: Sequence[Any] = ()  # the faces, then the sheets of crop marks
    document: Any = None
    misfits: Sequence[Misfit] = ()


def _round_down(points: float, most: float) -> float:
    return max(SMALLEST, min(most, math.floor(points / _STEP) * _STEP))


def _largest_points(deck: Deck, size: Size) -> float:
    return deck.largest_type or max(SMALLEST, round(min(size.width, size.height) ** 0.65 * 0.68))


@lru_cache(maxsize=16)
def _text_metrics(face: str) -> tuple[float, float, list[tuple[float, float]]]:
    """Estimate, in ems, a face's height without paragraphs, its line height, and each paragraph's length and indent."""
    # An icon counts as one full-width character.
    html = re.sub(r"<svg.*?</svg>", "字", face.partition("<main>")[2].partition("</main>")[0], flags=re.S)
    html = re.sub(r'<td class="column">.*?(?=<td class="column">)', "", html, flags=re.S)  # count only the last column
    pictures = re.findall(r"<figure.*?height: ([0-9.]+)em", html, flags=re.S)
    fixed = sum(map(float, pictures)) + 2.9 * html.count('class="scale"') + 1.8 * html.count("<h2")
    paragraphs = []
    blocks = re.sub(r'<table class="(scale|columns)"><tr', "", html)
    for kind, block in re.findall(r"<(p|tr|figcaption)\b(.*?)</\1>", blocks, flags=re.S):
        if kind == "tr":
            indent = 9 if "<th" in block else 2.4
        else:
            indent = (1.8 if "marked" in block else 0) + (1 if "note" in block[:14] else 0)
        for part in re.sub(r"<th.*?</th>|<td class=.sign.*?</td>", "", block).split('class="also"'):
            text = " ".join(re.sub(r"^[^<>]*>|<[^>]*>?", "", part).split())
            paragraphs.append((sum(1.02 if letter >= "\u2e80" else 0.51 for letter in text), indent))
    wide = len(re.findall(r"[\u2e80-\uffef]", html)) > 2 * html.count("字") + 5
    return fixed, 1.3 if wide else 1.2, paragraphs


def guessed_fill(deck: Deck, size: Size, points: float) -> float:
    """Estimate the fill of the fullest face from the amount of text. Needs no Pango."""
    em = points * 25.4 / 72
    line_width = (size.width - 6) / em - 0.8

    def height(face: CardFace) -> float:
        fixed, leading, paragraphs = _text_metrics(face.html)
        lines = sum(math.ceil(length / max(line_width - indent, 1)) for length, indent in paragraphs)
        return fixed + lines * leading + 0.32 * len(paragraphs)

    return max(map(height, deck.faces)) * em / max(size.height - 11 - 2.3 * em, 1)


def guess_points(deck: Deck, size: Size) -> float:
    points = _largest_points(deck, size)
    while points > SMALLEST and not deck.largest_type and guessed_fill(deck, size, points) > 0.97:
        points -= _STEP
    return points


def lay_out(job: Job, deck: Deck, size: Size, points: float, marks: Sequence[Side]) -> tuple[Fitted, float]:
    """Lay out the faces, then the sheets in `marks`. Also return the fill of the fullest face."""
    html = job.templates.render("faces.html", faces=deck.faces, size=size, points=points, sides=marks, bleed=BLEED)
    document = Typesetter(job.folders).lay_out(html)
    measures = [measure_face(page) for page in document.pages[: len(deck.faces)]]
    lost = lost_texts(document)
    if len(document.pages) != len(deck.faces) + len(marks):
        measures = [Measure(1, lost or face.texts[:1]) for face in deck.faces]
    misfits = []
    for face, measure in zip(deck.faces, measures, strict=True):
        missing = [id for id in lost if id in face.texts or (face is deck.faces[0] and id not in job.writer.said)]
        if missing or not measure.fits:
            misfits.append(Misfit(face.id, size.name, measure.fill, list(dict.fromkeys(measure.spilt + missing))))
    return Fitted(size, points, document.pages, document, misfits), max(measure.fill for measure in measures)


def fit(job: Job, deck: Deck, size: Size, marks: Sequence[Side] = (), start: float | None = None) -> Fitted:
    """Search for the type size. If `start` is given, begin there and accept the first size that fits."""
    size = trimmed(size, job.request)
    ceiling, points = _largest_points(deck, size), start or guess_points(deck, size)
    best: Fitted | None = None
    while True:
        fitted, fill = lay_out(job, deck, size, points, marks)
        aim = points * (0.98 / max(fill, 0.05)) ** (1 / _GROWTH)
        if fitted.misfits:
            ceiling = points - _STEP
        else:
            best = fitted
            if start or fill >= _FULL:
                return best
        if fitted.misfits and fill <= 1:  # text is too wide rather than too tall, so the fill is no guide
            aim = points * 0.93
        points = _round_down(aim, ceiling)
        if ceiling < SMALLEST or (best and points <= best.points):
            return best or fitted
