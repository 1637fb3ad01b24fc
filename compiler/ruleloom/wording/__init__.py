"""Texts and messages put into a language."""

from ruleloom.wording.engine import Catalogue, engine_catalogues, engine_voice
from ruleloom.wording.languages import chosen_language, language_name, language_tag
from ruleloom.wording.voice import Joined, Named, Run, Voice

__all__ = [
    "Catalogue",
    "Joined",
    "Named",
    "Run",
    "Voice",
    "chosen_language",
    "engine_catalogues",
    "engine_voice",
    "language_name",
    "language_tag",
]
