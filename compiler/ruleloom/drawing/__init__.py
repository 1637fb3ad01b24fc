"""Pictures of what a spec declares, as SVG and HTML strings that look alike in print and in a browser.

    artist = Artist(setup, voice, load_theme(game), ink_saver=False)
    artist.html(view, state, players)     # any view, ready to put in a page; add STYLE to the page once
    artist.board(view, state, players)    # one SVG; `artist.board()` is the empty board
    artist.pieces(view, state, players)   # SVG fragments for the empty board's <g class="pieces">
    artist.paths(view)                    # a Diagram for each label
    artist.panels(view, state, players)   # a track or a table, as data
    artist.seats(players)                 # each player's name, colour and mark
    artist.components()                   # the cards, tiles and counters of the box
    artist.icons.svg(name)                # or, with no setup: Icons(game, theme, ink_saver).svg(name)

A view is one of `referee.views.views_of(setup)`, or its id. Every string of markup is already escaped.
"""

from ruleloom.drawing.artist import Artist
from ruleloom.drawing.components import Face, Kit
from ruleloom.drawing.html import STYLE
from ruleloom.drawing.icons import Icons
from ruleloom.drawing.panels import Chip, Entry, Field, Panel
from ruleloom.drawing.routes import Diagram
from ruleloom.drawing.seats import Seat, seats_of
from ruleloom.drawing.theme import Theme, load_theme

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
