"""A user's working folder: keeps reads and writes inside it, and detects files that changed since they were read."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import count, islice
from pathlib import Path

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.files.lock import locked
from ruleloom.files.source import Source
from ruleloom.files.writer import cannot_write, write_file
from ruleloom.i18n.message import Message
from ruleloom.strings import tidy

_DEPTH = 4
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # no file on Windows may be named so


class Refused(RuleloomError):
    """Access is forbidden, for example to a path outside the folder."""


class Changed(RuleloomError):
    """A file has changed since the user last saw it."""


class Folder:
    """A folder, created if it is missing. A file's *name* is its path from here, with forward slashes."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        try:
            self.root.mkdir(parents=True, exist_ok=True)
        except FileExistsError:
            raise RuleloomError(Message("web.not-a-folder"), str(root)) from None
        except OSError as error:
            raise cannot_write(root, error) from None

    @property
    def lock(self) -> AbstractContextManager[None]:
        return locked(self.root)

    def path(self, name: str) -> Path:
        """Resolve a name. Raises Refused if it is hidden or outside, or is a folder with a link to the outside."""
        path = Path(os.path.normpath(self.root / name))
        inside = "\0" not in name and path.is_relative_to(self.root) and self.owns(path)
        if not inside or any(part.startswith(".") for part in path.relative_to(self.root).parts):
            raise Refused(Message("web.outside", path=name))
        for entry in _walk(path):
            if entry.is_symlink() and not self.owns(entry.path):
                raise Refused(Message("web.outside", path=self.name(entry.path)))
        return path

    def name(self, path: Path | str) -> str:
        return Path(os.path.relpath(path, self.root)).as_posix()

    def owns(self, path: Path | str) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def source(self, name: str) -> Source:
        return Source(name, self.path(name))

    def files(self) -> list[Path]:
        """List files up to the limit, the shallowest first."""
        paths = (Path(entry.path) for entry in islice(_walk(self.root), limits.FOLDER_ENTRIES))
        return [path for path in paths if os.path.isfile(path) and self.owns(path) and str(path).isprintable()]

    def free_name(self, wanted: str, suffix: str = "", within: str = "") -> str:
        """Find an unused name close to `wanted`, in the subfolder `within`."""
        names = (within + name for name in _numbered_names(wanted, suffix))
        return next(name for name in names if not os.path.lexists(self.root / name))

    def keep(self, wanted: str, suffix: str, data: bytes) -> str:
        """Save `data` and return its name. No file is replaced, and an identical file of that name is reused."""
        names = _numbered_names(wanted, suffix)
        with self.lock:
            while os.path.lexists(self.root / (name := next(names))):
                if self.owns(self.root / name) and stamp(self.root / name) == stamp_of(data):
                    return name
            write_file(self.path(name), data)
        return name

    @contextmanager
    def unchanged(self, path: Path, seen: str) -> Iterator[None]:
        """Hold the lock for a write. Raises Changed unless the file still has the stamp `seen`."""
        with self.lock, locked(path if self.owns(path) else self.root):
            if stamp(path) != seen:
                raise Changed(Message("web.changed", file=self.name(path) if self.owns(path) else path.name))
            yield


def _numbered_names(wanted: str, suffix: str) -> Iterator[str]:
    """Yield a.log, a-2.log, a-3.log and so on, with only the characters that every system allows."""
    stem = re.sub(r"[^\w]+", "-", tidy(wanted)).strip("-")[:60] or "1"
    if _DEVICES.fullmatch(stem):
        stem += "-1"
    yield stem + suffix
    yield from (f"{stem}-{number}{suffix}" for number in count(2))


def stamp(path: Path) -> str:
    """Hash the content of a file, or of all the files in a folder."""
    if os.path.isdir(path):
        files = sorted(Path(entry.path) for entry in _walk(path) if os.path.isfile(entry.path))
        return stamp_of(repr([(str(file.relative_to(path)), stamp(file)) for file in files]).encode())
    try:
        return stamp_of(Source(str(path)).read_bytes())
    except RuleloomError:
        return stamp_of(b"")


def stamp_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def _walk(top: Path) -> Iterator[os.DirEntry[str]]:
    """Walk breadth first. Skip hidden files and Office lock files, and do not follow links."""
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
