"""The errors that bad input raises. Each holds a message that can be shown in any language."""

from __future__ import annotations

from ruleloom.i18n import Voice, engine_voice
from ruleloom.i18n.message import Message
from ruleloom.strings import printable


class RuleloomError(Exception):
    """Bad input. `file` and `line` name the place, and `message` the cause."""

    def __init__(self, message: Message, file: str | None = None, line: int | None = None) -> None:
        super().__init__(message, file, line)
        self.message = message
        self.file = file
        self.line = line

    @property
    def place(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line) if part is not None)

    def __str__(self) -> str:
        return describe_error(self, engine_voice("en"))


class ManyErrors(RuleloomError):
    """Several errors reported together. Its own place and message are those of the first."""

    def __init__(self, errors: list[RuleloomError]) -> None:
        super().__init__(errors[0].message, errors[0].file, errors[0].line)
        self.errors = errors

    def __reduce__(self) -> tuple[type[ManyErrors], tuple[list[RuleloomError]]]:
        return type(self), (self.errors,)


class SpecError(RuleloomError):
    """A spec does not compile. Each of `reports` shows one fault, with its source line and a hint."""

    def __init__(self, message: Message, file: str, reports: list[str]) -> None:
        super().__init__(message, file)
        self.reports = reports

    def __reduce__(self) -> tuple[type[SpecError], tuple[Message, str | None, list[str]]]:
        return type(self), (self.message, self.file, self.reports)


def describe_error(error: RuleloomError, voice: Voice) -> str:
    """The place and the cause, as lines that are safe to print on a terminal."""
    if isinstance(error, ManyErrors):
        return "\n".join(describe_error(inner, voice) for inner in error.errors)
    cause = voice.say(error.message)
    line = printable(f"{error.place}: {cause}" if error.place else cause)
    return "\n\n".join([*error.reports, line]) if isinstance(error, SpecError) else line


class RuleloomWarning(RuleloomError, UserWarning):
    """Something doubtful that does not stop the work. It is issued through `warnings`."""


class EncodingGuess(RuleloomWarning):
    """Issued through `warnings` when a file that is not Unicode is read in a guessed encoding."""
