"""The pictures of one table's game, in one language and theme."""

from collections.abc import Collection, Sequence

from ruleloom.drawing.board import draw_board, draw_pieces
from ruleloom.drawing.components import Kit, kit_of
from ruleloom.drawing.context import DrawingContext, has_property
from ruleloom.drawing.html import diagrams_html, key_html, panel_html
from ruleloom.drawing.icons import Icons
from ruleloom.drawing.map import draw_map
from ruleloom.drawing.panels import Panel, panel_of
from ruleloom.drawing.routes import Diagram, by_label, draw_routes
from ruleloom.drawing.svg import number
from ruleloom.drawing.theme import Seat, Theme, load_theme, seats_of
from ruleloom.game.game import choose
from ruleloom.game.setup import Setup
from ruleloom.game.views import Item, look, views_of
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message
from ruleloom.model import View
from ruleloom.runtime.state import State

Players = Sequence[object]  # their names, as a voice can say them; if empty, the seats' names or numbers


class Artist:
    """Draws views, given as a View or its id. With no `state`, a picture shows the box before any game."""

    def __init__(
        self, setup: Setup, voice: Voice | None = None, theme: Theme | None = None, ink_saver: bool = False
    ) -> None:
        theme = theme or load_theme(setup.game)
        self.setup = setup
        self.voice = voice or setup.game.voice("en", setup.settings)
        self.theme = theme.ink_saver() if ink_saver else theme
        self.icons = Icons(setup.game, theme, ink_saver)
        self.context = DrawingContext(setup, self.voice, self.theme, self.icons)
        self._seats: dict[tuple[str, ...], list[Seat]] = {}

    @property
    def views(self) -> list[View]:
        """The views that apply under these settings."""
        return views_of(self.setup)

    def seats(self, players: Players = ()) -> list[Seat]:
        named = [Message(f"Player.{seat}") for seat in self.setup.rules["types"]["Player"]["members"]]
        count = self.setup.settings.players
        names = tuple(map(self.voice.say, players or [*named, *range(len(named) + 1, count + 1)][:count]))
        if names not in self._seats:
            self._seats[names] = seats_of(self.setup.game, self.theme, names)
        return self._seats[names]

    def board(
        self,
        view: View | str | None = None,
        state: State | None = None,
        players: Players = (),
        *,
        names: bool | None = None,
        marked: Collection[str] = (),
        cell_mm: float | None = None,
        rim: bool = True,  # the letters and numbers round the board
        lettering: float = 0,  # the smallest size of rim labels and badges, in hundredths of a cell
    ) -> str:
        """One SVG, as wide as its container unless `cell_mm` is given. With no view it has no pieces.

        Each cell is a `<g class="cell" data-cell="C4">`, and the `marked` ones are outlined. `names` writes each
        cell's name in it, which hex boards do by default.
        """
        pieces = self.pieces(view, state, players, lettering) if view else []
        hexes = self.context.grid.shape == "hex"
        drawn = draw_board(self.context, pieces, hexes if names is None else names, marked, rim, lettering)
        label = self.voice.text(f"view.{self._view(view)['id']}" if view else "drawing.board")
        sides = {"width": drawn.bounds.width, "height": drawn.bounds.height}
        size = {side: f"{number(length * cell_mm / 100)}mm" for side, length in sides.items()} if cell_mm else {}
        return self.context.svg(drawn, label, class_="board", **size)

    def pieces(
        self, view: View | str, state: State | None = None, players: Players = (), lettering: float = 0
    ) -> list[str]:
        """An SVG fragment for each piece. An unchanged piece gives the same string, so a replay stores it once."""
        return draw_pieces(self.context, self._look(view, state, players), self.seats(players), lettering)

    def map(self, view: View | str, state: State | None = None, players: Players = (), lettering: float = 0) -> str:
        """One SVG, as wide as its container."""
        view = self._view(view)
        layers = self._look(view, state, players)
        drawn = draw_map(self.context, str(view["places"]), layers, self.seats(players), lettering)
        return self.context.svg(drawn, self.voice.text(f"view.{view['id']}"), class_="map")

    def paths(self, view: View | str, state: State | None = None, players: Players = ()) -> list[Diagram]:
        """A diagram of the routes for each label, sized in ems so that all have cells of the same size."""
        diagrams = []
        for items in self._look(view, state, players).values():
            for label, routes in by_label(self.context, items):
                drawn = draw_routes(self.context, routes)
                width, height = (f"{number(side / 40)}em" for side in drawn.bounds[2:])
                diagrams.append(Diagram(label, self.context.svg(drawn, label, width=width, height=height)))
        return diagrams

    def panels(self, view: View | str, state: State | None = None, players: Players = ()) -> list[Panel]:
        """A track or a table: one panel for each layer."""
        view, items, seats = self._view(view), self._look(view, state, players), self.seats(players)
        return [panel_of(self.context, view, layer, items[layer["id"]], seats) for layer in view["layers"]]

    def html(self, view: View | str, state: State | None = None, players: Players = ()) -> str:
        """Render any view, without its title, for a page that includes STYLE."""
        view = self._view(view)
        if view["places"]:
            owned = any(has_property(layer, "owner") for layer in view["layers"])
            draw = self.map if view["shape"] == "map" else self.board
            body = draw(view, state, players) + (key_html(self.seats(players)) if owned and players else "")
        elif view["shape"] == "path":
            body = diagrams_html(self.paths(view, state, players))
        else:
            body = "".join(panel_html(self.context, panel) for panel in self.panels(view, state, players))
        return f'<div class="rl-view">{body}</div>'

    def components(self) -> list[Kit]:
        """A kit for each of the box's tables, with the rows for this number of players."""
        views = [view for view in self.views if view["shape"] == "path"]
        routes = [item for view in views for items in self._look(view, None, ()).values() for item in items]
        return [kit_of(self.context, table, routes) for table in self.setup.rules["tables"]]

    def _view(self, view: View | str) -> View:
        if not isinstance(view, str):
            return view
        views = {declared["id"]: declared for declared in self.setup.rules["views"]}
        return views[choose(view, dict.fromkeys(views, ()), Message("drawing.view"))]

    def _look(self, view: View | str, state: State | None, players: Players) -> dict[str, list[Item]]:
        names = [seat.name for seat in self.seats(players)]
        return look(self.setup, self.setup.machine.blank if state is None else state, self._view(view), names)
