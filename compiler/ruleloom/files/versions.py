"""Keeps what a save overwrites, and puts it back.

The versions of `a/b.log` are plain copies in `a/.ruleloom/versions-1/b.log/`, each named after the time at which it
was replaced. The 1 is the format of this layout.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.files.lock import locked
from ruleloom.files.source import Source
from ruleloom.files.text import guessed_encoding
from ruleloom.files.writer import cannot_write, write_file
from ruleloom.i18n.message import Message

_VERSIONS = Path(".ruleloom", "versions-1")  # hidden, so that no search for logs, sheets or catalogues looks there
_TIME = "%Y%m%d-%H%M%S-%f"
_MAJOR = ".major"


class PreviousVersion(NamedTuple):
    """What `file` held until the time `replaced`. The content is in the file `copy`."""

    file: Path
    replaced: datetime
    copy: Path

    @property
    def id(self) -> str:
        return self.copy.stem

    @property
    def major(self) -> bool:
        """Whether a large change replaced it, such as an import."""
        return self.copy.suffix == _MAJOR

    @property
    def local_time(self) -> str:
        return f"{self.replaced.astimezone():%Y-%m-%d %H:%M:%S}"

    def description(self) -> Message:
        id = "versions.major-version" if self.major else "versions.version"
        return Message(id, time=self.local_time, size=self.copy.stat().st_size)


def rewrite_file(source: Source | Path, data: bytes | str, *, major: bool = False) -> None:
    """Replace or create a file, and keep what it held.

    What a `major` change replaces is not pushed out by later small saves. A change is also major if it halves the
    file, or if the file was read in a guessed encoding, since a wrong guess spoils the text.
    """
    source = Source(str(source)) if isinstance(source, Path) else source
    path = source.path or Path(source.name)
    data = data.encode("utf-8", "backslashreplace") if isinstance(data, str) else data
    with locked(path):
        old = source.read_bytes() if path.is_file() and path.stat().st_size else data
        if old != data:
            guessed = source.suffix not in (".xlsx", ".xlsm") and guessed_encoding(source) is not None
            _keep(path, old, major or guessed or len(data) < len(old) / 2)
        write_file(path, data, force=True)
        for version in _surplus(_versions_of(path)):
            with suppress(OSError):
                version.copy.unlink()


def remove_file(path: Path) -> PreviousVersion:
    """Delete a file, and keep what it held."""
    with locked(path):
        _keep(path, Source(str(path)).read_bytes(), major=True)
        kept = _versions_of(path)[0]
        try:
            path.unlink()
        except OSError as error:
            raise cannot_write(path, error) from None
    return kept


def keep_version(file: Path) -> None:
    """Keep what a file holds, if anything, before it is replaced together with others."""
    if file.is_file() and file.stat().st_size:
        _keep(file, Source(str(file)).read_bytes(), major=True)


def previous_versions(path: Path | str) -> list[PreviousVersion]:
    """The kept versions of a file, or of all the files below a folder, newest first."""
    if not os.path.isdir(path):
        return _versions_of(Path(path))
    versions = []
    for folder, subfolders, _ in os.walk(path):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        for kept in Path(folder, _VERSIONS).glob("*"):
            versions += _versions_of(Path(folder, kept.name))
    return sorted(versions, key=lambda version: version.replaced, reverse=True)


def restore_version(version: PreviousVersion) -> None:
    """Put a version back. What the file holds now becomes its newest previous version."""
    rewrite_file(version.file, Source(str(version.copy)).read_bytes(), major=True)


def find_version(path: Path | str, choice: str) -> PreviousVersion:
    """The version with this id, or with this number in `previous_versions(path)`, counted from 1."""
    for number, version in enumerate(previous_versions(path), 1):
        if choice in (version.id, str(number)):
            return version
    raise RuleloomError(Message("versions.unknown", version=choice), str(path))


def _folder_of(file: Path) -> Path:
    target = Path(os.path.realpath(file))
    return target.parent / _VERSIONS / target.name


def _versions_of(file: Path) -> list[PreviousVersion]:
    versions = []
    for copy in sorted(_folder_of(file).glob("*"), reverse=True):
        with suppress(ValueError):  # not a version
            versions.append(PreviousVersion(file, datetime.strptime(copy.stem, _TIME).replace(tzinfo=UTC), copy))
    return versions


def _keep(file: Path, data: bytes, major: bool) -> None:
    time = datetime.now(UTC)
    if earlier := _versions_of(file):  # keep the order even if the clock is coarse, or was put back
        time = max(time, earlier[0].replaced + timedelta(microseconds=1))
    write_file(_folder_of(file) / (time.strftime(_TIME) + (_MAJOR if major else "")), data)


def _surplus(versions: Sequence[PreviousVersion]) -> set[PreviousVersion]:
    """The versions that are not among the latest of any series: all, major, first of an hour, first of a day."""
    first_of_hour = {version.replaced.strftime("%Y%m%d%H"): version for version in versions}
    first_of_day = {version.replaced.date(): version for version in versions}
    major = [version for version in versions if version.major]
    surplus = set(versions)
    for series in (versions, major, list(first_of_hour.values()), list(first_of_day.values())):
        surplus -= set(series[: limits.VERSIONS])
    return surplus
