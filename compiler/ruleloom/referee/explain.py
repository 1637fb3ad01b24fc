"""Why an event fits nowhere: the nearest miss, in words."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ruleloom.game.setup import Setup
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.referee.search.walker import Move, Walker
from ruleloom.runtime import hidden
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.state import OVER, RECORDER, STEP, Details, Offer, State

RIGHT_TARGET, WRONG_TARGET, NOT_ON_OFFER, GAME_OVER, TURN_ORDER = range(5)
_LISTED = 6  # forms of one verb


class Refusal(NamedTuple):
    rank: int
    rule: str
    position: State
    move: Move
    guard: int = 0
    values: Details = ()


class RefusalRecorder:
    """Stands in the state while an event is tried, and hears its refusals."""

    def __init__(self, setup: Setup, lines: Sequence[int], waive: bool = False) -> None:
        self.guards = setup.rules["guards"]
        self.lines = lines
        self.waive = waive
        self.heard: list[tuple[int, Details]] = []

    def __call__(self, guard: int, *values: object) -> bool:
        self.heard.append((guard, values))
        return not (self.waive and self.guards[guard - 1]["stands"])

    def line(self, entry: int | None) -> int | None:
        return self.lines[entry] if entry is not None and 0 <= entry < len(self.lines) else None

    def at(self, s: State) -> State:
        s = s[:]
        s[RECORDER] = self
        return s


class Explainer:
    def __init__(self, setup: Setup, walker: Walker, players: Sequence[object], lines: Sequence[int]) -> None:
        self.setup = setup
        self.walker = walker
        self.players = players
        self.lines = lines
        self.by_player = [verb["by_player"] for verb in setup.rules["verbs"]]

    def nearest(self, positions: Sequence[State], moves: Sequence[Move], entry: int) -> list[Refusal]:
        """The nearest miss, then the others that are just as near and break the same rule."""
        misses = [self._miss(s, move, entry) for s in positions for move in moves]
        best = min(misses, key=lambda miss: miss.rank)
        return [miss for miss in misses if (miss.rank, miss.rule) == (best.rank, best.rule)]

    def _miss(self, s: State, move: Move, entry: int) -> Refusal:
        if s[STEP] is OVER:
            return Refusal(GAME_OVER, "game-over", s, move)
        hearing = RefusalRecorder(self.setup, self.lines)
        self.walker.take(hearing.at(s), move, entry)
        offered = bool(hearing.heard)
        for verb, explain in self.setup.machine.hooks["off_turn"]:
            if verb == move.verb and not hearing.heard and (who := self._who(s, move)) is not None:
                explain(hearing.at(s), who)
        if not hearing.heard:
            return Refusal(TURN_ORDER, "turn-order", s, move)
        code, values = hearing.heard[-1]
        guard = self.setup.rules["guards"][code - 1]
        rank = NOT_ON_OFFER if not offered else WRONG_TARGET if guard["target"] else RIGHT_TARGET
        return Refusal(rank, guard["rule"], s, move, code, values)

    def _who(self, s: State, move: Move) -> int | None:
        return s[STEP].chooser(s) if move.who is None and s[STEP].chooser else move.who

    def stand(self, miss: Refusal, entry: int) -> State | None:
        """The position if the event is kept as played, where that can be done."""
        after = self.walker.take(
            RefusalRecorder(self.setup, self.lines, waive=True).at(miss.position), miss.move, entry
        )
        if isinstance(after, int):
            return None
        after[RECORDER] = None
        return after

    def reason(self, miss: Refusal, positions: Sequence[State]) -> Message:
        if miss.rank == GAME_OVER:
            return Message("referee.game-over")
        if miss.rank == TURN_ORDER:
            return self.waiting_for(positions[0], "referee.turn-order", "referee.turn-order-anyone")
        guard = self.setup.rules["guards"][miss.guard - 1]
        named = [
            self.setup.name(type, value, self.players)
            for (_, type), value in zip(guard["values"], miss.values, strict=True)
        ]
        if guard["text"]:
            return Message(
                guard["text"], **{name: value for (name, _), value in zip(guard["values"], named, strict=True)}
            )
        if guard["hidden"]:
            return self._whereabouts(miss, guard["values"][-2][1], *named[-2:])
        return Message("referee.breaks", title=self.title(miss.rule))

    def waiting_for(self, s: State, by_player: str, by_anyone: str) -> Message:
        """Say what must be written next."""
        try:
            s = self.walker.settle(s)
            if s[STEP].implicit_moves and s[STEP].implicit_moves(s):
                s = next((later for later in self.walker.reach([s]) if isinstance(later, list) and later is not s), s)
        except MissingBoxValue:
            pass
        offers = [offer for offer in s[STEP].offers if offer not in self.setup.machine.any_time]
        verbs = [Message(f"verb.{self.setup.rules['verbs'][offer.verb]['id']}") for offer in offers]
        if s[STEP].chooser:
            return Message(by_player, player=self.players[s[STEP].chooser(s)], verbs=verbs)
        seats = {who for offer, who in self._open(s) if offer in offers}
        if seats and None not in seats and len(seats) < len(self.players):
            return Message(
                by_player, player=[name for seat, name in enumerate(self.players) if seat in seats], verbs=verbs
            )
        return Message(by_anyone, verbs=verbs)

    def _whereabouts(self, miss: Refusal, type: str, piece: object, zone: object) -> Message:
        s, (value, pile) = miss.position, miss.values[-2:]
        if isinstance(value, tuple):
            return Message("referee.must-hold", zone=zone, pieces=piece)
        piece = Joined([Message(f"type.{type}"), piece]) if f"type.{type}" in self.setup.rules["texts"] else piece
        others = [one for one in self.setup.machine.zones if one.kind == pile.kind and hidden.could_hold(s, value, one)]
        line = RefusalRecorder(self.setup, self.lines).line(hidden.last_moved(s, value, pile.kind))
        places = [self.setup.name("Zone", other, self.players) for other in others if other is not pile]
        if pile in others:
            return Message("referee.named-twice", piece=piece, zone=zone)
        if places:
            id = "referee.elsewhere-since" if line else "referee.elsewhere"
            return Message(id, piece=piece, zone=zone, places=places, line=line)
        return Message("referee.shown" if line else "referee.none-left", piece=piece, zone=zone, line=line)

    def title(self, rule: str) -> Message:
        return Message(f"rule.{rule}.title" if rule in self.setup.game.rule else f"referee.rule-{rule}")

    def sentence(self, rule: str) -> Message:
        if rule not in self.setup.game.rule:
            return Message(f"referee.rule-{rule}")
        sentences = self.setup.game.rule[rule]["sentences"]
        applying = [one for one in sentences if self.setup.settings.holds(one["when"])]
        return Message((applying or sentences)[0]["text"])

    def _open(self, s: State) -> list[tuple[Offer, int | None]]:
        try:
            return list(self.walker.offers(s, self.by_player))
        except MissingBoxValue:
            return []

    def could(self, misses: Sequence[Refusal]) -> list[Message]:
        """What the player could have played instead, at the steps where the event came nearest."""
        if misses[0].rank > WRONG_TARGET:
            return []
        who = self._who(misses[0].position, misses[0].move)
        steps = [miss.position for miss in misses if miss.position[STEP] is misses[0].position[STEP]]
        forms: dict[int, dict[Details, None]] = {}
        for s in steps[:_LISTED]:
            for offer, seat in self._open(s):
                assert offer.verb is not None
                aside = offer in self.setup.machine.any_time and offer.verb != misses[0].move.verb
                if seat == who and not aside:
                    found = self.walker.forms(s, offer, seat, self.setup.rules["verbs"][offer.verb]["unordered"])
                    forms.setdefault(offer.verb, {}).update(dict.fromkeys(islice(found, _LISTED + 1)))
        events: list[object] = []
        for verb, details in forms.items():
            events += [self.setup.phrase(verb, one, self.players) for one in islice(details, _LISTED)]
            events += ["…"] * (len(details) > _LISTED)
        if not events:
            return []
        if who is None:
            return [Message("referee.could-be", events=events)]
        return [Message("referee.could", player=self.players[who], events=events)]
