"""A comparison of two versions, as lines for a terminal or as JSON."""

from collections.abc import Iterator
from typing import Any

from ruleloom.batch.report import Report
from ruleloom.diff.compare import Comparison, LogChange, Reprint, outcome
from ruleloom.errors import describe_error
from ruleloom.i18n import Joined, Voice
from ruleloom.i18n.message import Message
from ruleloom.translation.side_by_side import Pair
from ruleloom.translation.text_output import logic_lines, old_and_new


def comparison_lines(comparison: Comparison, voice: Voice, columns: int) -> Iterator[str]:
    old, new = comparison.old, comparison.new
    yield voice.text("diff.versions", game=new.id, old=old.fingerprint, new=new.fingerprint)
    sections = {
        "rules": list(_rules(comparison, voice, columns - 2)),
        "texts": list(_texts(comparison, voice, columns - 2)),
        "translations": list(_stale(comparison, voice)),
        "reprints": [voice.say(_reprint(reprint)) for reprint in comparison.reprints if not reprint.same_words],
        "doubts": [voice.say(_reprint(reprint)) for reprint in comparison.reprints if reprint.same_words],
        "logs": list(_logs(comparison, voice)),
    }
    if not comparison.differs:
        yield voice.text("diff.same")
    elif not (sections["rules"] or sections["texts"]):
        yield voice.text("diff.no-rule")
    for name, lines in sections.items():
        if lines:
            yield from ("", voice.text(f"diff.{name}"), *(f"  {line}" for line in lines))


def _rules(comparison: Comparison, voice: Voice, columns: int) -> Iterator[str]:
    yield from (voice.text("diff.added-rule", rule=id) for id in comparison.added)
    yield from (voice.text("diff.removed-rule", rule=id) for id in comparison.removed)
    english = comparison.old.voice(), comparison.new.voice()
    for name, *values in comparison.constants:
        old, new = (speaker.say(value) for speaker, value in zip(english, values, strict=True))
        yield voice.text("diff.constant", name=name, old=old, new=new)
    for change in comparison.logic:
        yield from logic_lines(change, voice, columns)


def _texts(comparison: Comparison, voice: Voice, columns: int) -> Iterator[str]:
    for id, old, new, rules in comparison.texts:
        yield voice.text("diff.of-rules", id=id, rules=rules) if rules else id
        yield from old_and_new([Pair(old or "", new or "", True)], voice, columns)


def _stale(comparison: Comparison, voice: Voice) -> Iterator[str]:
    for language, items in comparison.stale.items():
        for state in ("stale", "missing"):
            if ids := [item.id for item in items if item.state == state]:
                label = Joined([language, Message(f"text.{state}")])
                yield voice.text("words.labelled", label=label, text=ids)
    yield from (describe_error(notes.error(remark.why_stale, remark.line), voice) for notes, remark in comparison.notes)


def _reprint(reprint: Reprint) -> Message:
    """Describe a document by the options of `ruleloom print` that print it."""
    chosen = {"doc": reprint.doc, "variant": reprint.variant, "edition": reprint.edition, "players": reprint.players}
    options = " ".join(f"--{name} {value}" for name, value in chosen.items() if value)
    return Message("diff.faces" if reprint.faces else "diff.document", options=options, **reprint._asdict())


def _logs(comparison: Comparison, voice: Voice) -> Iterator[str]:
    for change in comparison.logs:
        yield from _log(change, voice)
    for report in comparison.unreadable:
        yield voice.text("diff.unreadable", file=_name(report), cause=_cause(report, voice))
    for report in comparison.other_games:
        yield voice.text("formats.other-game", file=_name(report), game=report.game and report.game.id)
    if comparison.games:
        yield voice.text("diff.games", changed=len(comparison.logs), games=comparison.games)


def _name(report: Report) -> str:
    return f"{report.file} #{report.index}" if report.index > 1 else report.file


def _cause(report: Report, voice: Voice) -> str:
    game_voice = report.voice(voice.language)
    errors = [finding for finding in report.findings if finding.severity == "error"]
    return voice.text("diff.line", line=errors[0].line, cause=game_voice.say(errors[0].message)) if errors else ""


def _log(change: LogChange, voice: Voice) -> Iterator[str]:
    old, new = change
    yield _name(new)
    if old.verdict != new.verdict:
        verdicts = [Message(f"report.{report.verdict}") for report in change]
        yield f"  {voice.say(Joined(verdicts, ' → '))}"
        if cause := _cause(new, voice):
            yield f"  {cause}"
    moved = [name for name in new.scores if name in old.scores and old.scores[name] != new.scores[name]]
    if moved:
        scores = [f"{name} {old.scores[name]} → {new.scores[name]}" for name in moved]
        yield "  " + voice.text("words.labelled", label=Message("log.score"), text=scores)
    if old.winners != new.winners:
        winners = Joined([old.winners, new.winners], " → ")
        yield "  " + voice.text("words.labelled", label=Message("log.winner"), text=winners)


def comparison_json(comparison: Comparison, voice: Voice) -> dict[str, Any]:

    def plain(value: object) -> object:
        if isinstance(value, list):
            return list(map(plain, value))
        return value.id if isinstance(value, Message) else value

    return {
        "old": comparison.old.fingerprint,
        "new": comparison.new.fingerprint,
        "added": comparison.added,
        "removed": comparison.removed,
        "logic": [change._asdict() for change in comparison.logic],
        "constants": [{"name": name, "old": plain(old), "new": plain(new)} for name, old, new in comparison.constants],
        "texts": [change._asdict() for change in comparison.texts],
        "translations": {tag: {item.id: item.state for item in items} for tag, items in comparison.stale.items()},
        "notes": [
            {"file": str(notes.path), "line": remark.line, "id": remark.key} for notes, remark in comparison.notes
        ],
        "reprints": [reprint._asdict() for reprint in comparison.reprints],
        "games": comparison.games,
        "logs": [
            {"file": new.file, "index": new.index, "old": outcome(old), "new": outcome(new)}
            for old, new in comparison.logs
        ],
        "other_games": [{"file": report.file, "index": report.index} for report in comparison.other_games],
        "unreadable": [
            {"file": report.file, "index": report.index, "cause": _cause(report, voice)}
            for report in comparison.unreadable
        ],
    }
