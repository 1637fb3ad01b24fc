"""Language tags, and what differs between languages apart from their words."""

from __future__ import annotations

_CHINESE = {"tw": "Hant", "hk": "Hant", "mo": "Hant", "hant": "Hant", "cn": "Hans", "sg": "Hans", "hans": "Hans"}


def language_tag(written: str) -> str:
    """`zh_TW` and `ZH-hant` are both `zh-Hant`."""
    language, *rest = written.strip().replace("_", "-").lower().split("-")
    if language == "zh" and rest and rest[0] in _CHINESE:
        return f"zh-{_CHINESE[rest[0]]}"
    return "-".join([language, *(part.title() if len(part) == 4 else part.upper() for part in rest)])


def plural_forms(language: str) -> list[int]:
    """Which form each number from 0 to 199 takes, in CLDR's order. Larger numbers follow those from 100."""
    from babel import Locale, UnknownLocaleError

    try:
        rule = Locale.parse(language, sep="-").plural_form
    except (UnknownLocaleError, ValueError):
        rule = Locale("en").plural_form
    categories: list[str] = [rule(number) for number in range(200)]
    used: list[str] = [name for name in ("zero", "one", "two", "few", "many", "other") if name in categories]
    return [used.index(category) for category in categories]
