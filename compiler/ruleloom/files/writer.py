"""Writes files atomically, and builds sheets in which users' text never runs as a formula."""

import io
import os
import re
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from ruleloom.errors import RuleloomError
from ruleloom.files.formula_guard import guarded, looks_guarded
from ruleloom.i18n.message import Message

# XML cannot hold these, so a workbook spells them out.
_ESCAPES = {code: f"_x{code:04X}_" for code in range(32) if chr(code) not in "\t\n"}


Content = bytes | str | Iterable[bytes]


def write_file(path: Path | str, data: Content, *, force: bool = False) -> None:
    """Write the whole file or nothing. Text is saved as UTF-8, and pieces are written as they come."""
    write_files([(path, data)], force=force)


def write_files(files: Iterable[tuple[Path | str, Content]], *, force: bool = False) -> None:
    """Write a draft of every file before any is put in place, so that a full disk leaves them all as they were."""
    drafts = []
    path: Path | str = ""
    try:
        with ExitStack() as cleanup:
            for path, data in files:
                target = Path(os.path.realpath(path))  # a link keeps pointing at the file
                if target.exists() and not target.is_file():
                    raise RuleloomError(Message("files.folder" if target.is_dir() else "files.not-regular"), str(path))
                if target.exists() and not force:
                    raise RuleloomError(Message("files.exists"), str(path))
                drafts.append((path, _write_draft(target, data, cleanup), target))
            for path, draft, target in drafts:
                if force:
                    os.replace(draft, target)
                elif not _create(draft, target):
                    raise RuleloomError(Message("files.exists"), str(path))
    except OSError as error:
        raise cannot_write(path, error) from None


def _write_draft(target: Path, data: Content, cleanup: ExitStack) -> Path:
    """Write beside `target`. `cleanup` removes the draft, and the folders made for it if they stay empty."""
    for folder in reversed(target.parents):
        if not folder.is_dir():
            folder.mkdir(exist_ok=True)
            cleanup.callback(_try, folder.rmdir)
    draft = target.parent / f".ruleloom-{os.urandom(8).hex()}.tmp"
    cleanup.callback(_try, draft.unlink)
    with open(draft, "xb") as stream:
        data = data.encode("utf-8", "backslashreplace") if isinstance(data, str) else data
        stream.writelines([data] if isinstance(data, bytes | bytearray) else data)
    with suppress(OSError):
        draft.chmod(target.stat().st_mode)
    return draft


def _try(remove: Callable[[], None]) -> None:
    with suppress(OSError):
        remove()


def cannot_write(path: Path | str, error: OSError) -> RuleloomError:
    return RuleloomError(Message("files.cannot-write", cause=error.strerror or str(error)), str(path))


def system_failure(error: OSError) -> RuleloomError:
    """For a failure that no reader or writer has reported: of a stream, a temporary file or a worker's pipe."""
    return RuleloomError(Message("files.system-failure", cause=error.strerror or str(error)))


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
    return guarded("" if value is None else str(value))


def cell_text(text: str) -> str:
    """What a workbook's cell must hold to be read back as `text`."""
    escaped = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text).translate(_ESCAPES)
    return "'" + escaped if looks_guarded(text) else escaped


def set_text(cell: Any, text: str) -> None:
    """Fill an openpyxl cell with text that stays text, also once it is edited."""
    cell.value = cell_text(text)
    cell.data_type = "s"
    cell.number_format = "@"
