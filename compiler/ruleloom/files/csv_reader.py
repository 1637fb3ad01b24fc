"""Reads the rows of a CSV or TSV file, whatever its separator."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ruleloom.files.formula_guard import unguarded
from ruleloom.files.rows import Row, trim
from ruleloom.files.source import Source
from ruleloom.i18n.message import Message

_SEPARATORS = "\t;,|"
_RARE_SEPARATORS = "，；"
_QUOTED_CELL = r'(?<![^\t;,|，；\n ])"(?:[^"]|"")*+(?:"|\Z)'
_END = "\ufdd0"  # a non-character, added as a last line: it ends up inside a cell only if a quote was left open


def separated_rows(source: Source, lines: Iterable[str]) -> Iterator[Row]:
    """The rows of a CSV or TSV file, read lazily."""
    import csv

    ended = (line + "\n" for line in lines)
    head = list(islice(ended, 200))
    declared = head[0].rstrip("\n").strip('"') if head else ""
    if declared[:4].lower() == "sep=" and len(declared) > 4 and declared[4] != '"':
        separator, head = declared[4], head[1:]
    else:
        separator = detect_separator(head)
    reader = csv.reader(chain(head, ended, [_END]), delimiter=separator, skipinitialspace=separator != " ")
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells and cells[-1].endswith(_END):
                if cells != [_END]:
                    raise source.error(Message("files.open-quote"), number)
            elif trim(cells):
                yield number, [unguarded(cell) if cell[:1] == "'" else cell for cell in cells]
    except csv.Error:
        raise source.error(Message("files.open-quote"), number + 1) from None


def detect_separator(lines: list[str]) -> str:
    """The separator of a file that starts with these lines, each with its line end.

    CleverCSV takes longer to import than a whole `check` does, so it is asked only when there is a choice.
    Its time also grows with the square of a cell's length, so it sees only the start of each line.
    """
    unquoted = re.sub(_QUOTED_CELL, "text", "".join(lines))
    candidates = [char for char in _SEPARATORS if char in unquoted]
    candidates = candidates or [char for char in _RARE_SEPARATORS if char in unquoted] or [","]
    if len(candidates) == 1:
        return candidates[0]
    from clevercsv.detect import Detector

    sample = "\n".join(line[:200] for line in unquoted.split("\n"))
    dialect = Detector().detect(sample, delimiters=candidates)
    return (dialect and dialect.delimiter) or candidates[0]
