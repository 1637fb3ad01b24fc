"""Seeded games from a real deal."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ruleloom import limits
from ruleloom.errors import RuleloomError
from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.play.errors import playing
from ruleloom.referee import log_writer
from ruleloom.referee.search.walker import Move, Walker, key
from ruleloom.runtime.state import OVER, STEP, Details, Offer, State, fits

_STEERED = 0.8  # how often a player takes the best of a few events, not just any
_WEIGHED = 8
_INTERRUPTS = 0.02  # how often someone uses what is open at any time
_DECLINES = 0.5
_RETREATS = 50


class Played(NamedTuple):
    move: Move
    forced: bool  # it could be left unwritten, and would be filled in just so
    open: frozenset[tuple[int | None, int | None]]  # verbs and players on offer since the last event
    counters: tuple[int, ...]


class Simulation:
    """One game. `played` holds its events, and `last` the position at its end."""

    def __init__(self, setup: Setup, seed: int, number: int = 1) -> None:
        self.setup = setup
        self.played: list[Played] = []
        self._machine = setup.machine
        self._walker = Walker(setup.machine)
        self._random = random.Random(f"{seed} {number}")
        self._open: frozenset[tuple[int | None, int | None]] = frozenset()
        self._declined: list[State] = []  # the steps passed by since the last event
        self._verbs = setup.rules["verbs"]
        self._by_player = [verb["by_player"] for verb in self._verbs]
        self._progress = next((function for _, function in setup.machine.hooks["progress"]), None)
        with playing(setup):
            self.last = self._play(number)

    def _play(self, number: int) -> State:
        """A legal event can lead to a step where nothing is legal. The game then goes back, further each time."""
        s = self._machine.start(chance=self._random.getrandbits(64))
        history: list[tuple[State, int]] = []
        furthest = retreats = 0
        for _ in range(limits.EVENTS // 2):
            self._machine.refuel()
            self._walker.allowance = limits.SEARCH_STEPS
            s = self._walker.resolve(s)
            if s[STEP] is OVER:
                return s
            history.append((s, len(self.played)))
            if (after := self._step(s)) is not None:
                s = after
                continue
            retreats = 1 if len(history) > furthest else retreats + 1
            furthest = max(furthest, len(history))
            if retreats > _RETREATS:
                raise RuleloomError(Message("play.stuck", number=number, rule=s[STEP].rule))
            del history[max(len(history) - retreats, 1) :]
            s, count = history.pop()
            self._open = self._open.union(*(played.open for played in self.played[count:]))
            del self.played[count:]
            self._declined = [state for state, before in history if before == count]
        raise RuleloomError(Message("play.endless", number=number, limit=limits.EVENTS // 2))

    def _step(self, s: State) -> State | None:
        chance = self._random
        fills = s[STEP].implicit_moves(s) if s[STEP].implicit_moves else ()
        passed = [onward for fill in fills if fill[0].verb is None and (onward := self._walker.fill(s, fill))]
        offers = list(self._walker.offers(s, self._by_player))
        self._open |= {(offer.verb, who) for offer, who in offers}
        self._declined.append(s)
        if passed and chance.random() < _DECLINES:
            return chance.choice(passed)
        usual = [pair for pair in offers if pair[0] not in self._machine.any_time]
        move = self._pick(s, offers if chance.random() < _INTERRUPTS else usual)
        if move is None and passed:
            return chance.choice(passed)
        move = move or self._pick(s, offers)
        # A log takes an event at the earliest step where it fits, so the game must too.
        tries = ((step, self._walker.take(step, move, len(self.played))) for step in self._declined if move)
        step, after = next((pair for pair in tries if not isinstance(pair[1], int)), (s, 0))
        if move is None or isinstance(after, int):
            return None
        self._declined = []
        # A spec can ask whether a step was written, so leaving it out must also lead to the same position.
        filled = [(fill[0].verb, *fill[1:], key(end)) for fill in fills if (end := self._walker.fill(s, fill))]
        forced = step is s and filled == [(*move, key(after))]
        self.played.append(Played(move, forced, self._open, tuple(step[slot] for slot in self._machine.counters)))
        self._open = frozenset()
        return after

    def _pick(self, s: State, offers: list[tuple[Offer, int | None]]) -> Move | None:
        self._random.shuffle(offers)
        streams = (self._moves(s, offer, who) for offer, who in offers)
        first = next(((move, stream) for stream in streams for move in islice(stream, 1)), None)
        if first is None:
            return None
        move, rest = first
        who, progress = move.who, self._progress
        if progress is None or who is None or self._verbs[move.verb]["at_random"] or self._random.random() > _STEERED:
            return move
        others = (other for stream in streams for other in islice(stream, _WEIGHED) if other.who == who)
        moves = [move, *islice(rest, _WEIGHED), *others]

        def worth(move: Move) -> int:
            after = self._walker.take(s, move, 0)
            return 0 if isinstance(after, int) else int(progress(after, who))

        return max(moves, key=worth) if len(moves) > 1 else move

    def _moves(self, s: State, offer: Offer, who: int | None, known: Details = ()) -> Iterator[Move]:
        """The offer's legal forms, in a random order."""
        assert offer.verb is not None and offer.check_guards
        domains = self._machine.domains[offer.verb]
        if len(known) == len(domains):
            if fits(s, offer, who, known):
                yield Move(offer.verb, who, known)
            return
        values, last = list(domains[len(known)]), len(known) + 1 == len(domains)
        self._random.shuffle(values)
        for value in values:
            self._walker.spend()
            if last or offer.check_guards(s[:], who, (*known, value)) is None:
                yield from self._moves(s, offer, who, (*known, value))


def simulated_logs(
    setup: Setup, seed: int, games: int, language: str = "en", terse: bool = False, players: Sequence[str] = ()
) -> Iterator[str]:
    """With `terse`, forced steps are left unwritten wherever the log then reads the same."""
    voice, machine = setup.game.voice(language, setup.settings), setup.machine
    players = players or log_writer.default_names(setup)
    header = log_writer.header_lines(setup, players, voice, *log_writer.reference(setup))
    for number in range(1, games + 1):
        game = Simulation(setup, seed, number)
        lines = [
            *header,
            log_writer.header_line("note", [voice.text("play.simulated", seed=seed, number=number)], voice),
            "",
        ]
        counts = [0] * len(machine.counters)
        for played in _needed(game.played) if terse else game.played:
            for at, (counter, count) in enumerate(zip(setup.rules["counters"], played.counters, strict=True)):
                if count != counts[at]:
                    lines.append(voice.text(f"counter.{counter}", n=count))
                    counts[at] = count
            lines.append(log_writer.event_line(setup, played.move, players, voice))
        _, totals, winners = machine.outcome(game.last)
        lines.append(
            log_writer.header_line("result", [f"{n} {t}" for n, t in zip(players, totals, strict=True)], voice)
        )
        lines += [log_writer.header_line("winner", [players[seat] for seat in winners], voice)] * bool(winners)
        yield "\n".join([*lines, ""])


def _needed(played: Sequence[Played]) -> list[Played]:
    """A forced step is kept if the next written event could be taken in its place."""
    kept: list[Played] = []
    for one in reversed(played):
        if not one.forced or (kept and kept[-1].move[:2] in one.open):
            kept.append(one)
    return kept[::-1]
