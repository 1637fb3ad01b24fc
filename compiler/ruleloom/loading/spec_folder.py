"""Lists the files of a spec folder."""

import os
from pathlib import Path


def spec_files(folder: Path) -> list[Path]:
    """The rule files, in the order in which they are read."""
    return _files(folder, ".rules")


def catalogue_files(folder: Path) -> list[Path]:
    return _files(folder / "text", ".po")


def _files(folder: Path, suffix: str) -> list[Path]:
    try:
        return [folder / name for name in sorted(os.listdir(folder)) if name.endswith(suffix) and name[0] != "."]
    except (OSError, ValueError):
        return []
