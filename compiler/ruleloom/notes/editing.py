"""Starting a notes file and changing one part of it. The rest stays as it was typed."""

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

from ruleloom.errors import RuleloomError
from ruleloom.files import check_suffix, legacy_source, locked, rewrite_file, write_file
from ruleloom.game.game import Game, Settings
from ruleloom.i18n import Voice, engine_voice
from ruleloom.i18n.message import Message
from ruleloom.notes.finding import notes_language, notes_path, open_notes
from ruleloom.notes.header import header_lines
from ruleloom.notes.model import INTRODUCTION, NotesFile, Remark
from ruleloom.notes.subjects import RULE, NoteSubject, subject_stamp, subjects_of


def notes_voice(game: Game, language: str, settings: Settings | None = None) -> Voice:
    """The game's words in this language or, if it has none yet, in English."""
    usable = language in game.languages and "fault" not in game.catalogues[language]
    return game.voice(language if usable else "en", settings)


def _heading(game: Game, subject: NoteSubject, title: str, marks: str = "") -> str:
    name = " @".join(filter(None, [subject.key, subject_stamp(game, subject)]))
    return f"{marks or ('#' if subject.top else '##')} {title} [{name}]"


def blank_notes(game: Game, language: str) -> list[str]:
    return header_lines({"game": game.id, "language": language}, language)


def start_notes(game: Game, language: str, file: str | Path | None = None) -> Path:
    """Write a file with a heading for each section and rule, to `file` or into the game's folder."""
    tag = notes_language(game, language)
    path = Path(file) if file else notes_path(game, tag)
    check_suffix(path, "md")
    voice, subjects = notes_voice(game, tag), subjects_of(game)
    header = {"game": game.id, "language": tag, "version": "1", "date": date.today().isoformat()}
    numbers = [f"{{{name}}} {voice.say(value)}" for name, value in game.settings().constants.items()]
    terms = ["[{}] {}".format(id, voice.text(f"term.{id}")) for id in game.rules["glossary"]]
    advice = engine_voice(tag).text("remarks.advice", numbers=numbers, terms=terms)
    lines = [*header_lines(header, tag), "", "<!--", advice, "-->", ""]
    for subject in subjects.values():
        lines += [_heading(game, subject, voice.text(subject.title)), ""]
    write_file(path, "\n".join(lines))
    open_notes(game, tag, path)  # remembers the rules as they are today
    return path


def save_notes(notes: NotesFile, lines: Sequence[str]) -> None:
    rewrite_file(legacy_source(notes.path, notes.game.encoding), "\n".join(lines).rstrip() + "\n")


def confirm_notes(
    game: Game, language: str, names: Sequence[str] | None = None, file: str | Path | None = None
) -> list[Remark]:
    """Tie the notes about these rules or sections, or with None all notes, to the rules as they are today."""
    with locked(file or notes_path(game, language)):
        notes = open_notes(game, language, file)
        tied = [remark for remark in notes.remarks if remark.subject]
        for name in names or ():
            if not any(remark.key in (name, RULE + name) for remark in tied):
                raise notes.error(Message("remarks.nothing-about", word=name))
        chosen = [one for one in tied if names is None or one.key in names or one.key.removeprefix(RULE) in names]
        save_notes(notes, confirmed(notes, chosen))
        open_notes(game, language, file)
    return [remark for remark in chosen if remark.parts and remark.stale]


def confirmed(notes: NotesFile, remarks: Sequence[Remark]) -> list[str]:
    """The file's lines, with today's stamp in these headings."""
    lines = list(notes.lines)
    for remark in remarks:
        if remark.subject:
            marks = "#" * lines[remark.line - 1].lstrip()[:5].count("#")
            lines[remark.line - 1] = _heading(notes.game, remark.subject, remark.title, marks)
    return lines


def with_text(notes: NotesFile, key: str, text: str) -> list[str]:
    """The file's lines, with `text` as all that is said about one subject, and confirmed."""
    body = ["", *text.strip("\n").split("\n"), ""] if text.strip() else [""]
    remarks = [remark for remark in notes.remarks if remark.key == key]
    if not remarks:
        subject = subjects_of(notes.game).get(key)
        if subject is None:
            raise RuleloomError(Message("remarks.unknown", word=key))
        title = notes_voice(notes.game, notes.language).text(subject.title)
        return [*notes.lines, "", _heading(notes.game, subject, title), *body]
    first, *others = remarks
    lines = confirmed(notes, [first])
    for remark in reversed(others):
        del lines[remark.line - 1 : remark.end]
    keeps_heading = text.strip() or first.subject or key == INTRODUCTION
    lines[first.line - (not keeps_heading) : first.end] = body
    return lines


def with_header(notes: NotesFile, values: Mapping[str, str]) -> list[str]:
    header = {**notes.header, "game": notes.game.id, "language": notes.language, **values}
    return [*header_lines(header, notes.language), *notes.lines[notes.remarks[0].line :]]
