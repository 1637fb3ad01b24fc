"""The marks for a pass and for a win that PGN and pasted moves share."""

from ruleloom.logs.model import Vocabulary
from ruleloom.logs.punctuation import pattern

_PASS = r"(?i)(?<!-)--(?!-)|@@|(?<![a-z])(?:z0|pass|pa|ps)(?=[a-z]\d|[^a-z]|$)"


def pass_word(vocabulary: Vocabulary) -> str | None:
    """The verb that a mark for a pass stands for: the one called "pass", or else the only one with no details."""
    bare = [verb.words for verb in vocabulary.verbs if verb.by_player and not verb.details]
    if any("pass" in words for words in bare):
        return "pass"
    return bare[0][0] if len(bare) == 1 else None


def with_passes(moves: str, word: str | None) -> str:
    """The moves with `word` in place of each mark for a pass, such as `--`."""
    return pattern(_PASS).sub(lambda _: f" {word} ", moves) if word else moves


def winning_seat(result: str) -> int | None:
    """The seat that `1-0` or `0-1` says has won. Like totals, the numbers are in seat order."""
    return {"1-0": 0, "0-1": 1}.get(result.replace(" ", ""))
