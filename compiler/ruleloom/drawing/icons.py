"""A game's icons: icons/NAME.svg in its folder."""

from functools import cached_property
from pathlib import Path

from ruleloom.drawing.colours import WHITE
from ruleloom.drawing.svg import Bounds, Drawn, Point
from ruleloom.drawing.svg_sanitiser import read_icon
from ruleloom.drawing.theme import Theme, load_theme
from ruleloom.errors import RuleloomError
from ruleloom.files import Source
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.strings import nearest


class Icons:
    """Reads and colours icons. `currentColor` becomes the owner's colour, or else the theme's accent."""

    def __init__(self, game: Game, theme: Theme | None = None, ink_saver: bool = False) -> None:
        self.game = game
        self.ink_saver = ink_saver
        self._colour = WHITE if ink_saver else (theme or load_theme(game)).accent
        self._cache: dict[str, Drawn] = {}

    @cached_property
    def _files(self) -> dict[str, Path]:
        # Names are looked up in this listing and never joined to a path, so none can leave the folder.
        return {file.stem: file for file in sorted((self.game.folder / "icons").glob("[!.]*.[sS][vV][gG]"))}

    @property
    def names(self) -> list[str]:
        return [name for name in self._files if not name.endswith(".ink")]

    def has(self, name: str) -> bool:
        return name in self._files

    def svg(self, name: str, size: str = "1em", colour: str | None = None, label: str = "") -> str:
        """A square, inline SVG. Raises RuleloomError if the game has no such icon."""
        square = Bounds(0, 0, 24, 24)
        drawn = self._coloured(name, colour)
        drawn = drawn if drawn.bounds == square else Drawn(drawn.fitted(square), square)
        return drawn.svg(label, class_="icon", width=size, height=size)

    def placed(self, name: str, centre: Point, size: float, colour: str | None = None) -> str:
        """An SVG fragment that draws the icon at `centre` in a larger picture."""
        return self._coloured(name, colour).fitted(Bounds(centre[0] - size / 2, centre[1] - size / 2, size, size))

    def takes_colour(self, name: str) -> bool:
        return "currentColor" in self._drawn(name).body

    def _coloured(self, name: str, colour: str | None) -> Drawn:
        drawn = self._drawn(name)
        return drawn._replace(body=drawn.body.replace('"currentColor"', f'"{colour or self._colour}"'))

    def _drawn(self, name: str) -> Drawn:
        if name not in self._cache:
            if not self.has(name):
                close = nearest(name, self.names)
                message = Message("drawing.no-icon-but" if close else "drawing.no-icon", name=name, close=close)
                raise RuleloomError(message, str(self.game.folder / "icons"))
            own_form = self.ink_saver and self.has(f"{name}.ink")
            file = self._files[f"{name}.ink" if own_form else name]
            if not file.resolve().is_relative_to(self.game.folder.resolve()):
                raise RuleloomError(Message("drawing.outside"), str(file))
            self._cache[name] = read_icon(Source(str(file)), self.ink_saver and not own_form)
        return self._cache[name]
