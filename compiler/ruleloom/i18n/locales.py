"""Language tags, and what differs between languages apart from their words."""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from ruleloom.cache import cached
from ruleloom.strings import fold

if TYPE_CHECKING:
    from babel.core import Locale  # slow to import, and an ordinary check does not need it

PSEUDO = "en-XA"  # the tag that browsers and phones give to accented, lengthened English

_TAG = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|[0-9]{3}))?", re.IGNORECASE | re.ASCII)
_RIGHT_TO_LEFT_STYLES = ("Aran", "Syre", "Syrj", "Syrn")  # ways of writing Arabic and Syriac, which Unicode lacks
_CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_POSIX_LOCALE = re.compile(
    r"([a-z]{2,3})(-[a-z0-9-]+)?(?:\.(?:utf|iso|euc|koi|cp|gb|big)[\w-]*)?(?:@(latin|cyrillic|euro))?"
)
_MODIFIERS = {"latin": "-latn", "cyrillic": "-cyrl"}


def _subtags(written: str) -> tuple[str, str | None, str | None] | None:
    """The language, script and region of a tag in their usual case, or None if it has any other shape."""
    if not (match := _TAG.fullmatch(written)):
        return None
    language, script, region = match.groups()
    return language.lower(), script and script.title(), region and region.upper()


def _likely_script(language: str, region: str | None) -> str | None:
    from babel.core import get_global, parse_locale

    likely = get_global("likely_subtags")
    language = get_global("language_aliases").get(language, language).partition("_")[0]
    full = likely.get(f"{language}_{region}") or likely.get(language)
    return parse_locale(full)[2] if full else None


def _first_known(*tags: str) -> "Locale":
    """The first of the locales that Babel has data for, or else English."""
    from babel.core import Locale, UnknownLocaleError

    for tag in tags:
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(tag, sep="-")
    return Locale("en")


def language_tag(written: str) -> str:
    """The usual spelling of a tag. Chinese goes by its script alone: `zh_TW` and `ZH-hant` are both `zh-Hant`."""
    tag = written.strip().replace("_", "-").lower()
    if tag == "pseudo":
        return PSEUDO
    if posix := _POSIX_LOCALE.fullmatch(tag):  # such as de_DE.UTF-8 or sr_RS@latin
        tag = posix[1] + _MODIFIERS.get(posix[3], "") + (posix[2] or "")
    if not (subtags := _subtags(tag)):
        return tag
    language, script, region = subtags
    if language == "zh" and (script or region):
        return f"zh-{script or _likely_script(language, region)}"
    return "-".join(filter(None, subtags))


def matching_tag(tag: str, available: Collection[str]) -> str:
    """The tag that a language has among `available`, or else `tag`. `de-DE` is `de`, but `de-AT` is not."""
    if tag in available:
        return tag
    related = (other for other in available if other.partition("-")[0] == tag.partition("-")[0])
    return next((other for other in related if _in_full(other) == _in_full(tag)), tag)


def _in_full(tag: str) -> tuple[str | None, ...]:
    """A tag's language, script and region, with the usual ones for any that it leaves out."""
    from babel.core import get_global, parse_locale

    if tag == "zh" or not (subtags := _subtags(tag)):
        return (tag,)
    language, script, region = subtags
    # To gettext, a bare `pt` is the Portuguese of Portugal. CLDR would choose Brazil.
    usual = "pt_PT" if language == "pt" else get_global("likely_subtags").get(language, language)
    return language, script or _likely_script(language, region), region or parse_locale(usual)[1]


def is_tag(tag: str) -> bool:
    """Whether it is a language, then perhaps a script, then perhaps a region."""
    return _subtags(tag) is not None


@lru_cache(maxsize=64)
def runs_right_to_left(tag: str) -> bool:
    """Judged by the script that the tag names, or else by the language's usual one."""
    if not (subtags := _subtags(tag)):
        return False
    language, script, region = subtags

    def look_up() -> bool:
        from fontTools.unicodedata import script_horizontal_direction

        written_in = script or _likely_script(language, region) or "Latn"
        return written_in in _RIGHT_TO_LEFT_STYLES or script_horizontal_direction(written_in, "LTR") == "RTL"

    return cached(["right to left", tag], look_up)


def language_name(tag: str, spoken: str = "en") -> str:
    """What the language is called in the language `spoken`, or else its tag."""
    from babel.core import Locale, UnknownLocaleError

    try:
        names = Locale.parse(spoken, sep="-").languages
    except (UnknownLocaleError, ValueError):
        return tag
    return str(names.get(tag.replace("-", "_")) or names.get(tag.partition("-")[0]) or tag)


def tag_of_name(name: str) -> str | None:
    """The tag of the language that has this name in English, in Chinese or in itself."""

    def every_name() -> dict[str, str]:
        from babel.core import Locale
        from babel.localedata import exists

        names: dict[str, str] = {}
        for spoken in ("zh_Hans", "zh_Hant", "en"):
            names |= {fold(name): tag for tag, name in Locale.parse(spoken).languages.items()}
        for tag in [tag for tag in dict.fromkeys(names.values()) if exists(tag)]:
            names.setdefault(fold(language_name(tag.replace("_", "-"), tag.replace("_", "-"))), tag)
        return {name: language_tag(tag) for name, tag in names.items()}

    return cached(["language names"], every_name).get(fold(name))


def plural_forms(language: str) -> list[int]:
    """Which form each number from 0 to 199 takes, in CLDR's order. Larger numbers follow those from 100."""
    return cached(["plural forms", language], lambda: _plural_forms(language))


def _plural_forms(language: str) -> list[int]:
    rule = _first_known(language, language.partition("-")[0]).plural_form
    categories: list[str] = [rule(number) for number in range(200)]
    used = [name for name in _CATEGORIES if name in categories]
    return [used.index(category) for category in categories]
