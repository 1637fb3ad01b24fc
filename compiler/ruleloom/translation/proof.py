"""A proof for a reviewer: the cards in both languages, then each text beside its English."""

import io
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, zip_longest
from pathlib import Path
from typing import NamedTuple

from pypdf import PdfReader, PdfWriter, Transformation

from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import write_file
from ruleloom.i18n import TextRun, Voice, engine_voice
from ruleloom.i18n.markup import parts
from ruleloom.i18n.message import Message
from ruleloom.printing import Request, print_html, print_pdf
from ruleloom.printing.job import Job
from ruleloom.printing.pdf_backend import Typesetter
from ruleloom.templating import jinja_environment
from ruleloom.translation.items import Item, count, why_stale
from ruleloom.translation.linting.linter import Problem, lint
from ruleloom.translation.print_fit import different_aids, places, presets
from ruleloom.translation.session import Translation
from ruleloom.translation.side_by_side import changed_lines

_GROUPS = ("glossary", "words", "aid", "rules", "findings", "others", "engine")
_POINTS = 72 / 25.4  # per millimetre
# Where a page of proof.html leaves room for two faces, in millimetres from its top left corner.
_PAGE, _LEFT, _TOP, _WIDTH, _HEIGHT, _GAP = 297, 12, 30, 90, 145, 6


class Spread(NamedTuple):
    """One aid in English and in the translation. Each side is PDF or HTML, or empty if it cannot be printed."""

    table: list[object]
    sides: list[bytes | str]
    faults: list[Message]
    faces: int


def write_proof(
    translation: Translation,
    path: str | Path,
    voice: Voice | None = None,
    force: bool = False,
    everything: bool = False,
) -> None:
    """Write a PDF or an HTML page, by the file's suffix. `everything` adds all of ruleloom's own messages."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".pdf", ".html"):
        raise RuleloomError(Message("text.format", options=[".pdf", ".html"]), str(path))
    if Path(path).is_file() and not force:
        raise RuleloomError(Message("files.exists"), str(path))
    proof = _Proof(translation, voice or engine_voice(), everything)
    write_file(path, proof.pdf() if suffix == ".pdf" else proof.page(), force=force)


class _Proof:
    def __init__(self, translation: Translation, voice: Voice, everything: bool) -> None:
        self._translation = translation
        self._game = translation.saved_game()
        self._voice = voice
        self._voices = self._game.voice(), self._game.voice(translation.language)
        printed = places(self._game)
        items = translation.items()
        shown = {*printed, *(item.id for item in items if item.origin != "engine" and item.state != "missing")}
        self._items = [item for item in items if everything or item.original.kind != "message" or item.id in shown]

    def spreads(self, as_pdf: bool) -> Iterator[Spread]:
        for request in different_aids(presets(self._game)):
            sides: list[bytes | str] = []
            faults: list[Message] = []
            for language in ("en", self._translation.language):
                sides.append(_aid(request._replace(languages=[language], draft=True, layout="single"), as_pdf, faults))
            faces = [len(PdfReader(io.BytesIO(side)).pages) for side in sides if isinstance(side, bytes)]
            yield Spread(Job(request).stamp(False), sides, faults, max(faces, default=1))

    def page(self) -> str:
        return self._html(list(self.spreads(as_pdf=False)), browser=True)

    def _html(self, spreads: list[Spread], browser: bool) -> str:
        problems: dict[str, list[Problem]] = defaultdict(list)
        for problem in lint(self._translation, printed=False):
            problems[problem.id].append(problem)
        ordered = sorted(self._items, key=lambda item: _GROUPS.index(_group(item)))
        template = jinja_environment("proof").get_template("proof.html")
        return template.render(
            t=self._voice.text,
            say=self._voice.say,
            spoken=self._voice.language,
            language=self._translation.language,
            title=self._voices[1].text("game.title"),
            game=self._game,
            counts=count(self._items),
            groups=[(name, list(items)) for name, items in groupby(ordered, _group)],
            english=lambda text, kind: self._runs(text, kind, 0),
            translated=lambda text, kind: self._runs(text, kind, 1),
            problems=problems,
            why_stale=why_stale,
            changed_lines=changed_lines,
            spreads=spreads,
            browser=browser,
        )

    def _runs(self, text: str, kind: str, side: int) -> Iterator[TextRun]:
        """Fill in terms and constants as they print. Other placeholders stay visible, for the reviewer to check."""
        constants = self._game.rules["constants"] if kind not in ("message", "refusal") else {}
        for part in parts(text):
            mark = "{" + "|".join([part.text, *part.forms]) + "}"
            if part.kind == "term" or (part.kind == "value" and part.text.partition("[")[0] in constants):
                yield from self._voices[side].fill(f"[{part.text}]" if part.kind == "term" else mark, {})
            elif part.kind == "stray":
                yield TextRun("text", part.text)
            else:
                yield TextRun(part.kind, mark if part.kind == "value" else part.text)

    def pdf(self) -> bytes:
        typesetter = Typesetter()
        spreads = list(self.spreads(as_pdf=True))
        document = typesetter.lay_out(self._html(spreads, browser=False))
        starts = {name: index for index, page in enumerate(document.pages) for name in page.anchors}
        writer = PdfWriter(clone_from=io.BytesIO(typesetter.write(document, document.pages)))
        for number, spread in enumerate(spreads):
            sides = [PdfReader(io.BytesIO(side)).pages if isinstance(side, bytes) else [] for side in spread.sides]
            for index, faces in enumerate(zip_longest(*sides)):
                for column, face in enumerate(faces):
                    if not face:
                        continue
                    box = face.cropbox = face.trimbox
                    scale = min(1.25, _WIDTH * _POINTS / box.width, _HEIGHT * _POINTS / box.height)
                    x = (_LEFT + column * (_WIDTH + _GAP)) * _POINTS
                    y = (_PAGE - _TOP) * _POINTS - box.height * scale
                    move = Transformation().translate(-box.left, -box.bottom).scale(scale).translate(x, y)
                    writer.pages[starts[f"face-{number}-{index}"]].merge_transformed_page(face, move)
        stream = io.BytesIO()
        writer.write(stream)
        return stream.getvalue()


def _group(item: Item) -> str:
    original = item.original
    if original.kind == "word":
        return "words"
    if original.of_engine:
        return "engine"
    if item.id.startswith("term."):
        return "glossary"
    if original.kind in ("aid", "refusal"):
        return "aid" if original.kind == "aid" else "findings"
    return "rules" if original.logic or item.id.startswith(("game.", "section.")) else "others"


def _aid(request: Request, as_pdf: bool, faults: list[Message]) -> bytes | str:
    """Print an aid. If its text does not fit, add the reason to `faults` and try larger paper."""
    for size in (None, "a5", "a4"):
        try:
            sized = request._replace(size=size)
            return print_pdf(sized) if as_pdf else print_html(sized)
        except RuleloomError as error:
            if size is None:
                causes = error.errors if isinstance(error, ManyErrors) else [error]
                faults += [cause.message for cause in causes]
    return ""
