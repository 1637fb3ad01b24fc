"""One request being printed: its table, words, theme and templates."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from markupsafe import Markup

from ruleloom.drawing import STYLE
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.game.game import Game, Settings
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.printing.art import Art
from ruleloom.printing.html_text import HtmlText
from ruleloom.printing.layout.paper import PAPERS, size_of
from ruleloom.printing.request import Request, checked
from ruleloom.printing.templates import Templates

_NAMED = 25  # missing texts that one refusal lists
_CHINESE = {"zh-Hans": ("SC", "YaHei"), "ja": ("JP", "JhengHei"), "ko": ("KR", "JhengHei")}


def _player_range(settings: Settings) -> list[int]:
    rules = settings.game.rules
    return next((one["players"] for one in rules["variants"] if one["id"] == settings.variant), rules["players"])


def _box_counts_players(game: Game) -> bool:
    return any(column["type"] == "Players" for table in game.rules["tables"] for column in table["columns"])


def _seated(request: Request) -> Request:
    """Unless told otherwise, there are pieces for a full table."""
    if request.doc == "components" and request.players is None and not _box_counts_players(request.game):
        return request._replace(players=_player_range(request.settings)[1])
    return request


class Job:
    def __init__(self, request: Request, trial: Mapping[str, str] | None = None) -> None:
        self.request = request = _seated(checked(request))
        self.game = game = request.game
        self.rules = game.rules
        self.settings = request.settings
        self.holds = self.settings.holds
        self.page_size = size_of(request.size) if request.size else PAPERS[request.paper]
        self.box = str(request.box or "practice")
        self.art = Art(request)
        voices = [game.voice(language, self.settings) for language in request.languages]
        self.writer = writer = HtmlText(voices, self.art.icon, request.draft and trial is None, trial or {})
        own = game.folder / "templates"
        if not own.resolve().is_relative_to(game.folder.resolve()):
            raise RuleloomError(Message("print.outside", address=own.name), str(game.folder))
        self.folders = [Path(folder) for folder in (request.templates, own if own.is_dir() else None) if folder]
        helpers = {
            "say": writer.say,
            "name": writer.name,
            "lead": writer.lead,
            "prose": writer.prose,
            "plain": lambda id, **values: writer.voice.text(id, **values),
            "has": lambda id: id in self.rules["texts"],
            "icon": self.art.icon,
            "message": lambda id: Message(id),
            "stamp": self.stamp,
            "stamp_line": self.stamp_line,
            "fingerprint": game.fingerprint,
            "languages": list(request.languages),
            "doc": request.doc,
            "draft": request.draft,
            "how_to_print": "print.fold" if request.layout == "fold" else f"print.flip-{request.flip}",
            "ink_saver": request.ink_saver,
            "theme": self.art.palette,
            "edge": self.art.palette["paper" if request.doc == "components" else "frame"],
            "view_style": Markup(STYLE),
            "fonts": self._fonts(),
        }
        self.templates = Templates(self.folders, helpers)

    def _fonts(self) -> dict[str, Markup]:
        """Latin letters come first. The Chinese forms follow the language, as one character has several."""
        forms, windows = next((_CHINESE[one] for one in self.request.languages if one in _CHINESE), ("TC", "JhengHei"))
        chinese = [*(f"{name} {forms}" for name in ("Noto Sans CJK", "Noto Sans", "PingFang")), f"Microsoft {windows}"]
        sans = ["Noto Sans", "Segoe UI", "Helvetica Neue", *chinese]
        serif = ["Noto Serif", "Georgia", f"Noto Serif CJK {forms}", *chinese]
        families = {"text": sans, "serif": serif}
        return {use: Markup(", ".join(f'"{name}"' for name in names)) for use, names in families.items()}

    def player_counts(self) -> tuple[int, int]:
        """The fewest and the most players that this document is right for."""
        settings, request = self.settings, self.request
        most = settings.players
        if request.players is None and not (request.doc in ("board", "components") and _box_counts_players(self.game)):
            mine = repr((settings.constants, settings.new_machine().conditions))
            while most < _player_range(settings)[1]:
                other = request._replace(players=most + 1).settings
                if repr((other.constants, other.new_machine().conditions)) != mine:
                    break
                most += 1
        return settings.players, most

    def own_readings(self) -> list[Joined]:
        """Those in which this table departs from its edition."""
        preset = self.game.settings(edition=self.settings.edition).readings
        differing = [(name, value) for name, value in self.settings.readings.items() if preset[name] != value]
        return [Joined([Message(f"reading.{name}"), Message(f"reading.{name}.{value}")]) for name, value in differing]

    def stamp(self, players: bool = True) -> list[object]:
        """The table that a page is for, as values to say."""
        settings = self.settings
        fewest, most = self.player_counts()
        found: list[object] = [
            settings.variant and Message(f"variant.{settings.variant}"),
            settings.edition and Message("print.edition", edition=Message(f"edition.{settings.edition}")),
            *self.own_readings(),
        ]
        if players or not any(found) or [fewest, most] != _player_range(settings):
            found.append(Message("print.players" if fewest == most else "print.player-range", fewest=fewest, most=most))
        return [one for one in found if one]

    def stamp_line(self, players: bool = True, title: bool = True) -> str:
        """What every page says of itself."""
        parts = [*[Message("game.title")] * title, *self.stamp(players), self.game.fingerprint]
        return " · ".join(map(self.writer.voice.say, [*parts, *[Message("print.draft")] * self.request.draft]))

    def require_words(self) -> None:
        """Refuse what was said in English for want of a sound translation, unless this is a draft."""
        errors = []
        for voice in self.writer.voices:
            ids = [id for id in dict.fromkeys(self.writer.said) if id in voice.fell_back]
            errors += [Message("print.untranslated", id=id, language=voice.language) for id in ids[:_NAMED]]
            if ids:
                errors.append(Message("print.translate", count=len(ids), language=voice.language))
        if errors and not self.request.draft:
            raise ManyErrors([RuleloomError(message) for message in errors])
