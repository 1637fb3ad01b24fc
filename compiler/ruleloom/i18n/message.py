"""A message as an id and its values."""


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
