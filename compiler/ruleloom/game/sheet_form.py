"""The fields of a game's score sheet, from the `form` of its spec. The printer and the reader both work from these."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.game.game import Game, Settings
from ruleloom.i18n.message import Message
from ruleloom.model import AidItem, SummaryItem, Verb, walk_items

_FREE_BOXES = 180  # on the sheet of a spec with no form


class SheetField(NamedTuple):
    """`seats` has `size` cells for each player. `boxes` and `lines` have `size` in all, and `check` is the score."""

    kind: str
    verb: str | None = None  # it need not be written in the cells
    size: int = 1
    also: Sequence[str] = ()
    steps: Sequence[object] = ()  # what tells a player's cells apart, if not their numbers
    detail: bool = False  # a step is the verb's first detail, which is then not written in the cell
    order: str | None = None  # the text that heads the players' order

    @property
    def title(self) -> Message:
        if self.kind == "check":
            return Message("log.score")
        return Message(f"verb.{self.verb}" if self.verb else "log.column-action")


class SheetPart(NamedTuple):
    """Fields that are filled in once, or in each of so many rounds."""

    fields: list[SheetField]
    counter: str | None = None
    rounds: int = 1


class SheetForm:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.game = settings.game
        self._verbs = {verb["id"]: verb for verb in self.game.rules["verbs"]}
        forms = [item for item in self.game.rules["aid"] if item["kind"] == "form"]
        self.parts: list[SheetPart] = []
        for item in (item for form in self._in_force(forms) for item in self._in_force(form["items"])):
            if item["kind"] == "repeat":
                fields = list(map(self._field, self._in_force(item["items"])))
                self.parts.append(SheetPart(fields, item["id"], self._count(item)))
            elif self.parts and not self.parts[-1].counter:
                self.parts[-1].fields.append(self._field(item))
            else:
                self.parts.append(SheetPart([self._field(item)]))
        self.parts = [part for part in self.parts if part.fields]
        self.fields = [field for part in self.parts for field in part.fields]
        used = {verb for field in self.fields for verb in (field.verb, *field.also)}
        named = {item["id"] for item in walk_items(forms)} if self.fields else set()
        # A verb whose field the form has only under other settings is no part of this game.
        self.verbs = [verb for id, verb in self._verbs.items() if id in used or id not in named]
        self.parts = self.parts or [SheetPart([SheetField("boxes", size=_FREE_BOXES)])]

    @property
    def board(self) -> tuple[int, int] | None:
        """The columns and rows of the board, if the whole sheet is that board with each move's number in its cell."""
        rules, fields = self.game.rules, self.fields
        board = rules["board"]
        if not (board and board["size"] and board["shape"] == "square" and rules["nameless"] and len(fields) == 1):
            return None
        columns, rows = board["size"]
        verb = self._verbs.get(fields[0].verb or "")
        fills_board = fields[0].kind == "boxes" and not self.parts[0].counter and fields[0].size <= columns * rows
        is_cell = verb and verb["plain"] and self.detail_types(verb) == ["Cell"]
        return (columns, rows) if fills_board and is_cell and columns <= 26 else None

    def detail_types(self, verb: Verb) -> list[str]:
        """The types of the details that are written after the verb."""
        return [detail["type"] for detail in verb["details"] if self.settings.holds(detail["when"])]

    def _in_force(self, items: Sequence[AidItem]) -> Iterator[AidItem]:
        return (item for item in items if self.settings.holds(item["when"]))

    def _field(self, item: AidItem) -> SheetField:
        if item["id"] not in self._verbs or item["kind"] == "check":
            return SheetField("check")
        inner = list(self._in_force(item["items"]))
        count, types = self._count(item), self.detail_types(self._verbs[item["id"]])
        field = SheetField(item["kind"], item["id"], count, [also["id"] for also in inner if also["kind"] == "also"])
        if item["kind"] == "seats" and len(types) > 1 and len(members := self._members(types[0])) == count > 1:
            field = field._replace(steps=members, detail=True)
        for order in (order for order in inner if order["kind"] == "order"):
            if order["texts"]:
                field = field._replace(order=order["texts"][0])
            elif len(members := self._members(order["id"])) >= count:
                field = field._replace(steps=members[:count], detail=False)
            else:
                raise item_error(self.game, order, Message("sheet.order-names", id=order["id"], count=count))
        return field

    def _members(self, type: str) -> list[object]:
        kind = self.game.rules["types"].get(type)
        members = kind["members"] if kind and kind["kind"] == "enum" else []
        return [self.game.member(type, index) for index in range(len(members))]

    def _count(self, item: AidItem) -> int:
        """The number of boxes, lines or repeats. It is read from the English, as all languages share it."""
        written = self.game.voice("en", self.settings).text(item["texts"][0]).strip() if item["texts"] else "1"
        if not (written.isdecimal() and len(written) < 9 and 1 <= int(written) <= limits.FORM_COUNT):
            raise item_error(self.game, item, Message("print.aid-count", kind=item["kind"], most=limits.FORM_COUNT))
        return int(written)


def item_error(game: Game, item: AidItem | SummaryItem, message: Message) -> RuleloomError:
    file, line, *_ = item["place"].split(":")
    return RuleloomError(message, str(game.folder / file), int(line))
