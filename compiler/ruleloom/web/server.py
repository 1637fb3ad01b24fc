"""Serves the pages with Waitress: the organiser's on loopback only, and the phones' on a listener of their own."""

import errno
import logging
import os
import socket
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from waitress.server import create_server

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.events.share_address import ShareAddress, parse_address, remember_url
from ruleloom.i18n.message import Message
from ruleloom.web.app import create_app
from ruleloom.web.phones import create_phone_app

_LOOPBACK = "127.0.0.1"
_IDLE = 30  # seconds after which a phone's idle connection makes room for another


class Server:
    """A server that is already listening. Connections wait until `run` is called.

    `share_url` is where phones reach it, if they do. `earlier_url` is set if the folder was last shared elsewhere.
    """

    def __init__(self, folder: Path, listener: socket.socket, shared: socket.socket | None = None) -> None:
        self.url = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        self.share_url = ShareAddress(*shared.getsockname()[:2]).url if shared else None
        self.earlier_url = None
        app = create_app(folder, self.share_url)
        if self.share_url and (earlier := remember_url(folder, self.share_url)) != self.share_url:
            self.earlier_url = earlier
        # One loop watches the sockets of both listeners. Each has its own threads, so phones cannot use up the others.
        sockets: dict[int, Any] = {}
        room = limits.PHONE_CONNECTIONS + 30 if shared else 100  # each listener's limit counts the other's too
        # Waitress's limit is the higher, so that the app refuses a large upload first, in the user's language.
        self._waitress = create_server(
            app,
            sockets,
            sockets=[listener],
            threads=6,
            connection_limit=room,
            max_request_body_size=8 * limits.UPLOAD_BYTES,
        )
        if shared:
            create_server(
                create_phone_app(folder),
                sockets,
                sockets=[shared],
                threads=6,
                connection_limit=limits.PHONE_CONNECTIONS,
                channel_timeout=_IDLE,
                max_request_body_size=8 * limits.PHONE_BYTES,
            )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)

    def run(self) -> None:
        """Serve until the process is interrupted."""
        self._waitress.run()


def listen(folder: Path | str, port: int, share: str | None = None) -> Server:
    """Open a server on `port`, or on any free port if it is 0.

    With `share`, phones are let in at that address: "HOST:PORT", or "" for the local network's.
    """
    address = None if share is None else parse_address(share)
    with ExitStack() as opened:
        listener = opened.enter_context(_open_own(port))
        shared = opened.enter_context(_open_shared(address)) if address else None
        server = Server(Path(folder), listener, shared)
        opened.pop_all()
    return server


def _open_own(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise RuleloomError(Message("web.port-in-use", port=port, other=_next_to(port))) from None
        raise RuleloomError(Message("web.no-port", port=port, cause=os.strerror(error.errno or 0))) from None


def _open_shared(address: ShareAddress) -> socket.socket:
    try:
        return socket.create_server(address, family=socket.AF_INET6 if ":" in address.host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            other = address._replace(port=_next_to(address.port))
            raise RuleloomError(Message("phones.port-in-use", port=address.port, other=str(other))) from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise RuleloomError(Message("phones.not-our-address", host=address.host)) from None
        raise RuleloomError(Message("web.no-port", port=address.port, cause=os.strerror(error.errno or 0))) from None


def _next_to(port: int) -> int:
    return port + 1 if port < 65535 else port - 1
