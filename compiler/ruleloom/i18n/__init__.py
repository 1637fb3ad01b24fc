"""Puts messages and game texts into a language."""

from ruleloom.i18n.builtin import Catalogue, engine_catalogues, engine_voice
from ruleloom.i18n.locales import language_name, language_tag
from ruleloom.i18n.voice import Joined, Named, TextRun, Voice

__all__ = [
    "Catalogue",
    "Joined",
    "Named",
    "TextRun",
    "Voice",
    "engine_catalogues",
    "engine_voice",
    "language_name",
    "language_tag",
]
