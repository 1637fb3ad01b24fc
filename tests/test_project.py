"""The docs tell the truth, and the engine keeps to its own rules."""

import importlib
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import ruleloom
from ruleloom import limits
from ruleloom.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/disputes.md"])
def test_the_python_of_the_docs_runs(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert blocks(page, "python")
    for code in blocks(page, "python"):
        exec(code, {})


def test_the_commands_of_the_readme_run(tmp_path, monkeypatch, capsys):
    (tmp_path / "specs").symlink_to(ROOT / "specs")
    (tmp_path / "names.txt").write_text("Red\nBlue\nGreen\n")
    monkeypatch.chdir(tmp_path)
    lines = [line for block in blocks("README.md", "sh") for line in block.split("\n")]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("ruleloom ")]
    assert len(commands) > 4
    for command in commands:
        if command[0] != "serve":
            assert main(command) == int("illegal" in " ".join(command)), command
    printed = capsys.readouterr().out
    assert [block for block in blocks("README.md", "text") if block not in printed] == []


def test_every_public_name_is_documented_and_exists():
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    for name in set(ruleloom.__all__) - {"__version__"}:
        assert getattr(ruleloom, name)
        assert re.search(rf"`{name}\b", page), name
    for module, names in re.findall(r"`(ruleloom\.[\w.]+)`: ([^|;]+)", page):
        for name in re.findall(r"`(\w+)`", names):
            assert callable(getattr(importlib.import_module(module), name))


def test_every_limit_is_stated():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    for name, value in vars(limits).items():
        if name.isupper() and isinstance(value, int):
            assert any(text in page for text in (f" {value:,}", f" {value // 2**20} MB", f" {value // 2**10} KB")), name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_engine_names_no_game():
    words = re.compile(r"\b(ducks?|buoys?|bonk|drake|galleons?|admiral|reversi|othello)\b", re.IGNORECASE)
    files = [path for folder in ("compiler", "grammar", "templates") for path in (ROOT / folder).rglob("*.*")]
    texts = {path: path.read_text(encoding="utf-8") for path in files if path.suffix != ".pyc"}
    assert [path.name for path, text in texts.items() if words.search(text)] == []


def test_checking_a_cached_game_loads_nothing_heavy():
    heavy = ["lark", "weasyprint", "jinja2", "babel", "polib", "opencc", "openpyxl", "importlib.metadata"]
    script = "import sys; from ruleloom.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "check", ROOT / "specs/francis-drake/logs/legal-zh-Hant.log"]
    runs = [subprocess.run(command, capture_output=True, encoding="utf-8", check=True) for _ in range(2)]
    assert ": legal" in runs[1].stdout
    assert set(heavy).isdisjoint(runs[1].stdout.split())
