"""A cache on disk. An entry's name is a hash of all that it depends on, so none is ever out of date."""

import marshal
import os
import sys
from collections.abc import Callable, Iterable, Set
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

from ruleloom import resources

try:
    from _blake2 import blake2b  # the same function as in hashlib, without the cost of loading OpenSSL
except ImportError:
    from hashlib import blake2b

T = TypeVar("T")
_DIGEST_SIZE = 16
_MAX_ENTRIES = 400
# An installed package holds these folders too. A spec is cached by its own content.
_NOT_ENGINE = {"__pycache__", "specs", "templates"}


def digest(parts: Iterable[bytes | str]) -> str:
    hasher = blake2b(digest_size=_DIGEST_SIZE)
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        hasher.update(b"%d:%b" % (len(data), data))
    return hasher.hexdigest()


def folder() -> Path:
    if chosen := os.environ.get("RULELOOM_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("ruleloom", appauthor=False, opinion=False)


@cache
def engine_stamp() -> str:
    """Changes with any upgrade of Python, and any edit or upgrade of ruleloom."""
    return digest([sys.version, stamp_of_folders([resources.PACKAGE, resources.GRAMMAR], _NOT_ENGINE)])


def stamp_of_folders(roots: Iterable[Path], skipped: Set[str] = frozenset()) -> str:
    """Changes with the name, size or time of any file in these folders, except in subfolders named in `skipped`."""
    parts, visited = [], set()
    for root in roots:
        for directory, subfolders, names in os.walk(root, followlinks=True):
            inode = os.stat(directory).st_ino
            subfolders[:] = [] if inode and inode in visited else sorted(set(subfolders) - skipped)  # links may loop
            visited.add(inode)
            for name in sorted(names):
                path = os.path.join(directory, name)
                with suppress(OSError):  # a broken link
                    status = os.stat(path)
                    parts.append(f"{path} {status.st_size} {status.st_mtime_ns}")
    return digest(parts)


def cached(depends_on: Iterable[bytes | str], make: Callable[[], T]) -> T:
    """The stored result of `make`, which must suit `marshal`. A damaged or unwritable cache only costs time."""
    name = digest([engine_stamp(), *depends_on])
    path = folder() / f"{name}.bin"
    with suppress(OSError):
        data = path.read_bytes()
        if data[:_DIGEST_SIZE] == _checksum(name, data[_DIGEST_SIZE:]):
            with suppress(OSError):
                os.utime(path)  # the entries that were used longest ago make way for new ones
            return cast(T, marshal.loads(data[_DIGEST_SIZE:]))
    value = make()
    data = marshal.dumps(value)  # type: ignore[arg-type]
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Another process may read this while it is half written. The checksum then makes it a miss.
        path.write_bytes(_checksum(name, data) + data)
        for old in sorted(path.parent.glob("?" * len(name) + ".bin"), key=os.path.getmtime)[:-_MAX_ENTRIES]:
            old.unlink()
    return value


def _checksum(name: str, data: bytes) -> bytes:
    return blake2b(data, digest_size=_DIGEST_SIZE, key=name.encode()).digest()
