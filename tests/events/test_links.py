"""The tables' links and the address in them, by command. No test here opens anything but loopback."""

import json
import socket
from types import SimpleNamespace

import pytest

from ruleloom import events
from ruleloom.cli import main
from ruleloom.errors import RuleloomError
from ruleloom.events import EventSettings
from ruleloom.events.links import table_of_key
from ruleloom.events.share_address import parse_address, remember_url
from ruleloom.web import listen

ADAPTERS = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "eth1": "8.8.4.4", "wlan0": "10.0.0.7"}


@pytest.fixture
def adapters(monkeypatch):
    """Made-up network adapters, and no sockets."""
    known = dict(ADAPTERS)

    def listed():
        return [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in known.items()]

    monkeypatch.setattr("ifaddr.get_adapters", listed)
    for name in ("socket", "getaddrinfo", "gethostbyname"):
        monkeypatch.setattr(socket, name, None)
    return known


@pytest.fixture
def event(tmp_path):
    event = events.create_event(tmp_path / "cup", EventSettings("reversi", rounds=1), ["Ann", "Bo", "Cy", "Di"])
    events.draw_round(event)
    return event


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("", "10.0.0.7:8766"),
        ("9000", "10.0.0.7:9000"),
        (":9000", "10.0.0.7:9000"),
        ("0.0.0.0", "10.0.0.7:8766"),
        ("localhost:1", "127.0.0.1:1"),
        (" HTTP://127.0.0.1：9000/ ", "127.0.0.1:9000"),
        ("[::1]", "[::1]:8766"),
    ],
)
def test_an_address_is_read_without_the_network(adapters, typed, url):
    assert parse_address(typed).url == f"http://{url}/"


@pytest.mark.parametrize("typed", ["cup", "127.0.0.1:70000", "300.1.1.1", "127.0.0.1:", "https://127.0.0.1", "[::]"])
def test_a_wrong_address_is_named(adapters, typed):
    with pytest.raises(RuleloomError, match="is not an address"):
        parse_address(typed)


def test_a_public_address_is_never_the_default(adapters):
    del adapters["wlan0"], adapters["docker0"]
    with pytest.raises(RuleloomError, match="no local network"):
        parse_address("")


def test_a_port_that_is_taken_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(RuleloomError, match="for the phones"):
        listen(tmp_path, 0, f"127.0.0.1:{taken.getsockname()[1]}")


def test_links_are_listed_withdrawn_and_renewed(adapters, event, tmp_path, capsys):
    def run(*flags):
        assert main(["event", "links", str(event.path), *flags]) == 0
        return capsys.readouterr().out.splitlines()

    remember_url(tmp_path, "http://127.0.0.1:9000/")
    first, second, warning = run()
    assert first.startswith("Table 1: http://127.0.0.1:9000/t/") and "plain HTTP" in warning
    assert run("--share", "127.0.0.1:9001")[0] == first.replace(":9000", ":9001")
    run("--withdraw", "1")
    assert run()[:2] == ["Table 1: withdrawn", second]
    renewed = run("--renew", "1")[1]
    keys = [line.split("/")[-2] for line in (first, second, renewed)]
    assert [table_of_key(event.path, key) for key in keys] == [None, 2, 1]
    assert main(["event", "links", str(event.path), "--withdraw", "3"]) != 0
    assert main(["event", "print", str(event.path), "--doc", "signs", "--format", "html", "--share"]) == 0
    assert renewed.split()[-1] in (event.path / "print/round-1-signs.en.html").read_text()


@pytest.mark.parametrize("change", [{"format": 2}, {"tables": {"1": ""}}, {"tables": []}])
def test_a_later_or_damaged_file_of_links_is_refused(event, change):
    events.renew_links(event)
    file = event.path / ".ruleloom/links.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    with pytest.raises(RuleloomError, match="damaged, or was written by a later"):
        events.table_links(event, "/")
