"""The local pages: `create_app` gives them as a WSGI application, and `listen` as a server on loopback.

`create_phone_app` is the separate application that a table's link opens.
"""

from ruleloom.web.app import create_app
from ruleloom.web.phones import create_phone_app
from ruleloom.web.server import Server, listen

__all__ = ["Server", "create_app", "create_phone_app", "listen"]
