"""Source and translation side by side."""

import re
from math import ceil
from typing import Any

from flask import Blueprint, jsonify, render_template, request, url_for
from werkzeug import Response

from ruleloom.printing import can_typeset, print_pdf
from ruleloom.printing.previews import PRINT_LOCK, page_pictures
from ruleloom.translation import Linter, Notes, Translation, count, drafts, glossary, paired_lines, why_stale
from ruleloom.web.pages.settings_form import Form, game_options, language_title
from ruleloom.web.request_context import (
    folder,
    index,
    number_field,
    redirect_to,
    say,
    t,
    use_game_texts,
    voice,
)

pages = Blueprint("translator", __name__, url_prefix="/translate")
_PAGE_SIZE = 20
_SUGGESTED = "ca cs da de el es fi fr hu id it ja ko nb nl pl pt pt-BR ro ru sv th tr uk vi zh-Hans zh-Hant"
_MARK = re.compile(r"(\{[^{}]*\}|\[[^\[\]]*\])")


@pages.get("/")
def choose() -> str:
    form = Form()
    name = drafts.working_name(folder(), form.ask("game", t("game"), game_options()))
    game = index().game(name)
    started = [tag for tag in game.languages if tag != "en"]
    return render_template(
        "translator-choose.html",
        form=form,
        name=name,
        started=[(tag, language_title(tag), count(Translation(game, tag).items())) for tag in started],
        others=[(tag, language_title(tag)) for tag in _SUGGESTED.split() if tag not in started],
    )


def _open() -> tuple[str, Translation]:
    name = drafts.working_name(folder(), request.args["game"])
    game = index().game(name)
    use_game_texts(game)
    return name, Translation(game, request.args.get("other", "").strip() or request.args["lang"])


def _template_values(name: str, translation: Translation) -> dict[str, Any]:
    return {
        "name": name,
        "translation": translation,
        "language_name": language_title(translation.language),
        "counts": count(translation.items()),
        "link": lambda endpoint, **more: url_for(endpoint, game=name, lang=translation.language, **more),
        "notes": Notes(translation, voice(), printed=False),
        "linter": Linter(translation),
        "on_card": drafts.aid_texts(translation.game),
        "stamp": drafts.entry_stamp,
        "split_marks": _MARK.split,
        "why_stale": why_stale,
        "paired_lines": paired_lines,
        "catalogue": folder().name(translation.path),
    }


@pages.get("/entries")
def entries() -> str:
    name, translation = _open()
    form = Form()
    shown = form.ask("show", t("show"), [(id, t(f"show-{id}")) for id in drafts.FILTERS])
    items = drafts.find_entries(translation, shown, request.args.get("find", ""))
    last = max(ceil(len(items) / _PAGE_SIZE), 1)
    page = min(number_field("page", 1, 10**6, 1), last)
    return render_template(
        "translator.html",
        **_template_values(name, translation),
        form=form,
        items=items[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE],
        page=page,
        last=last,
        terms=glossary(translation),
        typesets=can_typeset(),
    )


def _typed(key: str) -> str:
    return request.form.get(key, "").replace("\r\n", "\n")


@pages.post("/lint")
def lint() -> Response:
    _, translation = _open()
    problems = Linter(translation).entry(request.form["id"], _typed("text"))
    return jsonify([say(problem.message) for problem in problems])


@pages.post("/entry")
def save() -> Response:
    id = request.form["id"]
    edit = drafts.EntryEdit(id, request.form["stamp"], _typed("text"), _typed("comment"), "reviewed" in request.form)
    drafts.save_entry(folder(), request.args["game"], request.args["lang"], edit)
    name, translation = _open()
    if not request.headers.get("X-Live"):
        return redirect_to(".entries", game=name, lang=translation.language, find=id)
    parts = render_template("translator-saved.html", **_template_values(name, translation), item=translation.item(id))
    return Response(parts, mimetype="text/html")


@pages.route("/card", methods=["GET", "POST"])
def card() -> str:
    """Preview the player aid, with any posted text in place."""
    _, translation = _open()
    aid = drafts.draft_aid(translation, request.form.get("id", ""), _typed("text"))
    with PRINT_LOCK:
        pictures, faces = page_pictures(print_pdf(aid))
    return render_template("preview.html", pictures=pictures, count=faces)
