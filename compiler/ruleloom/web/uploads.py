"""Logs that are dropped or pasted become files in the folder, so that a report can always be made again."""

from __future__ import annotations

from itertools import count
from pathlib import PureWindowsPath

from ruleloom.files import write_file
from ruleloom.files.folder import Folder, plain_stem, stamp, stamp_of
from ruleloom.loading.folder_index import LOG_SUFFIXES


def keep_log(folder: Folder, filename: str, data: bytes) -> str:
    """Gives the log's name. It replaces no file, and one that is already there is not kept twice."""
    given = PureWindowsPath(filename)  # which splits at either kind of slash
    suffix = given.suffix.lower() if given.suffix.lower() in LOG_SUFFIXES else ".log"
    with folder.lock:
        free = folder.free_name(given.stem, suffix)
        for number in count(1):
            name = f"{plain_stem(given.stem)}{f'-{number}' if number > 1 else ''}{suffix}"
            if name == free:
                write_file(folder.path(name), data)
                break
            if folder.owns(folder.root / name) and stamp(folder.root / name) == stamp_of(data):
                break
    return name
