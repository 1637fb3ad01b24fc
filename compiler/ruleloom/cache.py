"""Results kept between runs. An entry is named by all that it depends on, so none is ever out of date."""

from __future__ import annotations

import marshal
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

from ruleloom import resources
from ruleloom.errors import RuleloomError
from ruleloom.files import write_file

try:
    from _blake2 import blake2b  # hashlib gives just this, after loading OpenSSL
except ImportError:
    from hashlib import blake2b

T = TypeVar("T")
_SEAL = 16
_KEPT = 200
# The folders whose files can change what is cached.
_SHAPING = (
    ".",
    "analysis",
    "boxes",
    "emit",
    "files",
    "loading",
    "messages",
    "notation",
    "referee",
    "runtime",
    "syntax",
    "text",
    "wording",
    resources.GRAMMAR,
)


def digest(parts: Iterable[bytes | str]) -> str:
    found = blake2b(digest_size=_SEAL)
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        found.update(b"%d:%b" % (len(data), data))
    return found.hexdigest()


def folder() -> Path:
    if chosen := os.environ.get("RULELOOM_CACHE"):
        return Path(chosen)
    # The places that platformdirs would give; importing it costs a tenth of a whole `check`.
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        base = "~/Library/Caches"
    else:
        base = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(os.path.expanduser(base), "ruleloom")


@cache
def engine_stamp() -> str:
    """Changes with any upgrade of Python, and any edit or upgrade of ruleloom."""
    parts = [sys.version]
    for name in _SHAPING:
        for entry in sorted(os.scandir(resources.PACKAGE / name), key=lambda entry: entry.name):
            if entry.name.endswith((".py", ".toml", ".lark")):
                status = entry.stat()
                parts.append(f"{entry.path} {status.st_size} {status.st_mtime_ns}")
    return digest(parts)


def cached(depends_on: Iterable[bytes | str], make: Callable[[], T]) -> T:
    """`make` gives plain data. A damaged entry is made again, and a cache that cannot be written is done without."""
    name = digest([engine_stamp(), *depends_on])
    path = folder() / f"{name}.bin"
    with suppress(OSError):
        data = path.read_bytes()
        if data[:_SEAL] == _seal(name, data[_SEAL:]):
            return cast(T, marshal.loads(data[_SEAL:]))
    made = make()
    data = marshal.dumps(made)  # type: ignore[arg-type]
    with suppress(OSError, RuleloomError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_file(path, _seal(name, data) + data, force=True)
        for old in sorted(path.parent.glob("?" * len(name) + ".bin"), key=os.path.getmtime)[:-_KEPT]:
            old.unlink()
    return made


def _seal(name: str, data: bytes) -> bytes:
    return blake2b(data, digest_size=_SEAL, key=name.encode()).digest()
