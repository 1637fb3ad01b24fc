"""Characters that do not belong in a kind of Chinese."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from ruleloom.i18n.chinese import simplified
from ruleloom.i18n.message import Message
from ruleloom.translation.linting.near_misses import HAN

VALUE = "\ufffc"  # stands for a placeholder, which may be filled with Chinese or with a number
_FULL_WIDTH = dict(zip(',.;:!?()"', ["，", "。", "；", "：", "！", "？", "（", "）", "「」"], strict=True))
_CHINESE = f"[{HAN}」』）]"
# Half-width punctuation beside a Chinese character. Elsewhere it may belong to a file name or a number.
_HALF_WIDTH = re.compile(
    f'(?<={_CHINESE})(?:[,;:!?()]|\\.(?![A-Za-z0-9.]))|[,;:!?(](?=[{HAN}])|"(?=[{HAN}])|(?<=[{HAN}])"'
    f"|(?<=[{VALUE}0-9])[,;:!?)](?= +[{HAN}])|(?<={VALUE})[.!?]$"
)


@cache
def _to_traditional() -> Any:
    from opencc import OpenCC

    return OpenCC("s2tw")


@cache
def _traditional(character: str) -> str | None:
    """The Traditional form of a Simplified character, or None. Big5's common ones, such as 后 and 台, pass."""
    if b"\xa4\x40" <= character.encode("cp950", "ignore") <= b"\xc6\x7e":
        return None
    usual = str(_to_traditional().convert(character))
    return usual if usual != character and simplified(usual) == character else None


@cache
def _simplified(character: str) -> str | None:
    return None if character.encode("gb2312", "ignore") or simplified(character) == character else simplified(character)


def script_problems(text: str, language: str, source: str) -> Iterator[tuple[str, Message]]:
    """Yield (check, message) for the wrong script and half-width punctuation. Characters in the English pass."""
    if language not in ("zh-Hant", "zh-Hans") or not re.search(f"[{HAN}]", text):
        return
    for match in re.finditer(f"[{HAN}]", text):
        if match[0] in source:
            continue
        if language == "zh-Hant" and (usual := _traditional(match[0])):
            yield "script", Message("lint.simplified", found=match[0], usual=usual)
        elif language == "zh-Hans" and (usual := _simplified(match[0])):
            yield "script", Message("lint.traditional", found=match[0], usual=usual)
    for match in _HALF_WIDTH.finditer(text):
        yield "punctuation", Message("lint.half-width", found=match[0], usual=_FULL_WIDTH[match[0]])
