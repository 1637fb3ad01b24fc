"""A file on disk or in memory, opened within the limits."""

import io
import os
import stat
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class Source(NamedTuple):
    """`name` is what messages call it. The content is `data`, else the file at `path`, else the file at `name`."""

    name: str
    path: Path | None = None
    data: bytes | None = None
    encoding: str | None = None  # detected if not stated

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.path or self.name)[1].lower()

    def error(self, message: Message, line: int | None = None) -> RuleloomError:
        return RuleloomError(message, self.name, line)

    def open(self) -> BinaryIO:
        if self.data is not None:
            self._check_size(len(self.data))
            return io.BytesIO(self.data)
        path = self.path or self.name
        try:
            # Look first: merely opening a pipe can wait for ever.
            status = os.stat(path)
            if stat.S_ISDIR(status.st_mode):
                raise self.error(Message("files.folder"))
            if not stat.S_ISREG(status.st_mode):
                raise self.error(Message("files.not-regular"))
            self._check_size(status.st_size)
            return open(path, "rb")
        except (FileNotFoundError, NotADirectoryError, ValueError):
            raise self.error(Message("files.missing")) from None
        except OSError as error:
            raise self.unreadable(error) from None

    def head(self) -> bytes:
        """The first bytes, which tell what kind of file this is."""
        return self.read_bytes(8)

    def read_bytes(self, size: int = -1) -> bytes:
        with self.open() as stream:
            try:
                return stream.read(size)
            except OSError as error:
                raise self.unreadable(error) from None

    def unreadable(self, error: OSError) -> RuleloomError:
        return self.error(Message("files.cannot-read", cause=error.strerror or str(error)))

    def _check_size(self, size: int) -> None:
        if size == 0:
            raise self.error(Message("files.empty"))
        if size > limits.FILE_BYTES:
            raise self.error(Message("files.too-large", limit=limits.FILE_BYTES // 2**20))


def is_workbook(source: Source) -> bool:
    return source.head().startswith((ZIP, OLD_OFFICE))
