"""Reading a translator's sheet, whose rows and columns may have been sorted, added or deleted."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import Sheet, Source, read_sheets
from ruleloom.game.catalogues.entries import text_hash
from ruleloom.game.catalogues.po import read_logic, write_logic
from ruleloom.i18n import engine_catalogues, language_name, language_tag
from ruleloom.i18n.locales import matching_tag
from ruleloom.i18n.message import Message
from ruleloom.strings import fold
from ruleloom.translation.items import Item
from ruleloom.translation.session import Translation

_COLUMNS = ("id", "translation", "english", "state", "reviewed", "comment", "stamp")
_OTHER_NAMES = {"id": ("msgctxt", "key"), "translation": ("msgstr", "target"), "english": ("msgid", "source", "en")}
_TICKS = ("x", "y", "1", "true", "v", "✓", "✔", "ok")
_CROSSES = ("n", "0", "false", "-")
_STAMP = re.compile(r"(\S+) (\S+) ([0-9a-f]{8}) ([0-9a-f]{8}) (done|missing|stale|reviewed) (.+)")


class ImportedRow(NamedTuple):
    """What an imported file says about one text. A field that the file does not give is None."""

    id: str
    text: str
    line: int | None
    source: str | None = None
    logic: Mapping[str, str] | None = None
    exported: str = ""  # the hash of the translation at the time of export
    confirmed: bool = False
    marked: bool = False
    reviewed: bool | None = None
    comment: str = ""
    spellings: tuple[str, ...] = ()
    kept: tuple[str, ...] | None = None  # the leftovers that a PO file confirms


def stamp(translation: Translation, item: Item) -> str:
    """Record what a row was exported from. Each row has its own stamp, so that rows can be sorted or deleted."""
    hashes = f"{text_hash(item.source)} {text_hash(item.text)}"
    state = "reviewed" if item.reviewed else item.state
    return f"{translation.game.id} {translation.language} {hashes} {state} {write_logic(item.original.logic)}"


class _SheetWords:
    """A sheet's headings and cell values, in every language that it may have been exported or filled in."""

    def __init__(self, translation: Translation) -> None:
        catalogues = [*engine_catalogues().values(), *translation.game.catalogues.values()]
        self._texts = [catalogue["texts"] for catalogue in catalogues]
        language = self._tag = translation.language
        self.columns = {word: key for key in _COLUMNS for word in self.of(f"text.column-{key}")}
        self.columns |= {name: key for key, names in _OTHER_NAMES.items() for name in names}
        self.language = {fold(name) for name in (language, language_name(language), language_name(language, language))}
        self.done = self.of("text.done")
        self.stale = self.of("text.stale")
        self.yes = self.of("words.yes").union(_TICKS)
        self.no = self.of("words.no").union(_CROSSES)

    def of(self, id: str) -> set[str]:
        return {fold(texts[id]) for texts in self._texts if id in texts}

    def column(self, heading: str) -> str | None:
        name = fold(heading).partition("(")[0].strip()
        if name in self.columns:
            return self.columns[name]
        return (
            "language" if name in self.language or matching_tag(language_tag(name), [self._tag]) == self._tag else None
        )


def read_rows(translation: Translation, source: Source) -> list[ImportedRow]:
    words = _SheetWords(translation)
    rows: dict[str, ImportedRow] = {}
    errors: list[RuleloomError] = []
    has_rows = False
    for sheet in read_sheets(source):
        for line, cells in _rows(translation, source, sheet, words):
            has_rows = True
            try:
                _add(rows, _parse_row(translation, cells, line, words))
            except RuleloomError as error:
                errors.append(source.error(error.message, line))
    if errors:
        raise ManyErrors(errors[:1] if errors[0].message.id.startswith("catalogue.other") else errors[:20])
    if not has_rows:
        raise source.error(Message("text.no-columns"))
    return list(rows.values())


def _add(rows: dict[str, ImportedRow], row: ImportedRow) -> None:
    """Add a row by its id. Of two rows for one id, the edited one wins, and both comments are kept."""
    other = rows.get(row.id)
    if other and _is_edited(other) and _is_edited(row) and other.text != row.text:
        raise RuleloomError(Message("catalogue.twice", id=row.id, line=other.line))
    if other:
        comment = "\n".join(dict.fromkeys(filter(None, (other.comment, row.comment))))
        row = (row if _is_edited(row) else other)._replace(comment=comment)
    if row.id:
        rows[row.id] = row
    elif row.text.strip():
        raise RuleloomError(Message("text.row-without-id"))


def _is_edited(row: ImportedRow) -> bool:
    return bool(row.text.strip()) and text_hash(row.text) != row.exported


def _rows(
    translation: Translation, source: Source, sheet: Sheet, words: _SheetWords
) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row below the headings, by column key. A sheet of just ids and translations needs no headings."""
    columns: dict[str, int] = {}
    two_columns = all(len(cells) <= 2 for _, cells in sheet.rows)
    for line, cells in sheet.rows:
        if headings := _headings(source, line, cells, words):
            columns = headings
            continue
        if not columns and two_columns and cells[0].strip() in translation.originals:
            columns = {"id": 0, "translation": 1}
        if columns:
            yield line, {key: cells[index] if index < len(cells) else "" for key, index in columns.items()}


def _headings(source: Source, line: int, cells: Sequence[str], words: _SheetWords) -> dict[str, int] | None:
    keys = [words.column(cell) if len(cell) < 60 else None for cell in cells]
    if "translation" not in keys:
        keys = ["translation" if key == "language" else key for key in keys]
    if "id" not in keys or "translation" not in keys:
        return None
    for key in ("id", "translation"):
        if keys.count(key) > 1:
            raise source.error(Message("text.two-columns", column=Message(f"text.column-{key}")), line)
    return {key: keys.index(key) for key in _COLUMNS if key in keys}


def _parse_row(translation: Translation, cells: Mapping[str, str], line: int, words: _SheetWords) -> ImportedRow:
    id, state = cells["id"].strip(), fold(cells.get("state", ""))
    if id not in translation.originals:
        id = next((known for known in translation.originals if known.lower() == fold(id)), id)
    reviewed = _yes_or_no(cells.get("reviewed", ""), words)
    row = ImportedRow(id, cells["translation"], line, cells.get("english") or None, comment=cells.get("comment", ""))
    row = row._replace(reviewed=reviewed, confirmed=state in words.done or bool(reviewed))
    match = _STAMP.fullmatch(" ".join(cells.get("stamp", "").split()))
    if not match or id not in translation.originals:
        return row
    game, language, english, exported, was, logic = match.groups()
    if game != translation.game.id:
        raise RuleloomError(Message("catalogue.other-game", found=game, game=translation.game.id))
    if matching_tag(language, [translation.language]) != translation.language:
        raise RuleloomError(Message("catalogue.other-language", found=language, language=translation.language))
    source = translation.originals[id].source
    edited = text_hash(row.text) != exported
    if was == "reviewed" and "reviewed" in cells:
        # The export set this mark, so only its removal is the translator's doing.
        row = row._replace(reviewed=None if reviewed else False)
    return row._replace(
        source=source if text_hash(source) == english else row.source or "?",
        logic=read_logic(logic),
        exported=exported,
        confirmed=row.confirmed and was == "stale",
        marked=state in words.stale and was in ("done", "reviewed") and not edited,
    )


def _yes_or_no(cell: str, words: _SheetWords) -> bool | None:
    if not (word := fold(cell)):
        return None
    if word not in words.yes | words.no:
        raise RuleloomError(Message("text.yes-or-no", found=cell))
    return word in words.yes
