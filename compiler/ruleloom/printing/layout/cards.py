"""Decks to a PDF or to a page for a browser."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from ruleloom.cache import cached
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.printing.job import Job
from ruleloom.printing.layout.card_fit import Deck, Fitted, fit, guess, guessed_fill
from ruleloom.printing.layout.imposition import Card, Side, impose, to_a_sheet, trimmed
from ruleloom.printing.layout.measure import SMALLEST, holding, spread
from ruleloom.printing.layout.paper import Size, larger_than
from ruleloom.printing.pdf_backend import Typesetter, can_typeset, imposed

_FACES = 6  # that one refusal names
_QUOTED = 3  # texts that a refusal quotes for one face


def _sides(job: Job, deck: Deck, size: Size) -> list[Side]:
    request = job.request
    size = trimmed(size, request)
    fill = max(1, to_a_sheet(size, request) // len(deck.cards)) if request.doc == "aid" else 1
    cards: list[Card] = deck.cards * (request.copies or fill)
    return impose(cards, size, request)


def _marks(job: Job, sides: Sequence[Side]) -> list[Side]:
    """The different sheets that are needed, without their faces."""
    return [] if job.request.layout == "single" else list(dict.fromkeys(side._replace(placed=()) for side in sides))


def _search(job: Job, deck: Deck) -> Fitted:
    """The first size that holds the deck, else the last. One that plainly cannot is not tried."""
    hopeful = [size for size in deck.sizes[:-1] if guessed_fill(deck, trimmed(size, job.request), SMALLEST) < 1.15]
    for size in [*hopeful, deck.sizes[-1]]:
        fitted = fit(job, deck, size, _marks(job, _sides(job, deck, size)))
        if not fitted.misfits:
            break
    return fitted


def fitted_deck(job: Job, deck: Deck) -> Fitted:
    """A search that has been made before is not made again: its answer is laid out once, and checked."""
    searched: list[Fitted] = []

    def search() -> tuple[str, float]:
        searched.append(_search(job, deck))
        return searched[0].size.name, searched[0].points

    sizes = [trimmed(size, job.request) for size in deck.sizes]
    blank = job.templates.render("faces.html", faces=deck.faces, size=sizes[0], points=0, sides=[], bleed=0)
    name, points = cached(["fit", blank, repr([(size, guess(deck, size)) for size in sizes])], search)
    if searched:
        return searched[0]
    size = next(size for size in deck.sizes if size.name == name)
    fitted = fit(job, deck, size, _marks(job, _sides(job, deck, size)), points)
    return fitted if fitted.points == points and not fitted.misfits else _search(job, deck)


def _refusal(job: Job, deck: Deck, fitted: Fitted) -> ManyErrors:
    messages = []
    for misfit in fitted.misfits[:_FACES]:
        values = {"face": misfit.face, "size": misfit.size, "language": list(job.request.languages)}
        id = "print.overfull" if misfit.fill > 1 else "print.spills"
        messages.append(Message(id, **values, points=f"{SMALLEST:g}", percent=max(1, round(100 * misfit.fill - 100))))
        messages += [Message("print.spilt", text=quoted(job, id)) for id in misfit.texts[:_QUOTED]]
    roomy = next((size for size in larger_than(deck.sizes[-1]) if not fit(job, deck, size).misfits), None)
    messages.append(Message("print.try-size", size=roomy.name) if roomy else Message("print.no-size"))
    return ManyErrors([RuleloomError(message) for message in messages])


def quoted(job: Job, id: str) -> object:
    """A text's id with its opening words. A name from a box has no id, and stands for itself."""
    if id not in job.writer.said:
        return id
    words = " ".join(job.writer.voices[-1].text(id).split())
    return Message("words.labelled", label=id, text=words if len(words) <= 60 else f"{words[:59]}…")


def written(job: Job, document: Any, pages: Sequence[Any], read: Sequence[Any], names: Sequence[object]) -> bytes:
    """The PDF, unless a character has no font. `names` say which face or page each of `read` is."""
    typesetter = Typesetter(job.folders)
    pdf = typesetter.write(document, pages)
    errors = []
    for character in typesetter.missing:
        at, id = holding(read, character) or (0, "")
        values = {"character": character, "code": f"U+{ord(character):04X}", "place": names[min(at, len(names) - 1)]}
        errors.append(RuleloomError(Message("print.no-glyph", **values, text=quoted(job, id))))
    if errors:
        raise ManyErrors([*errors[:10], RuleloomError(Message("print.see-doctor"))])
    return pdf


def _sound(job: Job, deck: Deck) -> Fitted:
    fitted = fitted_deck(job, deck)
    if fitted.misfits:
        raise _refusal(job, deck, fitted)
    return fitted


def cards_pdf(job: Job, decks: Sequence[Deck]) -> tuple[bytes, int, Fitted]:
    """The PDF, its number of pages, and how the first deck was set."""
    pages: list[Any] = []
    faces: list[Any] = []
    names: list[Message] = []
    results = [_sound(job, deck) for deck in decks]
    for deck, fitted in zip(decks, results, strict=True):
        own = fitted.pages[: len(deck.faces)]
        for page in own:
            spread(page)
        faces += own
        names += [Message("print.face", face=face.id) for face in deck.faces]
        sides = _sides(job, deck, fitted.size)
        marks = dict(zip(_marks(job, sides), fitted.pages[len(own) :], strict=True))
        drawn: dict[int, str] = {}
        for side in sides:
            sheet = marks.get(side._replace(placed=()))
            pages.append(imposed(sheet, side.placed, own, drawn) if sheet else own[side.placed[0].face])
    return written(job, results[0].document, pages, faces, names), len(pages), results[0]


def cards_html(job: Job, decks: Sequence[Deck], measured: bool) -> Markup:
    """Unmeasured, the size of type is a guess, which the page's own script then corrects."""
    runs = []
    for deck in decks:
        if measured and can_typeset():
            fitted = _sound(job, deck)
        else:
            sizes = [trimmed(size, job.request) for size in deck.sizes]
            size = next((size for size in sizes if guessed_fill(deck, size, SMALLEST) < 0.9), sizes[-1])
            fitted = Fitted(size, guess(deck, size))
        sides = _sides(job, deck, fitted.size)
        runs.append({"faces": deck.faces, "size": fitted.size, "points": fitted.points, "sides": sides})
    return job.templates.render("sheets.html", decks=runs, smallest=SMALLEST)
