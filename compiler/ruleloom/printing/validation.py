"""Checking a request before anything is printed."""

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.i18n import language_tag
from ruleloom.i18n.message import Message
from ruleloom.printing.documents import DOCUMENTS, KINDS, documents_of
from ruleloom.printing.layout.paper import PAPERS, size_of
from ruleloom.printing.request import EDGES, LAYOUTS, Request

_SMALLEST_PAGE = 100  # mm


def checked(request: Request) -> Request:
    """Normalise the languages, paper and size. Raise RuleloomError if the request cannot be printed."""
    languages = list(dict.fromkeys(language_tag(language) for language in request.languages if language.strip()))
    if not 1 <= len(languages) <= 2:
        raise RuleloomError(Message("print.languages"))
    request = request._replace(languages=languages, paper=request.paper.lower())
    for name, options in (("doc", DOCUMENTS), ("paper", PAPERS), ("layout", LAYOUTS), ("flip", EDGES)):
        if (word := getattr(request, name)) not in options:
            raise RuleloomError(Message("print.not-one-of", option=name, word=word, options=list(options)))
    if request.doc not in documents_of(request.game):
        raise RuleloomError(Message("print.nothing", game=request.game.id, doc=request.doc))
    if request.copies is not None and not 1 <= request.copies <= limits.COPIES:
        raise RuleloomError(Message("print.copies", most=limits.COPIES))
    if not all(abs(shift) <= limits.BACK_OFFSET for shift in request.back_offset):
        raise RuleloomError(Message("print.offset", most=limits.BACK_OFFSET))
    if request.names and not KINDS[request.doc].named:
        raise RuleloomError(Message("print.names-only-pad"))
    if request.names and request.players not in (None, len(request.names)):
        raise RuleloomError(Message("print.names-count", names=len(request.names), players=request.players))
    if request.names:
        request = request._replace(players=len(request.names))
    if request.notes and request.doc not in ("summary", "reference"):
        raise RuleloomError(Message("remarks.only-books"))
    cards = KINDS[request.doc].cards
    if request.layout == "fold" and not cards:
        raise RuleloomError(Message("print.only-cards-fold"))
    if any(request.back_offset) and not (cards and request.layout == "duplex"):
        raise RuleloomError(Message("print.offset-needs-duplex"))
    if request.size is None:
        return request
    size = size_of(request.size)
    if not cards and min(size.width, size.height) < _SMALLEST_PAGE:
        raise RuleloomError(Message("print.small-page", size=size.name, least=_SMALLEST_PAGE))
    return request._replace(size=size.name)
