"""Aids, summaries, score sheets, boards and components, as PDF or as HTML for a browser."""

from ruleloom.printing.decks import Misfit
from ruleloom.printing.documents import Printed, misfits, print_document, print_html, print_pdf, printed_texts
from ruleloom.printing.paper import PAPERS, SIZES
from ruleloom.printing.request import DOCUMENTS, EDGES, LAYOUTS, Request, documents_of, file_name
from ruleloom.printing.typesetting import can_typeset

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
