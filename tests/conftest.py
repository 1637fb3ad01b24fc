import gc
import os
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

# Tests keep out of the user's own cache. Workers and subprocesses share this one.
os.environ.setdefault("RULELOOM_CACHE", str(Path(tempfile.gettempdir()) / f"ruleloom-tests-{os.getuid()}"))

gc.set_threshold(50_000)  # as the command does

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Hypothesis also draws on the literals of whichever modules a worker has imported, which would undo the seed.
providers._get_local_constants = lambda: providers._local_constants


def pytest_addoption(parser):
    parser.addoption("--every-case", action="store_true", help="run all the cases of tests that are marked `sampled`")


def pytest_collection_modifyitems(config, items):
    """Of a test marked `sampled(n)`, keep every nth case, counted from its last."""
    kept, dropped, seen = [], [], Counter()
    for item in reversed(items):
        mark = None if config.getoption("every_case") else item.get_closest_marker("sampled")
        (dropped if mark and seen[item.function] % mark.args[0] else kept).append(item)
        seen[item.function] += 1
    config.hook.pytest_deselected(items=dropped)
    items[:] = reversed(kept)


@pytest.fixture(scope="session")
def browser():
    """One Chromium serves every test of a process. Starting Playwright a second time can hang."""
    from playwright.sync_api import sync_playwright

    # The headless shell needs far less time for each page than the whole browser.
    chromium = next(filter(None, map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser"])), None)
    assert chromium, "These tests need Chromium: run .ci/setup dev"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
