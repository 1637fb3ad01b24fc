"""What goes wrong, in a form that can be said in any language."""

from __future__ import annotations


class Message:
    """One of the engine's sentences (`AREA.KEY` in `messages/AREA.toml`), not yet put into a language.

    A value is text, a number, a `Message`, or a list of these.
    """

    __slots__ = ("id", "values")

    def __init__(self, id: str, /, **values: object) -> None:
        self.id = id
        self.values = values

    def __repr__(self) -> str:
        return f"Message({self.id!r}, {self.values!r})"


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
        # Wording is needed only once something has failed, and it depends on this module.
        from ruleloom.wording import engine_voice

        return engine_voice("en").error(self)


class ManyErrors(RuleloomError):
    """Every fault that one run found."""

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
