"""Language tags, and what differs between languages apart from their words."""

from __future__ import annotations

from ruleloom.cache import cached

PSEUDO = "en-XA"  # the tag that browsers and phones give to accented, lengthened English

_CHINESE = {"tw": "Hant", "hk": "Hant", "mo": "Hant", "hant": "Hant", "cn": "Hans", "sg": "Hans", "hans": "Hans"}
_RIGHT_TO_LEFT = """
    ar arc ars ary arz azb bal bgn bqi ckb dv fa glk he iw ji ks lrc mzn nqo pnb prs ps rhg sd sdh skr syr trw ug ur yi
    pa-PK uz-AF Adlm Arab Aran Hebr Mand Nkoo Rohg Samr Syrc Thaa
"""
_CATEGORIES = ("zero", "one", "two", "few", "many", "other")


def language_tag(written: str) -> str:
    """`zh_TW` and `ZH-hant` are both `zh-Hant`."""
    language, *rest = written.strip().replace("_", "-").lower().split("-")
    if language == "zh" and rest and rest[0] in _CHINESE:
        return f"zh-{_CHINESE[rest[0]]}"
    if language == "pseudo" and not rest:
        return PSEUDO
    return "-".join([language, *(part.title() if len(part) == 4 else part.upper() for part in rest)])


def is_tag(tag: str) -> bool:
    """Whether it has the shape of a language, then perhaps a script, then perhaps a region."""
    language, *rest = tag.split("-")
    if rest and len(rest[0]) == 4 and rest[0].isalpha():
        rest = rest[1:]
    region = all((len(part), part.isalpha(), part.isdigit()) in ((2, True, False), (3, False, True)) for part in rest)
    return tag.isascii() and language.isalpha() and len(language) in (2, 3) and len(rest) < 2 and region


def runs_right_to_left(tag: str) -> bool:
    language, *rest = tag.split("-")
    names = rest[:1] if rest and len(rest[0]) == 4 else [language, tag]  # a script that is named decides
    return any(name in _RIGHT_TO_LEFT.split() for name in names)


def language_name(tag: str, spoken: str = "en") -> str:
    """What the language is called in the language `spoken`, or else its tag."""
    from babel import Locale, UnknownLocaleError

    try:
        names = Locale.parse(spoken, sep="-").languages
    except (UnknownLocaleError, ValueError):
        return tag
    return str(names.get(tag.replace("-", "_")) or names.get(tag.partition("-")[0]) or tag)


def plural_forms(language: str) -> list[int]:
    """Which form each number from 0 to 199 takes, in CLDR's order. Larger numbers follow those from 100."""
    return cached(["plural forms", language], lambda: _plural_forms(language))


def _plural_forms(language: str) -> list[int]:
    from babel import Locale, UnknownLocaleError

    rule = Locale("en").plural_form
    for tag in (language.partition("-")[0], language):
        try:
            rule = Locale.parse(tag, sep="-").plural_form
        except (UnknownLocaleError, ValueError):
            continue
    categories: list[str] = [rule(number) for number in range(200)]
    used = [name for name in _CATEGORIES if name in categories]
    return [used.index(category) for category in categories]
