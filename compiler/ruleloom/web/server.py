"""Waitress, on loopback only."""

from __future__ import annotations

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
    """It accepts connections from the moment it is made, and answers them once it runs."""

    def __init__(self, folder: Path, listener: socket.socket) -> None:
        self.url = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        # Waitress refuses in bare English, so it leaves room for the app to refuse first, in the user's language.
        self._waitress = create_server(
            create_app(folder), sockets=[listener], threads=6, max_request_body_size=8 * limits.UPLOAD_BYTES
        )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)

    def run(self) -> None:
        """Until the process is interrupted."""
        self._waitress.run()


def listen(folder: Path | str, port: int) -> Server:
    """Port 0 takes any that is free."""
    listener = socket.socket()
    if os.name != "nt":  # there the option would let two servers share a port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((_LOOPBACK, port))
        listener.listen()
        return Server(Path(folder), listener)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            other = port + 1 if port < 65535 else port - 1
            raise RuleloomError(Message("web.port-in-use", port=port, other=other)) from None
        raise RuleloomError(Message("web.no-port", port=port, cause=error.strerror or str(error))) from None
    except RuleloomError:
        listener.close()
        raise
