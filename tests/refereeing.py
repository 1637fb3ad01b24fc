"""Short ways for tests to referee some text."""

import json
import shutil
from pathlib import Path

from ruleloom import resources
from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.files import Source

CASES = Path(__file__).parent / "cases"
CHECKER = Checker(CheckOptions())


def expected_cases():
    for path in sorted(CASES.glob("*/expected.json")):
        for name, expected in json.loads(path.read_text(encoding="utf-8")).items():
            yield path.parent / name, expected


def check(text, checker=CHECKER):
    return next(checker.check(Source("game.log", data=text.encode())))


def errors(report):
    return [(finding.line, finding.rule) for finding in report.findings if finding.severity == "error"]


def said(report, language="en"):
    return [finding["message"] for finding in report.as_json(language)["findings"]]


def example_log(game, name):
    return (resources.SPECS / game / "logs" / f"{name}.log").read_text(encoding="utf-8")


def copy_of(game, folder):
    return Path(shutil.copytree(resources.SPECS / game, folder / game))


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
