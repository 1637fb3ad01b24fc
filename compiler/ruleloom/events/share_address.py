"""The address at which phones reach the server. Nothing here looks up a name or sends a packet."""

import ipaddress
import re
from pathlib import Path
from typing import NamedTuple

from ruleloom.errors import RuleloomError
from ruleloom.events.links import store, stored
from ruleloom.i18n.message import Message
from ruleloom.strings import fold

DEFAULT_PORT = 8766
_SHARED = Path(".ruleloom", "share.json")
_TYPED = re.compile(r"(http://)?(?P<host>[0-9.]*\.[0-9]+|localhost|\[[0-9a-f:]+\])?((^|:)(?P<port>[0-9]{1,5}))?/?")
# Adapters of containers, virtual machines and VPNs have private addresses too, but no phone in the room is on them.
_VIRTUAL = re.compile(r"^(br-|veth|virbr|lx[cd]|cni|u?tun|tap|wg|zt|ppp)|docker|podman|vbox|vmnet|virtual|vpn", re.I)


class ShareAddress(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        """A server that listens on every address is reached at the local network's."""
        return f"http://{self._replace(host=local_hosts()[0]) if self.host == '0.0.0.0' else self}/"


def parse_address(text: str) -> ShareAddress:
    """Read HOST:PORT, where HOST is an IP address. Either may be left out."""
    refusal = RuleloomError(Message("phones.bad-address", text=text))
    parts = _TYPED.fullmatch(fold(text))
    if not parts or int(parts["port"] or 0) > 65535:
        raise refusal
    host = parts["host"] or local_hosts()[0]
    try:
        ip = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host.strip("[]"))
    except ValueError:
        raise refusal from None
    if ip.is_unspecified and ip.version == 6:  # it names no address that a link could hold
        raise refusal
    return ShareAddress(str(ip), int(parts["port"] or DEFAULT_PORT))


def local_hosts() -> list[str]:
    """This machine's private IPv4 addresses, the likeliest to be the room's network first."""
    import ifaddr

    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in (ipaddress.ip_address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)):
            if ip.is_private and not (ip.is_loopback or ip.is_link_local):
                ranked.append((bool(_VIRTUAL.search(adapter.nice_name)), not str(ip).startswith("192.168."), str(ip)))
    if not ranked:
        raise RuleloomError(Message("phones.no-network"))
    return [host for *_, host in sorted(ranked)]


def remember_url(folder: Path, url: str) -> str | None:
    """Note where `folder` is shared, for the commands that print links. Gives the URL that was noted before."""
    earlier = _noted(folder)
    store(folder / _SHARED, url=url)
    return earlier


def shared_url(event: Path, typed: str = "") -> str:
    """The URL of the address that was typed. With none: where the event was last shared, or else the default."""
    folders = [] if typed else [event.resolve(), *event.resolve().parents]
    return next(filter(None, map(_noted, folders)), None) or parse_address(typed).url


def _noted(folder: Path) -> str | None:
    url = (stored(folder / _SHARED) or {}).get("url")
    return url if isinstance(url, str) else None
