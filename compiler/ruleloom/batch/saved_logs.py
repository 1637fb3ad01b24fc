"""The logs in a user's working folder, found as `check` finds them."""

import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from ruleloom import limits
from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.batch.discovery import LOG_SUFFIXES, LogFinder
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, write_files
from ruleloom.files.folder import Folder

TEXT_SUFFIXES = (".log", ".txt")


class SavedLog(NamedTuple):
    name: str
    saved: str
    recordable: bool


def find_logs(folder: Folder, names: list[str]) -> tuple[list[Source], list[str]]:
    """The named files and the logs in the named folders, then the names of the files that were passed over."""
    finder = LogFinder(Checker(CheckOptions(within=folder.root)))
    sources = []
    for name in names:
        path = folder.root if name == "." else folder.path(name)
        if os.path.isdir(path):
            sources += [Source(folder.name(log), Path(log)) for log in finder.logs_in(str(path))]
        else:
            sources.append(folder.source(name))
    return sources, [folder.name(path) for path in finder.passed_over]


def latest_logs(folder: Folder) -> list[SavedLog]:
    """List the logs, the latest first. The search of a huge folder is cut short, so that the list comes quickly."""
    finder = LogFinder(Checker(CheckOptions(within=folder.root)), limits.FOLDER_ENTRIES)
    dated = []
    with suppress(RuleloomError):  # there are none
        for path in filter(str.isprintable, finder.logs_in(str(folder.root))):
            with suppress(OSError):
                dated.append((os.path.getmtime(path), path))
    return [
        SavedLog(
            folder.name(path), time.strftime("%Y-%m-%d %H:%M", time.localtime(at)), path.lower().endswith(TEXT_SUFFIXES)
        )
        for at, path in sorted(dated, reverse=True)
    ]


def keep_log(folder: Folder, filename: str, data: bytes) -> str:
    """Save an uploaded log, so that its report can be made again, and return its name."""
    path = PureWindowsPath(filename)  # splits at either kind of slash
    return folder.keep(path.stem, path.suffix.lower() if path.suffix.lower() in LOG_SUFFIXES else ".log", data)


def keep_folders(folder: Folder, files: Mapping[str, bytes]) -> list[str]:
    """Save uploaded folders whole, since their logs may name boxes inside them. Return their new names."""
    trees: dict[str, dict[str, bytes]] = {}
    for filename, data in files.items():
        top, _, inner = filename.partition("/")
        trees.setdefault(top, {})[inner] = data
    names = []
    with folder.lock:
        for top, tree in trees.items():
            names.append(name := folder.free_name(top))
            write_files([(folder.path(f"{name}/{inner}"), data) for inner, data in tree.items()])
    return names
