"""Each column of a sheet, explained in the user's language."""

from collections.abc import Iterable
from typing import NamedTuple

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.game.boxes.cells import CellReader, bounds_of, is_list, item_type, members_of
from ruleloom.game.game import Game
from ruleloom.i18n import Voice, language_tag
from ruleloom.i18n.message import Message
from ruleloom.loading import load_game
from ruleloom.model import Column, ComponentTable

NAME = "name."


class Choice(NamedTuple):
    id: str  # can always be written in a cell
    label: str  # in the user's language
    word: str  # what to write: the label, if that reads as this choice for everyone, or else the id


class Heading(NamedTuple):
    name: str
    help: str  # what the column means
    hint: str  # what may be written in it
    key: bool = False
    many: bool = False  # a list, with spaces between its items
    choices: tuple[Choice, ...] = ()
    bounds: tuple[int, int] | None = None  # of a number


def choices_of(game: Game, type: str, voice: Voice) -> tuple[Choice, ...]:
    if type == "Flag":
        english = voice.language not in ("zh-Hant", "zh-Hans")
        flags = {"yes": voice.say(True), "no": voice.say(False)}
        return tuple(Choice(id, label, id if english else label) for id, label in flags.items())
    # A word from a translator's own file would not be read without that file.
    reader = CellReader(load_game(game.folder))

    def choice(at: int, id: str) -> Choice:
        label = voice.say(game.member(type, at))
        try:
            return Choice(id, label, label if voice.language != "en" and reader.member(type, label) == id else id)
        except RuleloomError:
            return Choice(id, label, id)

    return tuple(choice(at, id) for at, id in enumerate(members_of(game, type)))


def listed(choices: Iterable[Choice]) -> list[str]:
    return [
        choice.word if choice.word.lower() == choice.label.lower() else f"{choice.word} ({choice.label})"
        for choice in choices
    ]


def _heading(game: Game, table: ComponentTable, column: Column, voice: Voice) -> Heading:
    choices = choices_of(game, item_type(column), voice)
    many = is_list(column)
    named = next((other["sheet"] for other in game.rules["tables"] if other["type"] == item_type(column)), None)
    bounds = None if choices or named or column["type"] == "Word" else bounds_of(game, column)
    if choices:
        hint = Message("boxing.hint-some" if many else "boxing.hint-one", options=listed(choices))
    elif named:
        hint = Message("box.hint-rows" if many else "box.hint-row", sheet=named)
    elif bounds is None:
        hint = Message("boxing.hint-id")
    else:
        hint = Message(
            "boxing.hint-any" if bounds[1] == limits.NUMBER else "boxing.hint", low=bounds[0], high=bounds[1]
        )
        hint = Message("boxing.hint-numbers", each=hint) if many else hint
    hint = Message("boxing.hint-if", hint=hint) if column["conditional"] else hint
    help = voice.text(f"column.{table['sheet']}.{column['name']}")
    return Heading(column["name"], help, voice.say(hint), column["key"], many, choices, bounds)


def headings_of(game: Game, table: ComponentTable, voice: Voice, languages: Iterable[str]) -> list[Heading]:
    """The spec's columns, then one for the rows' names in each of `languages`."""
    names = [
        Heading(NAME + tag, voice.text("boxing.name", language=tag), voice.text("boxing.hint-name"))
        for tag in dict.fromkeys(map(language_tag, languages))
    ]
    return [*(_heading(game, table, column, voice) for column in table["columns"]), *names]


def board_help(game: Game, voice: Voice) -> str:
    board = game.rules["board"]
    assert board and board["ground"]
    kinds = listed(choices_of(game, board["ground"], voice))
    return voice.text("boxing.board-help", options=kinds, shape=Message(f"boxing.board-{board['shape']}"))
