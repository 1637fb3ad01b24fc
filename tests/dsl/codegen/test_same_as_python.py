"""Random programs are written twice, as a spec and as Python generators, and must score alike event by event."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from dsl.games import HEADING, compiled
from ruleloom.play.match import IllegalEvent, Match

Twin = tuple[str, str]  # the same thing in a spec and in Python


class Place(NamedTuple):
    names: tuple[str, ...] = ("total",)
    changeable: tuple[str, ...] = ("total",)
    depth: int = 0
    in_loop: bool = False
    in_define: bool = False
    has_event: bool = False

    def inner(self, *names: str, **changes: Any) -> "Place":
        return self._replace(names=self.names + names, depth=self.depth + 1, **changes)


class Refused(Exception):
    pass


class Ended(Exception):
    pass


def both(spec: str, python: str, *parts: Twin) -> Twin:
    return spec.format(*(part[0] for part in parts)), python.format(*(part[1] for part in parts))


class Program:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.defines: list[str] = []
        self.procedures: dict[str, bool] = {}  # whether each needs an event
        self.count = 0
        self.lines: list[Twin] = []
        for number in range(3):
            self.say(0, f"define f{number}(a: Number, b: Number): Number", f"def f{number}(a, b):")
            place = self.block(Place(("total", "a", "b"), (), 1, in_define=True), least=0)
            self.say(1, "return {}", "return {}", self.number(place))
            self.defines.append(f"f{number}")
        for number in range(4):
            self.routine(f"to p{number}(a: Number)", f"p{number}(a)", Place(("total", "a"), depth=1), number % 2 == 0)
            self.procedures[f"p{number}"] = number % 2 == 0
        self.routine("play", "play()", Place(depth=1), False)

    def routine(self, spec: str, python: str, place: Place, has_event: bool) -> None:
        self.say(0, spec, f"def {python}:\n  global total\n  yield from ()")
        self.block(place._replace(has_event=has_event), least=3 if spec == "play" else 1)

    def say(self, depth: int, spec: str, python: str, *parts: Twin) -> None:
        spec, python = both(spec, python, *parts)
        self.lines.append(("  " * (depth + 1) + spec, "  " * depth + python))

    def fresh(self) -> str:
        self.count += 1
        return f"x{self.count}"

    def number(self, place: Place, depth: int = 2) -> Twin:
        kind = self.chance.randrange(7 if depth else 2)
        if kind < 2:
            return (self.chance.choice(place.names) if kind else str(self.chance.randrange(4)),) * 2
        one, other = self.number(place, depth - 1), self.number(place, depth - 1)
        if kind < 4 and self.defines:
            return both(*[self.chance.choice(self.defines) + "({}, {})"] * 2, one, other)
        if kind == 4:
            return both("(if {0} then {1} else {2})", "({1} if {0} else {2})", self.test(place, 0), one, other)
        if kind == 5:
            x = self.fresh()
            given = self.number(place.inner(x), depth - 1)
            return both(f"(sum {x} in [{{0}}, 2] give {{1}})", f"sum([{{1}} for {x} in [{{0}}, 2]])", one, given)
        return both("(({} - {} * 2) mod 5)", "(({} - {} * 2) % 5)", one, other)

    def test(self, place: Place, depth: int = 1) -> Twin:
        spec, python = self.chance.choice([("<=", "<="), ("is not", "!="), (">", ">")])
        return both(f"{{}} {spec} {{}}", f"{{}} {python} {{}}", self.number(place, depth), self.number(place, depth))

    def block(self, place: Place, least: int = 1) -> Place:
        for _ in range(self.chance.randint(least, least + 2)):
            kinds = ["let", "assign"] + ["leave"] * (place.depth > 1) + ["branch", "loop"] * (place.depth < 4)
            if not place.in_define:
                kinds += ["score", "score", "perform", "perform"] + ["choose"] * 2 * (place.depth < 4)
                kinds += ["require"] * place.has_event
            start = len(self.lines)
            place = getattr(self, self.chance.choice(kinds))(place) or place
            if any("yield" in python for _, python in self.lines[start:]):
                place = place._replace(has_event=False)
        return place

    def let(self, place: Place) -> Place:
        x = self.fresh()
        self.say(place.depth, f"let {x} = {{}}", f"{x} = {{}}", self.number(place))
        return place._replace(names=(*place.names, x), changeable=(*place.changeable, x))

    def assign(self, place: Place) -> Place | None:
        if not place.changeable:
            return self.let(place)
        self.say(place.depth, *[self.chance.choice(place.changeable) + " = {}"] * 2, self.number(place))
        return None

    def score(self, place: Place) -> None:
        self.say(place.depth, "score {} for first(Player)", "points.append({})", self.number(place))

    def require(self, place: Place) -> None:
        self.say(place.depth, "require {}", "if not ({}): raise Refused", self.test(place))

    def leave(self, place: Place) -> None:
        self.say(place.depth, "if {}", "if {}:", self.test(place))
        if place.in_loop and self.chance.random() < 0.7:
            self.say(place.depth + 1, "stop", "break")
        elif place.in_define:
            self.say(place.depth + 1, "return {}", "return {}", self.number(place))
        else:
            self.say(place.depth + 1, *self.chance.choice([("return", "return")] * 4 + [("end the game", "end()")]))

    def branch(self, place: Place) -> None:
        self.say(place.depth, "if {}", "if {}:", self.test(place))
        self.block(place.inner())
        if self.chance.random() < 0.5:
            self.say(place.depth, "else", "else:")
            self.block(place.inner())

    def loop(self, place: Place) -> None:
        x = self.fresh()
        inner = place.inner(x, in_loop=True, has_event=False)
        if self.chance.random() < 0.5:
            self.say(place.depth, f"let {x} = 0", f"{x} = 0")
            self.say(place.depth, f"while {x} < 2", f"while {x} < 2:")
            self.say(inner.depth, f"{x} += 1", f"{x} += 1")
        else:
            spec, python = (
                f"for {x} in [1, {{}}] where {{}}",
                f"for {x} in [1, {{}}]:\n{'  ' * inner.depth}if not ({{}}): continue",
            )
            self.say(place.depth, spec, python, self.number(place), self.test(inner))
        self.block(inner)

    def perform(self, place: Place) -> None:
        names = [name for name, needs_event in self.procedures.items() if place.has_event or not needs_event]
        if not names:
            return self.score(place)
        name = self.chance.choice(names)
        self.say(place.depth, f"{name}({{}})", f"yield from {name}({{}})", self.number(place))
        return None

    def choose(self, place: Place) -> None:
        x = self.fresh()
        self.say(place.depth, "choose", "if True:")
        self.say(place.depth + 1, f"on tell({x})", f"if ({x} := (yield)):")
        self.block(place.inner(x, has_event=True).inner())

    def spec(self) -> str:
        opening = 'verb tell(n: 1 to 3) "tell"\n  by the table\nvar total: Number\nrule all "All"\n  say "All."\n'
        return HEADING + opening + "".join(f"{spec}\n" for spec, _ in self.lines)

    def outcome(self, events: list[int]) -> tuple[int, bool] | None:
        """The score and whether the game is over, or None if the last event is refused."""

        def end() -> None:
            raise Ended

        module: dict[str, Any] = {"total": 0, "points": [], "Refused": Refused, "end": end}
        exec("\n".join(python for _, python in self.lines), module)
        game: Any = module["play"]()
        try:
            for event in [None, *events]:
                game.send(event)
        except Refused:
            return None
        except (StopIteration, Ended):
            return sum(module["points"]), True
        return sum(module["points"]), False


def compared(seed: int, folder: Path) -> Iterator[int]:
    program = Program(seed)
    match = Match(compiled(folder, program.spec()))
    events: list[int] = []
    for _ in range(12):
        assert (match.scores()["Seat1"], match.outcome() is not None) == program.outcome(events), program.spec()
        if match.outcome():
            return
        legal = [number for number in (1, 2, 3) if program.outcome([*events, number])]
        assert match.legal_events() == [f"tell {number}" for number in legal], program.spec()
        yield (number := program.chance.randint(1, 3))
        if number in legal:
            match.push(f"tell {number}")
            events.append(number)
        else:
            with pytest.raises(IllegalEvent):
                match.push(f"tell {number}")


@pytest.mark.usefixtures("own_cache")
def test_random_programs(tmp_path: Path) -> None:
    assert sum(len(list(compared(seed, tmp_path))) for seed in range(15)) > 40
