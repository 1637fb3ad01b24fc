"""What to print, and for which table and printer."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ruleloom.game.game import Game, Settings

LAYOUTS = ("single", "duplex", "fold")
EDGES = ("long", "short")


class Request(NamedTuple):
    game: Game
    doc: str = "aid"
    languages: Sequence[str] = ("en",)  # two make it bilingual
    players: int | None = None  # None means the fewest, and every larger count with the same rules
    variant: str | None = None  # None is the first or, in a summary, all of them
    edition: str | None = None
    readings: Mapping[str, str] | None = None
    size: str | None = None  # one of SIZES, or WxH in mm; None is the document's default
    paper: str = "a4"
    layout: str = "duplex"
    copies: int | None = None  # None is one full sheet of aids, or one of anything else
    ink_saver: bool = False
    draft: bool = False
    box: str | Path | None = None  # for a board or components; None is the practice box
    board: str | None = None
    theme: str | Path | None = None  # a theme.toml that overrides the game's
    templates: str | Path | None = None  # a folder whose files replace the templates of the same name
    back_offset: tuple[float, float] = (0, 0)  # mm right and down, looking at the back
    flip: str = "long"  # the edge on which the printer turns the sheet
    names: Sequence[str] = ()  # of the players, for a score pad or a score sheet
    notes: str | Path | None = None  # a translator's file, in place of the game's own notes/LANG.md
    with_notes: bool = True
    with_house_marks: bool = True

    @property
    def settings(self) -> Settings:
        return self.game.settings(self.players, self.each_variant[0].variant, self.edition, self.readings)

    @property
    def each_variant(self) -> list["Request"]:
        """A request for each variant that the document covers."""
        ranges = self.game.player_ranges
        if self.doc != "summary" or self.variant not in ({None, "all"} - set(ranges)):
            return [self]
        ids = [id for id, (fewest, most) in ranges.items() if fewest <= (self.players or fewest) <= most]
        return [self._replace(variant=id) for id in ids or list(ranges)[:1]]

    @property
    def player_range(self) -> list[int]:
        """The fewest and the most players that the chosen variant allows."""
        rules, chosen = self.game.rules, self.settings.variant
        return next((variant["players"] for variant in rules["variants"] if variant["id"] == chosen), rules["players"])
