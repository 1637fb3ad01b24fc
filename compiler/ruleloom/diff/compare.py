"""What a change to a game touches: its rules, its translations, its printed pages and its logs."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ruleloom.batch.checker import CheckOptions
from ruleloom.batch.report import Report
from ruleloom.errors import RuleloomError
from ruleloom.game.catalogues.entries import Original, originals, same_english, same_logic
from ruleloom.game.game import Game
from ruleloom.notes import NotesFile, Remark, notes_of
from ruleloom.notes.subjects import subject_stamp, subjects_of
from ruleloom.printing import Request, documents_of, print_html, printed_texts
from ruleloom.printing.documents.aid import aid_decks
from ruleloom.printing.job import Job
from ruleloom.reports import Run
from ruleloom.translation.items import Item, LogicChange
from ruleloom.translation.print_fit import PER_TABLE_DOCUMENTS, presets, tables
from ruleloom.translation.session import Translation

_Parts = dict[str, tuple[str, list[str]]]


class TextChange(NamedTuple):
    """A change to an English text. `old` is None if it was added, and `new` if it was removed."""

    id: str
    old: str | None
    new: str | None
    rules: tuple[str, ...]


class ConstantChange(NamedTuple):
    name: str
    old: object
    new: object


class Reprint(NamedTuple):
    """A document, or some faces of an aid, that a change affects.

    With `same_words` it prints as before, but describes a rule whose logic changed, so its wording needs checking.
    """

    doc: str
    variant: str | None
    edition: str | None
    players: int | None
    faces: tuple[str, ...]  # of an aid
    languages: tuple[str, ...]
    same_words: bool = False


class LogChange(NamedTuple):
    old: Report
    new: Report


class Comparison(NamedTuple):
    old: Game
    new: Game
    added: list[str]  # rules
    removed: list[str]
    logic: list[LogicChange]
    constants: list[ConstantChange]
    texts: list[TextChange]
    stale: dict[str, list[Item]]  # by language: the texts that the change leaves stale or missing
    reprints: list[Reprint]
    logs: list[LogChange]  # those whose verdict, scores or winners differ
    games: int  # how many were refereed
    unreadable: list[Report]  # logs that neither version can read
    other_games: Sequence[Report] = ()  # logs of another game, which neither version judged
    notes: Sequence[tuple[NotesFile, Remark]] = ()  # a translator's own, which the change leaves stale

    @property
    def differs(self) -> bool:
        parts = self.added, self.removed, self.logic, self.constants, self.texts, self.stale, self.reprints, self.logs
        return any(parts) or self.old.fingerprint != self.new.fingerprint


def compare(
    old: Game,
    new: Game,
    logs: Sequence[str | Path] = (),
    box: str | Path | None = None,
    notes: str | Path | None = None,
) -> Comparison:
    before, after = _game_texts(old), _game_texts(new)
    new_logic = {id for id in after if id in before and not same_logic(before[id].logic, after[id].logic)}
    pairs = list(_judged(old, new, logs, box))
    other_games = [pair.new for pair in pairs if pair.new.game and pair.new.game.folder != new.folder]
    judged = [pair for pair in pairs if pair.new not in other_games]
    return Comparison(
        old,
        new,
        [id for id in new.rule if id not in old.rule],
        [id for id in old.rule if id not in new.rule],
        [
            LogicChange(id, old.rule[id]["logic"], rule["logic"])
            for id, rule in new.rule.items()
            if id in old.rule and old.rule[id]["fingerprint"] != rule["fingerprint"]
        ],
        _constants(old, new),
        list(_texts(before, after)),
        {tag: items for tag in new.languages[1:] if (items := _gone_stale(old, new, tag))},
        list(_reprints(old, new, new_logic)),
        [pair for pair in judged if outcome(pair.old) != outcome(pair.new)],
        len(judged),
        [pair.new for pair in judged if pair.old.verdict == pair.new.verdict == "unreadable"],
        other_games,
        list(_stale_notes(old, new, notes)),
    )


def _game_texts(game: Game) -> dict[str, Original]:
    return {id: original for id, original in originals(game.rules).items() if not original.of_engine}


def _texts(before: Mapping[str, Original], after: Mapping[str, Original]) -> Iterator[TextChange]:
    for id, original in {**before, **after}.items():
        old, new = (texts[id].source if id in texts else None for texts in (before, after))
        if old is None or new is None or not same_english(old, new):
            yield TextChange(id, old, new, tuple(original.logic))


def _for_version(game: Game, request: Request) -> Request | None:
    """The same request for another version of the game, or None if that version has no such table."""
    moved = request._replace(game=game)
    try:
        game.settings(moved.players, moved.variant, moved.edition)
    except RuleloomError:
        return None
    return moved


def _every_table(old: Game, new: Game) -> list[tuple[Request | None, Request]]:
    """Each distinct table of either version that the new one still has, as an old and a new request."""
    moved = (_for_version(new, table) for table in [*tables(new), *tables(old)])
    distinct = {request[1:]: request for request in moved if request}  # keyed by every field but the game
    return [(_for_version(old, request), request) for request in distinct.values()]


def _constants(old: Game, new: Game) -> list[ConstantChange]:
    changes = {}
    for was, now in _every_table(old, new):
        before = was.settings.constants if was else {}
        for name, value in now.settings.constants.items():
            if name in before and repr(before[name]) != repr(value):
                changes[name, repr(before[name]), repr(value)] = ConstantChange(name, before[name], value)
    return list(changes.values())


def _gone_stale(old: Game, new: Game, language: str) -> list[Item]:
    """The texts that need a translator now, and did not before."""
    before, after = Translation(old, language), Translation(new, language)
    waiting = [item for item in after.items() if item.state != "done"]
    if not before.started:
        return [item for item in waiting if item.state == "stale"]
    return [item for item in waiting if item.id not in before.originals or before.item(item.id).state == "done"]


def _stale_notes(old: Game, new: Game, file: str | Path | None) -> Iterator[tuple[NotesFile, Remark]]:
    """The notes in `file`, or else in the new version's folder, that are about a rule that differs."""
    before = {key: subject_stamp(old, subject) for key, subject in subjects_of(old).items()}
    after = {key: subject_stamp(new, subject) for key, subject in subjects_of(new).items()}
    for notes in notes_of(new, None, file, remember=False):
        for remark in notes.written:
            differs = remark.key in before and before[remark.key] != after.get(remark.key)
            if differs and remark.stamp != after.get(remark.key):
                yield notes, remark


def _parts(request: Request | None, doc: str) -> _Parts:
    """The English HTML and the text ids of each face of an aid. Any other document is one part, named ""."""
    if request is None or doc not in documents_of(request.game):
        return {}
    request = request._replace(doc=doc, draft=True, with_notes=False, with_house_marks=False)
    if doc == "aid":
        parts = {face.id: (str(face.html), face.texts) for deck in aid_decks(Job(request)) for face in deck.faces}
    else:
        try:
            parts = {"": (print_html(request, measured=False), list(printed_texts(request)))}
        except RuleloomError:  # it has no box to print from
            return {}
    return {part: (html.replace(request.game.fingerprint, ""), ids) for part, (html, ids) in parts.items()}


def _reprints(old: Game, new: Game, new_logic: set[str]) -> Iterator[Reprint]:
    retranslated = {tag: _differing(old, new, tag) if tag in old.languages[1:] else set() for tag in new.languages}
    usual = [request[1:] for request in presets(new)]
    every_table = _every_table(old, new)
    for doc in documents_of(new):
        per_table = doc in PER_TABLE_DOCUMENTS
        for was, now in every_table:
            if doc != "aid" and now[1:] not in (usual if per_table else usual[-1:]):
                continue
            before, after = _parts(was, doc), _parts(now, doc)
            table = (now.variant, now.edition, now.players) if per_table else (None, None, None)
            for (parts, same_words), tags in _affected_parts(before, after, retranslated, new_logic).items():
                yield Reprint(doc, *table, tuple(filter(None, parts)), tuple(tags), same_words)


def _affected_parts(
    before: _Parts, after: _Parts, retranslated: Mapping[str, set[str]], new_logic: set[str]
) -> dict[tuple[tuple[str, ...], bool], list[str]]:
    """Group the languages by the parts of a document to reprint (False) or to check (True)."""
    changed = [part for part in {**after, **before} if before.get(part, [""])[0] != after.get(part, [""])[0]]
    groups: dict[tuple[tuple[str, ...], bool], list[str]] = {}
    for tag, changed_ids in retranslated.items():
        to_reprint = [*changed, *(part for part, (_, ids) in after.items() if changed_ids.intersection(ids))]
        to_check = [part for part, (_, ids) in after.items() if part not in to_reprint and new_logic.intersection(ids)]
        for parts, same_words in ((to_reprint, False), (to_check, True)):
            if parts:
                groups.setdefault((tuple(dict.fromkeys(parts)), same_words), []).append(tag)
    return groups


def _differing(old: Game, new: Game, language: str) -> set[str]:
    """The ids of translations that were printed before, and are now different or no longer printed."""
    before, after = (game.catalogues[language]["texts"] for game in (old, new))
    return {id for id, text in before.items() if after.get(id) != text}


def outcome(report: Report) -> dict[str, object]:
    return {"verdict": report.verdict, "scores": report.scores, "winners": report.winners}


def _judged(old: Game, new: Game, logs: Sequence[str | Path], box: str | Path | None) -> Iterator[LogChange]:
    if not logs:
        return
    before, after = _reports(old, new, logs, box), _reports(new, old, logs, box)
    for key in {**after, **before}:
        # A file that one version cannot read may have fewer games in it.
        yield LogChange(before.get(key) or Report(key[0]), after.get(key) or Report(key[0]))


def _reports(
    game: Game, other: Game, logs: Sequence[str | Path], box: str | Path | None
) -> dict[tuple[str, int], Report]:
    run = Run(logs, CheckOptions(game.folder, box, encoding=game.encoding, replaces=[other.id]), False)
    return {(review.report.file, review.report.index): review.report for review in run.reviews()}
