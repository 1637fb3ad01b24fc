"""Lists the files of a spec folder."""

import os
from pathlib import Path


def spec_files(folder: Path) -> list[Path]:
    """The rule files, in the order in which they are read."""
    return _files(folder, ".rules")


def catalogue_files(folder: Path) -> list[Path]:
    return _files(folder / "text", ".po")


def board_files(folder: Path) -> list[Path]:
    """The sheets in the subfolders of the game's own boxes, which is where boards are kept."""
    sheets = (folder / "boxes").glob("[!.]*/[!.]*/[!.~]*")
    return sorted(path for path in sheets if path.suffix.lower() in (".csv", ".tsv", ".xlsx"))


def _files(folder: Path, suffix: str) -> list[Path]:
    try:
        return [folder / name for name in sorted(os.listdir(folder)) if name.endswith(suffix) and name[0] != "."]
    except (OSError, ValueError):
        return []
