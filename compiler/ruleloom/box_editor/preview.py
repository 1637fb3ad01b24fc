"""A box drawn on one page, to hold against the real components."""

from pathlib import Path
from typing import NamedTuple

from ruleloom.box_editor.audit import audit_box, empty_lines, every_table, loose_setup
from ruleloom.box_editor.column_help import Heading, headings_of
from ruleloom.drawing import Artist, Kit, Theme, load_theme
from ruleloom.drawing.svg import fonts
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import write_file
from ruleloom.game.boxes.model import Box
from ruleloom.game.game import Game, Settings
from ruleloom.i18n import Voice
from ruleloom.i18n.message import Message


class _Section(NamedTuple):
    title: str
    kit: Kit
    key: list[Heading]  # what its columns mean, the first time that the table is shown


def box_html(game: Game, path: Path | str, language: str = "en", theme: Theme | None = None) -> str:
    """A self-contained page. An empty cell is drawn as `?`; a wrong one raises RuleloomError."""
    from ruleloom.templating import jinja_environment  # Jinja is slow to import

    audit, voice, theme = audit_box(game, path), game.voice(language), theme or load_theme(game)
    if audit.wrong:
        raise ManyErrors(audit.wrong)
    box = audit.box
    tables: dict[int, Settings] = {}
    for settings in every_table(game):
        tables.setdefault(settings.players, settings)
    setups = {name: loose_setup(game.settings(), box, name) for name, layout in box.boards.items() if layout.cells}
    notes = [demand.message for demand in audit.demands] + audit.gaps
    if box.invented:
        notes.insert(0, Message("boxing.invented"))
    sections = _sections(game, box, [tables[players] for players in sorted(tables)], voice, theme)
    if not all(setups.values()) or (game.rules["tables"] and not sections):
        notes.append(Message("boxing.not-drawn"))
    template = jinja_environment("box").get_template("show.html")
    return template.render(
        text=voice.text,
        language=voice.language,
        fonts=fonts(voice.language),
        theme=theme,
        box=box,
        notes=[voice.say(note) for note in notes],
        empty=[voice.say(line) for line in empty_lines(audit.empty)],
        boards={name: Artist(setup, voice, theme).board(names=True) for name, setup in setups.items() if setup},
        sections=sections,
    )


def _sections(game: Game, box: Box, tables: list[Settings], voice: Voice, theme: Theme) -> list[_Section]:
    """A table is shown once, or once for each number of players if its rows depend on that."""
    setups = filter(None, (loose_setup(settings, box) for settings in tables))
    kits = {setup.settings.players: Artist(setup, voice, theme).components() for setup in setups}
    sections = []
    for index, table in enumerate(game.rules["tables"]):
        by_players = any(column["type"] == "Players" for column in table["columns"])
        key = [heading for heading in headings_of(game, table, voice, ()) if not heading.key]
        for players in kits if by_players else list(kits)[:1]:
            kit = kits[players][index]
            title = voice.text("boxing.kit", title=kit.title[:1].upper() + kit.title[1:], sheet=kit.sheet)
            if by_players:
                title = voice.text("boxing.kit-for", title=title, players=players)
            if kit.faces:
                sections.append(_Section(title, kit, key))
                key = []
    return sections


def show_box(game: Game, path: Path | str, out: Path | str, language: str = "en", *, force: bool = False) -> None:
    """Write the page, as a PDF if `out` ends in .pdf."""
    suffix = Path(out).suffix.lower()
    if suffix not in (".html", ".htm", ".pdf"):
        raise RuleloomError(Message("boxing.what-out"), str(out))
    html = box_html(game, path, language)
    write_file(out, _pdf(html) if suffix == ".pdf" else html, force=force)


def _pdf(html: str) -> bytes:
    from ruleloom.printing.pdf_backend import Typesetter

    typesetter = Typesetter()
    document = typesetter.lay_out(html)
    data = typesetter.write(document, document.pages)
    if typesetter.missing:
        raise RuleloomError(Message("boxing.no-font", characters=typesetter.missing[:10]))
    return data
