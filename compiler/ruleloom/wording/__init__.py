"""Texts and messages put into a language."""

from ruleloom.wording.engine import Catalogue, engine_catalogues, engine_voice
from ruleloom.wording.languages import language_tag
from ruleloom.wording.voice import Joined, Named, Run, Voice

__all__ = ["Catalogue", "Joined", "Named", "Run", "Voice", "engine_catalogues", "engine_voice", "language_tag"]
