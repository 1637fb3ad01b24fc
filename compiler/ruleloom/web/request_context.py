"""What one request knows: its folder, its language, and the game whose words it speaks."""

from __future__ import annotations

import io
import os
from typing import cast
from urllib.parse import urlencode

from flask import Response, current_app, g, redirect, request, send_file, url_for
from werkzeug import Response as Redirect

from ruleloom.errors import ManyErrors, RuleloomError, describe_error
from ruleloom.files.folder import Folder
from ruleloom.game.game import Game, Settings
from ruleloom.i18n import Voice, engine_voice, language_tag
from ruleloom.i18n.message import Message

LANGUAGES = ("en", "zh-Hant", "zh-Hans")
_COOKIE = "ruleloom-language"
_YEAR = 365 * 24 * 3600


def folder() -> Folder:
    return cast(Folder, current_app.config["FOLDER"])


def language() -> str:
    """The user's choice, else the browser's."""
    wishes = [request.args.get("ui", ""), request.cookies.get(_COOKIE, ""), *request.accept_languages.values()]
    for tag in map(language_tag, wishes):
        tag = "en" if tag.startswith("en-") else "zh-Hant" if tag == "zh" else tag
        if tag in LANGUAGES:
            return tag
    return "en"


def remember_language(response: Response) -> Response:
    if request.args.get("ui") in LANGUAGES:
        response.set_cookie(_COOKIE, language(), max_age=_YEAR, httponly=True, samesite="Lax")
    return response


def voice() -> Voice:
    if "voice" not in g:
        g.voice = engine_voice(language())
    return cast(Voice, g.voice)


def speak_of(game: Game, settings: Settings | None = None) -> Voice:
    """From here on, the request can say this game's texts too."""
    g.voice = game.voice(language(), settings)
    return voice()


def t(key: str, /, **values: object) -> str:
    return voice().text(f"web.{key}", **values)


def say(value: object) -> str:
    return voice().say(value)


def faults(error: RuleloomError) -> list[RuleloomError]:
    return error.errors if isinstance(error, ManyErrors) else [error]


def explain(error: RuleloomError) -> list[str]:
    """A line for each fault. Files go by their names in the folder."""
    said = "\n".join(describe_error(_for_a_page(fault), voice()) for fault in faults(error))
    return said.replace(f"{folder().root}{os.sep}", "").split("\n")


def _for_a_page(error: RuleloomError) -> RuleloomError:
    """Advice about a command's options is given in the page's own words, where it has any."""
    id = f"web.for-{error.message.id.replace('.', '-')}"
    return RuleloomError(Message(id, **error.message.values), error.file, error.line) if voice().has(id) else error


def here(**changes: object) -> str:
    """This page's address, with some of its query changed. None leaves a part out."""
    query = {**request.args.to_dict(flat=False), "ui": None, **changes}
    return f"{request.path}?{urlencode({key: value for key, value in query.items() if value is not None}, doseq=True)}"


def go(endpoint: str, **query: str | list[str] | None) -> Redirect:
    return redirect(url_for(endpoint, **query), 303)  # type: ignore[arg-type]


def number(key: str, lowest: int, highest: int, default: int) -> int:
    text = request.values.get(key, "").strip()
    if text and not (text.isdecimal() and len(text) < 12 and lowest <= int(text) <= highest):
        raise RuleloomError(Message("web.not-between", text=text, lowest=lowest, highest=highest))
    return int(text) if text else default


def download(data: bytes, name: str, attach: bool = True) -> Response:
    return send_file(io.BytesIO(data), download_name=name, as_attachment=attach)
