"""In the pseudo-language no letter is plain, so any plain word is English that escaped translation."""

import re
from html.parser import HTMLParser

import pytest

from ruleloom.game.catalogues.entries import faults, originals
from ruleloom.i18n import engine_catalogues
from ruleloom.i18n.pseudo import pseudo
from ruleloom.loading import bundled_games, load_game
from ruleloom.printing import Request, documents_of, print_html

_WORD = r"[^\W\d_]+"


class Page(HTMLParser):
    """What a reader sees or hears."""

    def __init__(self, html):
        super().__init__()
        self.texts, self._tag = [], ""
        self.feed(re.sub("</?b>", "", html))  # bold may begin or end within a word

    def handle_starttag(self, tag, attributes):
        self._tag = tag
        self.texts += [value for name, value in attributes if name in ("title", "alt", "aria-label", "placeholder")]

    def handle_endtag(self, tag):
        self._tag = ""

    def handle_data(self, data):
        if self._tag not in ("style", "script"):
            self.texts.append(data)


def english_in(text, game, *typed):
    """Plain words, apart from ids, fingerprints, what the box names and what the user typed."""
    rules = game.rules
    ids = [game.id, *game.rule, *(one["id"] for kind in ("variants", "editions", "readings") for one in rules[kind])]
    ids += [id.removeprefix("referee.rule-") for id in engine_catalogues()["en"]["texts"] if "referee.rule-" in id]
    ids += [column["name"] for table in rules["tables"] for column in table["columns"]]
    boxes = [path.read_text(encoding="utf-8") for path in game.folder.glob("boxes/**/*.csv")]
    names = {cell.strip() for box in boxes for row in box.splitlines()[1:] for cell in row.split(",")}
    names |= {path.stem for path in game.folder.glob("boxes/*/*.csv")}
    text = re.sub(r"\b[0-9a-f]{8,}\b", " ", text)  # before a box's numbers can be cut out of a fingerprint
    for name in sorted({*ids, *names, *typed, "ruleloom", "en-XA"} - {""}, key=len, reverse=True):
        text = re.sub(rf"(?<![^\W\d]){re.escape(name)}(?![^\W\d])", " ", text) if name in text else text
    return {word for word in re.findall(_WORD, text) if word.isascii() and len(word) > 2 and word.strip("IVX")}


@pytest.mark.parametrize("id", bundled_games())
def test_the_pseudo_language_is_longer_and_keeps_every_mark(id):
    rules = load_game(id).rules
    texts = originals(rules).values()
    assert [one.id for one in texts if faults(pseudo(one.source), one, rules)] == []
    assert sum(len(pseudo(one.source)) for one in texts) > 1.2 * sum(len(one.source) for one in texts)


@pytest.mark.parametrize("id", bundled_games())
def test_no_english_is_left_in_any_document(id):
    game = load_game(id)
    left = {}
    for doc in documents_of(game):
        variants = [one["id"] for one in game.rules["variants"]] or [None]
        for variant in variants if doc == "aid" else variants[-1:]:
            html = print_html(Request(game, doc, ["pseudo"], variant=variant), measured=False)
            left[doc, variant] = english_in(" ".join(Page(html).texts), game)
    assert {place: words for place, words in left.items() if words} == {}


@pytest.mark.parametrize("id", bundled_games())
@pytest.mark.sampled(3)
def test_no_english_is_left_in_any_report(id, run):
    game = load_game(id)
    logs = [game.folder / "logs" / name for name in ("illegal.log", "legal.log")]
    typed = [*map(str, logs), *(log.name for log in logs)]
    for line in (line for log in logs for line in log.read_text(encoding="utf-8").splitlines()):
        typed += [line.strip(), *(piece.strip() for piece in re.split("[,:#]", line))]
    said = [run("check", *logs, "--lang", "pseudo")[1], run("show", logs[1], "--line", "20", "--lang", "pseudo")[1]]
    said.append(run("check", logs[0], "--lang", "pseudo", "--format", "csv")[1])
    said += Page(run("check", *logs, "--lang", "pseudo", "--format", "html")[1]).texts
    assert "ñ" in said[0] and english_in(" ".join(said), game, *typed) == set()


def test_no_english_is_left_in_errors_or_in_the_translators_commands(copy, run, tmp_path):
    (tmp_path / "1.csv").write_text("game.title,1\n2,3\n")
    (tmp_path / "2.log").write_text("Game: reversi\nZ9\n")
    commands = [
        ["check", "0.log", "2.log"],
        ["print", "reversi", "--doc", "aid", "--size", "0"],
        ["simulate", "reversi", "--players", "9"],
        ["text", "status", copy.folder],
        ["text", "lint", copy.folder, "de", "--quick"],
        ["text", "confirm", copy.folder, "de", "--all"],
        ["text", "import", copy.folder, "de", "1.csv"],
        ["diff", copy.folder, copy.folder],
    ]
    said = " ".join(run(*command, "--lang", "pseudo")[1] for command in commands)
    typed = [str(copy.po), "pebbles", "game.title", "Kiesel", "1.csv", "0.log", "2.log", "poker", "tarot"]
    assert english_in(said, load_game("reversi"), *typed) == set()
