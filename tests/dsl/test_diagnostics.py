"""Each file of bad/ is a spec, a line of dashes, and all that the compiler says about it.

After a change that is meant, run with RULELOOM_SNAPSHOTS=update and read the difference.
"""

import os
import re
from pathlib import Path

import pytest

from dsl.games import HERE, diagnostics

DASHES = "-" * 40 + "\n"


@pytest.mark.parametrize("path", sorted((HERE / "bad").glob("*.txt")), ids=lambda path: path.stem)
def test_snapshot(path: Path, tmp_path: Path) -> None:
    source, _, expected = path.read_text(encoding="utf-8").partition(DASHES)
    reports = diagnostics(tmp_path, source)
    actual = "\n\n".join(reports) + "\n"
    if os.environ.get("RULELOOM_SNAPSHOTS") == "update":
        path.write_text(source + DASHES + actual, encoding="utf-8")
    else:
        assert actual == expected
    assert reports
    for report in reports:
        assert re.fullmatch(r"game\.rules:\d+:\d+: error: .+\n  .*\n +\^+\n  hint: .+", report)
