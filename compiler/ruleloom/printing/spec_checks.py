"""What `compile` can tell an author about printing, without printing anything."""

import warnings

from ruleloom.drawing import Icons
from ruleloom.errors import RuleloomError, RuleloomWarning
from ruleloom.game.game import Game
from ruleloom.i18n.markup import parts
from ruleloom.i18n.message import Message
from ruleloom.model import walk_items
from ruleloom.printing.documents.aid_outline import outline


def check_printable(game: Game) -> None:
    """Raise for an item of the aid that cannot be printed, and warn of each icon that is missing or unreadable."""
    if game.rules["aid"]:
        outline(game.settings(), "face")
    names = [item["icon"] for item in walk_items(game.rules["aid"])]
    names += [item["icon"] for item in walk_items(game.rules["summary"])]
    drawings = [drawing for example in game.rules["examples"] for drawing in example["drawings"]]
    names += [line["icon"] for drawing in drawings for line in drawing["lines"]]
    for text in game.rules["texts"].values():
        names += [part.text for part in parts(text["source"]) if part.kind == "icon"]
    icons = Icons(game)
    for name in dict.fromkeys(filter(None, names)):
        try:
            icons.svg(name)
        except RuleloomError as error:
            message = Message("authoring.warning", cause=error.message)
            warnings.warn(RuleloomWarning(message, error.file, error.line), stacklevel=1)
