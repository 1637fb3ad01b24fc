import re
import shutil
import subprocess
import sys

import pytest

from ruleloom.web import create_app


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def client(home):
    return create_app(home).test_client()


class Served:
    """`ruleloom serve` in a process of its own, on a free port of the loopback."""

    def __init__(self, home, share=False):
        self.home = home
        self.port = 0
        self.share = "127.0.0.1:0" if share else None
        self.start()

    def start(self):
        command = [sys.executable, "-m", "ruleloom", "serve", str(self.home), "--port", str(self.port)]
        command += ["--share", self.share] if self.share else []
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url, self.port = re.search(r"(http://127\.0\.0\.1:(\d+))/", self.process.stdout.readline()).groups()
        if self.share:
            self.share = re.search(r"http://(127\.0\.0\.1:\d+)/", self.process.stdout.readline())[1]

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def sharing(home):
    """A server that also lets phones in, on loopback."""
    server = Served(home, share=True)
    yield server
    server.kill()


@pytest.fixture(scope="session")
def _server(tmp_path_factory):
    server = Served(tmp_path_factory.mktemp("served"))
    yield server
    server.kill()


@pytest.fixture
def server(_server):
    """One process serves every test, each with an empty folder."""
    for path in _server.home.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return _server


@pytest.fixture(scope="module")
def _tab(_server, browser):
    """One tab serves every test, since a new one costs more than most of them."""
    page = browser.new_page(base_url=_server.url, locale="en", reduced_motion="reduce")
    page.set_default_timeout(60_000)
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    page.on("dialog", lambda dialog: dialog.accept())
    yield page, faults
    page.context.close()


@pytest.fixture
def page(_tab, server):
    """A script's error or a breach of the content policy fails the test."""
    page, faults = _tab
    faults.clear()
    page.context.clear_cookies()
    page.set_viewport_size({"width": 1000, "height": 800})
    yield page
    page.unroute_all()
    assert faults == []
