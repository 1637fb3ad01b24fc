"""Source and translation side by side."""

from __future__ import annotations

import re
from contextlib import suppress
from math import ceil
from typing import Any

from flask import Blueprint, jsonify, render_template, request, url_for
from werkzeug import Response

from ruleloom.errors import RuleloomError
from ruleloom.loading.folder_index import FolderIndex
from ruleloom.printing import Request, can_typeset, print_pdf, printed_texts
from ruleloom.strings import fold
from ruleloom.translation import Item, Linter, Notes, Translation, count, glossary, paired_lines, why_stale
from ruleloom.web.pages.settings_form import Form, game_options, language_title
from ruleloom.web.previews import PRESS, page_pictures
from ruleloom.web.request_context import folder, go, number, say, speak_of, t, voice
from ruleloom.web.translation_drafts import changing, entry_stamp, require_unchanged, with_draft, working_name

pages = Blueprint("translator", __name__, url_prefix="/translate")
_PAGE = 20
_SUGGESTED = "ca cs da de el es fi fr hu id it ja ko nb nl pl pt pt-BR ro ru sv th tr uk vi zh-Hans zh-Hant"
_MARK = re.compile(r"(\{[^{}]*\}|\[[^\[\]]*\])")
_SHOWN = ("all", "to-do", "card", "words", "unreviewed")


@pages.get("/")
def choose() -> str:
    form = Form()
    name = working_name(folder(), form.ask("game", t("game"), game_options(FolderIndex(folder()))))
    game = FolderIndex(folder()).game(name)
    started = [tag for tag in game.languages if tag != "en"]
    return render_template(
        "translator-choose.html",
        form=form,
        name=name,
        started=[(tag, language_title(tag), count(Translation(game, tag).items())) for tag in started],
        others=[(tag, language_title(tag)) for tag in _SUGGESTED.split() if tag not in started],
    )


def _open() -> tuple[str, Translation]:
    name = working_name(folder(), request.args["game"])
    game = FolderIndex(folder()).game(name)
    speak_of(game)
    return name, Translation(game, request.args.get("other", "").strip() or request.args["lang"])


def _card(translation: Translation, drafts: dict[str, str]) -> Request:
    game = with_draft(translation.game, translation.language, drafts)
    return Request(game, "aid", [translation.language], layout="single", draft=True)


def _on_card(translation: Translation) -> dict[str, str | None]:
    """Each text of any aid, with the first variant that prints it."""
    found: dict[str, str | None] = {}
    variants: list[str | None] = [one["id"] for one in translation.game.rules["variants"]]
    for variant in variants or [None]:
        with suppress(RuleloomError):  # the preview says why there is no card
            found = dict.fromkeys(printed_texts(Request(translation.game, variant=variant)), variant) | found
    return found


def _frame(name: str, translation: Translation) -> dict[str, Any]:
    return {
        "name": name,
        "translation": translation,
        "language_name": language_title(translation.language),
        "counts": count(translation.items()),
        "link": lambda endpoint, **more: url_for(endpoint, game=name, lang=translation.language, **more),
        "notes": Notes(translation, voice(), printed=False),
        "linter": Linter(translation),
        "on_card": _on_card(translation),
        "stamp": entry_stamp,
        "split_marks": _MARK.split,
        "why_stale": why_stale,
        "paired_lines": paired_lines,
        "catalogue": folder().name(translation.path),
    }


def _is_shown(item: Item, shown: str, on_card: bool) -> bool:
    return {
        "to-do": item.state != "done",
        "card": on_card,
        "words": item.original.kind in ("word", "term", "name"),
        "unreviewed": item.state == "done" and not item.reviewed,
    }.get(shown, True)


@pages.get("/entries")
def entries() -> str:
    name, translation = _open()
    frame, form = _frame(name, translation), Form()
    shown = form.ask("show", t("show"), [(id, t(f"show-{id}")) for id in _SHOWN])
    sought = fold(request.args.get("find", ""))
    items = [
        item
        for item in translation.items()
        if _is_shown(item, shown, item.id in frame["on_card"])
        and sought in fold(f"{item.id} {item.source} {item.text}")
    ]
    items.sort(key=lambda item: ("stale", "missing", "done").index(item.state))
    last = max(ceil(len(items) / _PAGE), 1)
    page = min(number("page", 1, 10**6, 1), last)
    return render_template(
        "translator.html",
        **frame,
        form=form,
        items=items[(page - 1) * _PAGE : page * _PAGE],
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
    return jsonify([say(one.message) for one in Linter(translation).entry(request.form["id"], _typed("text"))])


@pages.post("/entry")
def save() -> Response:
    id = request.form["id"]
    with changing(folder(), request.args["game"], request.args["lang"]) as translation:
        require_unchanged(translation, id, request.form["stamp"])
        item = translation.set(id, _typed("text"))
        translation.comment(id, _typed("comment"))
        if item.state == "done":
            translation.review(id, "reviewed" in request.form)
    name, translation = _open()
    if not request.headers.get("X-Live"):
        return go(".entries", game=name, lang=translation.language, find=id)
    parts = render_template("translator-saved.html", **_frame(name, translation), item=translation.item(id))
    return Response(parts, mimetype="text/html")


@pages.route("/card", methods=["GET", "POST"])
def card() -> str:
    """With a posted text, the card that prints it."""
    _, translation = _open()
    id, drafts = request.form.get("id", ""), {}
    if id and (text := translation.set(id, _typed("text")).text):
        drafts[id] = text
    wanted = _card(translation, drafts)._replace(variant=_on_card(translation).get(id) if id else None)
    with PRESS:
        pictures, faces = page_pictures(print_pdf(wanted))
    return render_template("preview.html", pictures=pictures, count=faces)
