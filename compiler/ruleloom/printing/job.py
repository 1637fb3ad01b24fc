"""The state of one request while it is printed: its settings, texts, theme and templates."""

import warnings
from collections.abc import Mapping
from pathlib import Path

from markupsafe import Markup

from ruleloom.drawing import STYLE, Artist, Icons, load_theme
from ruleloom.drawing.colours import WHITE, contrast, mix
from ruleloom.errors import ManyErrors, RuleloomError, RuleloomWarning
from ruleloom.game.game import Settings
from ruleloom.game.setup import Setup
from ruleloom.i18n import Joined, Voice
from ruleloom.i18n.message import Message
from ruleloom.loading.house_rules import house_rules
from ruleloom.printing.house_marks import house_texts
from ruleloom.printing.html_text import HtmlText, picture_html, text_html
from ruleloom.printing.layout.paper import PAPERS, size_of
from ruleloom.printing.request import Request
from ruleloom.printing.templates import Templates

MARK_TO_COME = "\ufdd0"  # a non-character, which holds the place of the mark until the contents are known
_MISSING_LISTED = 25  # untranslated texts named in one error
# The suffixes of Noto's and Windows' font names, for languages that do not use Traditional Chinese forms.
_CJK_FONTS = {"zh-Hans": ("SC", "YaHei"), "ja": ("JP", "JhengHei"), "ko": ("KR", "JhengHei")}


class Job:
    def __init__(self, request: Request, trial: Mapping[str, str] | None = None, *, from_box: bool = False) -> None:
        """`request` is taken to be valid. `trial` overrides texts of its last language, by id."""
        tables = request.game.rules["tables"]
        box_varies = any(column["type"] == "Players" for table in tables for column in table["columns"])
        if request.doc == "components" and request.players is None and not box_varies:
            request = request._replace(players=request.player_range[1])  # pieces for a full table
        self.request = request
        self._one_player_count = request.players is not None or (from_box and box_varies)
        self.game = game = request.game
        self.rules = game.rules
        self.settings = request.settings
        # The settings of each variant that the document covers.
        self.variants = [self.settings, *(other.settings for other in request.each_variant[1:])]
        self.holds = self.settings.holds
        self.page_size = size_of(request.size) if request.size else PAPERS[request.paper]
        self.box = str(request.box or "practice")
        self.mark = MARK_TO_COME
        self.art = Art(request)
        voices = [game.voice(language, self.settings) for language in request.languages]
        self.writer = writer = HtmlText(voices, self.art.icon, request.draft and trial is None, trial or {})
        self.house_rules = house_rules(game) if request.with_house_marks else None
        writer.house_texts = house_texts(game, self.house_rules) if self.house_rules else set()
        game_templates = game.folder / "templates"
        if not game_templates.resolve().is_relative_to(game.folder.resolve()):
            raise RuleloomError(Message("print.outside", address=game_templates.name), str(game.folder))
        self.folders = [Path(request.templates)] if request.templates else []
        if game_templates.is_dir():
            self.folders.append(game_templates)
        helpers = {
            "say": writer.say,
            "name": writer.name,
            "lead": writer.lead,
            "prose": writer.prose,
            "plain": writer.voice.text,
            "has": lambda id: id in self.rules["texts"],
            "icon": self.art.icon,
            "text_html": text_html,
            "picture_html": picture_html,
            "block_kind": lambda block: type(block).__name__,
            "message": Message,
            "stamp": self.stamp,
            "stamp_line": self.stamp_line,
            "fingerprint": game.fingerprint,
            "mark": lambda: self.mark,
            "languages": list(request.languages),
            "doc": request.doc,
            "draft": request.draft,
            "house_rules": bool(self.house_rules),
            "how_to_print": "print.fold" if request.layout == "fold" else f"print.flip-{request.flip}",
            "ink_saver": request.ink_saver,
            "theme": self.art.palette,
            "edge": self.art.palette["paper" if request.doc == "components" else "frame"],
            "view_style": Markup(STYLE),
            "fonts": self._fonts(),
        }
        self.templates = Templates(self.folders, helpers)

    def _fonts(self) -> dict[str, Markup]:
        """CSS font lists: Latin fonts, then the CJK fonts whose character forms suit the language."""
        forms, windows = next(filter(None, map(_CJK_FONTS.get, self.request.languages)), ("TC", "JhengHei"))
        chinese = [*(f"{name} {forms}" for name in ("Noto Sans CJK", "Noto Sans", "PingFang")), f"Microsoft {windows}"]
        sans = ["Noto Sans", "Segoe UI", "Helvetica Neue", *chinese]
        serif = ["Noto Serif", "Georgia", f"Noto Serif CJK {forms}", *chinese]
        families = {"text": sans, "serif": serif}
        return {use: Markup(", ".join(f'"{name}"' for name in names)) for use, names in families.items()}

    def player_counts(self) -> tuple[int, int]:
        """The range of player counts for which every rule and number in the document is the same."""
        ranges = [self._same_rules(*pair) for pair in zip(self.variants, self.request.each_variant, strict=True)]
        return min(fewest for fewest, _ in ranges), max(most for _, most in ranges)

    def _same_rules(self, settings: Settings, request: Request) -> tuple[int, int]:
        most = settings.players
        if not self._one_player_count:
            fewest_rules = repr((settings.constants, settings.conditions))
            while most < request.player_range[1]:
                other = request._replace(players=most + 1).settings
                if repr((other.constants, other.conditions)) != fewest_rules:
                    break
                most += 1
        return settings.players, most

    def own_readings(self) -> list[Joined]:
        """The readings that differ from those of the chosen edition."""
        preset = self.game.settings(edition=self.settings.edition).readings
        differing = [(name, value) for name, value in self.settings.readings.items() if preset[name] != value]
        return [Joined([Message(f"reading.{name}"), Message(f"reading.{name}.{value}")]) for name, value in differing]

    def stamp(self, players: bool = True) -> list[object]:
        """The variant, edition, readings and player count. Without `players`, a count that covers all is left out."""
        settings = self.settings
        fewest, most = self.player_counts()
        variants = [Message(f"variant.{table.variant}") for table in self.variants if table.variant]
        # A learner need not hear of editions, unless this is not the usual one.
        usual = self.request.doc == "summary" and settings.edition == self.game.pick("edition", None)
        parts: list[object] = [
            *([Message("teach.all-variants")] if 1 < len(variants) == len(self.rules["variants"]) else variants),
            settings.edition and not usual and Message("print.edition", edition=Message(f"edition.{settings.edition}")),
            *self.own_readings(),
        ]
        if players or not any(parts) or [fewest, most] != self.request.player_range:
            parts.append(Message("print.players" if fewest == most else "print.player-range", fewest=fewest, most=most))
        return [part for part in [*parts, self.house_rules and Message("house.stamp")] if part]

    def stamp_line(self, players: bool = True, title: bool = True) -> str:
        """The footer of every page and card: the game, the stamp and the document's mark."""
        parts = [*self.stamp(players), self.mark]
        if title:
            parts.insert(0, Message("game.title"))
        if self.request.draft:
            parts.append(Message("print.draft"))
        return " · ".join(map(self.writer.voice.say, parts))

    def require_words(self) -> None:
        """Raise an error if any text fell back to English, unless this is a draft.

        Messages that are newer than the catalogue only give a warning, so that an upgrade stops nobody's printing.
        """
        errors = []
        for voice in self.writer.voices:
            ids = [id for id in dict.fromkeys(self.writer.said) if id in voice.fell_back]
            catalogue = self.game.catalogues.get(voice.language)
            if ids and catalogue and set(ids) <= set(catalogue.get("newer", ())):
                message = Message("editor.newer-messages", count=len(ids), language=voice.language)
                warnings.warn(RuleloomWarning(message), stacklevel=1)
                continue
            errors += [Message("print.untranslated", id=id, language=voice.language) for id in ids[:_MISSING_LISTED]]
            if ids:
                errors.append(Message("print.translate", count=len(ids), language=voice.language))
        if errors and not self.request.draft:
            raise ManyErrors([RuleloomError(message) for message in errors])


_GOLD = "#f2b705"


class Art:
    def __init__(self, request: Request) -> None:
        self._ink_saver = ink_saver = request.ink_saver
        self._theme = load_theme(request.game, request.theme)
        self.icons = Icons(request.game, self._theme, ink_saver)
        theme = self._theme.ink_saver() if ink_saver else self._theme
        self.palette = {
            "ink": theme.ink,
            "muted": theme.ink if ink_saver else mix(theme.ink, theme.paper, 0.22),
            "paper": theme.paper,
            "tint": theme.tint,
            "line": theme.line,
            "accent": theme.accent,
            "on_accent": theme.on_accent,
            # A pale accent is too faint for text.
            "heading": theme.accent if contrast(theme.accent, theme.paper) >= 4 else theme.ink,
            "frame": WHITE if ink_saver else theme.accent,
            "on_frame": theme.ink if ink_saver else theme.on_accent,
            "note": WHITE if ink_saver else mix(_GOLD, theme.paper, 0.8),
        }

    def icon(self, name: str, text_id: str = "") -> Markup:
        """An inline SVG. `text_id` is the text that uses the icon, to name in the error if it is missing."""
        if text_id and not self.icons.has(name):
            raise RuleloomError(Message("print.no-icon", icon=name, text=text_id))
        return Markup(self.icons.svg(name))

    def artist(self, setup: Setup, voice: Voice) -> Artist:
        return Artist(setup, voice, self._theme, self._ink_saver)
