"""Line endings, encodings and white space do not change a spec."""

import re
from collections.abc import Callable
from pathlib import Path

import pytest

from dsl.games import compiled, refereed, simulated, source_of


def respaced(text: str, space: str) -> str:
    return "".join(part if part[:1] == '"' else part.replace(" ", space) for part in re.split(r'("[^"]*")', text))


SAVED: dict[str, Callable[[str], bytes]] = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "tabs": lambda text: text.replace("  ", "\t").encode(),
    "wide indents": lambda text: text.replace("  ", "    ").encode(),
    "non-breaking": lambda text: respaced(text, "\xa0").encode(),
    "full-width": lambda text: respaced(text, "\u3000").encode(),
    "invisible": lambda text: re.sub(r"\n(?=[a-z])", "\n\u200b", text).encode(),
    "trailing": lambda text: text.replace("\n", " \t\n").rstrip("\n").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_spec_is_the_same_however_it_is_saved(way: str, tmp_path: Path) -> None:
    source = source_of("pass-along")
    game = compiled(tmp_path / "saved", SAVED[way](source))
    assert game.fingerprint == compiled(tmp_path / "plain", source).fingerprint
    assert refereed(game, simulated(game, 1), tmp_path)[0].verdict == "legal"
