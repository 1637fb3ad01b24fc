"""The state of the current request (folder, language and voice), and helpers for reading and answering it."""

import io
import os
from typing import Any, cast
from urllib.parse import urlencode

from flask import Response, current_app, g, redirect, request, send_file, url_for
from werkzeug import Response as Redirect

from ruleloom import resources
from ruleloom.errors import ManyErrors, RuleloomError, describe_error
from ruleloom.files.folder import Folder
from ruleloom.game.game import Game, Settings
from ruleloom.i18n import Voice, engine_voice, language_tag
from ruleloom.i18n.message import Message
from ruleloom.loading.folder_index import FolderIndex

LANGUAGES = ("en", "zh-Hant", "zh-Hans")
_COOKIE = "ruleloom-language"
_YEAR = 365 * 24 * 3600


def folder() -> Folder:
    return cast(Folder, current_app.config["FOLDER"])


def index() -> FolderIndex:
    return cast(FolderIndex, g.setdefault("index", FolderIndex(folder())))


def language() -> str:
    """Return the language that the user chose, or else the browser's."""
    wishes = [request.args.get("ui", ""), request.cookies.get(_COOKIE, ""), *request.accept_languages.values()]
    for tag in map(language_tag, wishes):
        if tag.startswith("en-"):
            return "en"
        if tag == "zh":
            return "zh-Hant"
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


def use_game_texts(game: Game, settings: Settings | None = None) -> None:
    """Add a game's texts to the voice, and its rule search to the page, for the rest of this request."""
    g.voice = game.voice(language(), settings)
    g.table_query = {"game": index().game_name(game)}
    if settings:
        g.table_query |= {"players": settings.players, "variant": settings.variant, "edition": settings.edition}
        g.table_query |= {f"reading.{id}": value for id, value in settings.readings.items()}


def t(key: str, /, **values: object) -> str:
    return voice().text(f"web.{key}", **values)


def say(value: object, speaker: Voice | None = None) -> str:
    """Put a value into words that name no command-line option and no path on the disk."""
    speaker = speaker or voice()
    text = speaker.say(_for_a_page(value) if isinstance(value, Message) else value)
    return _without_paths(text)


def _without_paths(text: str) -> str:
    return text.replace(f"{folder().root}{os.sep}", "").replace(f"{resources.SPECS}{os.sep}", "")


def faults(error: RuleloomError) -> list[RuleloomError]:
    return error.errors if isinstance(error, ManyErrors) else [error]


def explain(error: RuleloomError) -> list[str]:
    """Describe an error in one line for each fault, with paths relative to the folder."""
    return _without_paths("\n".join(map(_described, faults(error)))).split("\n")


def _described(fault: RuleloomError) -> str:
    message = _for_a_page(fault.message)
    return describe_error(
        fault if message is fault.message else RuleloomError(message, fault.file, fault.line), voice()
    )


def _for_a_page(message: Message) -> Message:
    """Replace a message that names command-line options with its web version, if there is one."""
    id = f"web.for-{message.id.replace('.', '-')}"
    return Message(id, **message.values) if voice().has(id) else message


def here(**changes: object) -> str:
    """Return this page's URL with some of its query changed. None leaves a part out."""
    query = {**request.args.to_dict(flat=False), "ui": None, **changes}
    return f"{request.path}?{urlencode({key: value for key, value in query.items() if value is not None}, doseq=True)}"


def link_to(endpoint: str, **query: Any) -> str | None:
    """The URL of a page, or None in an application that lacks the page."""
    return url_for(endpoint, **query) if endpoint in current_app.view_functions else None


def start_url(**query: Any) -> str:
    """The first page: on a phone that has a link, its table's."""
    return url_for("table.home", **query) if "key" in g else f"/?{urlencode(query)}".rstrip("?")


def redirect_to(endpoint: str, **query: str | int | list[str] | None) -> Redirect:
    return redirect(url_for(endpoint, **query), 303)  # type: ignore[arg-type]


def number_field(key: str, lowest: int, highest: int, default: int) -> int:
    text = request.values.get(key, "").strip()
    if text and not (text.isdecimal() and len(text) < 12 and lowest <= int(text) <= highest):
        raise RuleloomError(Message("web.not-between", text=text, lowest=lowest, highest=highest))
    return int(text) if text else default


def download(data: bytes, name: str) -> Response:
    return send_file(io.BytesIO(data), download_name=name, as_attachment=True)
