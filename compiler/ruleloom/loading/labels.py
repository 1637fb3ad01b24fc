"""Makes translatable texts of the names that are printed though the spec gives no words for them.

These are the boards of the game's own boxes, columns without a title, and counters that nobody owns. Until a label is
translated, it prints as it is.
"""

from collections.abc import Iterator
from pathlib import Path

from ruleloom.i18n.voice import LABEL
from ruleloom.loading.spec_folder import board_files
from ruleloom.model import Rules, TextKind
from ruleloom.strings import fold, tidy


def with_labels(rules: Rules, folder: Path) -> Rules:
    texts = dict(rules["texts"])
    for id, name, kind in _labels(rules, folder):
        source = "".join(2 * char if char in "{}[]" else char for char in name)
        texts[LABEL + id] = {
            "source": source,
            "kind": kind,
            "place": "labels:0",
            "rules": [],
            "fingerprint": "",
            "placeholders": {},
        }
    return {**rules, "texts": texts}


def _labels(rules: Rules, folder: Path) -> Iterator[tuple[str, str, TextKind]]:
    boards = rules["board"] and rules["board"]["folder"]
    for path in board_files(folder):
        if boards and fold(path.parent.name) == fold(boards):
            yield f"board.{tidy(path.stem)}", tidy(path.stem), "word"  # a log's header may name it
    for table in rules["tables"]:
        for column in table["columns"]:
            id = f"column.{table['sheet']}.{column['name']}"
            if not column["key"] and f"{id}.title" not in rules["texts"]:
                yield id, column["name"].replace("_", " ").capitalize(), "name"
    for layer in (layer for view in rules["views"] if view["shape"] == "board" for layer in view["layers"]):
        if layer["id"] not in rules["terms"] and all(prop["name"] != "owner" for prop in layer["properties"]):
            yield f"counter.{layer['id']}", layer["id"].replace("_", " "), "name"
