"""Pictures of boards, routes, tracks and components, as escaped SVG and HTML that suits print and browsers.

`Artist` is the entry point. See docs/pictures.md.
"""

from ruleloom.drawing.artist import Artist
from ruleloom.drawing.components import Face, Kit
from ruleloom.drawing.html import STYLE
from ruleloom.drawing.icons import Icons
from ruleloom.drawing.panels import Chip, Entry, Field, Panel
from ruleloom.drawing.routes import Diagram
from ruleloom.drawing.theme import Seat, Theme, load_theme, seats_of

__all__ = [
    "STYLE",
    "Artist",
    "Chip",
    "Diagram",
    "Entry",
    "Face",
    "Field",
    "Icons",
    "Kit",
    "Panel",
    "Seat",
    "Theme",
    "load_theme",
    "seats_of",
]
