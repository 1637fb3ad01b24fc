"""What printing can tell a translator: where a text stands, how much room it has, and whether it fits."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from html import escape
from typing import NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.game.game import Game, Settings
from ruleloom.printing import Misfit, Request, can_typeset, documents_of, misfits, printed_texts
from ruleloom.printing.documents.aid import aid_decks
from ruleloom.printing.job import Job
from ruleloom.printing.layout.card_fit import guessed_fill, lay_out
from ruleloom.printing.layout.imposition import trimmed
from ruleloom.printing.layout.measure import SMALLEST, measure_face
from ruleloom.printing.pdf_backend import Typesetter

PER_TABLE_DOCUMENTS = ("aid", "summary", "reference", "scoresheet")  # these differ by variant and edition


class FaceFill(NamedTuple):
    """How full the English leaves a card's face at the smallest type: 0.8 is four fifths."""

    face: str
    size: str
    fill: float


def presets(game: Game) -> list[Request]:
    """A request for the aid of each variant in each edition."""
    variants: list[str | None] = [variant["id"] for variant in game.rules["variants"]] or [None]
    editions: list[str | None] = [edition["id"] for edition in game.rules["editions"]] or [None]
    return [Request(game, variant=variant, edition=edition) for variant in variants for edition in editions]


def tables(game: Game) -> list[Request]:
    """The presets, plus each number of players that changes a rule or a constant."""
    distinct = {_signature(request.settings): request for request in presets(game)}
    for preset in presets(game):
        ranges = [variant["players"] for variant in game.rules["variants"] if variant["id"] == preset.variant]
        fewest, most = ranges[0] if ranges else game.rules["players"]
        for players in range(fewest + 1, most + 1):
            request = preset._replace(players=players)
            distinct.setdefault(_signature(request.settings), request)
    return list(distinct.values())


def _signature(settings: Settings) -> str:
    return repr((settings.variant, settings.edition, settings.constants, settings.conditions))


def _with_every_reading(game: Game) -> list[Request]:
    """The presets, plus a request for each reading of a rule that no edition uses."""
    requests = presets(game)
    taken = {pair for request in requests for pair in request.settings.readings.items()}
    others = [(reading["id"], value) for reading in game.rules["readings"] for value in reading["values"]]
    return requests + [requests[-1]._replace(readings=dict([pair])) for pair in others if pair not in taken]


def every_wording(game: Game) -> list[Request]:
    """Requests that between them print every text that an aid can need, whatever the table and the printer."""
    requests = tables(game)
    for reading in game.rules["readings"]:
        for value in reading["values"]:
            # A reading is named on the card only where it departs from the edition.
            others = (preset for preset in presets(game) if preset.settings.readings[reading["id"]] != value)
            by_variant = {preset.variant: preset._replace(readings={reading["id"]: value}) for preset in others}
            requests += by_variant.values()
    first = requests[0]
    return [*requests, first._replace(layout="fold"), first._replace(flip="short", players=first.player_range[0])]


def places(game: Game) -> dict[str, list[str]]:
    """For each text that is printed, the documents that print it."""
    documents: dict[str, list[str]] = {}
    for doc in documents_of(game):
        requests = _with_every_reading(game) if doc in PER_TABLE_DOCUMENTS else presets(game)[-1:]
        for request in every_wording(game) if doc == "aid" else requests:
            with suppress(RuleloomError):  # a document that cannot print, as for lack of a box, holds no texts
                for id in printed_texts(request._replace(doc=doc)):
                    documents[id] = list(dict.fromkeys([*documents.get(id, ()), doc]))
    return documents


def different_aids(requests: Iterable[Request]) -> Iterator[Request]:
    """Skip each request whose aid has the same texts as an earlier one."""
    seen = set()
    for request in requests:
        if (texts := tuple(id for id in printed_texts(request) if not id.startswith("edition."))) not in seen:
            seen.add(texts)
            yield request


def rooms(game: Game) -> dict[str, FaceFill]:
    """For each text of an aid, the fullest face that it stands on. Without Pango this is an estimate."""
    fullest: dict[str, FaceFill] = {}
    for request in different_aids(_with_every_reading(game)):
        job = Job(request)
        for deck in aid_decks(job):
            fitting = (size for size in deck.sizes if guessed_fill(deck, size, SMALLEST) < 1)
            size = trimmed(next(fitting, deck.sizes[-1]), job.request)
            if can_typeset():
                fills = [measure_face(page).fill for page in lay_out(job, deck, size, SMALLEST, ())[0].pages]
            else:
                fills = [guessed_fill(deck._replace(faces=[face]), size, SMALLEST) for face in deck.faces]
            for face, fill in zip(deck.faces, fills, strict=False):
                for id in face.texts:
                    if id not in fullest or fullest[id].fill < fill:
                        fullest[id] = FaceFill(face.id, size.name, fill)
    return fullest


def overfull(game: Game, language: str, texts: Mapping[str, str], size: str | None = None) -> list[Misfit]:
    """The faces of any aid that overflow in this language. `texts` replace the saved translations."""
    fullest: dict[str, Misfit] = {}
    for request in different_aids(_with_every_reading(game)):
        for misfit in misfits(request._replace(languages=[language], size=size), texts):
            if misfit.face not in fullest or fullest[misfit.face].fill < misfit.fill:
                fullest[misfit.face] = misfit
    return list(fullest.values())


def without_font(characters: Iterable[str], language: str) -> list[str]:
    """The characters that no installed font can print."""
    typesetter = Typesetter()
    text = escape(" ".join(sorted(char for char in characters if char.isprintable() and not char.isascii())))
    document = typesetter.lay_out(f'<html lang="{language}"><body style="font-family: Noto Sans, sans-serif">{text}')
    typesetter.write(document, document.pages)
    return typesetter.missing
