"""Explaining an illegal event.

The event is tried at every position that the log allows, and each refuses it for some reason. The refusal that came
nearest to being legal is reported: "that cell is taken" helps a referee more than "it is not your turn".
"""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.model import meant_for
from ruleloom.referee.hidden_refusals import HiddenRefusal
from ruleloom.referee.search.walker import QUICK_TRIES, Move, Walker, first_moves, mover, unwritten
from ruleloom.runtime.components import MissingBoxValue
from ruleloom.runtime.hidden import Attempt
from ruleloom.runtime.machine import FAULTS
from ruleloom.runtime.state import OVER, RECORDER, STEP, Details, Offer, State

# The ranks of a refusal, nearest first. WRONG_TARGET is for a guard that the spec marks `names the target`.
RIGHT_TARGET, WRONG_TARGET, NOT_ON_OFFER, GAME_OVER, TURN_ORDER = range(5)
_LISTED = 6  # how many alternatives are shown for one verb
_LINE = 64  # characters for the alternatives of all verbs


class Refusal(NamedTuple):
    rank: int
    rule: str
    position: State
    move: Move
    guard: int = 0
    values: Details = ()
    attempt: Attempt | None = None  # if the guard is about a zone


class RefusalRecorder:
    """Collects failed guards and their values. Generated code calls it if it is in a position's RECORDER slot.

    With `waive`, the guards of rules whose breach may stand let the event through.
    """

    def __init__(self, setup: Setup, lines: Sequence[int], waive: bool = False) -> None:
        self.guards = setup.rules["guards"]
        self.lines = lines
        self.waive = waive
        self.failed: list[tuple[int, Details, Attempt | None]] = []
        self.attempt: Attempt | None = None  # set by a guard about a zone, just before it is recorded

    def __call__(self, guard: int, *values: object) -> bool:
        """Record a failed guard, and return whether it stops the event."""
        self.failed.append((guard, values, self.attempt))
        self.attempt = None
        return not (self.waive and self.guards[guard - 1]["stands"])

    def line(self, entry: int | None) -> int | None:
        return self.lines[entry] if entry is not None and 0 <= entry < len(self.lines) else None

    def attached(self, s: State) -> State:
        s = s[:]
        s[RECORDER] = self
        return s


class Explainer:
    def __init__(self, walker: Walker, players: Sequence[object], lines: Sequence[int]) -> None:
        self.setup = walker.setup
        self.walker = walker
        self.players = players
        self.lines = lines

    def nearest(self, positions: Sequence[State], moves: Sequence[Move], entry: int) -> list[Refusal]:
        """The nearest refusals. All have the same rank and rule."""
        refusals = [self._refusal_at(s, move, entry) for s in positions for move in moves]
        best = min(refusals, key=lambda refusal: refusal.rank)
        return [refusal for refusal in refusals if (refusal.rank, refusal.rule) == (best.rank, best.rule)]

    def _refusal_at(self, s: State, move: Move, entry: int) -> Refusal:
        if s[STEP] is OVER:
            return Refusal(GAME_OVER, "game-over", s, move)
        recorder = RefusalRecorder(self.setup, self.lines)
        self.walker.take(recorder.attached(s), move, entry)
        offered = bool(recorder.failed)
        for verb, explain in self.setup.machine.hooks["off_turn"]:
            if verb == move.verb and not recorder.failed and (who := mover(s, move)) is not None:
                explain(recorder.attached(s), who)
        if not recorder.failed:
            return Refusal(TURN_ORDER, "turn-order", s, move)
        code, values, attempt = recorder.failed[-1]
        guard = self.setup.rules["guards"][code - 1]
        rank = NOT_ON_OFFER if not offered else WRONG_TARGET if guard["target"] else RIGHT_TARGET
        return Refusal(rank, guard["rule"], s, move, code, values, attempt)

    def let_stand(self, refusal: Refusal, entry: int) -> State | None:
        """The position if the event is kept as played, or None if the rule does not allow that."""
        lenient = RefusalRecorder(self.setup, self.lines, waive=True)
        try:
            after = self.walker.take(lenient.attached(refusal.position), refusal.move, entry)
        except FAULTS as error:
            if self.setup.machine.blame(error) is error:
                raise
            return None  # the effects rely on the guard that failed
        if after:
            after[RECORDER] = None
        return after

    def reason(self, refusal: Refusal, positions: Sequence[State]) -> Message:
        if refusal.rank == GAME_OVER:
            return Message("referee.game-over")
        if refusal.rank == TURN_ORDER:
            return self.waiting_for(positions[0], "referee.turn-order", "referee.turn-order-anyone")
        guard = self.setup.rules["guards"][refusal.guard - 1]
        named = [
            self.setup.name(type, value, self.players)
            for (_, type), value in zip(guard["values"], refusal.values, strict=True)
        ]
        values = {name: value for (name, _), value in zip(guard["values"], named, strict=True)}
        authors = Message(guard["text"], **values) if guard["text"] else None
        if refusal.attempt:
            return HiddenRefusal(self.setup, self.players, self.lines, refusal.attempt).reason(authors)
        return authors or Message("referee.breaks", title=self.title(refusal.rule))

    def waiting_for(self, s: State, by_player: str, by_anyone: str) -> Message:
        """Say what must be written next. The arguments are message ids: with the player named, and without."""
        try:
            s = self.walker.settle(s)
            if unwritten(s):
                s = next((later for later in self.walker.reach([s]) if isinstance(later, list) and later is not s), s)
        except MissingBoxValue:
            pass
        offers = [offer for offer in s[STEP].offers if offer not in self.setup.machine.any_time]
        starts = {(offer, start.who) for offer, start in self._open_offers(s) if offer in offers}
        offers = [offer for offer in offers if any(offer is other for other, _ in starts)] or offers
        verbs = [Message(f"verb.{self.setup.rules['verbs'][offer.verb]['id']}") for offer in offers]
        if s[STEP].chooser:
            return Message(by_player, player=self.players[s[STEP].chooser(s)], verbs=verbs)
        seats = {who for _, who in starts}
        if seats and None not in seats and len(seats) < len(self.players):
            return Message(
                by_player, player=[name for seat, name in enumerate(self.players) if seat in seats], verbs=verbs
            )
        return Message(by_anyone, verbs=verbs)

    def title(self, rule: str) -> Message:
        return Message(f"rule.{rule}.title" if rule in self.setup.game.rule else f"referee.rule-{rule}")

    def sentence(self, rule: str) -> Message:
        """The first sentence of the rule that applies under these settings."""
        if rule not in self.setup.game.rule:
            return Message(f"referee.rule-{rule}")
        sentences = self.setup.game.rule[rule]["sentences"]
        applying = [sentence for sentence in sentences if self.setup.settings.holds(sentence["when"])]
        return Message((meant_for("referees", applying) or applying or sentences)[0]["text"])

    def _open_offers(self, s: State) -> list[tuple[Offer, Move]]:
        try:
            return list(self.walker.offers(s))
        except MissingBoxValue:
            return []

    def alternatives(self, refusals: Sequence[Refusal]) -> list[Message]:
        """What the player could have played instead, at the steps where the event came nearest."""
        if refusals[0].rank > WRONG_TARGET:
            return []
        who = mover(refusals[0].position, refusals[0].move)
        steps = [refusal.position for refusal in refusals if refusal.position[STEP] is refusals[0].position[STEP]]
        offers: dict[Move, list[tuple[State, Offer]]] = {}
        for s in steps[:_LISTED]:
            for offer, start in self._open_offers(s):
                unrelated = offer in self.setup.machine.any_time and offer.verb != refusals[0].move.verb
                if start.who == who and not unrelated:
                    offers.setdefault(start, []).append((s, offer))
        listed = [first_moves(self.walker.moves(*placed, tries=QUICK_TRIES), _LISTED) for placed in offers.items()]
        events = self._one_line([moves for moves, _ in listed], all(whole for _, whole in listed))
        if not events:
            return []
        if who is None:
            return [Message("referee.could-be", events=events)]
        return [Message("referee.could", player=self.players[who], events=events)]

    def _one_line(self, by_verb: list[list[Move]], whole: bool) -> list[object]:
        """As many moves as fit in a short line. The verbs take turns, so that one with many forms hides no other."""
        english = self.setup.game.voice("en", self.setup.settings)  # every language then lists the same moves
        phrases: dict[Move, object] = {}
        length = 0
        for move in filter(None, chain.from_iterable(zip_longest(*by_verb))):
            phrase = self.setup.phrase(move.verb, move.details, self.players)
            length += len(english.say(phrase)) + len(", ")
            if phrases and length > _LINE:
                whole = False
                break
            phrases[move] = phrase
        return [*(phrases[move] for move in chain(*by_verb) if move in phrases), *([] if whole else ["…"])]
