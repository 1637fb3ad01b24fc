import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleloom.files import Source
from ruleloom.game.catalogues.entries import CatalogueEntry, Original
from ruleloom.game.catalogues.po import PoCatalogue, read_catalogue
from ruleloom.game.catalogues.po_writer import catalogue_text
from ruleloom.translation.typed_text import as_stored

_AWKWARD = 'an "\\#~|.,%\n\r\t\0\x0b\x1c\x85\xa0\u2028\u3000\ufeff蓋😀'
_PIECES = ['msgid ""', 'msgid "a"', 'msgctxt "x"', 'msgstr "b"', 'msgstr ""', '"c"', "", "#", "#.", "#, fuzzy", "#~"]
_PIECES += ['#| msgid "o"', '#| "p"', '#| msgctxt "q"', '#~ msgid "a"', '#~| msgid "z"', "#|", "#: a:1", '"', "#x"]


@given(st.lists(st.sampled_from(_PIECES), max_size=12))
def test_any_order_of_lines_is_read_or_refused(lines):
    catalogue = read_catalogue(Source("any.po", data="\n".join(lines).encode()))
    assert all(id == "x" or id.startswith("xc") for id in catalogue.entries)
    assert all(fault.file == "any.po" for fault in catalogue.faults)


@settings(max_examples=60)
@given(text=st.text(_AWKWARD), comment=st.text(_AWKWARD))
def test_any_text_survives_the_file(text, comment):
    catalogue = PoCatalogue()
    entry = catalogue.entries["a.b"] = CatalogueEntry(
        "English", as_stored(text, "English"), comment=as_stored(comment, "")
    )
    written = catalogue_text(catalogue, {"rules": []}, {"a.b": Original("a.b", "English", "name")}, lambda _: ())
    assert read_catalogue(Source("de.po", data=written.encode())).entries["a.b"]._replace(line=None) == entry


ENTRY = 'msgctxt "a"\nmsgid "One"\nmsgstr "Eins"\n'


def read(text, encoding="utf-8"):
    return read_catalogue(Source("de.po", data=text.encode(encoding)))


@pytest.mark.parametrize(
    "text",
    [
        ENTRY + "#.\n",
        ENTRY + "#~\n#~|\n",
        ENTRY + '\n#| "orphan"\n' + ENTRY.replace('"a"', '"b"'),
        '#no space\n#| msgid "unclosed\n#| "rest"\n' + ENTRY,
        ENTRY.replace(' "', '"'),
        ENTRY.replace("\n", "\r\n\r\n  "),
        ENTRY.replace("msgstr", "#. a note\nmsgstr"),
        ENTRY.replace("msg", "#~ msg"),
        ENTRY.replace('"Eins"', '"Ei"\n# a note\n\n"ns"'),
        ENTRY.replace('"One"', '""\n"O"\n#. a note\n"ne"'),
        ENTRY.replace('"a"', '""\n# a note\n"a"'),
    ],
)
def test_a_loosely_typed_entry_is_read_whole(text):
    catalogue = read(text)
    assert not catalogue.faults
    assert catalogue.entries["a"][:2] == ("One", "Eins")


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        (ENTRY.replace('Eins"', "Eins"), [("quotes", 3)]),
        (ENTRY.replace('"\n', "\n", 2), [("quotes", 1), ("quotes", 2)]),
        (ENTRY.replace('msgstr "Eins"', "#. a note"), [("order", 5)]),
        ('msgctxt "a"\nmsgid "One"\nmsgstr "Eins"\nmsgstr "Zwei"\n', [("order", 4)]),
        ('# a note\n"Eins"\n', [("misplaced", 2)]),
        ('msgid "One"\nmsgstr "Eins"\n', [("no-id", 1)]),
        (ENTRY + "Eins\n", [("line", 4)]),
    ],
)
def test_a_broken_entry_is_named_by_its_line_and_the_next_is_still_read(text, faults):
    catalogue = read(text + '\nmsgctxt "b"\nmsgid "Two"\nmsgstr "Zwei"\n')
    assert [(fault.message.id.removeprefix("catalogue."), fault.line) for fault in catalogue.faults] == faults
    assert {id: entry.text for id, entry in catalogue.entries.items()} == {"b": "Zwei"}


@pytest.mark.parametrize(
    ("charset", "word"), [("Shift_JIS", "小石、ゲーム。"), ("CP1250", "ťah Źle"), ("Big5", "蓋帆"), ("EUC-KR", "자갈")]
)
def test_a_declared_charset_is_used(charset, word):
    header = f'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset={charset}\\n"\n\n'
    assert read(header + ENTRY.replace("Eins", word), charset).entries["a"].text == word
