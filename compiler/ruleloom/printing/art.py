"""The game's colours and icons, in the form that templates use."""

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
        self._ink_saver = ink_saver = request.ink_saver
        self._theme = load_theme(request.game, request.theme)
        self.icons = Icons(request.game, self._theme, ink_saver)
        theme = self._theme.ink_saver() if ink_saver else self._theme
        self.palette = {
            "ink": theme.ink,
            "muted": theme.ink if ink_saver else mix(theme.ink, theme.paper, 0.22),
            "paper": theme.paper,
            "tint": theme.tint,
            "line": theme.line,
            "accent": theme.accent,
            "on_accent": theme.on_accent,
            # A pale accent is too faint for text.
            "heading": theme.accent if contrast(theme.accent, theme.paper) >= 4 else theme.ink,
            "frame": WHITE if ink_saver else theme.accent,
            "on_frame": theme.ink if ink_saver else theme.on_accent,
            "note": WHITE if ink_saver else mix(_GOLD, theme.paper, 0.8),
        }

    def icon(self, name: str, text_id: str = "") -> Markup:
        """An inline SVG. `text_id` is the text that uses the icon, to name in the error if it is missing."""
        if text_id and not self.icons.has(name):
            raise RuleloomError(Message("print.no-icon", icon=name, text=text_id))
        return Markup(self.icons.svg(name))

    def any_icon(self, *names: str) -> Markup:
        """The first of these icons that the game has, or nothing."""
        return next((self.icon(name) for name in names if self.icons.has(name)), Markup())

    def artist(self, setup: Setup, voice: Voice) -> Artist:
        return Artist(setup, voice, self._theme, self._ink_saver)
