import re
import tomllib

from hypothesis import given, settings
from hypothesis import strategies as st

from logs.toys import FAIR, GRID, NAMES, brief, records
from ruleloom.errors import RuleloomError
from ruleloom.logs import Reader, Vocabulary
from ruleloom.resources import MESSAGES, PACKAGE

WORDS = "Ann|Ann Lee|紅|mill|交易所|交易|roll|send|stalls|pass|a|A1|B2|Day|第|天|二|Score|Result|Winner|ruling|undo"
OTHERS = 'Game: g\n|Players|Note|Action|[Result "1-2"]|[|]|"|1.|4|-|²|①|٣|½|ß|\u200b'
PIECES = [*WORDS.split("|"), *OTHERS.split("|"), *"   \n\n,,;::：，。.#?{}()*%\t"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25).map("".join)
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=400)
WARM = Reader(FAIR)


@SEEDED
@given(TEXTS, st.sampled_from(["a.log", "a.csv", "a.pgn"]), st.sampled_from([FAIR, GRID]))
def test_any_file_gives_entries_or_problems(text: str, name: str, vocabulary: Vocabulary) -> None:
    try:
        found = records(text, name)
    except RuleloomError as error:
        assert error.file == name
        return
    for record in found:
        body = Reader(vocabulary).read(record, NAMES[:2])
        lines = [*body.lines, *(problem.line for problem in body.problems + record.problems)]
        assert len(list(body.lines)) == len(body.entries)
        assert set(lines) <= {number for number, _ in record.source_lines()}


@SEEDED
@given(TEXTS, st.permutations(NAMES))
def test_what_was_read_before_changes_nothing(text: str, names: list[str]) -> None:
    warm, cold = (reader.read_line(text, names) for reader in (WARM, Reader(FAIR)))
    assert [brief(entry, FAIR) for entry in warm.entries] == [brief(entry, FAIR) for entry in cold.entries]
    assert repr(warm.problems) == repr(cold.problems)


@SEEDED
@given(TEXTS)
def test_any_text_can_be_completed_or_tried_as_a_name(text: str) -> None:
    assert all(WARM.complete(text, NAMES))
    if not WARM.name_problems(["Bo", text]):
        assert [brief(entry, FAIR) for entry in WARM.read_line(f"{text} roll 1", ["Bo", text]).entries] == ["1 roll 1"]


def test_every_message_has_its_wording_and_its_use() -> None:
    code = "".join(path.read_text("utf-8") for area in ("files", "logs") for path in (PACKAGE / area).rglob("*.py"))
    for area in ("files", "notation"):
        wording = tomllib.loads((MESSAGES / f"{area}.toml").read_text("utf-8"))
        assert set(re.findall(rf'"{area}\.([a-z-]+)"', code)) == set(wording)
        for texts in wording.values():
            assert set(re.findall(r"\{(\w+)", texts["en"])) == set(re.findall(r"\{(\w+)", texts["zh-Hant"]))
