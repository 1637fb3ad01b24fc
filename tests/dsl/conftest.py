from pathlib import Path

import pytest

from ruleloom.dsl.syntax.parser import keywords


@pytest.fixture
def own_cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """For a test that compiles so many games that it would push all others out of the shared cache."""
    keywords()  # loads the parser, whose tables are slow to build again
    monkeypatch.setenv("RULELOOM_CACHE", str(tmp_path / "cache"))
