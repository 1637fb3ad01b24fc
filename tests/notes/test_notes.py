"""A translator's own notes, from the file to the document."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from ruleloom import limits
from ruleloom.errors import RuleloomError, RuleloomWarning
from ruleloom.loading import load_game
from ruleloom.notes import open_notes, start_notes
from ruleloom.notes.subjects import subject_stamp, subjects_of
from ruleloom.printing import Request, print_html, print_pdf
from ruleloom.printing.document import Callout, Chapter, Illustration, Paragraph, plain, walk_blocks
from ruleloom.printing.render import document_of
from ruleloom.rule_search import find_rules

NOTE = "## The limit\nMind the {most} [pebbles].\n\nQ: May I juggle?\nA: Only with {most}.\n"


def write(copy, text, encoding="utf-8"):
    path = copy.folder / "notes" / "en.md"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def summary(copy, **options):
    return document_of(Request(copy.game(), "summary", **options))


def words(blocks):
    return [plain(block.text) for block in walk_blocks(blocks) if isinstance(block, Paragraph)]


def chapter(document, id):
    return next(block for block in walk_blocks(document.sections) if isinstance(block, Chapter) and block.id == id)


def photo(path, size=(40, 20), **options):
    Image.new("RGB", size, "red").save(path, **options)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"---\nformat: 1\nname: Club\nversion: 2\n---\nHello.\n\n{NOTE}", "utf-8"),
        (f"\nAuthor: 'Club'\n\nVersion:2\nHello.\n{NOTE}".replace("\n", "\r\n"), "utf-16"),
        (
            "譯者：Club\n版本：2\n\n    Hello.\n＃＃　x【limit】\n"
            "Mind the ｛most｝ [pebbles].\n問：May I juggle?\n答：Only with 3.",
            "utf-8-sig",
        ),
        (
            "name: Club\nversion: 2\nHello.<!-- a\nb -->\n#die grenze\n"
            "Mind the 3 pebbles.\n### May I juggle?\nOnly with 3.",
            "utf-8",
        ),
    ],
)
def test_a_file_reads_the_same_however_it_is_typed(copy, text, encoding):
    write(copy, text, encoding)
    document = summary(copy)
    assert plain(document.byline) == "Translation and notes: Club · version 2"
    assert words(document.front) == ["Hello."]
    expected = ["Translator's note Mind the 3 pebbles.", "FAQ May I juggle?", "Only with 3."]
    assert words([chapter(document, "rule-limit")])[1:] == expected


def test_sections_are_added_ordered_and_left_out_of_the_summary_alone(copy):
    write(copy, f"order: Last, play\nleave out: Points, glossary\n# First\na\n{NOTE}# Last\nb\n")
    document = summary(copy)
    assert [plain(section.title) for section in document.sections] == ["Last", "Playing", "First"]
    assert [block.id for block in chapter(document, "play").blocks] == ["rule-turns", "rule-limit"]
    reference = words(document_of(Request(copy.game(), "reference")).sections)
    assert {"Each pebble scores.", "FAQ May I juggle?"} <= set(reference) and "b" not in reference


def test_a_note_beside_a_bundled_game_follows_the_passage_that_quotes_its_rule(tmp_path):
    game = load_game("reversi")
    path = start_notes(game, "en", tmp_path / "club.md")
    assert open_notes(game, "en", path).written == []
    assert {remark.key for remark in open_notes(game, "en", path).remarks} == {"", *subjects_of(game)}
    path.write_text(path.read_text(encoding="utf-8") + "## [first-discs]\nCrosswise.", encoding="utf-8")
    last = chapter(document_of(Request(game, "summary", notes=path)), "set-up").blocks[-1]
    assert isinstance(last, Callout) and words([last]) == ["Translator's note: The first discs Crosswise."]
    path.write_text("leave out: first-discs")
    assert [problem.message.id for problem in open_notes(game, "en", path).problems] == ["remarks.no-heading"]


def test_text_stays_text(copy):
    write(
        copy, "<img src=x onerror=a()> [a](javascript:b) [c](https://example.org/?d=é) **「粗」**字 2 ** 3 {{x}} [sic]"
    )
    html = print_html(Request(copy.game(), "summary"))
    assert "&lt;img src=x onerror=a()&gt;" in html and "a (javascript:b)" in html and 'href="javascript' not in html
    assert '<a href="https://example.org/?d=%C3%A9">c</a>' in html
    assert "<strong>「粗」</strong>字 2 ** 3 {x} [sic]" in html


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nformat: 2", "has format 2"),
        ("\ngame: other", "are for other"),
        ("---\nnmae: x\n---", "cannot stand between"),
        ("\norder: limit", "Only whole sections"),
        ("\nleave out: Playng", "Did you mean “playing”"),
        ("\n## x [rule limt]", "Did you mean “rule limit”"),
        ("a\n{mots}", "Did you mean {most}"),
        ("\n![](https://example.org/a.png)", "Nothing is loaded"),
        ("\n![](../outside.png)", "outside the folder"),
        ("\n![](link.png)", "outside the folder"),
        ("\n![](none.png)", "no photo none.png"),
        ("\n![](en.md)", "not a JPEG"),
    ],
)
def test_a_fault_names_its_line_and_cause(copy, text, cause):
    path = write(copy, text)
    photo(copy.folder / "outside.png")
    (path.parent / "link.png").symlink_to(copy.folder / "outside.png")
    with pytest.raises(RuleloomError) as raised:
        summary(copy)
    assert raised.value.line == 2 and cause in str(raised.value)


def test_a_mistyped_heading_is_warned_of(copy):
    write(copy, "## The limt\na")
    with pytest.warns(RuleloomWarning, match="Did you mean"):
        summary(copy)


def test_a_phone_photo_is_printed_upright_small_and_without_its_data(copy, monkeypatch):
    path = write(copy, "## limit\n![Our table](img 1.jpg)\n![](b.webp)")
    exif = Image.Exif()
    exif.update({274: 6, 271: "SecretPhone"})
    photo(path.parent / "IMG 1.JPG", (3200, 400), exif=exif)
    photo(path.parent / "b.webp")
    (figure,) = (block for block in walk_blocks(summary(copy).sections) if isinstance(block, Illustration))
    assert b"SecretPhone" not in figure.pictures[0].data
    pages = PdfReader(io.BytesIO(print_pdf(Request(copy.game(), "summary")))).pages
    assert sorted(image.image.size for image in pages[0].images) == [(40, 20), (200, 1600)]
    assert "Our table" in pages[0].extract_text()
    photo(path.parent / "b.webp", (41, 20))
    monkeypatch.setattr(limits, "PHOTO_PIXELS", 800)
    with pytest.raises(RuleloomError, match="megapixels"):
        summary(copy)


def test_a_note_goes_stale_with_its_rule_until_it_is_confirmed(copy, run):
    path = write(copy, f"{NOTE}## Points\nFine.")
    run("new", "old", "--from", copy.folder)
    assert run("notes", "status", copy.folder)[0] == 0
    copy.edit("most = 3", "most = 4")
    assert "Translator's note Mind the 4 pebbles." in words(summary(copy).sections)
    copy.change_logic()
    status, out = run("notes", "status", copy.folder)
    assert status == 1 and "en.md:1: The note on “The limit”" in out and "amount <= most" in out
    assert "(rule limit) is stale" in run("text", "status", copy.folder)[1]
    assert [note["id"] for note in json.loads(run("diff", "old", copy.folder, "--format", "json")[1])["notes"]] == [
        "rule limit"
    ]
    assert "may be wrong" in find_rules(copy.game(), "juggle")[0].sentences[0]
    with pytest.raises(RuleloomError, match="Stale notes are not printed"):
        summary(copy)
    assert 'class="draft">Mind the' in print_html(Request(copy.game(), "summary", draft=True))
    assert run("notes", "confirm", copy.folder, "en", "limit") == (0, "Stale notes confirmed: 1\n")
    assert path.read_text().endswith(NOTE.partition("\n")[2] + "## Points\nFine.\n")
    sent = Path("sent.md")
    sent.write_text(path.read_text())
    assert open_notes(copy.game(), "en", sent).stale == []
    assert [remark.key for remark in open_notes(load_game("old"), "en", sent, remember=False).stale] == ["rule limit"]


def test_a_note_on_a_rule_that_is_gone_is_stale(copy):
    write(copy, "## Old [rule old @abc123]\nKeep me.")
    assert [remark.why_stale.id for remark in open_notes(copy.game()).stale] == ["remarks.gone"]
    assert "Keep me." in words(summary(copy, draft=True).sections)[-1]


def test_stamps_never_change(copy):
    game = copy.game()
    assert subject_stamp(game, subjects_of(game)["rule limit"]) == "bcb293"


def test_rule_search_finds_the_faq(copy, run):
    write(copy, NOTE)
    assert run("rule", copy.folder, "juggling")[1].startswith("May I juggle? [limit]\n  Only with 3.\n")
