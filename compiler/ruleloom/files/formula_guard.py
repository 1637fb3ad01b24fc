"""The apostrophe that stops a spreadsheet from running a CSV cell as a formula.

A spreadsheet shows the apostrophe as part of the text, and keeps it when the file is saved as a workbook. So both
readers drop it, and both writers add one more to a text that only looks guarded.
"""

import re

_FORMULA = re.compile(r"[' ]*[-=+@\t\r\n＝＋－＠]")
_HARMLESS = re.compile(r"-([1-9][0-9]*)?")  # a dash, or a negative number
_QUOTED_SIGN = re.compile(r"'[-=+@]'(\s|$)")  # as in: '+' adds a point


def guarded(text: str) -> str:
    return "'" + text if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def looks_guarded(cell: str) -> bool:
    """Whether a workbook's cell starts with a guard, rather than with a quotation mark that someone typed."""
    return unguarded(cell) != cell and not _QUOTED_SIGN.match(cell)
