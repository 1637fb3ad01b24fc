"""Serves the pages with Waitress, on the loopback address only."""

import errno
import logging
import os
import socket
from pathlib import Path

from waitress.server import create_server

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.web.app import create_app

_LOOPBACK = "127.0.0.1"


class Server:
    """A server that is already listening. Connections wait until `run` is called."""

    def __init__(self, folder: Path, listener: socket.socket) -> None:
        self.url = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        # Waitress's limit is the higher, so that the app refuses a large upload first, in the user's language.
        self._waitress = create_server(
            create_app(folder), sockets=[listener], threads=6, max_request_body_size=8 * limits.UPLOAD_BYTES
        )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)

    def run(self) -> None:
        """Serve until the process is interrupted."""
        self._waitress.run()


def listen(folder: Path | str, port: int) -> Server:
    """Open a server on `port`, or on any free port if it is 0."""
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            other = port + 1 if port < 65535 else port - 1
            raise RuleloomError(Message("web.port-in-use", port=port, other=other)) from None
        raise RuleloomError(Message("web.no-port", port=port, cause=os.strerror(error.errno or 0))) from None
    try:
        return Server(Path(folder), listener)
    except RuleloomError:
        listener.close()
        raise
