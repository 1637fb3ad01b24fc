"""Writing one document to a file, in the format that is asked for or that its name suggests."""

from pathlib import Path

from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import check_suffix, promises_content, write_files
from ruleloom.i18n.message import Message
from ruleloom.printing import DOCUMENTS, Printed, Request, file_name, print_document, print_html
from ruleloom.printing.manifest import Outputs
from ruleloom.printing.publishing import SUFFIXES, formats_of, publish
from ruleloom.printing.spreadsheet import SPREADSHEETS, score_spreadsheet
from ruleloom.printing.validation import checked

FORMATS = (*SUFFIXES, "html", *SPREADSHEETS)
_ALIASES = {"htm": "html", "markdown": "md"}
_NAMES_LISTED = 4


def save_document(
    request: Request, out: str | Path | None = None, format: str | None = None, *, force: bool = False
) -> tuple[Path, Message]:
    """Write a document to `out`, or else into output/GAME/. Returns the path and a summary.

    `format` is one of FORMATS, and by default follows the suffix of `out`. Markdown's pictures and a card's other
    faces are written beside it. Without `force`, nothing is written if any file would be replaced.
    """
    request = checked(request)
    if format not in (None, *FORMATS):
        raise RuleloomError(Message("print.not-one-of", option="format", word=format, options=list(FORMATS)))
    format = format or _format_for(request, Path(out or ""))
    suffix = SUFFIXES.get(format, format)
    if Path(out or "").suffix.lower() in {".pdf", ".html"} - {f".{suffix}"}:
        raise RuleloomError(Message("print.wrong-suffix", format=format), str(out))
    check_suffix(out or "", suffix)
    path = Path(out or Path("output", request.game.id, file_name(request, suffix)))
    if format == "web" and not out:
        path = path.with_suffix(".web.html")  # the plain name is that of the page for printing
    files, summary = _make(request, format, path)
    if out:
        # A picture that is already there, and the same, is no reason to refuse.
        new = [(path.parent / name, data) for name, data in files.items()]
        write_files([new[0], *(file for file in new[1:] if not _holds(*file))], force=force)
    else:
        Outputs(path.parent).write_all(files, force=force)
    return path, summary


def _suffixes_of(doc: str) -> dict[str, str]:
    """The format that each suffix stands for."""
    own = formats_of(doc) + list(SPREADSHEETS if doc == "scoresheet" else ())
    return {SUFFIXES.get(format, format): format for format in ("pdf", "html", *own)}


def _format_for(request: Request, out: Path) -> str:
    written = out.suffix.lower().removeprefix(".")
    suffix, formats = _ALIASES.get(written, written), _suffixes_of(request.doc)
    if suffix == "html" and _is_for_paper(request):
        return "html"
    if suffix in formats or not promises_content(out):
        return formats.get(suffix, "pdf")
    options = [f".{each}" for each in formats]
    messages = [Message("publish.no-such-suffix", doc=request.doc, suffix=f".{written}", options=options)]
    if others := [doc for doc in DOCUMENTS if suffix in _suffixes_of(doc)]:
        messages.append(Message("publish.other-docs", suffix=f".{written}", options=others))
    raise ManyErrors([RuleloomError(message, str(out)) for message in messages])


def _is_for_paper(request: Request) -> bool:
    """Whether it asks for something that only the page for printing can give."""
    own_template = request.templates or (request.game.folder / "templates" / f"{request.doc}.html").exists()
    return bool(own_template or request.size or request.copies or request.paper != "a4")


def _make(request: Request, format: str, path: Path) -> tuple[dict[str, bytes], Message]:
    name = path.name
    if format == "pdf":
        printed = print_document(request)
        return {name: printed.pdf}, _summary(printed)
    if format == "html":
        return {name: print_html(request).encode()}, Message("print.wrote-html")
    if format in SPREADSHEETS:
        return {name: score_spreadsheet(request, format, path.parent)}, Message("sheet.wrote")
    files = publish(request, format, name)
    names = list(files) if len(files) <= _NAMES_LISTED else [*list(files)[:2], "…", list(files)[-1]]
    return files, Message(f"publish.wrote-{format}", count=len(files), others=len(files) - 1, names=names)


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.is_file() and path.read_bytes() == data
    except OSError:
        return False


def _summary(printed: Printed) -> Message:
    width, height = (f"{length:g}" for length in printed.millimetres)
    id = "print.wrote-cards" if printed.points else "print.wrote-pages"
    points = f"{printed.points or 0:g}"
    return Message(id, pages=printed.pages, size=printed.size, width=width, height=height, points=points)
