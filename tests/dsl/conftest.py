from pathlib import Path

import pytest


@pytest.fixture
def own_cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """For a test that compiles so many games that it would push all others out of the shared cache."""
    monkeypatch.setenv("RULELOOM_CACHE", str(tmp_path / "cache"))
