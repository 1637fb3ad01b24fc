"""Reads the disputed event. No header has named its player, and without a box nothing has named its places.

So the log reader is tried with each word that could be the player's name. If that fails, the words after the verb are
tried as the names of spare rows, and details that are left off are tried as `?`.
"""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple
from unicodedata import normalize

from ruleloom import limits
from ruleloom.disputes.stand_in import SPARE_IDS
from ruleloom.disputes.table import DisputedTable
from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message
from ruleloom.logs.model import Event
from ruleloom.model import parse_type
from ruleloom.strings import fold, nearest, tidy

_WIDE = "\u2e80-\U0003ffff"  # scripts that are written without spaces
_NAME_END = re.compile(rf"(?<=\S)(?=[\s:]|[{_WIDE}])|(?<=[{_WIDE}])")
_TOKEN = re.compile(rf"(?<=[{_WIDE}])\d+|\d+(?=[{_WIDE}])|[{_WIDE}]+|[^\s,;:?{_WIDE}]+")
_LONGEST_NAME = 24
_MOST_TOKENS = 7
_MOST_NAMED = 2  # players and spare rows that an event's details may name


class _Attempt(NamedTuple):
    text: str
    typed: dict[str, str]  # by the id that replaced it in `text`


def read_event(table: DisputedTable, written: str) -> Event:
    """The event. The names that it gives to players and spare rows are added to the table."""
    if len(written) > limits.QUESTION_LENGTH:
        raise RuleloomError(Message("dispute.long", limit=limits.QUESTION_LENGTH))
    text = tidy(normalize("NFKC", written))
    reader = table.setup.reader(table.player_ids)
    verb = _verb_in(table, text)
    most_details = max((len(verb["details"]) for verb in table.rules["verbs"]), default=0)
    names = _possible_names(table, text, verb)
    for missing in range(most_details + 1 if verb else 1):
        for attempt in _attempts(table, text, verb):
            for name in names:
                players = _players(table, name)
                line = attempt.text + " ?" * missing
                for whole in (line, f"{players[0]} {line}") if name is None else (line,):
                    body = table.setup.reader(players).read_line(whole, players)
                    if body.problems or not body.entries:
                        continue
                    event = body.entries[0]
                    if len(body.entries) > 1 or not isinstance(event, Event):
                        raise RuleloomError(Message("dispute.one-event"))
                    if whole is not line and table.rules["types"]["Player"]["members"]:
                        event = Event(event.verb, None, event.details, text, event.others)
                    _keep_names(table, event, name, attempt.typed)
                    return event
    before = text[: verb.start()].strip(" :") if verb else text.partition(" ")[0]
    players = _players(table, before if before in names else None)
    problems = reader.read_line(text, players).problems if text else []
    raise RuleloomError(
        Message("dispute.unreadable", event=text, cause=problems[0].message)
        if problems
        else Message("dispute.one-event")
    )


def _players(table: DisputedTable, name: str | None) -> list[str]:
    return [name or table.player_ids[0], *table.player_ids[1:]]


def _verb_words(table: DisputedTable) -> list[str]:
    return [word for verb in table.rules["verbs"] for word in (*table.game.words(f"verb.{verb['id']}"), verb["id"])]


def _verb_in(table: DisputedTable, text: str) -> re.Match[str] | None:
    words = "|".join(map(re.escape, sorted(_verb_words(table), key=len, reverse=True)))
    return re.search(rf"(?<![a-z])(?:{words})(?![a-z])", text, re.IGNORECASE)


def _possible_names(table: DisputedTable, text: str, verb: re.Match[str] | None) -> list[str | None]:
    """None for an event without a name, and then the shortest first."""
    if table.rules["types"]["Player"]["members"]:
        return [None]
    names = [text[: end.start()] for end in _NAME_END.finditer(text[:_LONGEST_NAME])]
    if verb and verb.start() == 0:
        names = [name for name in names if _verb_in(table, text[len(name) :])]  # or else that word is the verb
        names += text[verb.end() :].strip(" :").split()[:1]
    reader, verbs = table.setup.reader(table.player_ids), _verb_words(table)
    return [
        None,
        *(
            name
            for name in dict.fromkeys(map(str.strip, names))
            if not reader.name_problems(_players(table, name))
            and not any(nearest(word, verbs) for word in name.split()[1:])
        ),
    ]


def _attempts(table: DisputedTable, text: str, verb: re.Match[str] | None) -> Iterator[_Attempt]:
    """The text as it is, and then with runs of words after the verb replaced by ids, the fewest words first."""
    yield _Attempt(text, {})
    if verb is None:
        return
    details = [
        parse_type(detail["type"])
        for described in table.rules["verbs"]
        if fold(verb[0]) in map(fold, (*table.game.words(f"verb.{described['id']}"), described["id"]))
        for detail in described["details"]
    ]
    types = [
        base
        for container, _, base in details
        for _ in range(_MOST_NAMED if container else 1)
        if (base in table.open_types and table.kind(base) == "row")
        or (base == "Player" and not table.rules["types"]["Player"]["members"])
    ]
    tokens = list(_TOKEN.finditer(text, verb.end()))[:_MOST_TOKENS]
    runs = [(first.start(), last.end()) for at, first in enumerate(tokens) for last in tokens[at:]]
    runs = [(start, end) for start, end in runs if not re.search("[,;?]", text[start:end])]
    for count in range(1, min(len(types), _MOST_NAMED) + 1):
        apart = [chosen for chosen in combinations(runs, count) if all(a[1] <= b[0] for a, b in pairwise(chosen))]
        for chosen in sorted(apart, key=lambda chosen: sum(end - start for start, end in chosen)):
            for chosen_types in dict.fromkeys(combinations(types, count)):
                yield _replaced(table, text, list(zip(chosen, chosen_types, strict=True)))


def _replaced(table: DisputedTable, text: str, runs: list[tuple[tuple[int, int], str]]) -> _Attempt:
    typed: dict[str, str] = {}
    line, done = "", 0
    for (start, end), type in runs:
        words = text[start:end]
        ids = table.player_ids[1:] if type == "Player" else SPARE_IDS
        id = next((id for id in ids if fold(typed.setdefault(id, words)) == fold(words)), words)
        line, done = f"{line}{text[done:start]} {id} ", end
    return _Attempt(line + text[done:], typed)


def _keep_names(table: DisputedTable, event: Event, name: str | None, typed: dict[str, str]) -> None:
    for seat, id in enumerate(table.player_ids):
        if given := typed.get(id) or (seat == 0 and name):
            table.players[seat] = table.player_ids[seat] = given
    for detail, value in zip(table.rules["verbs"][event.verb]["details"], event.details, strict=True):
        type = parse_type(detail["type"])[2]
        ids = table.components.ids[type] if type in table.open_types else []
        for row in value if isinstance(value, tuple) else [value]:
            if row is not None and 0 <= row < len(ids) and ids[row] in typed:
                table.typed[type, row] = typed[ids[row]]
