"""One request being printed: its table, words, theme and templates."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from markupsafe import Markup

from ruleloom.errors import ManyErrors, Message, RuleloomError
from ruleloom.printing.art import Art
from ruleloom.printing.request import Request, checked
from ruleloom.printing.templating import Templates
from ruleloom.printing.writer import Writer
from ruleloom.wording import Joined

_NAMED = 25  # missing texts that one refusal lists
_CHINESE = {"zh-Hans": ("SC", "YaHei"), "ja": ("JP", "JhengHei"), "ko": ("KR", "JhengHei")}


class Job:
    def __init__(self, request: Request, trial: Mapping[str, str] | None = None) -> None:
        self.request = request = checked(request)
        self.game = game = request.game
        self.rules = game.rules
        self.settings = request.settings
        self.holds = self.settings.holds
        self.art = Art(request)
        voices = [game.voice(language, self.settings) for language in request.languages]
        self.writer = writer = Writer(voices, self.art.icon, request.draft and trial is None, trial or {})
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
            "stamp": self.stamp,
            "fingerprint": game.fingerprint,
            "languages": list(request.languages),
            "doc": request.doc,
            "draft": request.draft,
            "how_to_print": "print.fold" if request.layout == "fold" else f"print.flip-{request.flip}",
            "ink_saver": request.ink_saver,
            "theme": self.art.palette,
            "fonts": self._fonts(),
        }
        self.templates = Templates(self.folders, helpers)

    def _fonts(self) -> dict[str, Markup]:
        """Latin letters come first. The Chinese forms follow the language, as one character has several."""
        found = next((_CHINESE[one] for one in self.request.languages if one in _CHINESE), ("TC", "JhengHei"))
        chinese = [f"Noto Sans CJK {found[0]}", f"Noto Sans {found[0]}", f"PingFang {found[0]}", f"Microsoft {found[1]}"]
        sans = ["Noto Sans", "Segoe UI", "Helvetica Neue", *chinese]
        serif = ["Noto Serif", "Georgia", f"Noto Serif CJK {found[0]}", *chinese]
        families = {"text": sans, "heading": serif if self.art.serif else sans}
        return {use: Markup(", ".join(f'"{name}"' for name in names)) for use, names in families.items()}

    def player_counts(self) -> tuple[int, int]:
        """The fewest and the most players that this document is right for."""
        settings, request = self.settings, self.request
        variants = [one["players"] for one in self.rules["variants"] if one["id"] == settings.variant]
        most = settings.players
        if request.players is None and request.doc not in ("board", "components"):
            mine = settings.constants, settings.new_machine().conditions
            while most < (variants[0] if variants else self.rules["players"])[1]:
                other = request._replace(players=most + 1).settings
                if (other.constants, other.new_machine().conditions) != mine:
                    break
                most += 1
        return settings.players, most

    def stamp(self, players: bool = True) -> list[object]:
        """The table that a page is for, as values to say."""
        settings = self.settings
        preset = self.game.settings(edition=settings.edition).readings
        fewest, most = self.player_counts()
        found: list[object] = [
            settings.variant and Message(f"variant.{settings.variant}"),
            settings.edition and Message("print.edition", edition=Message(f"edition.{settings.edition}")),
            *(
                Joined([Message(f"reading.{name}"), Message(f"reading.{name}.{value}")])
                for name, value in settings.readings.items()
                if preset[name] != value
            ),
        ]
        everyone = [one["players"] for one in self.rules["variants"] if one["id"] == settings.variant]
        if players or [fewest, most] != (everyone[0] if everyone else self.rules["players"]):
            found.append(Message("print.players" if fewest == most else "print.player-range", fewest=fewest, most=most))
        return [one for one in found if one]

    def require_words(self) -> None:
        """Refuse what was said in English for want of a sound translation, unless this is a draft."""
        errors = []
        for voice in self.writer.voices:
            ids = [id for id in dict.fromkeys(self.writer.said) if id in voice.fell_back]
            errors += [Message("print.untranslated", id=id, language=voice.language) for id in ids[:_NAMED]]
            if ids:
                errors.append(Message("print.translate", count=len(ids), game=self.game.id, language=voice.language))
        if errors and not self.request.draft:
            raise ManyErrors([RuleloomError(message) for message in errors])
