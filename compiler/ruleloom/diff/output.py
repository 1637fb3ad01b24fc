"""A comparison of two versions, as lines for a terminal or as JSON."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ruleloom.batch.report import Report
from ruleloom.diff.compare import Comparison, LogChange, Reprint
from ruleloom.i18n import Joined, Voice
from ruleloom.i18n.message import Message
from ruleloom.translation.side_by_side import Pair
from ruleloom.translation.text_output import logic_lines, old_and_new


def comparison_lines(found: Comparison, voice: Voice, columns: int) -> Iterator[str]:
    yield voice.text("diff.versions", game=found.new.id, old=found.old.fingerprint, new=found.new.fingerprint)
    sections = {
        "rules": list(_rules(found, voice, columns - 2)),
        "texts": list(_texts(found, voice, columns - 2)),
        "translations": list(_stale(found, voice)),
        "reprints": [voice.say(_reprint(one)) for one in found.reprints if not one.same_words],
        "doubts": [voice.say(_reprint(one)) for one in found.reprints if one.same_words],
        "logs": list(_logs(found, voice)),
    }
    if not found.differs:
        yield voice.text("diff.same")
    elif not (sections["rules"] or sections["texts"]):
        yield voice.text("diff.no-rule")
    for name, lines in sections.items():
        if lines:
            yield from ("", voice.text(f"diff.{name}"), *(f"  {line}" for line in lines))


def _rules(found: Comparison, voice: Voice, columns: int) -> Iterator[str]:
    yield from (voice.text("diff.added-rule", rule=id) for id in found.added)
    yield from (voice.text("diff.removed-rule", rule=id) for id in found.removed)
    english = found.old.voice(), found.new.voice()
    for name, *values in found.constants:
        old, new = (own.say(value) for own, value in zip(english, values, strict=True))
        yield voice.text("diff.constant", name=name, old=old, new=new)
    for change in found.logic:
        yield from logic_lines(change, voice, columns)


def _texts(found: Comparison, voice: Voice, columns: int) -> Iterator[str]:
    for id, old, new, rules in found.texts:
        yield voice.text("diff.of-rules", id=id, rules=rules) if rules else id
        yield from old_and_new([Pair(old or "", new or "", True)], voice, columns)


def _stale(found: Comparison, voice: Voice) -> Iterator[str]:
    for language, items in found.stale.items():
        for state in ("stale", "missing"):
            if ids := [item.id for item in items if item.state == state]:
                label = Joined([language, Message(f"text.{state}")])
                yield voice.text("words.labelled", label=label, text=ids)


def _reprint(one: Reprint) -> Message:
    """In the words of `ruleloom print`, so that it can be typed."""
    chosen = {"doc": one.doc, "variant": one.variant, "edition": one.edition, "players": one.players}
    options = " ".join(f"--{name} {value}" for name, value in chosen.items() if value)
    return Message("diff.faces" if one.faces else "diff.document", options=options, **one._asdict())


def _logs(found: Comparison, voice: Voice) -> Iterator[str]:
    for change in found.logs:
        yield from _log(change, voice)
    for report in found.unreadable:
        yield voice.text("diff.unreadable", file=_name(report), cause=_cause(report, voice))
    if found.games:
        yield voice.text("diff.games", changed=len(found.logs), games=found.games)


def _name(report: Report) -> str:
    return f"{report.file} #{report.index}" if report.index > 1 else report.file


def _cause(report: Report, voice: Voice) -> str:
    own = report.voice(voice.language)
    errors = [finding for finding in report.findings if finding.severity == "error"]
    return voice.text("diff.line", line=errors[0].line, cause=own.say(errors[0].message)) if errors else ""


def _log(change: LogChange, voice: Voice) -> Iterator[str]:
    old, new = change
    yield _name(new)
    if old.verdict != new.verdict:
        verdicts = [Message(f"report.{report.verdict}") for report in change]
        yield f"  {voice.say(Joined(verdicts, ' → '))}"
        yield from (f"  {cause}" for cause in [_cause(new, voice)] if cause)
    moved = [name for name in new.scores if name in old.scores and old.scores[name] != new.scores[name]]
    if moved:
        scores = [f"{name} {old.scores[name]} → {new.scores[name]}" for name in moved]
        yield "  " + voice.text("words.labelled", label=Message("log.score"), text=scores)
    if old.winners != new.winners:
        winners = Joined([old.winners, new.winners], " → ")
        yield "  " + voice.text("words.labelled", label=Message("log.winner"), text=winners)


def comparison_json(found: Comparison, voice: Voice) -> dict[str, Any]:
    def outcome(report: Report) -> dict[str, object]:
        return {"verdict": report.verdict, "scores": report.scores, "winners": report.winners}

    def plain(value: object) -> object:
        if isinstance(value, list):
            return list(map(plain, value))
        return value.id if isinstance(value, Message) else value

    return {
        "old": found.old.fingerprint,
        "new": found.new.fingerprint,
        "added": found.added,
        "removed": found.removed,
        "logic": [change._asdict() for change in found.logic],
        "constants": [{"name": name, "old": plain(old), "new": plain(new)} for name, old, new in found.constants],
        "texts": [change._asdict() for change in found.texts],
        "translations": {tag: {item.id: item.state for item in items} for tag, items in found.stale.items()},
        "reprints": [one._asdict() for one in found.reprints],
        "games": found.games,
        "logs": [
            {"file": new.file, "index": new.index, "old": outcome(old), "new": outcome(new)} for old, new in found.logs
        ],
        "unreadable": [{"file": one.file, "index": one.index, "cause": _cause(one, voice)} for one in found.unreadable],
    }
