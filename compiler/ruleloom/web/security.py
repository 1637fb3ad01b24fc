"""Only this machine's own pages may use the server, and they may load nothing from elsewhere."""

import re

from flask import Response, make_response, request

from ruleloom.files.folder import Refused
from ruleloom.i18n.message import Message

_OWN_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
# Drawings give a player's colour in a style attribute.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data:; "
    "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# A report or a document carries its own styles and script, so it runs in a sandbox, where it can reach nothing.
_SANDBOXED = (
    "sandbox allow-scripts allow-modals; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'self'"
)


def refuse_foreign_requests() -> None:
    if not _OWN_HOST.fullmatch(request.headers.get("Host", "")):
        raise Refused(Message("web.foreign-host"))
    refuse_other_sites()


def refuse_other_sites() -> None:
    host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
    if origin is not None and origin.lower() != f"http://{host.lower()}":
        raise Refused(Message("web.foreign-origin"))
    # Another site may link to a page, but may not embed, fetch or post to one.
    followed_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not followed_link:
        raise Refused(Message("web.foreign-origin"))


def sandboxed(html: str) -> Response:
    return make_response(html, {"Content-Security-Policy": _SANDBOXED})


def with_framed_document(html: str) -> Response:
    """A document in a frame's `srcdoc` is under its page's policy, which must then allow its own styles."""
    policy = _POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")
    return make_response(html, {"Content-Security-Policy": policy})


def add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    return response
