"""The setup, language, colours and icons that every drawing function needs."""

from typing import NamedTuple

from ruleloom.drawing.grid import Grid
from ruleloom.drawing.icons import Icons
from ruleloom.drawing.svg import Drawn, fonts, tag
from ruleloom.drawing.theme import Theme
from ruleloom.game.setup import Setup
from ruleloom.i18n import Voice
from ruleloom.model import ViewLayer


class DrawingContext(NamedTuple):
    setup: Setup
    voice: Voice
    theme: Theme
    icons: Icons
    lettering: float = 0  # the smallest size of a label, in the units of the picture

    @property
    def grid(self) -> Grid:
        board = self.setup.rules["board"]
        return Grid(board["shape"] if board else "square")

    def svg(self, drawn: Drawn, label: str, **attributes: object) -> str:
        lettered = tag("g", drawn.body, font_family=fonts(self.voice.language))
        return drawn._replace(body=lettered).svg(label, **attributes)

    def icon_of(self, type: str, value: object) -> str | None:
        """The name of the icon for an enum's member or a table's row, if the game has one."""
        kind = self.setup.rules["types"].get(type)
        if kind is None or not isinstance(value, int) or kind["kind"] not in ("enum", "row"):
            return None
        name = (kind["members"] or self.setup.components.ids[type])[value]
        return name if self.icons.has(name) else None


def has_property(layer: ViewLayer, name: str) -> bool:
    return any(prop["name"] == name for prop in layer["properties"])


def owner_of(setup: Setup, type: str, value: int) -> int | None:
    """The seat that owns a piece, if its type has a Player part."""
    parts = setup.rules["types"][type]["parts"] if type in setup.rules["types"] else {}
    return next((setup.components.cells[type, name][value] for name, part in parts.items() if part == "Player"), None)
