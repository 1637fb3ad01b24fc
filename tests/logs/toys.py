"""Two small games' words, and short ways to read logs in them."""

import tomllib

from ruleloom.files import Source
from ruleloom.i18n.message import Message
from ruleloom.logs import Body, DetailWords, Entry, Event, Reader, Record, VerbWords, Vocabulary, read_records
from ruleloom.resources import MESSAGES

KEYWORDS = {
    key: f"{words['en']}/{words['zh-Hant']}".split("/")
    for key, words in tomllib.loads((MESSAGES / "log.toml").read_text("utf-8")).items()
}
NAMES = ("Ann", "Ann Lee", "紅")


def one_of(*values: str, written: bool = True) -> DetailWords:
    words = {word: value for value, spellings in enumerate(values) for word in spellings.split("/")}
    return DetailWords(Message("label"), words, None, written)


PLACE = one_of("mill/磨坊", "market/交易所", "old-ford/Old Ford/渡口")
CELL = one_of(*(f"{column}{row}" for column in "ABC" for row in (1, 2, 3)))
DIE = DetailWords(Message("label"), {}, range(1, 7), True)

FAIR = Vocabulary(
    KEYWORDS,
    [
        VerbWords(["go", "前往"], [PLACE], by_player=True, plain=True),
        VerbWords(["roll", "rolls", "擲骰"], [DIE], by_player=True, plain=False),
        VerbWords(["trade", "交易"], [one_of("wool/羊毛", "salt/所得")], by_player=True, plain=False),
        VerbWords(["send", "派"], [one_of("a", "b"), CELL], by_player=True, plain=False),
        VerbWords(["stalls", "攤位"], [PLACE, DIE], by_player=False, plain=False),
        VerbWords(["rest", "pass"], [], by_player=True, plain=False),
        VerbWords(["leave", "pass"], [one_of("x", "y", written=False)], by_player=True, plain=False),
    ],
    nameless=False,
    counters=[["Day {n}", "第{n}天"]],
    seats=[],
)
GRID = Vocabulary(
    KEYWORDS,
    [VerbWords(["mark"], [CELL], by_player=True, plain=True), VerbWords(["pass"], [], by_player=True, plain=False)],
    nameless=True,
    counters=[],
    seats=[["Cross"], ["Ring"]],
)


def records(text: str | bytes, name: str = "a.log") -> list[Record]:
    return list(read_records(Source(name, data=text.encode() if isinstance(text, str) else text), KEYWORDS))


def brief(entry: Entry, vocabulary: Vocabulary) -> str:
    """An event as `seat verb values`, and the others in the same spirit."""
    if isinstance(entry, Event):
        return " ".join(map(str, [entry.who, vocabulary.verbs[entry.verb].words[0], *entry.details]))
    return " ".join(map(str, entry[:-2]))


def outline(body: Body, vocabulary: Vocabulary = FAIR) -> list[tuple[int, str]]:
    assert body.problems == []
    return [(line, brief(entry, vocabulary)) for line, entry in zip(body.lines, body.entries, strict=True)]


def said(line: str, vocabulary: Vocabulary = FAIR) -> str:
    names = NAMES if vocabulary is FAIR else NAMES[:2]
    return "; ".join(text for _, text in outline(Reader(vocabulary).read_line(line, names), vocabulary))


def faults(found: Body | Record) -> list[tuple[int, str]]:
    return [(line, message.id.removeprefix("notation.")) for line, message in found.problems]
