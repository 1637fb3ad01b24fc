"""What to print, and for which table and printer."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.game.game import Game, Settings
from ruleloom.i18n import language_tag
from ruleloom.i18n.message import Message
from ruleloom.printing.layout.paper import PAPERS, size_of

DOCUMENTS = ("aid", "summary", "scoresheet", "board", "components")
LAYOUTS = ("single", "duplex", "fold")
EDGES = ("long", "short")
_SMALLEST_PAGE = 100  # mm


class Request(NamedTuple):
    game: Game
    doc: str = "aid"
    languages: Sequence[str] = ("en",)  # two make it bilingual
    players: int | None = None  # None prints for every count that has the same rules as the fewest
    variant: str | None = None
    edition: str | None = None
    readings: Mapping[str, str] | None = None
    size: str | None = None  # one of SIZES, or WxH in mm; None is the document's own
    paper: str = "a4"
    layout: str = "duplex"
    copies: int | None = None  # None is one full sheet of aids, or one of anything else
    ink_saver: bool = False
    draft: bool = False
    box: str | Path | None = None  # for a board or components; None is the practice box
    board: str | None = None
    theme: str | Path | None = None  # a theme.toml to lay over the game's
    templates: str | Path | None = None  # a folder whose files replace the templates of the same name
    back_offset: tuple[float, float] = (0, 0)  # mm right and down, looking at the back
    flip: str = "long"  # the edge on which the printer turns the sheet

    @property
    def settings(self) -> Settings:
        return self.game.settings(self.players, self.variant, self.edition, self.readings)


def checked(request: Request) -> Request:
    """The request with its words in their usual form. Raises RuleloomError for what cannot be printed."""
    languages = list(dict.fromkeys(language_tag(one) for one in request.languages if one.strip()))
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
    cards = request.doc in ("aid", "components")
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


def file_name(request: Request, suffix: str = "pdf") -> str:
    """Such as `aid.advanced.zh-Hant.a5.pdf`. It names each choice that is not the default."""
    request = checked(request)
    game, settings = request.game, request.settings
    usual, preset = game.settings(), game.settings(edition=settings.edition).readings
    parts = [
        request.doc,
        request.box and request.doc in ("board", "components") and Path(request.box).stem,
        request.board,
        settings.variant != usual.variant and settings.variant,
        settings.edition != usual.edition and settings.edition,
        *(f"{name}-{value}" for name, value in settings.readings.items() if preset[name] != value),
        request.players and f"{request.players}p",
        "+".join(request.languages),
        request.size and request.size.replace(".", "_"),
        request.paper != "a4" and f"on-{request.paper}",
        request.layout != "duplex" and request.layout,
        request.flip != "long" and "short-edge",
        request.copies and f"x{request.copies}",
        request.ink_saver and "ink-saver",
        request.draft and "draft",
        suffix,
    ]
    return ".".join(re.sub(r"[^\w+-]+", "-", str(part)) for part in parts if part)


def documents_of(game: Game) -> list[str]:
    """The documents that a game has something to put in."""
    rules = game.rules
    shapes = {view["shape"] for view in rules["views"]}
    lacks = {
        "board": not (rules["board"] or "track" in shapes),
        "components": not (rules["tables"] or "board" in shapes),
    }
    return [doc for doc in DOCUMENTS if not lacks.get(doc)]
