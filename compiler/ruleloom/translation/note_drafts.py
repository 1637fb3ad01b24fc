"""Editing a translator's own notes in a working folder, one subject at a time."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import Source, legacy_source, locked, rewrite_file
from ruleloom.files.folder import Changed, Folder, stamp_of
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.notes import NotesFile, open_notes
from ruleloom.notes.editing import blank_notes, save_notes, with_header, with_text
from ruleloom.notes.finding import notes_files, notes_language, notes_path
from ruleloom.notes.header import listed_name
from ruleloom.notes.photos import prepare_photo
from ruleloom.notes.subjects import subject_stamp, subjects_of
from ruleloom.printing import Request
from ruleloom.printing.document import Callout, Chapter, walk_blocks
from ruleloom.printing.documents.own_notes import chapter_id, with_notes
from ruleloom.printing.documents.summary import summary_document
from ruleloom.printing.job import Job
from ruleloom.printing.layout.pages import Flow, pages_pdf
from ruleloom.translation.drafts import own_copy


def _parsed(game: Game, language: str, lines: Sequence[str]) -> NotesFile:
    from ruleloom.notes.reader import parse_notes  # slow to import

    tag = notes_language(game, language)
    notes = parse_notes(game, notes_path(game, tag), "\n".join(lines), tag)
    if notes.language != tag:
        raise notes.error(Message("remarks.other-language", language=notes.language, wanted=tag))
    return notes


def notes_or_blank(game: Game, language: str) -> NotesFile:
    if os.path.lexists(notes_path(game, language)):
        return open_notes(game, language)
    return _parsed(game, language, blank_notes(game, notes_language(game, language)))


def stale_counts(game: Game) -> dict[str, int]:
    """How many notes are stale, in each language that the game has or that has notes."""
    counts = dict.fromkeys([*game.languages, *notes_files(game)], 0)
    for tag in notes_files(game):
        with suppress(RuleloomError):  # the page of those notes says what is wrong
            counts[tag] = len(open_notes(game, tag).stale)
    return counts


def note_stamp(notes: NotesFile, key: str) -> str:
    """Hash one note and its rule, so that two people can edit different notes at once."""
    subject = subjects_of(notes.game).get(key)
    return stamp_of(repr((notes.text_of(key), subject and subject_stamp(notes.game, subject))).encode())


def header_stamp(notes: NotesFile) -> str:
    return stamp_of(
        repr([notes.header.get(key, "") for key in ("name", "version", "date", "order", "leave-out")]).encode()
    )


def section_keys(notes: NotesFile) -> list[str]:
    """The sections of the summary, in the order in which they print."""
    game, subjects = notes.game, subjects_of(notes.game)
    parts = {part["id"] for part in game.rules["summary"]}
    keys = [key for key, subject in subjects.items() if subject.top and (not parts or key in {*parts, "glossary"})]
    section_of, top = {}, ""
    for key in subjects:
        section_of[key] = top = key if key in keys else top
    at = 0
    for remark in notes.remarks:
        if section_of.get(remark.key):
            at = keys.index(section_of[remark.key]) + 1
        elif remark.is_own_section and remark.parts and remark.key not in keys:
            keys.insert(at, remark.key)
            at += 1
    return sorted(keys, key=lambda key: notes.order.index(key) if key in notes.order else len(notes.order))


@contextmanager
def _editing(
    folder: Folder, name: str, language: str, seen: str, stamp: Callable[[NotesFile], str]
) -> Iterator[NotesFile]:
    with own_copy(folder, name) as game, locked(notes_path(game, language)):
        notes = notes_or_blank(game, language)
        if stamp(notes) != seen:
            raise Changed(Message("web.changed", file=folder.name(notes.path)))
        yield notes


def _save(notes: NotesFile, lines: Sequence[str]) -> None:
    """Refuse a change that brings a new fault."""
    old = [repr(problem.message) for problem in notes.problems]
    problems = _parsed(notes.game, notes.language, lines).problems
    if new := [RuleloomError(problem.message) for problem in problems if repr(problem.message) not in old]:
        raise ManyErrors(new)
    save_notes(notes, lines)


def save_note(
    folder: Folder, name: str, language: str, key: str, text: str, seen: str, photos: Sequence[Source] = ()
) -> None:
    """Save and confirm what is said about one subject. `photos` are kept beside the notes, and added to the text."""
    prepared = [(Path(source.name).stem, prepare_photo(source)) for source in photos]
    with _editing(folder, name, language, seen, lambda notes: note_stamp(notes, key)) as notes:
        album = Folder(notes.path.parent)
        names = [
            album.keep(stem, ".png" if "png" in photo.media_type else ".jpg", photo.data) for stem, photo in prepared
        ]
        text = "\n".join([text.rstrip(), "", *(f"![]({name})" for name in names)]).strip("\n")
        _save(notes, with_text(notes, key, text))


def save_header(
    folder: Folder,
    name: str,
    language: str,
    byline: Mapping[str, str],
    order: Sequence[str],
    printed: Sequence[str],
    seen: str,
) -> None:
    """`order` has every section's key, and `printed` those that are not left out."""
    with _editing(folder, name, language, seen, header_stamp) as notes:
        usual = section_keys(replace(notes, order=()))
        left_out = [*(key for key in order if key not in printed), *(key for key in notes.left_out if key not in order)]
        lists = {"order": order if list(order) != usual else (), "leave-out": left_out}
        written = {field: ", ".join(map(listed_name, keys)) for field, keys in lists.items()}
        _save(notes, with_header(notes, {**byline, **written}))


def moved(order: Sequence[str], key: str, step: int) -> list[str]:
    keys = [other for other in order if other != key]
    if key in order:
        keys.insert(max(0, order.index(key) + step), key)
    return keys


def save_whole(folder: Folder, name: str, language: str, text: str, seen: str) -> None:
    with own_copy(folder, name) as game, folder.unchanged(path := notes_path(game, language), seen):
        if problems := _parsed(game, language, text.split("\n")).problems:
            raise ManyErrors(problems)
        rewrite_file(legacy_source(path, game.encoding), text.rstrip() + "\n")


def preview_pdf(notes: NotesFile, key: str) -> bytes:
    """The part of the summary that holds the note on one subject or, if there is none, its first page."""
    job = Job(Request(notes.game, "summary", [notes.language], size="a5", draft=True))
    document, subject = with_notes(job, summary_document(job)), subjects_of(notes.game).get(key)

    def holds_it(chapter: Chapter) -> bool:
        boxes = (box for box in chapter.blocks if isinstance(box, Callout) and box.kind in ("remark", "faq"))
        return bool(subject and any(box.rules == subject.rules for box in boxes))

    chapters = [block for block in walk_blocks(document.sections) if isinstance(block, Chapter)]
    shown = [chapter for chapter in chapters if chapter.id == chapter_id(notes, key)] or list(
        filter(holds_it, chapters)
    )
    job.mark = ""
    part = replace(document, front=() if shown else document.front, sections=shown[:1])
    return pages_pdf(job, Flow("summary.html", {"document": part}))[0]
