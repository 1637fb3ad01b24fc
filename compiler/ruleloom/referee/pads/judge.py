"""Judging a score pad, by running the blocks of the spec's `pad` on one position.

A round's lines may come in any order, so the round is closed after the last of them. A check or an ending that stands
among the lines waits until then.
"""

from collections.abc import Sequence
from typing import cast

from ruleloom.errors import RuleloomError
from ruleloom.game.pad import PadForm
from ruleloom.i18n.message import Message
from ruleloom.logs import Body, Check, Event, Ruling
from ruleloom.referee.explain import RIGHT_TARGET, Explainer, Refusal, RefusalRecorder
from ruleloom.referee.findings import Finding, Points
from ruleloom.referee.judge import Judgement, ledger_of
from ruleloom.referee.search.follower import EVENT_RULINGS, after_ruling, ruling_finding, ruling_on
from ruleloom.referee.search.score_checks import compare
from ruleloom.referee.search.walker import Move
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.machine import FAULTS
from ruleloom.runtime.state import DIFFERS, ENTRY, OVER, RECORDER, STEP, State, Step, end_game, given_up
from ruleloom.runtime.values import members

_WRITING = Step("pad")  # the only step at which a pad waits


class PadJudgement(Judgement):
    """Its `position` stays None, since a pad has no moves to replay and no table to draw."""

    def __init__(self, form: PadForm, body: Body, players: Sequence[object]) -> None:
        self.form = form
        super().__init__(form.setup, body, players)

    def _reset(self) -> None:
        super()._reset()
        self.round = 0  # the last that the pad has begun
        self._s: State = self.setup.machine.blank[:]
        self._unknown: set[int] = set()  # the seats whose score lacks a line
        self._ruled: set[int | None] = set()  # the rulings that have been applied to their lines

    @property
    def resigned(self) -> list[int]:
        return given_up(self._s)

    def waiting_for(self) -> Message | None:
        if self.ended or self.resigned or self.round >= self.form.rounds or not self.followed:
            return None
        return Message("pad.next", round=self.form.heading(self.round + 1))

    def ledger(self) -> list[Points]:
        return ledger_of(self.setup.machine, self._s, self.body.lines)

    def _judge(self, example: str | None) -> None:
        machine = self.setup.machine
        machine.reset_budget()
        self._s[STEP], self._s[ENTRY] = _WRITING, -1
        try:
            if "start" in self.form.hooks:
                self.form.hooks["start"](self._s)
            before, *rounds = self._rounds()
            for index in before:
                self._follow_other(index)
            self.followed = all(map(self._follow_round, rounds))
            if self._unknown:  # a pad that lacks a line has no final totals
                self._s[STEP] = _WRITING
            self.ended, self.scores, self.winners = machine.outcome(self._s)
        except MissingBoxValue as missing:
            raise RuleloomError(Message("pad.reads-box", column=missing.blank.column)) from None
        self.findings += map(self._difference, self._s[DIFFERS])

    def _rounds(self) -> list[list[int]]:
        """The indexes of the entries above the first round, and then of each round's."""
        rounds: list[list[int]] = [[]] if self.form.counter else [[], []]
        for index, entry in enumerate(self.body.entries):
            if isinstance(entry, Check) and entry.kind == "counter":
                rounds.append([])
            rounds[-1].append(index)
        return rounds

    def _follow_round(self, indexes: list[int]) -> bool:
        """Whether the pad can be followed past this round."""
        entries = self.body.entries
        lines = [index for index in indexes if isinstance(entries[index], Event)]
        if self._s[STEP] is OVER and lines:
            message, sentence = Message("referee.game-over"), Message("referee.rule-game-over")
            self._note(lines[0], Finding(0, "error", "game-over", message, "illegal", sentence=sentence))
            return False
        self.round += 1
        if self.form.counter and self._s[STEP] is not OVER:
            self.form.hooks["next"](self._s)
        last = lines[-1] if lines else -1
        written: list[Event] = []
        waiting: list[tuple[int, set[int | None]]] = []  # each with the seats whose lines stand above it
        for index in indexes:
            entry = entries[index]
            if isinstance(entry, Event):
                if not self._follow_line(index, entry, written):
                    return False
            elif index > last:
                waiting.append((index, {*range(len(self.players))}))
            elif (isinstance(entry, Check) and written) or ends_game(entry):
                waiting.append((index, {line.who for line in written}))
            else:
                self._follow_other(index)
        if self._s[STEP] is not OVER:
            self._close(indexes, last, written, cut_short=any(ends_game(entries[index]) for index in indexes))
        for index, seats in waiting:
            self._follow_other(index, seats)
        return True

    def _follow_line(self, index: int, line: Event, written: list[Event]) -> bool:
        """Run a line, and add it to `written` unless it is taken back. False if it is illegal and cannot stand."""
        at, ruling = ruling_on(self.body.entries, index)
        self._ruled.add(at)
        if line.verb not in self.form.in_use:
            self._note(index, Finding(0, "warning", "pad-line", Message("pad.not-read")))
            return True
        arguments = self.form.arguments(line.verb, cast("Sequence[int]", line.details))
        after, fault = self._run(f"line {line.verb}", index, *([] if line.who is None else [line.who]), *arguments)
        if ruling and fault:
            notes = [Message(f"referee.ruled-{ruling}")]
            self._note(index, fault._replace(severity="ruled", verdict=None, notes=notes))
        elif ruling:
            self._note(index, Finding(0, "ruled", "ruling", Message(f"referee.legal-{ruling}")))
        elif fault:
            self._note(index, fault._replace(notes=[] if after else [Message("referee.stopped")]))
        if ruling == "stands" and not after:
            self._note(index, Finding(0, "error", "ruling", Message("referee.cannot-stand"), "undecided"))
        if after and ruling != "undo":
            self._s = after
            written.append(line)
        return bool(after) or ruling == "undo"

    def _run(self, block: str, index: int, *arguments: object) -> tuple[State | None, Finding | None]:
        """The position after a block, if its failed guards may stand, and a finding for the first that failed."""
        recorder = RefusalRecorder(self.setup, self.body.lines, waive=True)
        s = recorder.attached(self._s)
        s[ENTRY] = index
        try:
            stopped = self.form.hooks[block](s, *arguments) or index in self._cannot_stand
        except FAULTS as error:
            if not recorder.failed or self.setup.machine.blame(error) is error:
                raise
            stopped = True  # the effects rely on the guard that failed
        s[RECORDER] = None
        if not recorder.failed:
            return s, None
        guard, values, attempt = recorder.failed[0]
        rule = self.setup.rules["guards"][guard - 1]["rule"]
        explainer = Explainer(self._walker, self.players, self.body.lines)
        reason = explainer.reason(Refusal(RIGHT_TARGET, rule, s, Move(0, None, ()), guard, values, attempt), [s])
        return None if stopped else s, Finding(0, "error", rule, reason, "illegal", sentence=explainer.sentence(rule))

    def _close(self, indexes: list[int], last: int, written: list[Event], cut_short: bool) -> None:
        """Name the lines that the round lacks, and score it. A round that is `cut_short` may lack players' lines."""
        form, heading = self.form, self.form.heading(self.round)
        top = indexes[0] if indexes else None
        missing = [seat for seat in range(len(self.players)) if all(line.who != seat for line in written)]
        if missing and not cut_short:
            self._unknown.update(missing)
            message = Message("pad.no-line", round=heading, players=[self.players[seat] for seat in missing])
            self._note(top, Finding(0, "warning", "pad-line", message, "unfinished"))
        for number in form.in_use:
            needed = form.hooks.get(f"needed {number}")
            if needed and all(line.verb != number for line in written) and (seats := list(members(needed(self._s)))):
                self._unknown.update(seats)
                word, players = Message(form.lines[number]["text"] or ""), [self.players[seat] for seat in seats]
                message = Message("pad.line-needed", round=heading, word=word, players=players)
                self._note(last if written else top, Finding(0, "error", "pad-line", message, "undecided"))
        if written and "close" in form.hooks:
            after, fault = self._run("close", top if form.counter and top is not None else last)
            self._s = after or self._s
            if fault and not missing:
                self._note(last, fault)
        if self.round == form.rounds:
            end_game(self._s, None)

    def _follow_other(self, index: int, seats: set[int | None] | None = None) -> None:
        """Follow a check or a ruling. A check is compared only for `seats`, and never for one that lacks a line."""
        entry = self.body.entries[index]
        if isinstance(entry, Ruling) and entry.kind not in EVENT_RULINGS:
            self._s = after_ruling(self._s, entry, index, self.setup.machine)
            self._note(index, ruling_finding(entry, 0, self.players))
        elif isinstance(entry, Ruling) and index not in self._ruled:
            self._note(index, Finding(0, "error", "ruling", Message("referee.no-event"), "unreadable"))
        elif isinstance(entry, Check) and entry.kind != "counter" and not (entry.kind == "winner" and self._unknown):
            if entry.kind == "score" and seats is not None:
                entry = entry._replace(values={seat: n for seat, n in entry.values.items() if seat in seats})
            values = {seat: points for seat, points in entry.values.items() if seat not in self._unknown}
            self._s = compare(self._walker, self._s, [(index, entry._replace(values=values))])

    def _note(self, index: int | None, finding: Finding) -> None:
        """Add a finding at an entry, or at the top of a pad that has none."""
        line, text = (1, "") if index is None else (self.body.lines[index], self.body.entries[index].text)
        self.findings.append(finding._replace(line=line, event=text, entry=index))
        if finding.verdict == "illegal":
            self.first_error = self.first_error or line


def ends_game(entry: object) -> bool:
    return isinstance(entry, Ruling) and (entry.kind == "end" or entry.gives_up)
