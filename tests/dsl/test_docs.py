"""The tutorial, the recipes and the reference are run as they are written."""

import re
import shlex
from pathlib import Path

import pytest
from pypdf import PdfReader

from dsl.games import ROOT, compiled, refereed, simulated, written
from ruleloom.cli import main
from ruleloom.dsl.analysis import builtins
from ruleloom.dsl.syntax.parser import keywords
from ruleloom.dsl.syntax.usage_hints import FORMS
from ruleloom.loading import load_game

REFERENCE = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
RECIPES = [part for part in (ROOT / "docs" / "recipes.md").read_text("utf-8").split("\n## ") if "```rules" in part]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def rules_in(page: str) -> str:
    return "\n".join(text for kind, text in BLOCK.findall(page) if kind == "rules")


def test_the_reference_explains_every_keyword_and_function() -> None:
    quoted = " ".join(re.findall(r"`([^`\n]+)`", BLOCK.sub("", REFERENCE)))
    assert set(keywords()) - set(re.findall(r"\w+", quoted)) == set()
    assert [name for name in (*builtins.FIXED, *builtins.ON_LISTS) if f"`{name}(" not in REFERENCE] == []


def test_the_hints_know_only_keywords() -> None:
    assert set(FORMS) <= set(keywords())


def test_the_reference_compiles_and_plays(tmp_path: Path) -> None:
    blocks = [text for kind, text in BLOCK.findall(REFERENCE) if kind == "rules"]
    first, *others = [text for text in blocks if text.startswith("format 1")]
    game = compiled(
        tmp_path / "orchard", "\n".join([first, *(text for text in blocks if text not in [first, *others])])
    )
    log = simulated(game, 5, players=3) + simulated(game, 5, terse=True)
    assert [report.verdict for report in refereed(game, log, tmp_path)] == ["legal"] * 10
    for index, source in enumerate(others):
        game = compiled(tmp_path / f"other-{index}", source)
        if game.has_box:  # only its example has the values to play with
            assert game.rules["examples"]
        else:
            assert [report.verdict for report in refereed(game, simulated(game, 3), tmp_path)] == ["legal"] * 3


def run(command: str, capsys: pytest.CaptureFixture[str]) -> tuple[int, str]:
    command, _, target = command.partition(" > ")
    program, *arguments = shlex.split(command)
    if program == "mkdir":
        Path(arguments[0]).mkdir()
        return 0, ""
    status = main(arguments)
    output = capsys.readouterr()
    if target:
        Path(target).write_text(output.out, encoding="utf-8")
    return status, output.out + output.err


def follow(page: str, capsys: pytest.CaptureFixture[str]) -> list[int]:
    """Save a page's rules and logs in the current folder, and run its commands. Gives their statuses."""
    statuses = []
    for kind, text in BLOCK.findall(page):
        if kind == "rules":
            if game := re.search(r"^game (\S+)", text, re.MULTILINE):
                spec = written(Path(game[1]), "") / "game.rules"
            spec.write_text((spec.read_text("utf-8") + "\n" + text).lstrip(), "utf-8")
        elif kind == "log":
            Path(text.split()[1]).write_text(text, encoding="utf-8")
        else:
            for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE):
                status, output = run(command, capsys)
                statuses.append(status)
                assert [line for line in shown.splitlines() if line not in output] == [], output
    return statuses


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.partition("\n")[0])
def test_a_recipe_refuses_its_log_and_plays_whole_games(recipe, tmp_path, monkeypatch, capsys) -> None:
    monkeypatch.chdir(tmp_path)
    assert follow(recipe, capsys) == [1]
    game = load_game(next(tmp_path.glob("*/game.rules")).parent)
    assert [report.verdict for report in refereed(game, simulated(game, 2), tmp_path)] == ["legal"] * 2


def test_the_tutorial(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]) -> None:
    monkeypatch.chdir(tmp_path)
    spec = Path("updraft", "game.rules")
    assert follow(TUTORIAL, capsys) == [0, 2, 0, 0, 1, 0, 0, 0, 0]
    assert len(spec.read_text("utf-8").splitlines()) < 100
    assert "3 more" in " ".join(PdfReader("aid.pdf").pages[0].extract_text().split())

    spec.write_text(spec.read_text("utf-8").replace("bonus = 3", "bonus = 5"), "utf-8")
    assert run("ruleloom print updraft --doc aid --out aid.pdf --force", capsys)[0] == 0
    assert "5 more" in " ".join(PdfReader("aid.pdf").pages[0].extract_text().split())
    assert '"score-differs"' in run("ruleloom check friday.log --format json", capsys)[1]
