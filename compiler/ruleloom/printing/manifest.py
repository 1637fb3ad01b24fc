"""The names of printed files, and a record in their folder of what each was made from."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from ruleloom.cache import digest
from ruleloom.files import write_file, write_files
from ruleloom.printing.documents import KINDS
from ruleloom.printing.request import Request
from ruleloom.printing.validation import checked

_MANIFEST = ".printed.json"  # file name: [hash of the file, hash of its source]


def file_name(request: Request, suffix: str = "pdf") -> str:
    """A name such as `aid.advanced.zh-Hant.a5.pdf`, with each choice that is not the default."""
    request = checked(request)
    game, settings = request.game, request.settings
    usual, preset = game.settings(), game.settings(edition=settings.edition).readings
    shared = len(request.each_variant) > 1
    one_of_several = request.doc == "summary" and len(game.player_ranges) > 1
    parts = [
        request.doc,
        request.box and KINDS[request.doc].from_box and Path(request.box).stem,
        request.board,
        (one_of_several or settings.variant != usual.variant) and not shared and settings.variant,
        settings.edition != usual.edition and settings.edition,
        *(f"{name}-{value}" for name, value in settings.readings.items() if preset[name] != value),
        request.players and f"{request.players}p",
        "+".join(request.languages),
        request.size and request.size.replace(".", "_"),
        request.paper != "a4" and f"on-{request.paper}",
        request.layout != "duplex" and request.layout,
        request.flip != "long" and "short-edge",
        request.copies and f"x{request.copies}",
        request.ink_saver and "ink-saver",
        request.draft and "draft",
        suffix,
    ]
    return ".".join(re.sub(r"[^\w+-]+", "-", str(part)) for part in parts if part)


class Outputs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _manifest(self) -> dict[str, object]:
        try:
            manifest = json.loads((self.folder / _MANIFEST).read_bytes())
        except (OSError, ValueError):
            return {}
        return manifest if isinstance(manifest, dict) else {}

    def _file_hash(self, name: str) -> str | None:
        try:
            return digest([(self.folder / name).read_bytes()]) if (self.folder / name).is_file() else None
        except OSError:
            return None

    def is_current(self, name: str, source: str) -> bool:
        return self._manifest().get(name) == [self._file_hash(name), source]

    def write(self, name: str, data: bytes, source: str = "", *, force: bool = False) -> None:
        self.write_all({name: data}, source, force=force)

    def write_all(self, files: Mapping[str, bytes], source: str = "", *, force: bool = False) -> None:
        """Without `force`, replace only files that were printed here and not edited since."""
        manifest, ours = self._manifest(), set()
        for name, data in files.items():
            entry = manifest.get(name)
            last_printed = entry[:1] if isinstance(entry, list) else []
            if force or self._file_hash(name) in [digest([data]), *last_printed]:
                ours.add(name)
            manifest[name] = [digest([data]), source]
        write_files((self.folder / name, data) for name, data in files.items() if name not in ours)
        write_files(((self.folder / name, files[name]) for name in ours), force=True)
        write_file(self.folder / _MANIFEST, json.dumps(manifest, indent=1), force=True)
