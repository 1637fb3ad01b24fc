"""Downloads in other formats, from the Print and Translate pages."""

import io
import shutil
import zipfile

import pytest

from ruleloom import resources


@pytest.fixture(autouse=True)
def without_pango(monkeypatch):
    """Pictures stay SVG, which is quicker."""
    monkeypatch.setattr("ruleloom.printing.publishing.can_typeset", lambda: False)


def test_markdown_comes_as_a_zip_whatever_the_printer(client):
    assert 'id="get-md"' in client.get("/print/?game=reversi&doc=summary").text
    response = client.get("/print/publish?game=reversi&doc=summary&lang=en&lang=zh-Hant&copies=3&format=md")
    names = zipfile.ZipFile(io.BytesIO(response.data)).namelist()
    assert [name for name in names if "/" not in name] == ["reversi.summary.en.md", "reversi.summary.zh-Hant.md"]
    assert "reversi.summary.en-pictures/picture-01.svg" in names


def test_a_translation_is_published_as_a_draft_until_it_is_whole(client, home):
    shutil.copytree(resources.SPECS / "reversi", home / "mine")
    (catalogue,) = (home / "mine").rglob("zh-Hant.po")
    url = "/translate/publish?game=./mine&lang=zh-Hant&doc=summary&format=web"
    assert "draft" not in client.get(url).headers["Content-Disposition"]
    catalogue.write_text(
        catalogue.read_text(encoding="utf-8").replace('msgctxt "game.about"', 'msgctxt "gone"'), "utf-8"
    )
    assert "draft" in client.get(url).headers["Content-Disposition"]
