"""What each document says and shows.

To add a document, write a function that makes it from a Job and give it a row in KINDS. Its title is the
message `print.NAME`, and `web.doc-NAME` on the organiser's page.
"""

from collections.abc import Callable
from typing import NamedTuple

from ruleloom.game.game import Game
from ruleloom.printing.document import Document
from ruleloom.printing.documents.aid import aid_decks
from ruleloom.printing.documents.board import board_pages, has_board
from ruleloom.printing.documents.components import component_decks, has_components
from ruleloom.printing.documents.own_notes import with_notes
from ruleloom.printing.documents.reference import reference_document
from ruleloom.printing.documents.scorepad import has_pad, scorepad_pages
from ruleloom.printing.documents.scoresheet import scoresheet_pages
from ruleloom.printing.documents.summary import summary_document
from ruleloom.printing.job import Job
from ruleloom.printing.layout.card_fit import Deck
from ruleloom.printing.layout.pages import Flow

Contents = list[Deck] | Flow


class DocumentKind(NamedTuple):
    make: Callable[[Job], Contents | Document]  # a Document is printed by the template NAME.html
    cards: bool = False  # `make` gives decks to cut out, rather than pages
    flowing: bool = False  # `make` gives a Document, which can be published in other formats
    from_box: bool = False  # it shows a box's contents, which all variants share
    exists_for: Callable[[Game], bool] = lambda game: True
    named: bool = False  # it can have the players' names filled in


KINDS = {
    "aid": DocumentKind(aid_decks, cards=True),
    "summary": DocumentKind(lambda job: with_notes(job, summary_document(job)), flowing=True),
    "reference": DocumentKind(lambda job: with_notes(job, reference_document(job)), flowing=True),
    "scoresheet": DocumentKind(scoresheet_pages, named=True),
    "scorepad": DocumentKind(scorepad_pages, exists_for=has_pad, named=True),
    "board": DocumentKind(board_pages, from_box=True, exists_for=has_board),
    "components": DocumentKind(component_decks, cards=True, from_box=True, exists_for=has_components),
}
DOCUMENTS = tuple(KINDS)


def documents_of(game: Game) -> list[str]:
    """The names of the documents that can be printed for this game."""
    return [name for name, kind in KINDS.items() if kind.exists_for(game)]
