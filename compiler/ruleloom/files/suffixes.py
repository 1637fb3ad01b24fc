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


def check_suffix(path: Path | str, content: str) -> None:
    """`content` is "folder" or a format, such as "pdf"."""
    suffix = Path(path).suffix.lower().removeprefix(".")
    if not suffix or suffix in _SUITABLE[content] or Path(path).is_dir():
        return
    import mimetypes

    kind = mimetypes.MimeTypes().types_map[True].get(f".{suffix}", "application/octet-stream")
    if suffix not in _KNOWN.split() and kind == "application/octet-stream":
        return
    if content == "folder":
        raise RuleloomError(Message("files.folder-suffix", suffix=f".{suffix}"), str(path))
    raise RuleloomError(
        Message("files.wrong-suffix", suffix=f".{suffix}", right=f".{_SUITABLE[content][0]}"), str(path)
    )
