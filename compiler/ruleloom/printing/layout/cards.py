"""Decks of cards, as a PDF or as a page for a browser."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from ruleloom.cache import cached
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.printing.job import Job
from ruleloom.printing.layout.card_fit import Deck, Fitted, fit, guess_points, guessed_fill
from ruleloom.printing.layout.imposition import Side, cards_per_sheet, impose, trimmed
from ruleloom.printing.layout.measure import SMALLEST, find_character, spread_panels
from ruleloom.printing.layout.paper import Size, larger_than
from ruleloom.printing.pdf_backend import Typesetter, can_typeset, imposed

_FACES_LISTED = 6  # overfull faces named in one error
_TEXTS_QUOTED = 3  # for each of those faces


def _sides(job: Job, deck: Deck, size: Size) -> list[Side]:
    request = job.request
    size = trimmed(size, request)
    full_sheet = max(1, cards_per_sheet(size, request) // len(deck.cards)) if request.doc == "aid" else 1
    return impose(deck.cards * (request.copies or full_sheet), size, request)


def _marks(job: Job, sides: Sequence[Side]) -> list[Side]:
    """The distinct sheets of crop marks that these sides need."""
    return [] if job.request.layout == "single" else list(dict.fromkeys(side._replace(placed=()) for side in sides))


def _fit_with_marks(job: Job, deck: Deck, size: Size, start: float | None = None) -> Fitted:
    return fit(job, deck, size, _marks(job, _sides(job, deck, size)), start)


def _search(job: Job, deck: Deck) -> Fitted:
    """Fit the deck at the first card size that holds it, or else the last. Sizes far too small are skipped."""
    likely = [size for size in deck.sizes[:-1] if guessed_fill(deck, trimmed(size, job.request), SMALLEST) < 1.15]
    for size in [*likely, deck.sizes[-1]]:
        fitted = _fit_with_marks(job, deck, size)
        if not fitted.misfits:
            break
    return fitted


def fitted_deck(job: Job, deck: Deck) -> Fitted:
    """Fit the deck. A cached result is confirmed by one layout, and searched for again if it fails."""
    searched: list[Fitted] = []

    def search() -> tuple[str, float]:
        searched.append(_search(job, deck))
        return searched[0].size.name, searched[0].points

    sizes = [trimmed(size, job.request) for size in deck.sizes]
    blank = job.templates.render("faces.html", faces=deck.faces, size=sizes[0], points=0, sides=[], bleed=0)
    name, points = cached(["fit", blank, repr([(size, guess_points(deck, size)) for size in sizes])], search)
    if searched:
        return searched[0]
    size = next(size for size in deck.sizes if size.name == name)
    fitted = _fit_with_marks(job, deck, size, points)
    return fitted if fitted.points == points and not fitted.misfits else _search(job, deck)


def _refusal(job: Job, deck: Deck, fitted: Fitted) -> ManyErrors:
    messages = []
    for misfit in fitted.misfits[:_FACES_LISTED]:
        values = {"face": misfit.face, "size": misfit.size, "language": list(job.request.languages)}
        id = "print.overfull" if misfit.fill > 1 else "print.spills"
        messages.append(Message(id, **values, points=f"{SMALLEST:g}", percent=max(1, round(100 * misfit.fill - 100))))
        messages += [Message("print.spilt", text=quote_text(job, id)) for id in misfit.texts[:_TEXTS_QUOTED]]
    roomy = next((size for size in larger_than(deck.sizes[-1]) if not fit(job, deck, size).misfits), None)
    messages.append(Message("print.try-size", size=roomy.name) if roomy else Message("print.no-size"))
    return ManyErrors([RuleloomError(message) for message in messages])


def quote_text(job: Job, id: str) -> object:
    """A text's id and opening words, for an error. A name from a box has no id, and is returned as it is."""
    if id not in job.writer.said:
        return id
    words = " ".join(job.writer.voices[-1].text(id).split())
    return Message("words.labelled", label=id, text=words if len(words) <= 60 else f"{words[:59]}…")


def write_pdf(job: Job, document: Any, pages: Sequence[Any], searched: Sequence[Any], names: Sequence[object]) -> bytes:
    """Write `pages`. If no font has a character, look for it in `searched` and report it by their `names`."""
    typesetter = Typesetter(job.folders)
    pdf = typesetter.write(document, pages)
    errors = []
    for character in typesetter.missing:
        page, id = find_character(searched, character)
        values = {"character": character, "code": f"U+{ord(character):04X}", "place": names[min(page, len(names) - 1)]}
        errors.append(RuleloomError(Message("print.no-glyph", **values, text=quote_text(job, id))))
    if errors:
        raise ManyErrors([*errors[:10], RuleloomError(Message("print.see-doctor"))])
    return pdf


def _fit_or_refuse(job: Job, deck: Deck) -> Fitted:
    fitted = fitted_deck(job, deck)
    if fitted.misfits:
        raise _refusal(job, deck, fitted)
    return fitted


def cards_pdf(job: Job, decks: Sequence[Deck]) -> tuple[bytes, int, Fitted]:
    """Return the PDF, its page count, and the fit of the first deck."""
    pages: list[Any] = []
    faces: list[Any] = []
    names: list[Message] = []
    results = [_fit_or_refuse(job, deck) for deck in decks]
    for deck, fitted in zip(decks, results, strict=True):
        face_pages = fitted.pages[: len(deck.faces)]
        for page in face_pages:
            spread_panels(page)
        faces += face_pages
        names += [Message("print.face", face=face.id) for face in deck.faces]
        sides = _sides(job, deck, fitted.size)
        marks = dict(zip(_marks(job, sides), fitted.pages[len(face_pages) :], strict=True))
        drawn: dict[int, str] = {}
        for side in sides:
            sheet = marks.get(side._replace(placed=()))
            pages.append(imposed(sheet, side.placed, face_pages, drawn) if sheet else face_pages[side.placed[0].face])
    return write_pdf(job, results[0].document, pages, faces, names), len(pages), results[0]


def cards_html(
    job: Job, decks: Sequence[Deck], measured: bool, template: str = "sheets.html", **values: object
) -> Markup:
    """Render the sheets. Unless `measured`, the type size is an estimate that the page's script corrects."""
    runs = []
    for deck in decks:
        if measured and can_typeset():
            fitted = _fit_or_refuse(job, deck)
        else:
            sizes = [trimmed(size, job.request) for size in deck.sizes]
            size = next((size for size in sizes if guessed_fill(deck, size, SMALLEST) < 0.9), sizes[-1])
            fitted = Fitted(size, guess_points(deck, size))
        sides = _sides(job, deck, fitted.size)
        runs.append({"faces": deck.faces, "size": fitted.size, "points": fitted.points, "sides": sides})
    return job.templates.render(template, decks=runs, smallest=SMALLEST, **values)
