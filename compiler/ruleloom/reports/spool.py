"""A list of rows that overflows to a temporary file."""

import marshal
from collections.abc import Iterator
from typing import IO, Any

_IN_MEMORY = 500


class Spool:
    """Keeps rows of plain values until the end of a report, without using more memory as they grow in number."""

    def __init__(self) -> None:
        self._rows: list[Any] = []
        self._file: IO[bytes] | None = None
        self._batches = 0

    def append(self, row: object) -> None:
        self._rows.append(row)
        if len(self._rows) >= _IN_MEMORY:
            import tempfile

            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
            marshal.dump(marshal.dumps(self._rows), self._file)
            self._rows, self._batches = [], self._batches + 1

    def drain(self) -> Iterator[Any]:
        if self._file:
            with self._file as file:
                file.seek(0)
                for _ in range(self._batches):
                    yield from marshal.loads(marshal.load(file))
        yield from self._rows
