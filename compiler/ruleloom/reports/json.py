"""A report as JSON: one object a line for each game."""

from collections.abc import Iterable, Iterator
from json import JSONEncoder

from ruleloom.reports.review import Review
from ruleloom.reports.style import Style

_READABLE = JSONEncoder(ensure_ascii=False, check_circular=False)
_ESCAPED = JSONEncoder(check_circular=False)


class JsonFormat:
    def __init__(self, style: Style) -> None:
        self._style = style

    def piece(self, review: Review) -> str:
        data = review.as_json(self._style.language, self._style.ledger)
        line = _READABLE.encode(data)
        # An unprintable character could control a terminal, or be taken for the end of the line.
        return (line if line.isprintable() else _ESCAPED.encode(data)) + "\n"

    def report(self, pieces: Iterable[str]) -> Iterator[str]:
        return iter(pieces)
