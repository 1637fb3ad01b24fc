"""Finds a box by the name that its own `box` sheet gives it."""

from collections.abc import Iterable
from pathlib import Path

from ruleloom.errors import RuleloomError
from ruleloom.files import Source, read_sheets
from ruleloom.game.boxes.sheets import about
from ruleloom.i18n.message import Message
from ruleloom.strings import fold

_SHEETS = (".csv", ".tsv", ".xlsx")


def box_named(name: str, game_names: set[str], folders: Iterable[Path]) -> Path | None:
    """Look in each folder and in its `boxes` folder. The first folder that has such a box decides."""
    for folder in folders:
        paths = sorted([*folder.glob("[!.~]*"), *folder.glob("boxes/[!.~]*")])
        matches = [path for path in paths if _is_named(path, name, game_names)]
        if len(matches) > 1:
            raise RuleloomError(Message("formats.box-name-twice", name=name, boxes=[path.name for path in matches]))
        if matches:
            return matches[0]
    return None


def _is_named(path: Path, name: str, game_names: set[str]) -> bool:
    files = [path] if path.suffix.lower() == ".xlsx" else [path / f"box{suffix}" for suffix in _SHEETS]
    for file in files:
        try:
            sheets = read_sheets(Source(str(file)))
        except RuleloomError:
            continue
        for facts in (about(sheet) for sheet in sheets if fold(sheet.name) == "box"):
            is_ours = "game" not in facts or fold(Path(facts["game"][1]).name) in game_names
            return is_ours and "name" in facts and fold(facts["name"][1]) == fold(name)
    return False
