"""Aids, summaries, score sheets, boards and components, as PDF or as HTML for a browser."""

from ruleloom.printing.documents import DOCUMENTS, documents_of
from ruleloom.printing.layout.card_fit import Misfit
from ruleloom.printing.layout.paper import PAPERS, SIZES
from ruleloom.printing.manifest import file_name
from ruleloom.printing.pdf_backend import can_typeset
from ruleloom.printing.render import Printed, misfits, print_document, print_html, print_pdf, printed_texts
from ruleloom.printing.request import EDGES, LAYOUTS, Request

__all__ = [
    "DOCUMENTS",
    "EDGES",
    "LAYOUTS",
    "PAPERS",
    "SIZES",
    "Misfit",
    "Printed",
    "Request",
    "can_typeset",
    "documents_of",
    "file_name",
    "misfits",
    "print_document",
    "print_html",
    "print_pdf",
    "printed_texts",
]
