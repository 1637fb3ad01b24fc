"""Standard output and standard error, which may be closed or lead to a full disk."""

import io
import os
import sys
from contextlib import suppress


def prepare_streams() -> None:
    """Write UTF-8 to files and pipes. A closed stream is made to fail when written to, instead of losing the text."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDONLY), "w"))
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def report_failure(line: str) -> None:
    """Say why the command failed, if standard error still works. The exit status says it in any case."""
    with suppress(OSError):
        sys.stderr.write(line + "\n")


def discard_unwritable() -> None:
    """Drop what cannot be written. Python would try it again on exit, complain, and change the exit status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
