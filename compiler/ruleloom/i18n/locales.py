"""Language tags, and what differs between languages apart from their words."""

from contextlib import suppress

from babel.core import Locale, UnknownLocaleError, get_global, parse_locale

from ruleloom.cache import cached

PSEUDO = "en-XA"  # the tag that browsers and phones give to accented, lengthened English

_CATEGORIES = ("zero", "one", "two", "few", "many", "other")


def _subtags(written: str) -> tuple[str, str | None, str | None] | None:
    """The language, script and region of a tag in their usual case, or None if it has any other shape."""
    try:
        language, region, script, *_ = parse_locale(written, sep="-")
    except ValueError:
        return None
    whole = "-".join(filter(None, (language, script, region))).lower() == written.lower()
    return (language, script, region) if whole and written.isascii() and len(language) in (2, 3) else None


def _likely_script(language: str, region: str | None) -> str | None:
    likely = get_global("likely_subtags")
    language = get_global("language_aliases").get(language, language).partition("_")[0]
    full = likely.get(f"{language}_{region}") or likely.get(language)
    return parse_locale(full)[2] if full else None


def _first_known(*tags: str) -> Locale:
    """The first of the locales that Babel has data for, or else English."""
    for tag in tags:
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(tag, sep="-")
    return Locale("en")


def language_tag(written: str) -> str:
    """The usual spelling of a tag. Chinese goes by its script alone: `zh_TW` and `ZH-hant` are both `zh-Hant`."""
    tag = written.strip().replace("_", "-").lower()
    if tag == "pseudo":
        return PSEUDO
    if not (subtags := _subtags(tag)):
        return tag
    language, script, region = subtags
    if language == "zh" and (script or region):
        return f"zh-{script or _likely_script(language, region)}"
    return "-".join(filter(None, subtags))


def is_tag(tag: str) -> bool:
    """Whether it is a language, then perhaps a script, then perhaps a region."""
    return _subtags(tag) is not None


def runs_right_to_left(tag: str) -> bool:
    """Judged by the script, since Babel knows the script of many languages that it has no other data for."""
    if not (subtags := _subtags(tag)):
        return False
    language, script, region = subtags

    def look_up() -> bool:
        locale = _first_known(f"und-{script or _likely_script(language, region)}", tag)
        return locale.text_direction == "rtl"

    return cached(["right to left", tag], look_up)


def language_name(tag: str, spoken: str = "en") -> str:
    """What the language is called in the language `spoken`, or else its tag."""
    try:
        names = Locale.parse(spoken, sep="-").languages
    except (UnknownLocaleError, ValueError):
        return tag
    return str(names.get(tag.replace("-", "_")) or names.get(tag.partition("-")[0]) or tag)


def plural_forms(language: str) -> list[int]:
    """Which form each number from 0 to 199 takes, in CLDR's order. Larger numbers follow those from 100."""
    return cached(["plural forms", language], lambda: _plural_forms(language))


def _plural_forms(language: str) -> list[int]:
    rule = _first_known(language, language.partition("-")[0]).plural_form
    categories: list[str] = [rule(number) for number in range(200)]
    used = [name for name in _CATEGORIES if name in categories]
    return [used.index(category) for category in categories]
