"""Printing one document to a file."""

from pathlib import Path

from ruleloom.errors import RuleloomError
from ruleloom.files import check_suffix, write_file
from ruleloom.i18n.message import Message
from ruleloom.printing import Printed, Request, file_name, print_document, print_html
from ruleloom.printing.manifest import Outputs
from ruleloom.printing.spreadsheet import SPREADSHEETS, score_spreadsheet

_FORMATS = {".html": "html", ".htm": "html", ".xlsx": "xlsx", ".csv": "csv"}


def save_document(
    request: Request, out: str | Path | None = None, format: str | None = None, *, force: bool = False
) -> tuple[Path, Message]:
    """Write "pdf", "html", "xlsx" or "csv" to `out`, or else into output/GAME/. Returns the path and a summary."""
    suffix = Path(out or "").suffix.lower()
    format = format or _FORMATS.get(suffix, "pdf")
    if suffix in (".pdf", ".html") and suffix != f".{format}":
        raise RuleloomError(Message("print.wrong-suffix", format=format), str(out))
    check_suffix(out or "", format)
    path = Path(out or Path("output", request.game.id, file_name(request, format)))
    if format == "html":
        data, summary = print_html(request).encode(), Message("print.wrote-html")
    elif format in SPREADSHEETS:
        data, summary = score_spreadsheet(request, format), Message("sheet.wrote")
    else:
        printed = print_document(request)
        data, summary = printed.pdf, _summary(printed)
    if out:
        write_file(path, data, force=force)
    else:
        Outputs(path.parent).write(path.name, data, force=force)
    return path, summary


def _summary(printed: Printed) -> Message:
    width, height = (f"{length:g}" for length in printed.millimetres)
    id = "print.wrote-cards" if printed.points else "print.wrote-pages"
    points = f"{printed.points or 0:g}"
    return Message(id, pages=printed.pages, size=printed.size, width=width, height=height, points=points)
