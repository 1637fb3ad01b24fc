"""Starts a new spec folder, from a copy of a game or from the skeleton."""

import os
import re
import unicodedata
from pathlib import Path

from ruleloom import resources
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, write_files
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.loading import load_game
from ruleloom.loading.house_rules import ORIGINAL, RELEASES, originals_of, record_bytes
from ruleloom.strings import fold, tidy

_SKELETON = resources.TEMPLATES / "new"
_HEADER = re.compile(r"^(?P<start>(?P<key>[^:：\r\n]*)[:：] *)(?P<value>[^#\r\n]*[^#\s])", re.MULTILINE)


def copy_game(folder: Path | str, game: Game | str | Path | None = None, *, force: bool = False) -> list[Path]:
    """Fill `folder` with a writable copy of `game`, or with a small game to start from. Gives the files written.

    A copy keeps its id, so its boxes and translations still fit. Its example logs are pointed at the copy, and
    its original is recorded, so that later changes are printed as house rules.
    """
    folder = Path(folder)
    if game is None:
        contents = _skeleton(Path(os.path.abspath(folder)).name)
    else:
        contents = _copy(game if isinstance(game, Game) else load_game(game))
    _check_destination(folder, contents, force)
    write_files([(folder / name, data) for name, data in contents.items()], force=force)
    return [folder / name for name in contents]


def _check_destination(folder: Path, contents: dict[Path, bytes], force: bool) -> None:
    """Refuse to overwrite files, or to share a folder with other rule files, which would become part of the game."""
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise RuleloomError(Message("authoring.not-a-folder"), str(folder))
    if os.path.isdir(folder) and any(Path(path.name) not in contents for path in folder.glob("[!.]*.rules")):
        raise RuleloomError(Message("authoring.has-a-game"), str(folder))
    for name in contents:
        if not force and os.path.lexists(folder / name):
            raise RuleloomError(Message("files.exists"), str(folder / name))


def _read(folder: Path) -> dict[Path, bytes]:
    contents = {}
    for parent, folders, names in os.walk(folder):
        built = "output" if Path(parent) == folder else None
        folders[:] = sorted(name for name in folders if name[0] != "." and name != built)
        for path in (Path(parent, name) for name in sorted(names) if name[0] != "."):
            with Source(str(path)).open() as stream:
                contents[path.relative_to(folder)] = stream.read()
    return contents


def _skeleton(name: str) -> dict[Path, bytes]:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    id = "-".join(re.findall("[a-z0-9]+", plain)).lstrip("0123456789-") or "my-game"
    words = re.sub(r"[^\w'!?&]+|_", " ", tidy(name)).split() or ["my", "game"]
    title = " ".join(word[0].upper() + word[1:] for word in words)
    heading = f'game {id} "{title}"'.encode()
    return {path: data.replace(b'game my-game "My Game"', heading) for path, data in _read(_SKELETON).items()}


def _copy(game: Game) -> dict[Path, bytes]:
    contents = {path: data for path, data in _read(game.folder).items() if path.parts[0] != RELEASES}
    if not originals_of(game):  # a copy of a copy keeps the first original
        contents[Path(ORIGINAL)] = record_bytes(game)
    for path, data in contents.items():
        if path.parts[0] == "logs" and path.suffix == ".log":
            contents[path] = _repoint_log("/".join([".."] * (len(path.parts) - 1)), data, game)
    return contents


def _repoint_log(home: str, log: bytes, game: Game) -> bytes:
    """Make a log's `Game:` line name the copy's folder. The id or title would still select the bundled rules."""
    keys = set(map(fold, game.keywords["game"]))
    names = set(map(fold, [game.id, str(game.folder), *game.words("game.title")]))

    def point(line: re.Match[str]) -> str:
        return line["start"] + home if fold(line["key"]) in keys and fold(line["value"]) in names else line[0]

    return _HEADER.sub(point, log.decode("utf-8", "surrogateescape")).encode("utf-8", "surrogateescape")
