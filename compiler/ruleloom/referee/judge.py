"""Judging one game: from its log's entries to findings, scores and a verdict."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from ruleloom import limits
from ruleloom.game.setup import Setup
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.logs import Body, Event, Start
from ruleloom.referee.explain import Explainer
from ruleloom.referee.findings import VERDICTS, Finding, Points, Verdict, by_team
from ruleloom.referee.late_opening import late_opening
from ruleloom.referee.search.checkpoints import Checkpoints
from ruleloom.referee.search.cursor import Cursor, known
from ruleloom.referee.search.fast_path import follow_quickly
from ruleloom.referee.search.follower import Follower, ruling_on
from ruleloom.referee.search.late_start import BadStart, LateStart
from ruleloom.referee.search.score_checks import Difference
from ruleloom.referee.search.walker import Walker
from ruleloom.runtime.components import EmptyCell, MissingBoxValue
from ruleloom.runtime.deals import TooManyDeals
from ruleloom.runtime.machine import FAULTS, Machine
from ruleloom.runtime.state import DIFFERS, OVER, STEP, SearchLimit, State, given_up, notes
from ruleloom.runtime.teams import Team

_OTHER_BLANKS = 20


class Judgement:
    """The result of refereeing a log, by the fast path if it can and by the exact search otherwise.

    `players` are the names used in messages. With `trace`, the exact search is always used, and the position's trail
    holds every event. `example` names a worked example of the spec to start from. `checkpoints` save following
    again what an earlier version of the log had too.
    """

    def __init__(
        self,
        setup: Setup,
        body: Body,
        players: Sequence[object],
        trace: bool = False,
        example: str | None = None,
        checkpoints: Checkpoints | None = None,
    ) -> None:
        self.setup = setup
        self.body = body
        self.players = players
        self._trace = trace
        self._cannot_stand: set[int] = set()  # illegal entries after which the spec's logic fails
        self._reset()
        self._checkpoints = checkpoints
        if checkpoints:
            checkpoints.turn_to(setup, body, (list(players), trace, example))
        self._judge_as_far_as_possible(example)
        self.verdict: Verdict = "legal" if self.ended else "unfinished"
        if self.findings:
            self.findings.sort(key=lambda finding: finding.line)
            verdicts = [finding.verdict for finding in self.findings if finding.verdict]
            self.verdict = min(verdicts, key=VERDICTS.index, default=self.verdict)

    def _reset(self) -> None:
        self.findings: list[Finding] = []
        self.start: State | None = None
        self.position: State | None = None  # the last that could be reached, in the filling that counts
        self.frontier: list[State] = []  # every position after the last event, before any unwritten step
        self.followed = False  # to the end of the log
        self.ended = False
        self.scores: list[int] = []
        self.winners: list[int] = []
        self.blanks: list[EmptyCell] = []  # the empty cell that stopped the game, then others that the log needs
        self.first_error: int | None = None
        self.starts: list[int] = []  # the indexes of the `From:` entries
        self._stretch = range(0)  # of the entries being followed
        self._walker = Walker(self.setup, self._trace)
        self._at = 0

    def _judge_as_far_as_possible(self, example: str | None) -> None:
        """A spec may rely on its guards. If it fails after one was passed over, that event does not stand after all."""
        while True:
            try:
                return self._judge(example)
            except FAULTS as error:
                blamed = self.setup.machine.blame(error)
                if blamed is error or (breach := self._last_breach()) is None:
                    raise blamed from None
            self._cannot_stand.add(breach)
            self._checkpoints = None  # they may lie beyond that event
            self._reset()

    def _last_breach(self) -> int | None:
        """The last entry of this stretch that broke a rule, and was kept as played."""
        broke = {
            finding.entry
            for finding in self.findings
            if finding.sentence and finding.verdict in ("illegal", None) and finding.entry is not None
        }
        kept = (entry for entry in broke - self._cannot_stand if ruling_on(self.body.entries, entry)[1] != "undo")
        return max((entry for entry in kept if entry >= self._stretch.start), default=None)

    def _judge(self, example: str | None) -> None:
        self._judge_entries(example)
        if self.findings:
            self._excuse_late_opening()

    def _judge_entries(self, example: str | None) -> None:
        entries = self.body.entries
        if not (self._walker.trace or (entries and entries[0].__class__ is Start)):
            with suppress(MissingBoxValue, SearchLimit):
                self.start = self._walker.start(example=example)
                if (last := follow_quickly(self._walker, self.start, entries)) is not None:
                    self.followed = True
                    self._conclude([last])
                    return
        self._walker.renew()
        self.starts = [index for index, entry in enumerate(entries) if isinstance(entry, Start)]
        with self.setup.machine.marking():
            for first, stop in pairwise([*sorted({0, *self.starts}), len(entries)]):
                self._judge_stretch(range(first, stop), example)

    def _excuse_late_opening(self) -> None:
        """Tell a log that opens at `Round 3` about `From:`, in place of accusing it of what round 1 forbids."""
        stop = self.starts[0] if self.starts else len(self.body.entries)
        advice = late_opening(self.setup, self.body, stop, self.players)
        own = [finding for finding in self.findings if (finding.entry or 0) < stop]
        verdicts = {finding.verdict for finding in own}
        # A game that is legal from its first move to its last is whole, and only its count is wrong.
        if advice and ("illegal" in verdicts or ("score-differs" in verdicts and not self.ended)):
            self.findings = [advice, *(finding for finding in self.findings if finding not in own)]
            if not self.starts:
                self.followed, self.ended, self.scores, self.winners = False, False, [], []
        elif advice:
            self.findings = [
                finding._replace(notes=[advice.message]) if finding.entry == advice.entry else finding
                for finding in self.findings
            ]

    def _judge_stretch(self, stretch: range, example: str | None) -> None:
        """Judge the entries up to the next `From:`. The outcome of each stretch replaces that of the one before."""
        reached = self.frontier or ([self.position] if self.position else [])
        self._stretch, self._at = stretch, stretch.start
        self.frontier, self.winners, self.first_error = [], [], None
        try:
            if stretch.start in self.starts:
                late = LateStart(self._walker, self.body, self.players, stretch.start)
                late.require_later_than(reached)
                positions = late.positions(self.position)
            else:
                positions = [self._walker.start(example=example)]
            self.start = self.start or positions[0]
            self._follow(positions)
            return
        except BadStart as bad:
            self.findings += bad.findings
        except MissingBoxValue as missing:
            self._undecided("box-value", self._needs(missing.blank))
        except TooManyDeals:
            self._undecided("search-limit", Message("hidden.too-many-deals", limit=limits.DEALS))
        except SearchLimit:
            self._undecided("search-limit", Message("referee.search-limit", limit=limits.SEARCH_STEPS))
        self.followed = self.ended = False
        if self.position is not None:
            differences = [differs for differs in self.position[DIFFERS] if differs.entry in stretch]
            self.findings += map(self._difference, differences)
            with suppress(MissingBoxValue):
                self.scores = self.setup.machine.scores(self.position)

    def _follow(self, positions: list[State]) -> None:
        start = Cursor.at(self._walker, *positions)
        follower = Follower(start, self.body, self.players, self._stretch, self._cannot_stand)
        try:
            self.followed = follower.follow(self._checkpoints)
        finally:
            self.findings += follower.findings
            self._at, self.first_error, self.position = follower.index, follower.first_error, follower.position
        cursor = follower.cursor
        if self.followed:
            last_positions = cursor.settled()
            self.frontier = cursor.positions
        else:
            last_positions = [known(world)[0] for world in cursor.worlds]
        self._conclude(last_positions)

    def _conclude(self, positions: list[State]) -> None:
        """Take the outcome from the last position of the world that agrees best with the scorer's checks."""
        machine = self.setup.machine
        self.position = min(positions, key=lambda s: len(s[DIFFERS])) if len(positions) > 1 else positions[0]
        self.ended, self.scores, self.winners = self._walker.outcome(self.position)
        self.findings += [*map(self._difference, self.position[DIFFERS])]
        if self.frontier:
            self._report_missed(list(map(machine.outcome, positions)))

    def _report_missed(self, outcomes: list[tuple[bool, list[int], list[int]]]) -> None:
        """Report the `?`s: as an error if the outcome depends on their values, and otherwise as warnings."""
        entries, lines = self.body.entries, self.body.lines
        missed = [(at, entry) for at in self._stretch if isinstance(entry := entries[at], Event) and entry.missed]
        totals = list(dict.fromkeys((ended, tuple(scores), tuple(winners)) for ended, scores, winners in outcomes))
        if len(totals) > 1 and self._stretch.stop == len(entries):  # a later `From:` states what they led to
            shown: list[object] = [self._by_seat(dict(enumerate(scores))) for _, scores, _ in totals[:4]]
            if len(totals) > 4:
                shown.append("…")
            message = Message(
                "referee.missed-matters", lines=[lines[at] for at, _ in missed], totals=Joined(shown, " / ")
            )
            at, event = missed[0]
            self.findings.append(Finding(lines[at], "error", "missed-detail", message, "undecided", event.text, at))
            self.winners = []
            return
        for at, event in missed:
            self.findings.append(
                Finding(lines[at], "warning", "missed-detail", Message("referee.missed"), None, event.text, at)
            )

    def _by_seat(self, scores: dict[int, int]) -> list[object]:
        return [*by_team(scores, self.setup.machine.teams, self.players)]

    def _difference(self, difference: Difference) -> Finding:
        entry, check, actual = difference
        line = self.body.lines[entry]
        if actual is None:
            return Finding(line, "warning", check.kind, Message("referee.not-ended"), None, check.text, entry)
        if check.kind == "counter":
            ((counter, count),) = actual.items()
            id = self.setup.rules["counters"][counter]
            message = Message("referee.counter", found=Message(f"counter.{id}", n=count))
            return Finding(line, "warning", id, message, None, check.text, entry)
        if check.kind == "winner":
            written, real = ([self.players[seat] for seat in seats] for seats in (check.values, actual))
        else:
            wrong = [seat for seat in actual if actual[seat] != check.values[seat]]
            written, real = (self._by_seat({seat: scores[seat] for seat in wrong}) for scores in (check.values, actual))
        id = f"referee.{check.kind}" if real else "teams.nobody-won"
        message = Message(id, written=written or Message("teams.nobody"), found=real)
        follows = self.first_error if self.first_error and self._erred_before(entry) else None
        if follows and line < follows:  # a PGN result stands above the error that upsets it
            return Finding(line, "warning", check.kind, message, None, check.text, entry, follows=follows)
        sentence = Message(f"referee.rule-{check.kind}")
        return Finding(line, "error", check.kind, message, "score-differs", check.text, entry, sentence, (), follows)

    def _erred_before(self, entry: int) -> bool:
        return any(finding.verdict == "illegal" and (finding.entry or 0) < entry for finding in self.findings)

    def _undecided(self, rule: str, message: Message) -> None:
        body = self.body
        line, text = (body.lines[self._at], body.entries[self._at].text) if body.entries else (1, "")
        cells = [describe(blank) for blank in self.blanks[1:]]
        others = [Message("referee.also-needs", cells=cells)] if cells else []
        self.findings.append(
            Finding(line, "error", rule, message, "undecided", text, self._at, None, others, self.first_error)
        )

    def _needs(self, blank: EmptyCell) -> Message:
        """Name the empty cell, and collect the others that later events need so that all can be filled at once."""
        cells = {blank: None}
        for entry in self.body.entries[self._at :]:
            for verb, needs in self.setup.machine.hooks["needs"]:
                if verb == entry.verb and isinstance(entry, Event) and not entry.missed and len(cells) <= _OTHER_BLANKS:
                    try:
                        needs(self.position or self.setup.machine.blank, *entry.details)
                    except MissingBoxValue as missing:
                        cells[missing.blank] = None
        self.blanks = list(cells)
        return Message("referee.needs", cell=describe(blank))

    @property
    def resigned(self) -> list[int]:
        """The seats that resigned or forfeited."""
        return given_up(self.position) if self.position else []

    def waiting_for(self) -> Message | None:
        """What an unfinished game needs next."""
        if self.position is None or self.ended or not self.followed:
            return None
        explainer = Explainer(Walker(self.setup), self.players, self.body.lines)
        try:
            return explainer.waiting_for(self.position, "referee.next", "referee.next-anyone")
        except FAULTS as error:
            if self.setup.machine.blame(error) is error:
                raise
            return None  # the spec fails beyond the log's end, which changes no verdict

    def unchecked(self) -> list[Message]:
        """A sentence for each stretch of the game that the log leaves out."""
        sentences = []
        for index in self.starts:
            start, line = self.body.entries[index], self.body.lines[index]
            assert isinstance(start, Start)
            point = self.setup.start_points.point_name(start.point, start.number)
            if index:
                sentences.append(
                    Message("partial.unchecked-gap", after=self.body.lines[index - 1], point=point, line=line)
                )
            else:
                sentences.append(Message("partial.unchecked-start", point=point, line=line))
        return sentences

    def ledger(self) -> list[Points]:
        """Every point with its reason. The lines add up to `scores`."""
        if self.position is None or not self.scores:
            return []
        return ledger_of(self.setup.machine, self.position, self.body.lines)

    def per_team(self, ledger: Sequence[Points]) -> list[tuple[Points, Team]]:
        """A ledger's lines with who scored them. It repeats a team's points for each member; here they stand once."""
        team_of = self.setup.machine.team_of
        return [(points, team_of[points.seat]) for points in ledger if points.seat == team_of[points.seat][0]]


def ledger_of(machine: Machine, s: State, lines: Sequence[int]) -> list[Points]:
    """Points scored in play, then those counted from the position, then those of final scoring."""
    last = machine.with_final_scoring(s) if s[STEP] is OVER else s
    scored, played = notes(last, "points"), len(notes(s, "points"))
    ledger = [
        Points(lines[entry] if entry >= 0 else None, entry if entry >= 0 else None, seat, points, rule)
        for _, entry, seat, points, rule in scored[:played]
    ]
    for rule, running in machine.hooks["running"]:
        ledger += [Points(None, None, seat, running(last, seat), rule) for seat in range(machine.players)]
    return ledger + [Points(None, None, seat, points, rule, True) for _, _, seat, points, rule in scored[played:]]


def describe(blank: EmptyCell) -> Message:
    if not blank.column:
        return Message("referee.table", sheet=blank.sheet, file=blank.file, line=blank.line)
    return Message("referee.cell", column=blank.column, row=blank.row, file=blank.file, line=blank.line)
