"""`ruleloom serve`: the local web pages."""

import os
import sys
import threading
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ruleloom.cli import options
from ruleloom.i18n import engine_voice
from ruleloom.i18n.message import Message
from ruleloom.strings import printable


def _port(text: str) -> int:
    if (port := options.at_least(0)(text)) > 65535:
        raise ArgumentTypeError(f"{text} is over 65535")
    return port


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", nargs="?", default=".", help="where your files are kept (default: .)")
    parser.add_argument("--port", type=_port, default=8765, metavar="N", help="default: 8765; 0 takes a free one")
    parser.add_argument("--no-browser", action="store_true", help="print the address without opening it")
    options.add_share(parser, "let phones at an event's tables in, over plain HTTP (default: the local network, 8766)")
    options.add_answer_language(parser)


def run(args: Namespace) -> int:
    from ruleloom.web import listen

    server = listen(args.folder, args.port, args.share)
    folder = printable(str(Path(args.folder).resolve()))
    lines = [Message("web.serving", url=server.url, folder=folder)]
    if server.share_url:
        lines += [Message("phones.sharing", url=server.share_url), Message("phones.plain-http")]
    if server.earlier_url:
        lines.append(Message("phones.moved", url=server.earlier_url))
    print(*map(engine_voice(args.lang).say, lines), sep="\n", flush=True)
    # With no desktop, Python would start a text browser in this very terminal.
    desktop = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    if desktop and sys.stdout.isatty() and not args.no_browser:
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    server.run()
    return 0
