"""The local pages: `create_app` gives them as a WSGI application, and `listen` as a server on loopback."""

from ruleloom.web.app import create_app
from ruleloom.web.server import Server, listen

__all__ = ["Server", "create_app", "listen"]
