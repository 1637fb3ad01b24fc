"""Refuses a name whose suffix promises another kind of content than will be written."""

from pathlib import Path

from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message

_PLAIN = ("txt", "text", "log")  # true of any text
_SUITABLE = {
    "pdf": ("pdf",),
    "html": ("html", "htm", *_PLAIN),
    "json": ("json", "jsonl", "ndjson", *_PLAIN),
    "csv": ("csv", *_PLAIN),
    "xlsx": ("xlsx",),
    "docx": ("docx",),
    "png": ("png",),
    "text": (*_PLAIN, "md"),
    "md": ("md", "markdown", *_PLAIN),
    "po": ("po", "pot", *_PLAIN),
    "folder": (),
}
# Beside these, any suffix that Python's `mimetypes` knows. Others, such as `.v2` or `.tmp`, promise nothing.
_KNOWN = """
    log text md markdown rst adoc typ jsonl ndjson yaml yml toml po pot mo xliff xlf pgn sgf rules xhtml epub xps
    docx odt rtf pages xlsx xlsm xlsb ods numbers tab pptx odp odg key webp jxl psd indd gz 7z rar
"""


def promises_content(path: Path | str) -> bool:
    """Whether the name's suffix is that of a known kind of file."""
    suffix = Path(path).suffix.lower().removeprefix(".")
    if not suffix or Path(path).is_dir():
        return False
    import mimetypes

    kind = mimetypes.MimeTypes().types_map[True].get(f".{suffix}", "application/octet-stream")
    return suffix in _KNOWN.split() or kind != "application/octet-stream"


def check_suffix(path: Path | str, content: str) -> None:
    """`content` is "folder" or a format, such as "pdf"."""
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix in _SUITABLE[content] or not promises_content(path):
        return
    if content == "folder":
        raise RuleloomError(Message("files.folder-suffix", suffix=f".{suffix}"), str(path))
    raise RuleloomError(
        Message("files.wrong-suffix", suffix=f".{suffix}", right=f".{_SUITABLE[content][0]}"), str(path)
    )
