"""What an organiser chooses for an event, and the checks on it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil, floor

from ruleloom import limits
from ruleloom.batch.ranking import TIE_BREAKS, Scoring
from ruleloom.errors import RuleloomError
from ruleloom.game.game import Game, choose
from ruleloom.i18n.message import Message
from ruleloom.strings import fold, tidy

SEATINGS = ("mixed", "swiss")
SCORINGS = ("places", "wins")
_USUAL_TABLE = 4


@dataclass(frozen=True)
class EventSettings:
    """docs/events.md describes each field. Once stored, the paths of `game` and `box` start from the event's folder."""

    game: str
    rounds: int
    name: str = ""
    language: str = "en"
    variant: str | None = None
    edition: str | None = None
    readings: Mapping[str, str] = field(default_factory=dict)
    box: str | None = None
    board: str | None = None
    table_size: int | None = None
    seating: str = "mixed"
    final: bool = False
    seed: int | None = None
    scoring: str | None = None
    points: Mapping[int, Sequence[float]] = field(default_factory=dict)
    bye_points: float | None = None
    tie_breaks: Sequence[str] = ("wins", "table-share", "opponents", "total-score")


def table_limits(settings: EventSettings, game: Game) -> tuple[int, int, int]:
    """The usual size of a table, the smallest and the largest. Nobody is left to play alone unless all do."""
    fewest, most = game.player_ranges[game.pick("variant", settings.variant)]
    usual = settings.table_size or min(max(_USUAL_TABLE, fewest), most)
    return usual, max(fewest, min(usual, 2)), most


def scoring_of(settings: EventSettings, game: Game) -> Scoring:
    """A table size with no points of its own gets those of the usual size, which by default run down to 1."""
    usual, _, most = table_limits(settings, game)
    by_place = None
    if settings.scoring == "places":
        given = {size: [Fraction(str(value)) for value in values] for size, values in settings.points.items()}
        model = given.get(usual) or max(given.values(), key=len, default=[Fraction(n) for n in range(usual, 0, -1)])
        by_place = {size: given.get(size) or _stretched(model, size) for size in range(1, most + 1)}
    win = by_place[usual][0] if by_place else Fraction(1)
    bye = win if settings.bye_points is None else Fraction(str(settings.bye_points))
    return Scoring(by_place, settings.tie_breaks, bye)


def _stretched(points: Sequence[Fraction], size: int) -> list[Fraction]:
    """The same scale for another number of places: 10, 6, 3, 1 gives 10, 4.5, 1."""
    positions = (Fraction(place * (len(points) - 1), max(size - 1, 1)) for place in range(size))
    return [points[floor(at)] + (points[ceil(at)] - points[floor(at)]) * (at % 1) for at in positions]


def parse_points(scales: Iterable[str]) -> dict[int, list[float]]:
    """Each scale, such as "5, 3, 2, 1", is for tables with as many players as it has numbers."""
    points: dict[int, list[float]] = {}
    for scale in scales:
        values = parse_scale(scale)
        if values and points.setdefault(len(values), values) != values:
            raise RuleloomError(Message("event.points-twice", size=len(values)))
    return points


def parse_scale(text: str) -> list[float]:
    return [parse_number(word) for word in re.findall(r"[^\s,;/、]+", fold(text))]


def parse_number(text: str) -> float:
    try:
        number = float(fold(text))
    except ValueError:
        raise RuleloomError(Message("event.not-points", text=text)) from None
    return int(number) if number.is_integer() else number


def checked_settings(settings: EventSettings, game: Game) -> EventSettings:
    """Raise if a choice cannot be. Return the settings with each word as its id, and the game's defaults filled in."""
    if not 1 <= settings.rounds <= limits.EVENT_ROUNDS:
        raise RuleloomError(Message("event.rounds-range", most=limits.EVENT_ROUNDS))
    if not 0 <= (settings.seed or 0) <= limits.EVENT_SEED:
        raise RuleloomError(Message("web.not-between", text=str(settings.seed), lowest=0, highest=limits.EVENT_SEED))
    played = game.settings(settings.table_size, settings.variant, settings.edition, settings.readings)
    usual, _, _ = table_limits(settings, game)
    for size, values in settings.points.items():
        if len(values) != size or not all(abs(value) <= limits.EVENT_POINTS for value in values):
            raise RuleloomError(Message("event.points-count", size=size, most=limits.EVENT_POINTS))
        game.settings(size, settings.variant)  # refuses a size that no table can have
    if not abs(settings.bye_points or 0) <= limits.EVENT_POINTS:
        raise RuleloomError(Message("event.not-points", text=str(settings.bye_points)))
    scoring = _choice(settings.scoring or ("places" if usual > 2 or settings.points else "wins"), SCORINGS, "scoring")
    if settings.points and scoring == "wins":
        raise RuleloomError(Message("event.points-unused"))
    return replace(
        settings,
        name=tidy(settings.name),
        language=game.voice(settings.language).language,
        variant=played.variant,
        edition=played.edition,
        table_size=usual,
        seating=_choice(settings.seating, SEATINGS, "seating"),
        scoring=scoring,
        tie_breaks=tuple(dict.fromkeys(_choice(word, TIE_BREAKS, "tie-break") for word in settings.tie_breaks)),
    )


def _choice(word: str, ids: Sequence[str], what: str) -> str:
    return choose(word, {id: [id.replace("-", " ")] for id in ids}, Message(f"event.a-{what}"))
