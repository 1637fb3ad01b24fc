"""Catalogues that were finished under an earlier ruleloom."""

import pytest

from ruleloom.errors import RuleloomError, RuleloomWarning
from ruleloom.printing import Request, print_html, printed_texts


def test_a_message_newer_than_the_catalogue_stops_no_document(copy):
    german = copy.open()
    for id in printed_texts(Request(copy.game(), "reference")):
        if german.item(id).state == "missing" and id != "print.reference":
            german.set(id, f"{german.item(id).source} ü")
    german.save()
    with pytest.raises(RuleloomError, match=r"print\.reference"):
        print_html(Request(copy.game(), "reference", ["de"]))
    entries = copy.po.read_text(encoding="utf-8").split("\n\n")
    copy.po.write_text("\n\n".join(entry for entry in entries if '"print.reference"' not in entry), encoding="utf-8")
    with pytest.warns(RuleloomWarning, match="1 text of ruleloom's own is newer"):
        assert "Kiesel" in print_html(Request(copy.game(), "reference", ["de"]))
