"""Every message that the engine can say is worded, in both languages, with the same placeholders."""

import ast
import re
from functools import cache

from ruleloom import resources
from ruleloom.game.catalogues.entries import shown_values
from ruleloom.i18n.builtin import engine_entries
from ruleloom.i18n.markup import marks

ENTRIES = engine_entries()
AREAS = "|".join({id.partition(".")[0] for id in ENTRIES})
ID = re.compile(rf"(?:{AREAS})\.[a-z][a-z0-9-]*")
FILE = re.compile(r".*\.(html|css|js|toml|csv|xlsx|pdf|po|json|log|txt|svg|rules)")


def placeholders(text):
    return {part.text for part in marks(text) if part.kind == "value"}


@cache
def nodes():
    found = []
    for path in resources.PACKAGE.rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        found += [(path.name, node) for node in ast.walk(tree) if isinstance(node, ast.Call | ast.Assign)]
    return found


def said_ids(node):
    """The texts that are passed first to a call that words them, or kept as an `id` or a `key` to be passed."""
    if isinstance(node, ast.Call) and node.args and called(node) in ("Message", "text", "say", "runs", "template"):
        yield from choices(node.args[0])
    elif isinstance(node, ast.Assign) and getattr(node.targets[0], "id", None) in ("id", "key"):
        yield from choices(node.value)


def called(node):
    return getattr(node.func, "id", None) or getattr(node.func, "attr", None)


def choices(node):
    if isinstance(node, ast.IfExp):
        return [*choices(node.body), *choices(node.orelse)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def test_both_languages_have_every_message_with_the_same_placeholders():
    for id, entry in ENTRIES.items():
        assert {"en", "zh-Hant"} <= entry.keys() <= {"en", "zh-Hant", "zh-Hans", "note"}, id
        for tag in entry.keys() - {"note"}:
            # Chinese has no use for a number that only chooses a plural form.
            assert set(shown_values(entry["en"])) <= placeholders(entry[tag]) <= placeholders(entry["en"]), id
            assert not any(part.kind in ("stray", "term") for part in marks(entry[tag])), id


def test_every_id_in_the_source_is_worded():
    used = {text for _, node in nodes() for text in said_ids(node)}
    for path in resources.TEMPLATES.rglob("*.html"):
        used.update(
            re.findall(r"""(?<!url_for)(?<!link_to)\(\s*["']([\w.-]+)["']\s*[,)]""", path.read_text(encoding="utf-8"))
        )
    ids = {text for text in used if ID.fullmatch(text) and not FILE.fullmatch(text) and not text.endswith("-")}
    assert len(ids) > 300
    assert ids - ENTRIES.keys() == set()


def test_every_message_is_given_its_values():
    lacking = []
    for file, node in nodes():
        if isinstance(node, ast.Call) and called(node) in ("Message", "text"):
            given = {keyword.arg for keyword in node.keywords}
            for id in ENTRIES.keys() & said_ids(node) if None not in given else ():
                lacking += [(file, id, value) for value in placeholders(ENTRIES[id]["en"]) - given]
    assert lacking == []
