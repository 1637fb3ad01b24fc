"""Catalogues that have been through gettext's own programs."""

import re
import shutil
import subprocess

import pytest

from ruleloom.translation import export_file

pytestmark = pytest.mark.skipif(not shutil.which("msgmerge"), reason="gettext is not installed")


def gettext(*arguments):
    subprocess.run(arguments, check=True, capture_output=True)


def merge_new_template(copy, *options):
    export_file(copy.open(), "exported.po", only=("done", "stale"))
    gettext("msgfilter", "--keep-header", "--input", "exported.po", "--output-file", "template.po", "sed", "d")
    gettext("msgmerge", "--update", *options, copy.po, "template.po")


@pytest.mark.parametrize("options", [(), ("--previous",), ("--no-fuzzy-matching",)])
def test_msgmerge_leaves_stale_entries_stale_and_keeps_what_they_were_made_from(copy, options):
    german = copy.open()
    german.set("verb.take", "zieht")
    german.review("game.title")
    german.comment("game.title", "Kurz.")
    german.save()
    copy.change_logic()
    copy.edit("A small stone.", "A small round stone.")
    before = copy.open().items()
    assert {"rule.limit", "term.pebble.about"} <= copy.stale().keys()
    merge_new_template(copy, *options)
    gettext("msgcat", "--width=30", "--output-file", copy.po, copy.po)
    assert [item for item in copy.open().items() if not item.original.of_engine] == [
        item for item in before if not item.original.of_engine
    ]


def test_msgmerge_leaves_an_older_catalogue_stale(copy):
    text = re.sub(r"# ruleloom english: .*\n", "", copy.po.read_text(encoding="utf-8"))
    copy.po.write_text(re.sub(r'# ruleloom (\S+) "(.*)"', r"#. \1 \2", text), encoding="utf-8")
    copy.change_logic()
    stale = copy.stale()
    merge_new_template(copy, "--no-fuzzy-matching")
    assert copy.stale() == stale
    assert stale["rule.limit"] == ("logic",)
