"""The user's folder: what it holds, and the only way in which a page reaches it."""

from __future__ import annotations

import hashlib
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.files.source import Source
from ruleloom.i18n.message import Message
from ruleloom.strings import tidy

_DEPTH = 4
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # no file on Windows may be named so


class Refused(RuleloomError):
    """What no page may ask for."""


class Changed(RuleloomError):
    """The file is no longer as the page saw it."""


class Folder:
    """A *name* is a path from the folder, with forward slashes."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        try:
            self.root.mkdir(parents=True, exist_ok=True)
        except FileExistsError:
            raise RuleloomError(Message("web.not-a-folder"), str(root)) from None
        except OSError as error:
            raise RuleloomError(Message("files.cannot-write", cause=error.strerror or str(error)), str(root)) from None
        self.lock = threading.RLock()

    def path(self, name: str) -> Path:
        """Refused if it leads outside or to something hidden, or is a folder with a link that leads outside."""
        path = Path(os.path.normpath(self.root / name))
        if "\0" in name or not path.is_relative_to(self.root) or not self._holds(path):
            raise Refused(Message("web.outside", path=name))
        if any(part.startswith(".") for part in path.relative_to(self.root).parts):
            raise Refused(Message("web.outside", path=name))
        for entry in _walk(path):
            if entry.is_symlink() and not self._holds(Path(entry.path)):
                raise Refused(Message("web.outside", path=self.name(Path(entry.path))))
        return path

    def _holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def name(self, path: Path | str) -> str:
        return Path(os.path.relpath(path, self.root)).as_posix()

    def owns(self, path: Path | str) -> bool:
        return self._holds(Path(path))

    def source(self, name: str) -> Source:
        return Source(name, self.path(name))

    def files(self) -> list[Path]:
        """As far as the limit allows, the nearest first."""
        found = (Path(entry.path) for entry in islice(_walk(self.root), limits.FOLDER_ENTRIES) if _is_file(entry))
        return [path for path in found if self._holds(path) and str(path).isprintable()]

    def free_name(self, wanted: str, suffix: str = "", within: str = "") -> str:
        """A name near to what the user typed, which every system allows and no file has."""
        stem = plain_stem(wanted)
        names = (f"{within}{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
        return next(name for name in names if not os.path.lexists(self.root / name))

    @contextmanager
    def unchanged(self, path: Path, seen: str) -> Iterator[None]:
        """Write inside this block. `seen` is the stamp that the page was drawn from."""
        with self.lock:
            if stamp(path) != seen:
                raise Changed(Message("web.changed", file=self.name(path) if self.owns(path) else path.name))
            yield


def plain_stem(wanted: str) -> str:
    stem = re.sub(r"[^\w]+", "-", tidy(wanted)).strip("-")[:60] or "1"
    return f"{stem}-1" if _DEVICES.fullmatch(stem) else stem


def stamp(path: Path) -> str:
    """Changes with the content of a file, or of any file in a folder."""
    if os.path.isdir(path):
        inside = sorted(Path(entry.path) for entry in _walk(path) if _is_file(entry))
        return stamp_of(repr([(str(one.relative_to(path)), stamp(one)) for one in inside]).encode())
    try:
        with Source(str(path)).open() as stream:
            return stamp_of(stream.read())
    except RuleloomError:
        return stamp_of(b"")


def stamp_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def _is_file(entry: os.DirEntry[str]) -> bool:
    return os.path.isfile(entry.path)  # unlike the entry's own test, this takes a loop of links calmly


def _walk(top: Path) -> Iterator[os.DirEntry[str]]:
    """Breadth first, without hidden files, an office's lock files, or what lies behind a link."""
    queue = [(str(top), 1)]
    for folder, depth in queue:
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError:
            continue
        for entry in entries:
            if not entry.name.startswith((".", "~$")):
                yield entry
                if depth < _DEPTH and entry.is_dir(follow_symlinks=False):
                    queue.append((entry.path, depth + 1))
