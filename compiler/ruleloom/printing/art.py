"""The game's colours, icons and pictures, as templates take them."""

from __future__ import annotations

from markupsafe import Markup

from ruleloom.printing.request import Request


class Art:
    def __init__(self, request: Request) -> None:
        self.serif = False
        self.palette = {"frame": "#17496b", "on_frame": "#ffffff", "ink": "#1b1f23", "muted": "#4d565e"}
        self.palette |= {"paper": "#ffffff", "tint": "#e8f0f5", "line": "#9fb4c2", "main": "#17496b"}
        self.palette |= {"accent": "#f2b705", "glow": "#fdf3d0", "on_main": "#ffffff"}

    def icon(self, name: str, asker: str = "") -> Markup:
        return Markup()

    def has_icon(self, name: str) -> bool:
        return True
