"""A line of progress on a terminal, which gives way to whatever else is printed."""

import sys
from collections.abc import Iterator
from time import monotonic

from ruleloom.i18n import engine_voice
from ruleloom.strings import display_width

_PAUSE = 0.1  # seconds between updates


class ProgressLine:
    def __init__(self, language: str) -> None:
        self._voice = engine_voice(language)
        self._shown_width = 0
        self._due = 0.0
        self._counts = (0, 0, 0)

    def __call__(self, file: int, files: int, games: int) -> None:
        self._counts = file, files, games
        if monotonic() >= self._due:
            self._due = monotonic() + _PAUSE
            self.draw()

    def draw(self) -> None:
        file, files, games = self._counts
        if files > 1 or games > 1:
            text = self._voice.text("report.progress", file=file, files=files, games=games)
            self._shown_width = display_width(text)
            print(f"\r{text}", end="", file=sys.stderr, flush=True)

    def around(self, report: Iterator[str]) -> Iterator[str]:
        """Pass the report on, clearing the line before each part and drawing it again below."""
        for text in report:
            self.clear()
            yield text
            if text.endswith("\n"):
                self.draw()

    def clear(self) -> None:
        if self._shown_width:
            print(f"\r{' ' * self._shown_width}\r", end="", file=sys.stderr, flush=True)
            self._shown_width = 0
