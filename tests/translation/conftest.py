import shutil
from pathlib import Path

import pytest

from ruleloom.cli import main
from ruleloom.game.catalogues.entries import originals
from ruleloom.loading import load_game
from ruleloom.translation import Translation

GERMAN = {
    "game.title": "Kiesel",
    "game.about": "Nehmt reihum [pebbles].",
    "term.pebble": "Kiesel|Kiesel",
    "term.pebble.about": "Ein kleiner Stein.",
    "term.heap": "Steinhaufen|Steinhaufen",
    "term.heap.about": "Dort liegen die [pebbles].",
    "verb.take": "nimmt",
    "verb.rest": "ruht",
    "section.play": "Spielen",
    "rule.turns.title": "Züge",
    "rule.turns": "Der [heap] hat zuerst {start} [pebbles]. Man zieht reihum.",
    "rule.limit.title": "Die Grenze",
    "rule.limit": "Nimm höchstens {most|# Stück|# Stücke} vom [heap].",
    "refusal.limit.1": "{player} darf nicht {amount|# Stück|# Stücke} nehmen.",
    "rule.reward.title": "Punkte",
    "rule.reward": "Jeder [pebble] zählt.",
    "aid.front": "Dein Zug",
    "aid.taking": "Nehmen",
    "aid.how-many": "Nimm bis zu **{most}** [pebbles].",
    "aid.back": "Wertung",
    "aid.points": "Punkte",
    "aid.worth": "Jeder [pebble] zählt.",
}


class Copy:
    """A user's own small game, with all its own texts in German."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.po = folder / "text" / "de.po"

    def game(self, *overlays):
        return load_game(self.folder, overlays)

    def open(self, language="de", *overlays):
        return Translation(self.game(), language, overlays)

    def translate(self, texts, language="de", *overlays):
        translation = self.open(language, *overlays)
        for id, text in texts.items():
            translation.set(id, text)
        translation.save()
        # The engine's untranslated messages are most of the file, and would be most of the tests' time.
        blocks = translation.path.read_text(encoding="utf-8").split("\n\n")
        kept = [block for block in blocks if not block.rstrip().endswith('msgstr ""')]
        translation.path.write_text("\n\n".join(kept) + "\n", encoding="utf-8")

    def edit(self, old, new, path=None):
        path = path or self.folder / "pebbles.rules"
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def change_logic(self):
        self.edit("amount <= most and", "amount < most and")

    def stale(self, language="de"):
        return {item.id: item.reasons for item in self.open(language).items("stale")}


@pytest.fixture(scope="session")
def _translated(tmp_path_factory):
    copy = Copy(tmp_path_factory.mktemp("pebbles"))
    shutil.copy(Path(__file__).with_name("pebbles.rules"), copy.folder)
    copy.translate(GERMAN)
    return copy.folder


@pytest.fixture
def copy(_translated, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Copy(Path(shutil.copytree(_translated, tmp_path / "pebbles")))


@pytest.fixture
def run(capsys):
    """The status, and all that a command printed."""

    def command(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, "".join(capsys.readouterr())

    return command


def few_originals(rules):
    return {id: text for id, text in originals(rules).items() if text.kind != "message" or id.startswith("words.")}


@pytest.fixture
def no_layout(monkeypatch):
    """Measuring the cards and listing all the engine's messages are slow, and one test is enough for them."""
    monkeypatch.setattr("ruleloom.translation.session.originals", few_originals)
    monkeypatch.setattr("ruleloom.translation.print_fit.rooms", lambda game: {})
    monkeypatch.setattr("ruleloom.translation.print_fit.places", lambda game: {})
