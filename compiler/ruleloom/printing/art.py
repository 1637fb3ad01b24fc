"""The game's colours and icons, as templates take them."""

from __future__ import annotations

from markupsafe import Markup

from ruleloom.drawing import Artist, Icons, load_theme
from ruleloom.drawing.colours import WHITE, contrast, mix
from ruleloom.errors import RuleloomError
from ruleloom.game.setup import Setup
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.printing.request import Request

_GOLD = "#f2b705"


class Art:
    def __init__(self, request: Request) -> None:
        self._saving = saving = request.ink_saver
        self._theme = load_theme(request.game, request.theme)
        self.icons = Icons(request.game, self._theme, saving)
        theme = self._theme.ink_saver() if saving else self._theme
        self.palette = {
            "ink": theme.ink,
            "muted": theme.ink if saving else mix(theme.ink, theme.paper, 0.22),
            "paper": theme.paper,
            "tint": theme.tint,
            "line": theme.line,
            "accent": theme.accent,
            "on_accent": theme.on_accent,
            # A pale accent makes a good frame and bad lettering.
            "heading": theme.accent if contrast(theme.accent, theme.paper) >= 4 else theme.ink,
            "frame": WHITE if saving else theme.accent,
            "on_frame": theme.ink if saving else theme.on_accent,
            "note": WHITE if saving else mix(_GOLD, theme.paper, 0.8),
        }

    def icon(self, name: str, asker: str = "") -> Markup:
        """`asker` is the id of the text in which it stands."""
        if asker and not self.icons.has(name):
            raise RuleloomError(Message("print.no-icon", icon=name, text=asker))
        return Markup(self.icons.svg(name))

    def any_icon(self, *names: str) -> Markup:
        """The first of these that the game has, if any."""
        return next((self.icon(name) for name in names if self.icons.has(name)), Markup())

    def artist(self, setup: Setup, voice: Voice) -> Artist:
        return Artist(setup, voice, self._theme, self._saving)
