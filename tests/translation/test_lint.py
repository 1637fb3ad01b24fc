import pytest

from ruleloom.files import Source
from ruleloom.loading import bundled_games, load_game
from ruleloom.translation import Translation, lint, lint_entry, lint_file, lint_printing

CHINESE = {"term.pebble": "鵝卵石 / 石頭", "term.heap": "中央石堆", "verb.take": "拿", "verb.rest": "休息"}


@pytest.mark.parametrize(
    ("language", "id", "draft", "checks"),
    [
        ("de", "rule.turns", "Der [heap] hat einige [pebbles].", ["placeholder"]),
        ("de", "rule.reward", "Jeder [pebble] zählt {most}.", ["placeholder"]),
        ("de", "rule.reward", "Jeder [pebble] im [Haufen] zählt.", ["placeholder"]),
        ("de", "rule.reward", "Jeder [pebble] zählt }.", ["placeholder"]),
        ("de", "rule.turns", "Der [heap] hat 7 [pebbles].", ["placeholder", "number"]),
        ("de", "rule.turns", "Der [heap] hat {start} [pebbles], also 7.", ["number"]),
        ("de", "rule.reward", "Jeder Brocken zählt.", ["glossary"]),
        ("de", "rule.turns", "Der Steinhauffen hat {start} [pebbles].", ["glossary"]),
        ("de", "rule.turns", "Zu Beginn des Steinhaufens liegen dort {start} Kiesel.", []),
        ("de", "rule.limit", "Nimm {most} Stücke vom [heap].", ["plural"]),
        ("de", "term.pebble", "Kiesel", ["plural"]),
        ("ru", "refusal.limit.1", "{player}: {amount|# камень|# камня}.", ["plural"]),
        ("ru", "refusal.limit.1", "{player}: {amount|# камень|# камня|# камней}.", []),
        ("de", "verb.rest", "passt / Nimmt", ["log-word"]),
        ("de", "verb.rest", "take", ["log-word"]),
        ("de", "verb.rest", "Score", ["log-word"]),
        ("de", "verb.rest", "ruht, passt", ["log-word"]),
        ("de", "aid.how-many", "Nimm **{most} [pebbles].", ["markup"]),
        ("zh-Hant", "rule.turns", "[heap]有七個[pebble]。", ["placeholder", "number"]),
        ("zh-Hant", "rule.limit", "從[heap]拿{most|# 個|# 個}。", ["plural"]),
        ("zh-Hant", "rule.reward", "每個鴨卵石都計分。", ["glossary"]),
        ("zh-Hant", "rule.reward", "每個石頭都計分。", []),
        ("zh-Hant", "rule.reward", "每个[pebble]都計分。", ["script"]),
        ("zh-Hant", "rule.reward", "皇后占了台灣一里的[pebble]，見 a.po、1.5 或「?」。", []),
        ("zh-Hant", "rule.reward", "每個[pebble]都計分,很好.", ["punctuation", "punctuation"]),
        ("zh-Hant", "rule.reward", "計分的是[pebble].", ["punctuation"]),
        ("zh-Hans", "rule.reward", "每個[pebble]都计分。", ["script"]),
    ],
)
def test_each_check_finds_its_fault_and_nothing_else(copy, language, id, draft, checks):
    if language.startswith("zh"):
        copy.translate(CHINESE, "zh-Hant")
    assert [problem.check for problem in lint_entry(copy.open(language), id, draft)] == checks


def test_the_command_names_file_and_line(copy, run):
    assert run("text", "lint", copy.folder, "de") == (0, "No problems found.\n")
    copy.translate({"rule.reward": "Jeder Brocken zählt."})
    line = copy.po.read_text().splitlines().index('msgctxt "rule.reward"') + 1
    status, said = run("text", "lint", copy.folder, "de", "--quick")
    assert status == 1 and f"de.po:{line}: rule.reward: " in said


def test_an_entry_without_its_logic_is_tied_to_it_by_confirm(copy, run):
    copy.po.write_text('msgctxt "rule.limit.title"\nmsgid "The limit"\nmsgstr "Grenze"\n')
    assert [problem.check for problem in lint(copy.open(), printed=False)] == ["logic"]
    run("text", "confirm", copy.folder, "de", "--all")
    copy.change_logic()
    assert list(copy.stale()) == ["rule.limit.title"]


def test_text_that_will_not_fit_and_characters_with_no_font(copy):
    drafts = {"aid.worth": "Jeder [pebble] zählt. " * 100, "rule.reward.title": "Punkte \U00030ede\u0378\U00016fe4"}
    problems = lint_printing(copy.open(), drafts)
    assert {(problem.id, problem.check) for problem in problems} == {
        ("aid.worth", "fit"),
        ("rule.reward.title", "font"),
    }


@pytest.mark.parametrize(
    ("game", "language", "text", "found"),
    [
        (
            "francis-drake",
            "zh-TW",
            "從普利\n矛斯出發，放下任務圓盤。\n\n蓋倫戰\n船和蓋倫帆船、任務圓\n片、交易港、交易的商品。",
            [(1, "普利矛斯"), (2, "任務圓盤"), (4, "蓋倫戰船")],
        ),
        ("duck-duck-go", "zh-Hant", "打出行動卡，移動鴨子到任一顏色浮標。移動後抽移動卡。", [(1, "行動卡")]),
        ("duck-duck-go", "zh-Hans", "打出行动卡。", [(1, "行动卡")]),
        (
            "francis-drake",
            "en",
            "A galeon and two galleons leave Plymouth.\nA mission\ndisk, a supple troupe.",
            [(1, "galeon"), (2, "mission disk")],
        ),
    ],
)
def test_any_text_is_checked_for_near_misses_across_lines(game, language, text, found):
    problems = lint_file(load_game(game), language, Source("notes.txt", data=text.encode()))
    assert [(problem.line, problem.message.values["found"]) for problem in problems] == found


@pytest.mark.parametrize("language", ["zh-Hant", "zh-Hans"])
@pytest.mark.parametrize("game", bundled_games())
def test_the_bundled_chinese_is_complete_and_clean(game, language):
    translation = Translation(load_game(game), language)
    assert [item.id for item in translation.items() if item.state != "done"] == []
    assert lint(translation, printed=False) == []


def test_a_folder_of_texts_is_checked(run, tmp_path):
    folder = tmp_path / "texts"
    folder.mkdir()
    command = ("text", "lint", "francis-drake", "en", "--file", folder)
    assert run(*command)[0] == 2
    for name in ("a.txt", "b.md", "c.png"):
        (folder / name).write_text("Visit the Shipyerd.")
    status, said = run(*command)
    assert (status, said.count("Shipyerd")) == (1, 2)
