"""Removes the time and the sender that a chat program puts before each message that is copied from it."""

from ruleloom.logs import punctuation
from ruleloom.logs.headers import Headers
from ruleloom.logs.punctuation import pattern

_TIME = r"(?:[上下]午 ?)?\d\d?[:.]\d\d(?::\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_DATE = r"\d{1,4}[-./]\d\d?(?:[-./]\d{1,4})?"
_STAMP = (
    rf"[\s\u200e]*(?:\[(?:{_DATE},?\s)?{_TIME}(?:,?\s{_DATE})?\]\s*(?:<[^>]+>\s*)?"  # [19:00] Cy: or [19:00] <Cy>
    rf"|{_DATE},?\s{_TIME}\s[-–]\s(?=[^:]+:)"  # 02/01/2026, 19:00 - Cy:
    rf"|{_TIME}\t[^\t]+\t"  # tabs around the sender
    rf"|[^:：]+(?:, \[{_DATE},?\s{_TIME}\]| — (?:{_DATE},?|Today at|Yesterday at)\s{_TIME})\s*$)"  # a line of its own
)


def is_chat(opening: list[str]) -> bool:
    # The pattern is slow to compile, and few logs hold a time at all.
    timed = [line for line in opening if pattern(r"\d[:.]\d\d").search(line)]
    return any(pattern(_STAMP).match(line) for line in timed)


def message_of(line: str, headers: Headers) -> str:
    stamp = pattern(_STAMP).match(line)
    if not stamp:
        return line
    text = line[stamp.end() :]
    parts = punctuation.split_head(text)
    if parts is None or stamp[0].rstrip(" ").endswith((">", "\t")) or headers.word_key(parts[0]):
        return text
    return parts[1].lstrip()
