"""Characters that do not belong in a kind of Chinese."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from ruleloom.i18n.chinese import simplified
from ruleloom.i18n.message import Message
from ruleloom.translation.terms import HAN

VALUE = "\ufffc"  # stands for a placeholder, which may be filled with Chinese or with a number
_FULL_WIDTH = dict(zip(',.;:!?()"', ["，", "。", "；", "：", "！", "？", "（", "）", "「」"], strict=True))
_CHINESE = f"[{HAN}」』）]"
# A mark that is spoken of, or that belongs to a file name or a number, touches no Chinese character.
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
    """What Taiwan writes instead. Big5's everyday characters, such as 后 and 台, are right as they are."""
    if b"\xa4\x40" <= character.encode("cp950", "ignore") <= b"\xc6\x7e":
        return None
    usual = str(_to_traditional().convert(character))
    return usual if usual != character and simplified(usual) == character else None


@cache
def _simplified(character: str) -> str | None:
    return None if character.encode("gb2312", "ignore") or simplified(character) == character else simplified(character)


def misfits(text: str, language: str, source: str) -> Iterator[tuple[str, Message]]:
    """Each with the name of its check. Characters that the English itself quotes are right as they are."""
    if language not in ("zh-Hant", "zh-Hans") or not re.search(f"[{HAN}]", text):
        return
    for found in re.finditer(f"[{HAN}]", text):
        if found[0] in source:
            continue
        if language == "zh-Hant" and (usual := _traditional(found[0])):
            yield "script", Message("lint.simplified", found=found[0], usual=usual)
        elif language == "zh-Hans" and (usual := _simplified(found[0])):
            yield "script", Message("lint.traditional", found=found[0], usual=usual)
    for found in _HALF_WIDTH.finditer(text):
        yield "punctuation", Message("lint.half-width", found=found[0], usual=_FULL_WIDTH[found[0]])
