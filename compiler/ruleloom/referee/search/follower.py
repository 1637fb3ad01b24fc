"""Following a whole log with the exact search, and making findings of its illegal events and rulings."""

from collections.abc import Container, Sequence
from itertools import islice

from ruleloom import limits
from ruleloom.i18n.message import Message
from ruleloom.logs import Body, Check, Entry, Event, Ruling, Start
from ruleloom.referee.explain import Explainer, Refusal
from ruleloom.referee.findings import Finding
from ruleloom.referee.search.checkpoints import Checkpoint, Checkpoints
from ruleloom.referee.search.cursor import Cursor, guesses, known, merged
from ruleloom.referee.search.score_checks import compare
from ruleloom.referee.search.walker import Frontier
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.machine import Machine
from ruleloom.runtime.state import ENTRY, OVER, STEP, TRAIL, State, end_game, give_up
from ruleloom.runtime.teams import score_team

EVENT_RULINGS = ("stands", "undo")  # the kinds of ruling that apply to the event before them
_MOST_ERRORS = 20
_GUESSES_EXPLAINED = 500


class Follower:
    """After an illegal event it goes on as if the event stood, where the spec allows, so later errors show too."""

    def __init__(
        self, start: Cursor, body: Body, players: Sequence[object], stretch: range, cannot_stand: Container[int] = ()
    ) -> None:
        self.cursor = start
        self.walker = start.walker
        self.body = body
        self.stretch = stretch  # the indexes of the entries to follow
        self.cannot_stand = cannot_stand  # the indexes of illegal events at which to stop
        self.players = players
        self.explainer = Explainer(self.walker, players, body.lines)
        self.findings: list[Finding] = []
        self.first_error: int | None = None  # the line of the first illegal event that has no ruling
        self.index = stretch.start  # of the entry being followed
        self.position = start.positions[0]  # the latest that counted

    def follow(self, checkpoints: Checkpoints | None = None) -> bool:
        """Whether the whole stretch could be followed. May raise MissingBoxValue or SearchLimit at `self.index`."""
        applied_ruling = None
        if checkpoints and (latest := checkpoints.latest(self.stretch)):
            self._resume(*latest)
        for index in range(self.index, self.stretch.stop):
            self.index, entry = index, self.body.entries[index]
            if checkpoints and isinstance(entry, Event):
                checkpoints.save(self.stretch, index, self._checkpoint())
            self.walker.allowance += limits.SEARCH_STEPS_PER_EVENT
            if isinstance(entry, Check):
                self.cursor = self.cursor.feed(self.index, entry)
            elif isinstance(entry, Event):
                applied_ruling, kind = ruling_on(self.body.entries, self.index)
                if not self._follow_event(entry, kind):
                    return False
            elif isinstance(entry, Ruling) and self.index != applied_ruling:
                self._follow_ruling(entry)
            self.position = next(iter(self.cursor.positions), self.position)
            self.cursor.require_values()
        return True

    def _checkpoint(self) -> Checkpoint:
        return Checkpoint(self.cursor, tuple(self.findings), self.first_error, self.position, self.walker.allowance)

    def _resume(self, index: int, saved: Checkpoint) -> None:
        self.cursor = Cursor(self.walker, saved.cursor.worlds, saved.cursor.checks)
        self.index, self.findings = index, list(saved.findings)
        self.first_error, self.position, self.walker.allowance = saved.first_error, saved.position, saved.allowance

    def _note(self, finding: Finding, text: str) -> None:
        follows = self.first_error if finding.severity == "error" else None
        self.findings.append(finding._replace(event=text, entry=self.index, follows=follows))

    def _follow_event(self, event: Event, ruling: str | None) -> bool:
        after = self.cursor.feed(self.index, event)
        if not after.worlds:
            return self._follow_illegal(event, ruling)
        if ruling:
            message = Message(f"referee.legal-{ruling}")
            self._note(Finding(self.body.lines[self.index], "ruled", "ruling", message), event.text)
        if ruling != "undo":
            self.cursor = after
        return True

    def _follow_illegal(self, event: Event, ruling: str | None) -> bool:
        """Report the event, and return whether the log can be followed past it."""
        explainer, line = self.explainer, self.body.lines[self.index]
        worlds = [known(reached) for reached in self.cursor.reached()]
        moves = [move for guess in islice(guesses(self.walker, event), _GUESSES_EXPLAINED) for move in guess]
        nearest = [explainer.nearest(positions, moves, self.index) for positions in worlds]
        refusals, positions = min(zip(nearest, worlds, strict=True), key=lambda pair: pair[0][0].rank)
        refusal = refusals[0]
        reason = explainer.reason(refusal, positions)
        if event.missed and refusal.guard:
            reason = Message("referee.no-value-fits", cause=reason)
        notes = explainer.alternatives(refusals)
        finding = Finding(line, "error", refusal.rule, reason, "illegal", sentence=explainer.sentence(refusal.rule))
        stood: list[Frontier] = []
        if ruling != "undo" and not event.missed and self.index not in self.cannot_stand:
            stood = [world for world in map(self._let_stand, nearest) if world]
        if ruling:
            notes.append(Message(f"referee.ruled-{ruling}"))
            self._note(finding._replace(severity="ruled", verdict=None, notes=notes), event.text)
            if ruling == "stands" and not stood:
                self._note(Finding(line, "error", "ruling", Message("referee.cannot-stand"), "undecided"), event.text)
        else:
            if sum(earlier.severity == "error" for earlier in self.findings) + 1 >= _MOST_ERRORS:
                stood = []
            if any(isinstance(entry, Event) for entry in islice(self.body.entries, self.index + 1, self.stretch.stop)):
                notes.append(Message("referee.went-on" if stood else "referee.stopped"))
                notes += self._gap_advice(bool(stood))
            self._note(finding._replace(notes=notes), event.text)
            self.first_error = self.first_error or line
        if stood:
            self.cursor = Cursor(self.walker, stood)
        return bool(stood) or ruling == "undo"

    def _gap_advice(self, went_on: bool) -> list[Message]:
        """Unwritten events show as an error that stops the referee, or as a run of errors. This is said once."""
        errors = sum(finding.severity == "error" for finding in self.findings)
        if errors > 1 or (went_on and not errors):
            return []
        points = self.walker.setup.start_points
        labels = [points.label(point) for point in points.in_play]
        return [Message("partial.perhaps-gap", points=labels, player=self.players[0])] if labels else []

    def _let_stand(self, refusals: list[Refusal]) -> Frontier:
        """The positions if the refused event is kept as it was played."""
        frontier: list[State | MissingBoxValue] = []
        for refusal in refusals:
            try:
                checked = refusal._replace(position=self._compare_ambiguous(refusal.position))
                if after := self.explainer.let_stand(checked, self.index):
                    frontier.append(after)
            except MissingBoxValue as missing:
                frontier.append(missing)
        return merged(frontier)

    def _compare_ambiguous(self, s: State) -> State:
        """Note a mismatch only if every reachable position disagrees: an illegal event or ruling has no sure step."""
        if not self.cursor.checks:
            return s
        positions = [position for reached in self.cursor.reached() for position in known(reached)]
        wrong = [
            check
            for check in self.cursor.checks
            if all(compare(self.walker, position, [check]) is not position for position in positions)
        ]
        return compare(self.walker, s, wrong)

    def _follow_ruling(self, ruling: Ruling) -> None:
        line = self.body.lines[self.index]
        if ruling.kind in EVENT_RULINGS:
            self._note(Finding(line, "error", "ruling", Message("referee.no-event"), "unreadable"), ruling.text)
            return
        if ruling.kind != "points":
            self.cursor = Cursor(self.walker, [[s] for s in self.cursor.settled()])
        self._note(ruling_finding(ruling, line, self.players), ruling.text)
        self.cursor = Cursor(self.walker, [[self._apply(ruling, s) for s in world] for world in self.cursor.worlds])

    def _apply(self, ruling: Ruling, s: State | MissingBoxValue) -> State | MissingBoxValue:
        if isinstance(s, MissingBoxValue):
            return s
        s = after_ruling(self._compare_ambiguous(s), ruling, self.index, self.walker.machine)
        if self.walker.trace:
            s[TRAIL] = (("event", self.index, None, True, s[:]), s[TRAIL])
        return s


def ruling_finding(ruling: Ruling, line: int, players: Sequence[object]) -> Finding:
    """The finding of a ruling that changes a score or ends the game, or of a resignation."""
    player = None if ruling.who is None else players[ruling.who]
    message = Message(f"referee.ruled-{ruling.kind}", player=player, points=f"{ruling.points:+}")
    return Finding(line, "ruled", "resigned" if ruling.kind == "resigns" else "ruling", message, event=ruling.text)


def after_ruling(s: State, ruling: Ruling, entry: int, machine: Machine) -> State:
    """A copy of the position, with the score changed or the game ended."""
    s = s[:]
    s[ENTRY] = entry
    if ruling.who is None:
        if s[STEP] is not OVER:
            end_game(s, None)
    elif ruling.kind == "points":
        score_team(s, ruling.points, machine.team_of[ruling.who], "ruling")
    else:
        s = give_up(s, ruling.who)
    return s


def ruling_on(entries: Sequence[Entry], event: int) -> tuple[int | None, str | None]:
    """The index and kind of the ruling on an event, if any. Penalties and checks may stand between the two."""
    for index in range(event + 1, len(entries)):
        entry = entries[index]
        if isinstance(entry, Event | Start):
            break
        if isinstance(entry, Ruling) and entry.kind in EVENT_RULINGS:
            return index, entry.kind
    return None, None
