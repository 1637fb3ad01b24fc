"""Writes files atomically, and builds sheets in which users' text never runs as a formula."""

import io
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruleloom.errors import RuleloomError
from ruleloom.files.csv_reader import FORMULA_STARTS
from ruleloom.i18n.message import Message

# XML cannot hold these, so a workbook spells them out.
_ESCAPES = {code: f"_x{code:04X}_" for code in range(32) if chr(code) not in "\t\n"}


def write_file(path: Path | str, data: bytes | str | Iterable[bytes], *, force: bool = False) -> None:
    """Write the whole file or nothing. Text is saved as UTF-8, and pieces are written as they come."""
    target = Path(os.path.realpath(path))  # a link keeps pointing at the file
    draft = target.parent / f".ruleloom-{os.urandom(8).hex()}.tmp"
    try:
        if target.exists():
            if not target.is_file():
                raise RuleloomError(Message("files.folder" if target.is_dir() else "files.not-regular"), str(path))
            if not force:
                raise RuleloomError(Message("files.exists"), str(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb") as stream:
            data = data.encode("utf-8", "backslashreplace") if isinstance(data, str) else data
            stream.writelines([data] if isinstance(data, bytes | bytearray) else data)
        if force:
            with suppress(OSError):
                draft.chmod(target.stat().st_mode)
            os.replace(draft, target)
        elif not _create(draft, target):
            raise RuleloomError(Message("files.exists"), str(path))
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def cannot_write(path: Path | str, error: OSError) -> RuleloomError:
    return RuleloomError(Message("files.cannot-write", cause=error.strerror or str(error)), str(path))


def _create(draft: Path, target: Path) -> bool:
    """Put the draft in place, unless another process got there first."""
    try:
        os.link(draft, target)
    except FileExistsError:
        return False
    except OSError:  # a memory stick has no hard links
        os.replace(draft, target)
    return True


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV that Excel opens as UTF-8. Text that it would run gets an apostrophe, which `read_sheets` drops."""
    import csv

    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _guarded(value: object) -> object:
    if isinstance(value, int | float):
        return value
    text = "" if value is None else str(value)
    return "'" + text if text.lstrip("' ").startswith(FORMULA_STARTS) else text


def set_text(cell: Any, text: str) -> None:
    """Fill an openpyxl cell with text that stays text, also once it is edited."""
    cell.value = text.translate(_ESCAPES)
    cell.data_type = "s"
    cell.number_format = "@"
