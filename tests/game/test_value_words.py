from dsl.games import HEADING, compiled
from ruleloom.game.setup import Setup


def test_constants_and_values_in_play_get_the_same_words(tmp_path):
    spec = HEADING + 'enum Suit "suit"\n  clubs\n  hearts\nconst pairs = [set([hearts, clubs]), set([hearts])]\n'
    settings = compiled(tmp_path, spec + 'rule r "R"\n  say "S."\n  play\n    return\n').settings()
    names = [["clubs", "hearts"], ["hearts"]]
    assert settings.constants == {"pairs": names}
    assert Setup(settings).name("list of set of Suit", (0b11, 0b10), []) == names
