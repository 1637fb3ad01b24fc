"""Source and translation side by side."""

from functools import cached_property
from typing import NamedTuple

from flask import Blueprint, g, jsonify, render_template, request, url_for
from werkzeug import Response

from ruleloom.errors import RuleloomError
from ruleloom.files.folder import stamp
from ruleloom.game.game import Game
from ruleloom.i18n import language_name
from ruleloom.i18n.markup import find_term, split_marks
from ruleloom.i18n.message import Message
from ruleloom.printing import Request, can_typeset, print_pdf
from ruleloom.printing.previews import PRINT_LOCK, page_pictures
from ruleloom.printing.publishing import as_download, available_formats
from ruleloom.printing.render import card_sketch, draft_if_untranslated
from ruleloom.translation import STATES, Linter, Notes, Translation, count, drafts, glossary, languages, why_stale
from ruleloom.translation.entry_list import FILTERS, EntryHeading, EntryList, matching
from ruleloom.translation.note_drafts import stale_counts
from ruleloom.translation.replace import find_replacements
from ruleloom.translation.session import finished_texts, is_bundled
from ruleloom.translation.side_by_side import paired_lines, paired_words
from ruleloom.translation.typed_text import loses_line_breaks
from ruleloom.web.pages.settings_form import Form, game_options, language_title, pick
from ruleloom.web.request_context import (
    download,
    explain,
    folder,
    index,
    language,
    number_field,
    redirect_to,
    t,
    use_game_texts,
    voice,
)
from ruleloom.web.security import sandboxed

pages = Blueprint("translator", __name__, url_prefix="/translate")
_SUGGESTED = "ca cs da de el es fi fr hu id it ja ko nb nl pl pt pt-BR ro ru sv th tr uk vi zh-Hans zh-Hant"


class LanguageRow(NamedTuple):
    tag: str
    entries: EntryList | None
    problems: list[str]


class OpenEditor:
    """The language that a request names, with what its pages show of it."""

    def __init__(self) -> None:
        self.name = drafts.working_name(folder(), request.args["game"])
        self.game = index().game(self.name)
        _use_texts(self.game)
        chosen = request.args.get("other", "").strip() or request.args["lang"]
        if not chosen:
            raise RuleloomError(Message("editor.no-language"))
        self.translation = Translation(self.game, chosen)
        self.tag = self.translation.language
        self.others = [
            tag for tag, texts in self.game.catalogues.items() if tag not in ("en", self.tag) and "fault" not in texts
        ]
        self.beside = next((tag for tag in self.others if tag == request.args.get("beside")), None)

    def link(self, endpoint: str, **more: str | None) -> str:
        return url_for(endpoint, game=self.name, lang=self.tag, beside=self.beside, **more)  # type: ignore[arg-type]

    @cached_property
    def entries(self) -> EntryList:
        return EntryList(self.translation)

    @cached_property
    def beside_texts(self) -> dict[str, str]:
        return finished_texts(self.game, self.beside) if self.beside else {}

    @cached_property
    def _linter(self) -> Linter:
        return Linter(self.translation)

    @cached_property
    def shown(self) -> str:
        """The filter. A search looks everywhere unless it names one."""
        default = "all" if request.args.get("find") else self.entries.first_filter()
        asked = request.args.get("show", "")
        return asked if asked in FILTERS else "to-do" if asked in ("stale", "missing") else default

    @property
    def downloads(self) -> dict[str, list[str]]:
        return {doc: available_formats(doc) for doc in ("summary", "reference", "aid")}

    def problems(self, id: str, draft: str | None = None) -> list[str]:
        return [line for problem in self._linter.entry(id, draft) for line in explain(RuleloomError(problem.message))]

    def beside_word(self, mark: str) -> str:
        """A `[term]` in the language beside the English. Any other mark stays as it is."""
        known = mark[0] == "[" and len(mark) > 2 and find_term(self.game.rules["terms"], mark[1:-1])
        return "".join(run.text for run in self.game.voice(self.beside or "en").fill(mark, {})) if known else mark

    def heading(self, heading: EntryHeading) -> str:
        part = heading.part and voice().text(heading.part)
        return " · ".join(filter(None, [voice().say(heading.title), part]))

    def render(self, template: str, **values: object) -> str:
        return render_template(
            template, editor=self, text=voice().text, language_title=language_title, stamp=drafts.entry_stamp, **values
        )

    def render_entries(self, template: str, **values: object) -> str:
        return self.render(
            template,
            notes=Notes(self.translation, voice(), printed=False),
            offers=self.translation.offers(),
            terms=glossary(self.translation),
            filters=FILTERS,
            count=count,
            preview=self.link(".card", saved=stamp(self.translation.path)),  # so that no old picture is reused
            versions=url_for("versions.page", file=folder().name(self.translation.path))
            if self.translation.exists and not self.translation.is_bundled
            else None,
            split_marks=split_marks,
            why_stale=why_stale,
            paired_lines=paired_lines,
            paired_words=paired_words,
            **values,
        )


def _use_texts(game: Game) -> None:
    """Speak with the game's texts, unless it lacks the page's language or has a broken catalogue for it."""
    if "fault" not in game.catalogues.get(language(), {}):
        use_game_texts(game)


@pages.get("/")
def choose() -> str:
    form = Form()
    name = drafts.working_name(folder(), form.ask("game", t("game"), game_options()))
    values = {"form": form, "name": name, "text": voice().text, "language_title": language_title}
    try:
        game = index().game(name)
    except RuleloomError as error:
        return render_template("translator-choose.html", **values, problems=explain(error))
    return render_template(
        "translator-choose.html",
        **values,
        started=[_language_row(game, tag) for tag in game.languages if tag != "en"],
        noted=stale_counts(game),
        removable=() if is_bundled(game) else languages.own_languages(game),
        removed=() if is_bundled(game) else languages.removed_languages(game),
        others=sorted(
            ((tag, _both_names(tag)) for tag in _SUGGESTED.split() if tag not in game.languages),
            key=lambda option: option[1],
        ),
        beside=None if language() == "en" else language(),  # a reader of Chinese starts from the Chinese
        count=count,
    )


def _language_row(game: Game, tag: str) -> LanguageRow:
    try:
        return LanguageRow(tag, EntryList(Translation(game, tag)), [])
    except RuleloomError as error:
        return LanguageRow(tag, None, explain(error))


def _both_names(tag: str) -> str:
    return " · ".join(dict.fromkeys([language_name(tag, language()), language_name(tag, tag)]))


@pages.post("/remove")
def remove() -> Response:
    languages.remove_language(drafts.own_game(folder(), request.args["game"]), request.form["lang"])
    return redirect_to(".choose", game=request.args["game"])


@pages.post("/restore")
def restore() -> Response:
    languages.restore_language(drafts.own_game(folder(), request.args["game"]), request.form["lang"])
    return redirect_to(".choose", game=request.args["game"])


@pages.get("/entries")
def entries() -> str:
    editor = OpenEditor()
    state = pick("state", [(state, state) for state in ("", *STATES)])
    items = matching(editor.entries.of(editor.shown), request.args.get("find", ""), editor.beside_texts)
    items = [item for item in items if state in ("", item.state)]
    start = number_field("start", 0, 10**9, 0) if "start" in request.args else None
    page = editor.entries.page(items, start, number_field("page", 1, 10**6, 1))
    return editor.render_entries("translator.html", page=page, typesets=can_typeset())


def _typed(key: str) -> str:
    return request.form.get(key, "").replace("\r\n", "\n")


@pages.post("/lint")
def lint() -> Response:
    return jsonify(OpenEditor().problems(request.form["id"], _typed("text")))


@pages.post("/entry")
def save() -> Response:
    id, text = request.form["id"], _typed("text")
    switches = (key in request.form for key in ("reviewed", "needs-work", "only-notes", "shown-stale"))
    edit = drafts.EntryEdit(id, request.form["stamp"], text, _typed("comment"), *switches)
    drafts.save_entry(folder(), request.args["game"], request.args["lang"], edit)
    editor = OpenEditor()
    if not request.headers.get("X-Live"):
        return redirect_to(".entries", game=editor.name, lang=editor.tag, beside=editor.beside, find=id)
    item = editor.translation.item(id)
    typed = text if loses_line_breaks(text, item.source) else None  # so that the notice outlasts the save
    return Response(editor.render_entries("translator-saved.html", item=item, typed=typed), mimetype="text/html")


@pages.get("/replace")
def replacements() -> str:
    editor, old = OpenEditor(), request.args.get("old", "")
    matches = find_replacements(editor.translation, old, request.args.get("new", "")) if old else None
    return editor.render(
        "translator-replace.html", replacements=matches, replaced=number_field("replaced", 0, 10**6, 0)
    )


@pages.post("/replace")
def replace() -> Response:
    seen = {id: entry_stamp for entry_stamp, _, id in (pair.partition(" ") for pair in request.form.getlist("entry"))}
    name, tag = request.args["game"], request.args["lang"]
    drafts.save_replacements(folder(), name, tag, request.form["old"], request.form["new"], seen)
    return redirect_to(".replacements", game=name, lang=tag, beside=request.args.get("beside"), replaced=str(len(seen)))


@pages.get("/sketch")
def sketch() -> Response:
    """The player aid with a draft in place, for a frame. It stands in until the exact pictures are ready."""
    id = request.args["id"]
    return sandboxed(card_sketch(drafts.draft_aid(OpenEditor().translation, id, request.args["text"]), id))


@pages.route("/card", methods=["GET", "POST"])
def card() -> str:
    """Preview the player aid, with any posted text in place."""
    aid = drafts.draft_aid(OpenEditor().translation, request.form.get("id", ""), _typed("text"))
    with PRINT_LOCK:
        pictures, faces = page_pictures(print_pdf(aid))
    return render_template("preview.html", pictures=pictures, count=faces)


@pages.get("/publish")
def published() -> Response:
    editor, g.form_sent = OpenEditor(), True
    doc = pick("doc", [(id, id) for id in editor.downloads])
    wanted = draft_if_untranslated(Request(editor.game, doc, [editor.tag]))
    with PRINT_LOCK:
        return download(*as_download([wanted], request.args["format"]))
