"""Finds a game by id, title or path, and loads it from the cache or by compiling it."""

from collections.abc import Sequence
from pathlib import Path

from ruleloom import limits, resources
from ruleloom.cache import cached, digest
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, checked_encoding
from ruleloom.game.game import Compiled, Game
from ruleloom.i18n.message import Message
from ruleloom.loading.spec_folder import board_files, catalogue_files, spec_files
from ruleloom.strings import fold, nearest

_loaded: dict[Path, tuple[str, Game]] = {}


def bundled_games() -> list[str]:
    return sorted(folder.name for folder in resources.SPECS.iterdir() if spec_files(folder))


def find_game(written: str | Path, beside: Path = Path()) -> Path:
    """The spec folder for a bundled id, a path relative to `beside`, or a bundled game's title in any language."""
    if isinstance(written, str) and fold(written) in bundled_games():
        return resources.SPECS / fold(written)
    for folder in (beside / written, beside / str(written).replace("\\", "/")):
        if spec_files(folder):
            return folder
    titles = cached(["titles", *(_stamp(resources.SPECS / id) for id in bundled_games())], _titles)
    if id := titles.get(_letters(str(written))):
        return resources.SPECS / id
    if close := nearest(str(written), bundled_games()):
        raise RuleloomError(Message("setup.game-did-you-mean", word=str(written), close=close))
    raise RuleloomError(Message("setup.no-game", word=str(written), options=bundled_games()))


def _letters(title: str) -> str:
    return "".join(filter(str.isalnum, fold(title)))


def _titles() -> dict[str, str]:
    return {_letters(word): id for id in bundled_games() for word in (id, *load_game(id).words("game.title"))}


def _stamp(folder: Path, overlays: Sequence[Path] = ()) -> str:
    """A digest of the files that a game is compiled from."""
    parts: list[bytes | str] = [path.name for path in board_files(folder)]
    size = 0
    for path in [*spec_files(folder), *catalogue_files(folder), *overlays]:
        try:
            with Source(str(path)).open() as stream:
                parts += [path.name, stream.read()]
        except RuleloomError as error:
            if path.suffix == ".rules" or path in overlays:
                raise
            parts += [path.name, error.message.id]  # an unreadable catalogue is an error only when its language is used
        if path.suffix == ".rules":
            size += len(parts[-1])
        if size > limits.SPEC_BYTES:
            raise RuleloomError(Message("spec.too-large", limit=limits.SPEC_BYTES // 2**20), str(path))
    return digest([str(len(overlays)), *parts])


def load_game(game: str | Path, text: Sequence[str | Path] = (), encoding: str | None = None) -> Game:
    """`game` is a bundled id, a title or the path of a spec folder. `text` names catalogues that overlay its own.

    `encoding` is used, instead of a guess, for any of its files, boxes or catalogues that is not Unicode.
    """
    if encoding is not None:
        checked_encoding(encoding)
    folder = find_game(game)
    overlays = [Path(path) for path in text]
    stamp = _stamp(folder, overlays)

    def compile_it() -> Compiled:
        from ruleloom.loading.compile import compile_game  # slow to import, and needless on a cache hit

        compiled = compile_game(folder, overlays, encoding)
        if _stamp(folder, overlays) != stamp:
            raise RuleloomError(Message("spec.changed"), str(folder))
        return compiled

    place, key = folder.absolute(), stamp + (encoding or "")
    if place not in _loaded or _loaded[place][0] != key:
        _loaded[place] = key, Game(place, cached(["game", key], compile_it), encoding)
    loaded = _loaded[place][1]
    if any(catalogue.get("encoding_guessed") for catalogue in loaded.catalogues.values()):
        from ruleloom.game.catalogues.po import read_catalogue

        for path in [*catalogue_files(folder), *overlays]:
            read_catalogue(Source(str(path)), encoding)  # repeats the warning, which a cached game would not give
    return loaded
