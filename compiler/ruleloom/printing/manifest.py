"""A folder of printed files. It remembers which files are as they were printed, and what from."""

from __future__ import annotations

import json
from pathlib import Path

from ruleloom.cache import digest
from ruleloom.files import write_file

_LEDGER = ".printed.json"


class Outputs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _ledger(self) -> dict[str, object]:
        try:
            found = json.loads((self.folder / _LEDGER).read_bytes())
        except (OSError, ValueError):
            return {}
        return found if isinstance(found, dict) else {}

    def _contents(self, name: str) -> str | None:
        try:
            return digest([(self.folder / name).read_bytes()]) if (self.folder / name).is_file() else None
        except OSError:
            return None

    def is_current(self, name: str, source: str) -> bool:
        return self._ledger().get(name) == [self._contents(name), source]

    def write(self, name: str, data: bytes, source: str = "", *, force: bool = False) -> None:
        """A file that was printed here and not touched since is replaced. Any other is the user's."""
        ledger, contents = self._ledger(), digest([data])
        entry = ledger.get(name)
        ours = self._contents(name) in [contents, *(entry[:1] if isinstance(entry, list) else ())]
        write_file(self.folder / name, data, force=force or ours)
        write_file(self.folder / _LEDGER, json.dumps({**ledger, name: [contents, source]}, indent=1), force=True)
