"""The package keeps its shape: imports point one way, and a class name means one thing."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from importlib import import_module

import pytest

from ruleloom import old_paths, resources

# A module may import only from its own layer and those before it.
LAYERS = [
    "version limits resources model strings old_paths",
    "cache templating",
    "i18n",
    "errors",
    "files workers",
    "runtime logs",
    "dsl",
    "game",
    "referee",
    "loading",
    "batch drawing notes rule_search",
    "play disputes events",
    "reports authoring",
    "printing",
    "box_editor translation",
    "diff",
    "web",
    "cli __init__ __main__",
]


def name_of(path):
    return ".".join(["ruleloom", *path.relative_to(resources.PACKAGE).with_suffix("").parts]).removesuffix(".__init__")


TREES = {name_of(path): ast.parse(path.read_text(encoding="utf-8")) for path in resources.PACKAGE.rglob("*.py")}


def imported_by(tree):
    """The package's modules that a file imports, also inside functions and for type checking."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            submodules = (f"{node.module}.{alias.name}" for alias in node.names)
            names |= {name if name in TREES else node.module for name in submodules}
    return {name for name in names if name.partition(".")[0] == "ruleloom"}


IMPORTS = {name: imported_by(tree) for name, tree in TREES.items()}


def test_no_files_import_each_other_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(TREES)


def test_packages_import_only_from_earlier_layers():
    layers = {name: number for number, names in enumerate(LAYERS) for name in names.split()}

    def layer(module):
        return layers[f"{module}.__init__".split(".")[1]]

    upward = [(name, other) for name, others in IMPORTS.items() for other in others if layer(other) > layer(name)]
    assert upward == []


def test_each_public_class_name_is_used_once():
    names = Counter(node.name for tree in TREES.values() for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


@pytest.mark.parametrize(("old", "new"), old_paths.MOVED.items())
def test_an_old_import_path_gives_the_moved_module(old, new):
    assert import_module(old) is import_module(new)
