"""What every format says about a game, as plain text. Whoever shows it must escape it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ruleloom.batch.report import FREE_TEXT, Report
from ruleloom.i18n import Joined, Voice, language_tag
from ruleloom.i18n.message import Message
from ruleloom.referee.findings import Finding, Points, by_team
from ruleloom.version import __version__

Labelled = tuple[str, str]


class LedgerLine(NamedTuple):
    line: int | None
    event: str  # or the part of the game, where no event scored
    seats: Sequence[int]  # a player, or a team
    points: int
    reason: str
    total: int  # the player's, so far


def file_of(report: Report) -> str:
    sheet = report.record and report.record.sheet
    return f"{report.file}[{sheet}]" if sheet else report.file


def name_of(report: Report, voice: Voice) -> str:
    if report.index > 1 or (report.record and report.record.pgn):
        return voice.text("report.numbered", file=file_of(report), number=report.index)
    return file_of(report)


def kind_of(finding: Finding) -> str:
    """The verdict that the finding leads to, or else its severity."""
    return finding.verdict or finding.severity


def explanation(finding: Finding, voice: Voice) -> list[str]:
    """The lines under a finding's message: the rule, any notes, and the earlier error that may have caused it."""
    lines = [voice.text("report.rule", sentence=finding.sentence)] if finding.sentence else []
    lines += map(voice.say, finding.notes)
    if finding.follows:
        lines.append(voice.text("report.follows", line=finding.follows))
    return lines


def scores_of(report: Report) -> list[Joined]:
    scores = {report.players.index(name): points for name, points in report.scores.items()}
    return by_team(scores, report.judgement.setup.machine.teams if report.judgement else [], report.players)


def scores_label(report: Report) -> str:
    judgement = report.judgement
    if judgement is None or not judgement.followed:
        return "report.scores-when-stopped"
    if not judgement.ended:
        return "report.scores-so-far"
    return "report.totals-as-played" if report.verdict == "illegal" else "report.totals"


def outcome(report: Report, voice: Voice) -> list[Labelled]:
    pairs = []
    if scores := scores_of(report):
        pairs.append((voice.text(scores_label(report)), voice.say(scores)))
    if winners := report.winners or [voice.text("teams.nobody")] * report.nobody_won:
        label = "report.winners-as-played" if report.verdict == "illegal" else "report.winners"
        pairs.append((voice.text(label, count=len(winners)), voice.say(winners)))
    if resigned := report.resigned:
        pairs.append((voice.text("report.resigned"), voice.say(resigned)))
    return pairs


def waiting(report: Report, voice: Voice) -> str:
    message = report.judgement and report.judgement.waiting_for()
    return voice.say(message) if message else ""


def free_text(report: Report, voice: Voice) -> list[Labelled]:
    about = report.about
    return [(voice.text(f"log.{key}"), about[key]) for key in FREE_TEXT if about.get(key)]


def settings(report: Report, voice: Voice) -> dict[str, str]:
    """The header that would give this verdict again, by keyword."""
    header = {"game": voice.text("game.title")} if report.game else {}
    if (setup := report.setup) is None:
        return header
    if report.kind != "log":
        header["record"] = voice.text("log.pad" if report.kind == "pad" else "log.bare-result")
    chosen = setup.settings
    if chosen.variant:
        header["variant"] = voice.text(f"variant.{chosen.variant}")
    if chosen.edition:
        header["edition"] = voice.text(f"edition.{chosen.edition}")
    preset = setup.game.settings(edition=chosen.edition).readings if chosen.readings else {}
    if readings := [(name, value) for name, value in chosen.readings.items() if preset[name] != value]:
        pairs = [Joined([Message(f"reading.{name}"), Message(f"reading.{name}.{value}")]) for name, value in readings]
        header["readings"] = voice.say(pairs)
    if box := setup.box:
        if Path(box.path) == setup.game.folder / "boxes" / "practice":
            header["box"] = voice.text("log.practice")
        else:
            header["box"] = voice.text("report.named-box", name=box.name, path=box.path) if box.name else box.path
    if setup.board:
        header["board"] = voice.say(setup.game.board_title(setup.board))
    return header


def warnings(report: Report, voice: Voice) -> list[str]:
    if report.verdict == "reported":
        return [voice.text("report.not-checked")]
    invented = report.setup and report.setup.box and report.setup.box.invented
    return [voice.text("report.invented")] if invented else []


def fallback_note(voice: Voice, language: str) -> list[str]:
    """A note that some text was shown in English. Call it last: the voice learns this as it is used."""
    if language == "en" or not (voice.fell_back or voice.language != language_tag(language)):
        return []
    return [voice.text("report.fell-back", language=language)]


def fingerprints(report: Report, voice: Voice) -> list[str]:
    texts = [voice.text("report.rules-fingerprint", fingerprint=report.game.fingerprint)] if report.game else []
    if report.setup and report.setup.box:
        texts.append(voice.text("report.box-fingerprint", fingerprint=report.setup.box.fingerprint))
    return texts


def signature(report: Report, voice: Voice) -> str:
    """The version and fingerprints. batch/discovery.py recognises a saved report by this line."""
    return " · ".join([f"ruleloom {__version__}", *fingerprints(report, voice)])


def labelled(pairs: Iterable[Labelled], voice: Voice) -> list[str]:
    return [voice.text("words.labelled", label=label, text=text.replace("\n", "\n  ")) for label, text in pairs]


def provenance(report: Report, voice: Voice, language: str) -> list[str]:
    """The closing lines, which say what the verdict rests on."""
    chosen = [(voice.text(f"log.{key}"), text) for key, text in settings(report, voice).items()]
    lines = [" · ".join(labelled(chosen, voice)), *map(voice.say, report.unchecked), *warnings(report, voice)]
    last_line = signature(report, voice)
    return [*lines, *fallback_note(voice, language), last_line]


def team_name(report: Report, seats: Sequence[int]) -> str:
    return " & ".join(report.players[seat] for seat in seats)


def reason_of(report: Report, rule: str) -> Message:
    return Message(f"rule.{rule}.title" if report.game and rule in report.game.rule else f"referee.rule-{rule}")


def points_json(report: Report, points: Points, voice: Voice) -> dict[str, Any]:
    return {
        "line": points.line,
        "player": report.players[points.seat],
        "points": points.points,
        "rule": points.rule,
        "reason": voice.say(reason_of(report, points.rule)),
        "final": points.final,
    }


def ledger_lines(report: Report, voice: Voice) -> list[LedgerLine]:
    if report.judgement is None:
        return []
    running = {rule for rule, _ in report.judgement.setup.machine.hooks["running"]}
    totals = [0] * len(report.players)
    lines = []
    for score, team in report.judgement.per_team(report.ledger):
        if score.entry is not None:
            event = report.judgement.body.entries[score.entry].text
        else:
            part = "final-scoring" if score.final else "in-position" if score.rule in running else "set-up"
            event = voice.text(f"report.{part}")
        totals[score.seat] += score.points
        reason = voice.say(reason_of(report, score.rule))
        lines.append(LedgerLine(score.line, event, team, score.points, reason, totals[score.seat]))
    return lines
