"""A game's PO files as the texts that are fit to show."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import polib

from ruleloom.files import Source, read_text
from ruleloom.model import Rules
from ruleloom.wording import Catalogue, language_tag
from ruleloom.wording.chinese import simplified, simplified_spellings
from ruleloom.wording.languages import plural_forms
from ruleloom.wording.template import spellings


def compile_catalogues(rules: Rules, files: Sequence[Path], overlays: Sequence[Path]) -> dict[str, Catalogue]:
    catalogues: dict[str, Catalogue] = {}
    for path in [*files, *overlays]:
        tag = language_tag(path.stem)
        catalogue = catalogues.setdefault(tag, {"texts": {}, "also_read": {}, "plurals": plural_forms(tag)})
        for entry in polib.pofile(read_text(Source(str(path)))):
            if entry.msgctxt in rules["texts"] and entry.msgstr:
                catalogue["texts"][entry.msgctxt] = entry.msgstr
    if "zh-Hant" in catalogues:
        texts = catalogues["zh-Hant"]["texts"]
        words = {id: spellings(text) for id, text in texts.items() if rules["texts"][id]["kind"] == "word"}
        catalogues["zh-Hans"] = {
            "texts": {id: simplified(text) for id, text in texts.items()},
            "also_read": {
                id: [one for word in found for one in simplified_spellings(word)] for id, found in words.items()
            },
            "plurals": plural_forms("zh-Hans"),
        }
    return catalogues
