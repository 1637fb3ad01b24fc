"""Taking a bare result as it is reported. Only what contradicts itself, or says too little, gets a finding."""

from collections.abc import Sequence

from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.logs import Body, Check, Ruling
from ruleloom.referee.findings import Finding, Points, Verdict
from ruleloom.referee.judge import Judgement
from ruleloom.referee.search.follower import ruling_finding
from ruleloom.runtime.teams import with_mates


class ReportedResult(Judgement):
    """`totals` has the reported totals by seat. `scores` is empty unless every player has one."""

    def __init__(self, setup: Setup, body: Body, players: Sequence[object], line: int) -> None:
        """`line` is the one that says `Record: result`."""
        self.totals: dict[int, int] = {}
        self._out: set[int] = set()
        self._line = line
        super().__init__(setup, body, players)
        if self.verdict == "legal":
            self.verdict = "reported"

    @property
    def resigned(self) -> list[int]:
        return sorted(self._out)

    def ledger(self) -> list[Points]:
        return []

    def _judge(self, example: str | None) -> None:
        named: dict[int, int] | None = None  # the winners, each with the index of its entry
        teams = self.setup.machine.teams
        for index, entry in enumerate(self.body.entries):
            if isinstance(entry, Check) and entry.kind == "result":
                if any(self.totals.setdefault(seat, total) != total for seat, total in entry.values.items()):
                    self._refuse(index, Message("pad.result-twice"))
                for team in (team for team in teams if len({entry.values.get(seat) for seat in team}) > 1):
                    self._refuse(index, Message("teams.totals-differ", players=[self.players[seat] for seat in team]))
            elif isinstance(entry, Check) and entry.kind == "winner":
                if named is not None and named.keys() != entry.values.keys():
                    self._refuse(index, Message("pad.winner-twice"))
                named = (named or {}) | dict.fromkeys(entry.values, index)
            elif isinstance(entry, Ruling) and (entry.kind == "end" or entry.gives_up):
                self._out.update([] if entry.who is None else [entry.who])
                self.findings.append(ruling_finding(entry, self.body.lines[index], self.players)._replace(entry=index))
            else:
                self._refuse(index, Message("pad.not-a-result"))
        for seat, index in sorted((named or {}).items()):
            if seat in self._out:
                self._refuse(index, Message("pad.winner-gave-up", player=self.players[seat]))
        self.followed = True
        if len(self.totals) == len(self.players):
            self.scores = [total for _, total in sorted(self.totals.items())]
        if all(finding.severity != "error" for finding in self.findings):
            self._decide(None if named is None else sorted(named))

    def _decide(self, named: list[int] | None) -> None:
        """Where all play together, a total cannot say whether they won, so only `Winner:` does."""
        machine = self.setup.machine
        out = with_mates(self._out, machine.team_of)
        rest = [seat for seat in range(len(self.players)) if seat not in out]
        sides = len({machine.team_of[seat] for seat in rest})
        lacking = [self.players[seat] for seat in rest if seat not in self.totals]
        self.ended = bool(named is not None or not lacking or (out and sides == 1))
        if named is not None or len(machine.teams) == 1:
            self.winners = named or []
        elif sides == 1:
            self.winners = rest if self.ended else []
        elif self.ended:
            self.winners = [seat for seat in rest if self.totals[seat] == max(self.totals[other] for other in rest)]
        if lacking and (self.totals or not self.ended):
            verdict: Verdict | None = None if self.ended else "unfinished"
            self.findings.append(
                Finding(self._line, "warning", "result", Message("pad.no-total", players=lacking), verdict)
            )

    def _refuse(self, index: int, message: Message) -> None:
        line, text = self.body.lines[index], self.body.entries[index].text
        self.findings.append(Finding(line, "error", "unreadable", message, "unreadable", text, index))
