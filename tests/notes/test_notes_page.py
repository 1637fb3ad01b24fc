"""Editing notes on the local pages."""

import io
import re

import pytest
from PIL import Image

from ruleloom.files import previous_versions
from ruleloom.notes import open_notes
from ruleloom.web import create_app

QUERY = "?game=./pebbles&lang=de"


@pytest.fixture
def client(copy):
    return create_app(copy.folder.parent).test_client()


def stamp(client, query):
    return re.search(r'name="stamp" value="(\w+)"', client.get(f"/notes/{QUERY}&{query}").text)[1]


def save(client, text, seen=None, **more):
    form = {"about": "rule limit", "text": text, "stamp": seen or stamp(client, "about=rule+limit"), **more}
    return client.post(f"/notes/note{QUERY}", data=form)


def test_a_note_is_saved_with_a_photo_and_confirmed(copy, client):
    photo = io.BytesIO()
    Image.new("RGB", (30, 20)).save(photo, "WEBP")
    before = stamp(client, "about=rule+limit")
    assert (
        save(client, "Q: Jonglieren?\r\nNein.", photo=(io.BytesIO(photo.getvalue()), "../Tisch 1.webp")).status_code
        == 303
    )
    text = open_notes(copy.game(), "de").text_of("rule limit")
    assert text == "Q: Jonglieren?\nNein.\n\n![](Tisch-1.jpg)" and (copy.folder / "notes/Tisch-1.jpg").exists()
    assert save(client, "Too late", before).status_code == 409
    assert (
        save(client, "{nothing}").status_code == save(client, "", photo=(io.BytesIO(b"no"), "a.jpg")).status_code == 400
    )
    assert "Nein." in client.get("/rules/?game=./pebbles&q=jonglieren").text
    seen = stamp(client, "about=rule+limit")
    copy.change_logic()
    assert save(client, text, seen).status_code == 409
    assert "amount &lt;= most" in client.get(f"/notes/{QUERY}&about=rule+limit").text
    save(client, text)
    assert open_notes(copy.game(), "de").stale == []
    assert len(previous_versions(copy.folder / "notes/de.md")) == 1


def test_the_header_is_saved_and_a_broken_file_can_be_mended(copy, client):
    (copy.folder / "notes").mkdir()
    (copy.folder / "notes/de.md").write_text("format: 7\n")
    assert "has format 7" in client.get(f"/notes/{QUERY}").text
    client.post(f"/notes/file{QUERY}", data={"whole": "Hallo\n# Eins, zwei\nText", "stamp": stamp(client, "")})
    sections = ["Eins, zwei", "play", "glossary"]
    form = {"name": "Klub", "section": sections, "printed": sections[:2], "down": sections[0]}
    client.post(f"/notes/header{QUERY}", data={**form, "stamp": stamp(client, "tab=header")})
    notes = open_notes(copy.game(), "de")
    assert (notes.header["name"], notes.text_of("")) == ("Klub", "Hallo")
    assert (notes.order, notes.left_out) == (["play", "Eins, zwei", "glossary"], ["glossary"])
