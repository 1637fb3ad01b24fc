"""Every message that the engine can say is worded, in both languages, with the same placeholders."""

import ast
import re

from ruleloom import resources
from ruleloom.wording.engine import engine_entries
from ruleloom.wording.template import marks

ENTRIES = engine_entries()
AREAS = "|".join({id.partition(".")[0] for id in ENTRIES})
ID = re.compile(rf"(?:{AREAS})\.[a-z][a-z0-9-]*")
FILE = re.compile(r".*\.(html|css|js|toml|csv|xlsx|pdf|po|json|log|txt|svg|rules)")


def placeholders(text):
    return {part.text for part in marks(text) if part.kind == "value"}


def nodes():
    for path in resources.PACKAGE.rglob("*.py"):
        yield from ((path.name, node) for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


NODES = list(nodes())


def test_both_languages_have_every_message_with_the_same_placeholders():
    for id, entry in ENTRIES.items():
        assert {"en", "zh-Hant"} <= entry.keys() <= {"en", "zh-Hant", "zh-Hans", "note"}, id
        for tag in entry.keys() - {"note"}:
            assert placeholders(entry[tag]) == placeholders(entry["en"]), id
            assert not any(part.kind in ("stray", "term") for part in marks(entry[tag])), id


def test_every_id_in_the_source_is_worded():
    used = {node.value for _, node in NODES if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    for path in resources.TEMPLATES.rglob("*.html"):
        used.update(re.findall(r"""\(\s*["']([\w.-]+)["']\s*[,)]""", path.read_text(encoding="utf-8")))
    ids = {text for text in used if ID.fullmatch(text) and not FILE.fullmatch(text) and not text.endswith("-")}
    assert len(ids) > 300
    assert ids - ENTRIES.keys() == set()


def test_every_message_is_given_its_values():
    lacking = []
    for file, node in NODES:
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
            name, id = getattr(node.func, "id", None) or getattr(node.func, "attr", None), node.args[0].value
            given = {keyword.arg for keyword in node.keywords}
            if name in ("Message", "text") and id in ENTRIES and None not in given:
                lacking += [(file, id, value) for value in placeholders(ENTRIES[id]["en"]) - given]
    assert lacking == []
