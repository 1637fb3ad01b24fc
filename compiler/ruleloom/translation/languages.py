"""Removing a language from a game, and bringing it back."""

from ruleloom.errors import RuleloomError
from ruleloom.files import PreviousVersion, previous_versions, restore_version
from ruleloom.files.lock import locked
from ruleloom.files.versions import remove_file
from ruleloom.game.catalogues.layers import catalogue_language, languages_of
from ruleloom.game.game import Game
from ruleloom.i18n.locales import matching_tag
from ruleloom.i18n.message import Message
from ruleloom.loading.spec_folder import catalogue_files


def own_languages(game: Game) -> set[str]:
    """The languages that have a file in the game's folder."""
    return set(languages_of(catalogue_files(game.folder)).values())


def remove_language(game: Game, language: str) -> list[PreviousVersion]:
    """Delete a language's catalogue, even a broken one. The result is the kept copy of each file."""
    tag = matching_tag(catalogue_language(language), own_languages(game))
    files = [path for path, other in languages_of(catalogue_files(game.folder)).items() if other == tag]
    if not files:
        raise RuleloomError(Message("editor.nothing-to-remove", language=tag))
    return [remove_file(path) for path in files]


def removed_languages(game: Game) -> dict[str, list[PreviousVersion]]:
    """The last version of each file of the languages that have been removed, and not started again."""
    latest = {version.file: version for version in reversed(previous_versions(game.folder / "text"))}
    present = own_languages(game)
    removed: dict[str, list[PreviousVersion]] = {}
    for path, tag in languages_of([path for path in latest if path.suffix == ".po"]).items():
        if tag not in present:
            removed.setdefault(tag, []).append(latest[path])
    return removed


def restore_language(game: Game, tag: str) -> None:
    with locked(game.folder / "text"):
        for version in removed_languages(game).get(tag, ()):
            restore_version(version)
