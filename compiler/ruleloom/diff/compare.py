"""What a change to a game touches: its rules, its translations, its printed pages and its logs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ruleloom.batch.checker import CheckOptions
from ruleloom.batch.report import Report
from ruleloom.errors import RuleloomError
from ruleloom.game.catalogues.entries import Original, originals, same_english, same_logic
from ruleloom.game.game import Game
from ruleloom.printing import Request, documents_of, print_html, printed_texts
from ruleloom.printing.documents.aid import aid_decks
from ruleloom.printing.job import Job
from ruleloom.reports import Run
from ruleloom.translation.print_fit import presets, tables
from ruleloom.translation.session import Item, LogicChange, Translation


class TextChange(NamedTuple):
    """None is a text that was added, or removed."""

    id: str
    old: str | None
    new: str | None
    rules: tuple[str, ...]


class ConstantChange(NamedTuple):
    name: str
    old: object
    new: object


class Reprint(NamedTuple):
    """`same_words`: it prints as it did, but about a rule whose logic changed, so its words need checking."""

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
    stale: dict[str, list[Item]]  # by language: what was done, or did not exist, and now needs a translator
    reprints: list[Reprint]
    logs: list[LogChange]  # those whose verdict, scores or winners differ
    games: int  # how many were refereed
    unreadable: list[Report]  # under both versions, so nothing is known of them

    @property
    def differs(self) -> bool:
        parts = self.added, self.removed, self.logic, self.constants, self.texts, self.stale, self.reprints, self.logs
        return any(parts) or self.old.fingerprint != self.new.fingerprint


def compare(old: Game, new: Game, logs: Sequence[str | Path] = (), box: str | Path | None = None) -> Comparison:
    before, after = ({id: one for id, one in originals(game.rules).items() if not one.of_engine} for game in (old, new))
    judged = list(_judged(old, new, logs, box))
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
        list(_reprints(old, new, {id for id in after if id in before and not _same_logic(before[id], after[id])})),
        [pair for pair in judged if _outcome(pair.old) != _outcome(pair.new)],
        len(judged),
        [pair.new for pair in judged if pair.old.verdict == pair.new.verdict == "unreadable"],
    )


def _same_logic(old: Original, new: Original) -> bool:
    return same_logic(old.logic, new.logic)


def _texts(before: Mapping[str, Original], after: Mapping[str, Original]) -> Iterator[TextChange]:
    for id, original in {**before, **after}.items():
        old, new = (texts[id].source if id in texts else None for texts in (before, after))
        if old is None or new is None or not same_english(old, new):
            yield TextChange(id, old, new, tuple(original.logic))


def _in(game: Game, request: Request) -> Request | None:
    """The same table in another version, if that has it."""
    moved = request._replace(game=game)
    try:
        game.settings(moved.players, moved.variant, moved.edition)
    except RuleloomError:
        return None
    return moved


def _every_table(old: Game, new: Game) -> list[tuple[Request | None, Request]]:
    found = {request[1:]: request for game in (new, old) for one in tables(game) if (request := _in(new, one))}
    return [(_in(old, request), request) for request in found.values()]


def _constants(old: Game, new: Game) -> list[ConstantChange]:
    found = {}
    for was, now in _every_table(old, new):
        before = was.settings.constants if was else {}
        for name, value in now.settings.constants.items():
            if name in before and repr(before[name]) != repr(value):
                found[name, repr(before[name]), repr(value)] = ConstantChange(name, before[name], value)
    return list(found.values())


def _gone_stale(old: Game, new: Game, language: str) -> list[Item]:
    before, after = Translation(old, language), Translation(new, language)
    waiting = [item for item in after.items() if item.state != "done"]
    if not before.started:
        return [item for item in waiting if item.state == "stale"]
    return [item for item in waiting if item.id not in before.originals or before.item(item.id).state == "done"]


def _parts(request: Request | None) -> dict[str, tuple[str, list[str]]]:
    """Each face of an aid, or the whole of another document: how it looks in English, and its texts."""
    if request is None or request.doc not in documents_of(request.game):
        return {}
    request = request._replace(draft=True)
    if request.doc == "aid":
        found = {face.id: (str(face.html), face.texts) for deck in aid_decks(Job(request)) for face in deck.faces}
    else:
        try:
            found = {"": (print_html(request, measured=False), list(printed_texts(request)))}
        except RuleloomError:  # it has no box to print from
            return {}
    return {part: (html.replace(request.game.fingerprint, ""), ids) for part, (html, ids) in found.items()}


def _reprints(old: Game, new: Game, new_logic: set[str]) -> Iterator[Reprint]:
    retranslated = {tag: _differing(old, new, tag) for tag in new.languages if tag in old.languages and tag != "en"}
    usual = [request[1:] for request in presets(new)]
    for doc in documents_of(new):
        for was, now in _every_table(old, new):
            if doc != "aid" and now[1:] not in (usual if doc in ("summary", "scoresheet") else usual[-1:]):
                continue
            before, after = _parts(was and was._replace(doc=doc)), _parts(now._replace(doc=doc))
            changed = [part for part in {**after, **before} if before.get(part, [""])[0] != after.get(part, [""])[0]]
            groups: dict[tuple[tuple[str, ...], bool], list[str]] = {}
            for tag in new.languages:
                parts = [*changed, *(part for part, (_, ids) in after.items() if retranslated.get(tag, set()) & {*ids})]
                doubted = [part for part, (_, ids) in after.items() if part not in parts and new_logic & {*ids}]
                for some, same_words in ((parts, False), (doubted, True)):
                    if some:
                        groups.setdefault((tuple(dict.fromkeys(some)), same_words), []).append(tag)
            table = (now.variant, now.edition, now.players) if doc in ("aid", "summary", "scoresheet") else (None,) * 3
            for (faces, same_words), tags in groups.items():
                yield Reprint(doc, *table, tuple(filter(None, faces)), tuple(tags), same_words)


def _differing(old: Game, new: Game, language: str) -> set[str]:
    """The texts that printed in that language, and now print otherwise or not at all."""
    before, after = (game.catalogues[language]["texts"] for game in (old, new))
    return {id for id, text in before.items() if after.get(id) != text}


def _outcome(report: Report) -> object:
    return report.verdict, report.scores, report.winners


def _judged(old: Game, new: Game, logs: Sequence[str | Path], box: str | Path | None) -> Iterator[LogChange]:
    if not logs:
        return
    runs = [
        [one.report for one in Run(logs, CheckOptions(game.folder, box, encoding=game.encoding), False).reviews()]
        for game in (old, new)
    ]
    before = {(report.file, report.index): report for report in runs[0]}
    after = {(report.file, report.index): report for report in runs[1]}
    for key in {**after, **before}:
        # A file that one version cannot read may have fewer games in it.
        yield LogChange(before.get(key) or Report(key[0]), after.get(key) or Report(key[0]))
