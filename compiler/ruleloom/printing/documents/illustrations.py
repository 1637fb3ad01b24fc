"""The pictures of a document: views of the opening position, worked examples, and diagrams."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import dropwhile, groupby, takewhile
from typing import NamedTuple

from ruleloom.drawing import Artist
from ruleloom.drawing.context import has_property
from ruleloom.drawing.panels import chips_of
from ruleloom.drawing.scenes import Emphasis, Space, Target, Vignette, draw_scenes, glyph_of
from ruleloom.drawing.tiles import ONWARD, Band, Glyph, Tile, draw_tiles
from ruleloom.game.game import Settings
from ruleloom.game.setup import Setup
from ruleloom.game.views import Shown, look
from ruleloom.model import Example, SummaryItem, parse_type
from ruleloom.printing.document import Illustration, Inline, Picture, Text, Wording, plain
from ruleloom.printing.documents.figures import opening_position
from ruleloom.printing.job import Job
from ruleloom.printing.wording import Saying
from ruleloom.referee.examples import Still, Worked
from ruleloom.runtime.state import State
from ruleloom.runtime.values import members

_POINTS = 72 / 25.4  # to a millimetre
_BOARD = 62.0  # mm: the width of a board, where there is room
_BETWEEN = 9.0  # mm between two pictures, with the arrow
_MOST_ICONS = 6  # a larger number of one thing is written as a number
_PLAIN = Emphasis()


class Illustrator(NamedTuple):
    job: Job
    width: float  # mm

    def opening(self, settings: Settings, views: Sequence[str], rules: Sequence[str]) -> Illustration:
        setup, start, names = opening_position(self.job, settings)
        artist = self._artist(setup)
        views = [id for id in views if any(view["id"] == id for view in artist.views)]
        pictures = [picture for id in views for picture in self._view(artist, id, start, names, len(views))]
        return Illustration(
            pictures, keys=self._keys(artist, views, ()) if pictures else (), room=self.width, rules=rules
        )

    def example(self, example: Example, run: Worked) -> Illustration:
        artist, pictures = self._artist(run.setup), []
        for id in (id for id in example["pictures"] if any(view["id"] == id for view in artist.views)):
            before, after = (self._view(artist, id, state, run.players, 2) for state in (run.before, run.after))
            pictures += before
            if after and after != before:
                pictures += [after[0]._replace(follows=bool(before)), *after[1:]]
        for shot in run.snapshots:
            pictures += self._snapshot(artist, run, shot)
        views = [*example["pictures"], *filter(None, (shot.drawing["view"] for shot in run.snapshots))]
        keys = self._keys(artist, views, run.players) if pictures else []
        if example["given"] or "box" in example["using"]:
            keys.append(self.job.writer.text("teach.invented"))
        return Illustration(pictures, keys=keys, room=self.width, rules=[example["rule"]])

    def diagram(self, items: Sequence[tuple[SummaryItem, Sequence[Text]]], steps: dict[str, int]) -> list[Picture]:
        """Draw bands, tiles and a loop, each given with its texts. A tile named `STEP.NAME` has that step's number."""
        artist = self._artist(opening_position(self.job, self.job.settings)[0])
        bands: list[tuple[str, list[Tile]]] = [("", [])]
        loop = None
        for item, texts in items:
            words = " / ".join(wording.plain for text in texts for wording in text)
            if item["kind"] == "band":
                bands.append((words, []))
            elif item["kind"] == "loop":
                loop = words
            else:
                sign = self.job.writer.voice.text("teach.or") if item["kind"] == "or" else ONWARD
                labels = _lines(texts[0], bold=True)
                symbols = [Glyph(icon=item["icon"])] if item["icon"] else []
                symbols += takewhile(lambda glyph: glyph.icon, labels[0])
                lines = [list(dropwhile(lambda glyph: glyph.icon, label)) for label in labels]
                lines += [line for text in texts[1:] for line in _lines(text)]
                step = steps.get(item["id"].rpartition(".")[0], "")
                bands[-1][1].append(Tile(symbols, lines, "" if item["kind"] == "area" else sign, str(step)))
        whole = [Band(tiles, title, True, tray=not any(tile.sign for tile in tiles)) for title, tiles in bands]
        drawn = draw_tiles(artist.context, whole, self.width * _POINTS, loop=loop)
        description = " · ".join(plain(texts[0]) for _, texts in items if texts)
        return [_picture(artist, Vignette(drawn), description)]

    def _artist(self, setup: Setup) -> Artist:
        return self.job.art.artist(setup, self.job.writer.voice)

    def _view(
        self, artist: Artist, id: str, state: State, players: Sequence[object], across: int, emphasis: Emphasis = _PLAIN
    ) -> list[Picture]:
        view = next(view for view in artist.setup.rules["views"] if view["id"] == id)
        seats, across = artist.seats(players), 3 if across == 3 else min(across, 2)
        layers = look(artist.setup, state, view, [seat.name for seat in seats])
        wanted = min(_BOARD, (self.width - _BETWEEN * (across - 1)) / across)
        space = Space(wanted * _POINTS, (self.width - (_BETWEEN if across > 1 else 0)) * _POINTS)
        title = artist.voice.text(f"view.{id}")
        scenes = draw_scenes(artist.context, view, layers, seats, emphasis, space)
        return [_picture(artist, scene, title, named=len(scenes) > 1) for scene in scenes]

    def _snapshot(self, artist: Artist, run: Worked, shot: Still) -> list[Picture]:
        drawing, values = shot.drawing, {**run.setup.settings.constants, **shot.values}

        def say(id: str | None) -> Text:
            return self.job.writer.text(Saying(id, values)) if id else ()

        texts = [_literal(line["literal"]) or say(line["text"]) for line in drawing["lines"]]
        if drawing["view"]:
            emphasis = _emphasis(shot, texts)
            pictures = self._view(artist, drawing["view"], shot.position, run.players, len(run.snapshots), emphasis)
        else:
            tiles = _tiles(artist, run, shot, texts)
            drawn = draw_tiles(artist.context, [Band(tiles)], (self.width - _BETWEEN) * _POINTS)
            pictures = [_picture(artist, Vignette(drawn), " ".join(map(plain, texts)))]
        if pictures:
            caption = say(drawing["caption"]) or pictures[0].caption
            pictures[0] = pictures[0]._replace(caption=caption, follows=drawing["follows"])
        return pictures

    def _keys(self, artist: Artist, ids: Sequence[str], players: Sequence[object]) -> list[Text]:
        views = [view for view in artist.setup.rules["views"] if view["id"] in ids]
        first_path = any(view["shape"] == "path" for view in views) and "print.path-key" not in self.job.writer.said
        keys = [self.job.writer.text("print.path-key")] if first_path else []
        layers = [layer for view in views if view["shape"] == "board" for layer in view["layers"]]
        seats = artist.seats(players)
        # A seat has no mark where its name says its colour.
        if players and any(seat.mark for seat in seats) and any(has_property(layer, "owner") for layer in layers):
            runs = []
            for seat in seats:
                runs += [Inline(seat.mark or "\u00a0", colour=seat.colour), Inline(f" {seat.name}\u2003")]
            keys.append([Wording(artist.voice.language, runs)])
        return keys


def _picture(artist: Artist, scene: Vignette, description: str, named: bool = False) -> Picture:
    width, height = (side * scene.scale / _POINTS for side in scene.drawn.bounds[2:])
    svg = artist.context.svg(scene.drawn, description)
    caption = _literal(scene.label if named else "")
    return Picture(svg.encode(), round(width, 2), round(height, 2), description, caption)


def _literal(words: str) -> Text:
    return [Wording("", [Inline(words)])] if words else ()


def _lines(text: Text, bold: bool = False) -> list[list[Glyph]]:
    """A line of a tile for each language. Neighbouring runs are joined, so that no line breaks inside a word."""
    lines = []
    for wording in text:
        line: list[Glyph] = []
        for (icons, strong), runs in groupby(wording.runs, lambda run: (run.kind == "icon", bold or run.strong)):
            words = [run.text for run in runs]
            line += [Glyph(icon=name) for name in words] if icons else [Glyph("".join(words), bold=strong)]
        lines.append(line)
    return lines


def _targets(types: Sequence[str], values: Sequence[object]) -> list[Target]:
    """Each value with its type, and a list or a set as its items."""
    targets: list[Target] = []
    for type, value in zip(types, values, strict=True):
        container, item, _ = parse_type(type)
        items = members(value) if container == "set" and isinstance(value, int) else value
        targets += [(item, each) for each in items] if isinstance(items, Iterable) else [(type, value)]
    return targets


def _emphasis(shot: Still, texts: Sequence[Text]) -> Emphasis:
    by_kind: dict[str, list[list[Target]]] = defaultdict(list)
    marks = []
    for line, values, text in zip(shot.drawing["lines"], shot.operands, texts, strict=True):
        targets = _targets(line["types"], values)
        by_kind[line["kind"]].append(targets)
        marks += [(target, plain(text)) for target in targets if line["kind"] == "mark"]
    only, crosses = ([target for targets in by_kind[kind] for target in targets] for kind in ("only", "cross"))
    shown = [name for line in shot.drawing["lines"] for name in line["names"]]
    return Emphasis(only if by_kind["only"] else None, shown, marks, crosses, by_kind["arrow"], by_kind["jump"])


def _tiles(artist: Artist, run: Worked, shot: Still, texts: Sequence[Text]) -> list[Tile]:
    tiles, sign, seats = [], "", artist.seats(run.players)
    for line, values, text in zip(shot.drawing["lines"], shot.operands, texts, strict=True):
        if line["kind"] == "sign":
            sign = plain(text)
            continue
        targets = _targets(line["types"], values)
        chips = [chip for type, value in targets for chip in chips_of(artist.context, Shown(type, value, ""), seats)]
        symbols = [glyph_of(chip) for chip in chips]
        if line["icon"]:
            icons = [Glyph(icon=line["icon"], colour=chip.seat.colour) for chip in chips if chip.seat]
            words = [glyph_of(chip) for chip in chips if not chip.seat]  # a player only colours the icon
            icons = icons or [Glyph(icon=line["icon"])]
            count = next((value for type, value in targets if type == "Number" and len(words) == len(icons) == 1), 0)
            symbols = icons * count if isinstance(count, int) and 0 < count <= _MOST_ICONS else [*words, *icons]
        tiles.append(Tile(_spaced(symbols), _lines(text), sign))
        sign = ""
    return tiles


def _spaced(symbols: Sequence[Glyph]) -> list[Glyph]:
    """With a space after each word, so that 1 and 2 do not read as 12."""
    return [glyph._replace(text=f"{glyph.text} ") if glyph.text and not glyph.colour else glyph for glyph in symbols]
