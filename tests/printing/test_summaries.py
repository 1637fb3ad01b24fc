"""The teaching summary and the reference, on the game that docs/summaries.md builds."""

import re

import pytest

from dsl.games import ROOT
from ruleloom import load_game
from ruleloom.errors import RuleloomError
from ruleloom.printing import Request, print_html
from ruleloom.printing.document import (
    Chapter,
    Illustration,
    ItemList,
    Paragraph,
    Picture,
    TextTable,
    plain,
    walk_blocks,
)
from ruleloom.printing.render import document_of

PAGE = (ROOT / "docs" / "summaries.md").read_text(encoding="utf-8")
RULES, OUTLINE, EXAMPLE = re.findall(r"^```rules\n(.*?)^```$", PAGE, re.M | re.S)[:3]
SPEC = "\n".join([RULES, OUTLINE, EXAMPLE])


def game_of(folder, source):
    folder.mkdir(exist_ok=True)
    (folder / "hop.rules").write_text(source, encoding="utf-8")
    return load_game(folder)


@pytest.fixture(scope="module")
def hop(tmp_path_factory):
    return game_of(tmp_path_factory.mktemp("hop"), SPEC)


def blocks(document, kind=object):
    return [block for block in walk_blocks([*document.front, *document.sections]) if isinstance(block, kind)]


def words(document):
    texts = [block.text for block in blocks(document, Paragraph)]
    texts += [item.text for block in blocks(document, ItemList) for item in block.items]
    texts += [cell for block in blocks(document, TextTable) for row in block.rows for cell in row.cells]
    return "\n".join(map(plain, texts))


def pictures(document):
    return [picture for figure in blocks(document, Illustration) for picture in figure.pictures]


def test_each_reader_gets_their_own_sentences(hop):
    summary, reference = (document_of(Request(hop, doc)) for doc in ("summary", "reference"))
    assert [section.id for section in summary.sections] == ["idea", "set-up", "play", "scoring", "forget", "glossary"]
    assert "same number of turns" in words(summary)
    assert "written down" not in words(summary)
    assert "same number of turns" not in words(reference)
    assert "written down" in words(reference)
    aid = print_html(Request(hop), measured=False)
    assert "same number of turns" in aid and "written down" not in aid
    assert not any(chapter.label for chapter in blocks(summary, Chapter))
    assert set(hop.rule) <= {chapter.label for chapter in blocks(reference, Chapter)}
    assert words(summary).count("Put the pawns on A1 and A2.") == 1


def test_one_summary_holds_every_variant_unless_one_is_chosen(hop):
    assert "is in column 3 (long: 5)." in words(document_of(Request(hop, "summary")))
    assert "is in column 5." in words(document_of(Request(hop, "summary", variant="long")))


def test_a_sentence_that_the_outline_forgets_is_still_printed(tmp_path):
    last = document_of(Request(game_of(tmp_path, SPEC.replace("    rule hopping\n", "")), "summary")).sections[-2]
    assert (plain(last.title), [chapter.id for chapter in last.blocks]) == ("More rules", ["rule-hopping"])


def test_a_spec_with_no_outline_prints_its_rules_and_nothing_empty(tmp_path):
    document = document_of(Request(game_of(tmp_path, RULES + EXAMPLE), "summary"))
    assert [chapter.id for chapter in blocks(document, Chapter) if chapter.title] == [
        *(f"rule-{id}" for id in ("lining-up", "turns", "finish", "hopping")),
        "glossary",
    ]
    assert all(table.rows for table in blocks(document, TextTable))


def test_pictures_and_their_numbers_come_from_the_referee(tmp_path):
    source = SPEC.replace("bonus = 2", "bonus = 17").replace("arrow Red.cell", "jump Red.cell")
    document = document_of(Request(game_of(tmp_path, source), "summary"))
    before, after, total = pictures(document)[-3:]
    assert (plain(before.caption), plain(after.caption), after.follows) == ("From B1", "To C1", True)
    assert [re.findall(r'data-at="(\w+)"', shot.data.decode()) for shot in (before, after)] == [
        ["B1", "A2"],
        ["C1", "A2"],
    ]
    assert (b"dasharray" in before.data, b"dasharray" in after.data) == (True, False)
    assert b'data-cell="D1"' not in before.data
    assert b">17<" in total.data
    assert "Red hops to C1, and scores 17." in words(document)


def test_a_picture_stays_beside_the_one_that_follows_from_it():
    def lengths(room):
        shots = [Picture(b"", 50, 20, "", follows=follows) for follows in (False, False, True)]
        return [len(row) for row in Illustration(shots, room=room).rows]

    assert [lengths(room) for room in (170, 120, 80)] == [[3], [1, 2], [1, 1, 1]]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("quote turns.even", "quote turns.written", "only for referees"),
        ("quote turns.even", "quote turns.evn", "even"),
        ('"Column {length}" quote finish', '"Column {length}"', "does not have 2 cells"),
        ('cross Cell("C2")', "cross Red", "nothing in the view"),
        ('log "Red hop C1"', 'log "Red hop D1"', "hopping"),
    ],
)
def test_a_mistake_in_the_teaching_is_named(tmp_path, old, new, complaint):
    with pytest.raises(RuleloomError, match=complaint):
        game_of(tmp_path, SPEC.replace(old, new))


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_reversi_is_taught_in_pictures(language):
    document = document_of(Request(load_game("reversi"), "summary", [language]))
    assert len(blocks(document, Illustration)) >= 8
    assert "more-rules" not in [section.id for section in document.sections]


@pytest.mark.parametrize(("language", "edition"), [("en", "rulebook"), ("zh-Hant", None), ("zh-Hans", "rulebook")])
def test_drake_is_taught_in_pictures_with_every_sentence_placed(language, edition):
    document = document_of(Request(load_game("francis-drake"), "summary", [language], edition=edition))
    assert "more-rules" not in [section.id for section in document.sections]
    assert len(blocks(document, Illustration)) >= 8


def test_untitled_bands_share_a_ground_and_leading_icons_are_large(tmp_path):
    (tmp_path / "icons").mkdir()
    (tmp_path / "icons" / "flag.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="M0 0h9v9z"/></svg>', encoding="utf-8"
    )

    def plan(title, label):
        outline = f"""
term cargo "cargo|cargoes"
summary
  part table "The [cargoes]"
    diagram plan
      band top "Board"
        area one "{label}"
      band bottom {title}
        area two "Finish"
"""
        return pictures(document_of(Request(game_of(tmp_path, "\n".join([RULES, EXAMPLE, outline])), "summary")))[0]

    shared, apart = plan("", "[@flag] Start"), plan('"Hand"', "Start [@flag]")
    assert [picture[0].count(b'rx="8"') for picture in (shared, apart)] == [1, 2]
    assert shared.height > plan("", "Start [@flag]").height


READING = """
reading prize "prize" "What the finish is worth"
  small "small" "Two points."
  large "large" "Nine points."
edition club "club"
  prize small
edition boxed "boxed"
  prize large
"""


def test_another_reading_is_told_beside_the_sentence_that_it_changes(tmp_path):
    game = game_of(tmp_path, SPEC.replace("const bonus = 2", READING + "const bonus = if prize is small then 2 else 9"))
    usual, boxed = (words(document_of(Request(game, "summary", edition=name))) for name in ("club", "boxed"))
    assert "scores 2. What the finish is worth. Another way, in the boxed edition: Nine points." in usual
    assert "scores 9. What the finish is worth. Another way, in the club edition: Two points." in boxed
    assert usual.count("Nine points.") == 1


def test_a_reading_that_changes_no_sentence_is_listed_at_the_end(tmp_path):
    game = game_of(tmp_path, SPEC.replace("const bonus", READING.partition("edition")[0] + "const bonus"))
    document = document_of(Request(game, "summary"))
    assert plain(document.sections[-2].title) == "Where tables differ"
    assert "What the finish is worth: Two points. Some tables play it another way: Nine points." in words(document)
