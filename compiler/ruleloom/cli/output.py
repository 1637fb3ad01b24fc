"""Printing for the commands. A user's text is escaped, so that it cannot control the terminal."""

import json
import shutil
from collections.abc import Iterable

from ruleloom.strings import printable


def print_line(line: str) -> None:
    print(printable(line))


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print_line(line)


def print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=1))


def terminal_width() -> int:
    return shutil.get_terminal_size((110, 24)).columns
