import gc

import pytest


@pytest.fixture(autouse=True)
def few_collections():
    """As the command does: layout makes a great many objects, and little garbage."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    yield
    gc.set_threshold(*usual)
