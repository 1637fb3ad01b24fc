"""Score pads, bare results and giving up."""

import json
import shutil

import pytest

import ruleloom
from ruleloom import resources
from ruleloom.batch.checker import Checker, CheckOptions
from ruleloom.cli import main
from ruleloom.dsl.analysis.passes import analyse
from ruleloom.files import Source
from ruleloom.logs import Check, Event
from ruleloom.printing import Request, print_html

CHECKER = Checker(CheckOptions())
DRAKE = "Game: francis-drake\nRecord: pad\nPlayers: Red, Blue, Green\n"
FIRST = """Voyage 1
Red: town 1, fort 4, silver, gold, sugar, hero 2, admiral
Blue: fleet 6, jewel, investor
Green: nothing
"""
EMPTY = "Voyage {}\nRed: nothing\nBlue: nothing\nGreen: nothing\n"
WHOLE = FIRST + EMPTY.format(2) + EMPTY.format(3)
ROLES = ("admiral", "governor", "investor")
RESULT = DRAKE.replace("pad", "result")

GOLF = """format 1
game golf "Golf"
  players 2 to 4
enum Club "club"
  iron "iron" = 1
  wood "wood" = 2
verb putt(strokes: 1 to 9) "putt"
rule strokes "Strokes"
  say "Each stroke is a point, and the lowest total wins."
  to count_strokes(player: Player, strokes: Number)
    score strokes for player
  play
    for player in Player
      choose by player
        on putt(strokes)
          count_strokes(player, strokes)
  winners are each player in Player where player.score is (lowest other in Player give other.score)
rule card "The card"
  say "Somebody takes a stroke."
  pad
    line by player
      item holes "hole" any of 0 to 9
      item broken one of Club
      count_strokes(player, sum(holes))
      if broken is not none
        score broken.value for player
    close
      require any player in Player where player.score > 0
"""


def check(text, name="game.log"):
    (report,) = CHECKER.check(Source(name, None, text.encode()))
    return report


def fault(report):
    finding = next(finding for finding in report.findings if finding.verdict)
    return report.verdict, finding.line, finding.rule


@pytest.fixture(scope="module")
def golf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("golf")
    (folder / "golf.rules").write_text(GOLF)
    return f"Game: {folder}\nPlayers: Ann, Bo, Cy\n"


def test_a_pad_gives_totals_places_and_a_ledger_without_a_box():
    report = check(DRAKE + FIRST + "Score: Red 16, Blue 7, Green 4\n" + EMPTY.format(2) + EMPTY.format(3))
    assert (report.verdict, report.kind, report.findings) == ("legal", "pad", [])
    assert report.scores == {"Red": 21, "Blue": 12, "Green": 4}
    assert report.places == {"Red": 1, "Blue": 2, "Green": 3}
    blue = [(points.line, points.points, points.rule) for points in report.ledger if points.seat == 1]
    assert blue == [
        (None, 4, "set-up"),
        (6, -4, "investor"),
        (6, 6, "attack"),
        (4, 1, "conquests"),
        (None, 5, "treasure"),
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.log",
            "紀錄：計分表\n遊戲：德瑞克船長\n玩家：紅，藍\u3001綠\n"
            "第一航程：紅：城鎮1，堡壘４、銀黃金糖，英雄2，海軍上將。",
        ),
        (
            "a.log",
            "Game: francis-drake\nPlayers: Silver, Hero, Town\nRECORD: Pad.\n"
            "Voyage 1\n- Silver town 1 fort 4 silver 1, gold; sugar, hero 2, admiral",
        ),
        (
            "a.csv",
            "Game,francis-drake\nRecord,pad\nPlayers,Red,Blue,Green\n"
            "Voyage,1\nRed,town,1,fort 4,silver,gold,sugar,hero 2,admiral",
        ),
    ],
)
def test_a_line_is_read_however_it_is_typed(name, text):
    report = check(text, name)
    assert (report.verdict, list(report.scores.values())) == ("unfinished", [16, 4, 4])


@pytest.mark.parametrize(
    ("lines", "line", "rule"),
    [
        ("Red: town 1, town 1, town 1, sugar 3, jewel 5", 5, "pad-missions"),
        ("Red: town 1, sugar 4\nBlue: town 1, sugar 3, hero 2", 6, "pad-missions"),
        ("Red: town 1, silver 2, hero 2", 5, "pad-treasure"),
        ("Red: sugar, port 2, hero 2", 5, "pad-hero"),
        ("Red: town 1, hero 1\nBlue: fort 3, hero 1", 6, "pad-hero"),
        ("Red: governor\nBlue: admiral, governor", 6, "pad-role"),
        ("Red: investor\nVoyage 2\nRed: investor", 7, "investor-once"),
        ("Red resigns\nVoyage 2\nBlue: town 1", 7, "game-over"),
    ],
)
def test_the_first_line_that_cannot_be_true_cites_its_first_rule(lines, line, rule):
    report = check(f"{DRAKE}Voyage 1\n{lines}")
    assert (report.verdict, report.first_error.line, report.first_error.rule) == ("illegal", line, rule)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (DRAKE + "Voyage 1\nRed: hero 3", 5, "pad.needs-number"),
        (DRAKE + "Voyage 1\nRed: town, silver", 5, "pad.needs-number"),
        (DRAKE + "Voyage 1\nRed: admiral 2", 5, "pad.takes-no-number"),
        (DRAKE + "Voyage 1\nRed: hero 1, hero 2", 5, "pad.item-twice"),
        (DRAKE + "Voyage 1\nRed: sliver", 5, "notation.did-you-mean"),
        (DRAKE + "Voyage 1\nGrene: silver", 5, "notation.did-you-mean"),
        (DRAKE + "Voyage 1\nRed:", 5, "pad.empty-line"),
        (DRAKE + "Voyage 1\nRed: nothing, gold", 5, "pad.not-nothing"),
        (DRAKE + "Voyage 1\nRed: sugar\nRed: gold", 6, "pad.second-line"),
        (DRAKE + "Voyage 1\nRed: town, 4 fort", 5, "partial.number-first"),
        (DRAKE + "From: voyage 2", 4, "pad.no-from"),
        (RESULT + "Winner: Red\nWinner: Blue", 5, "pad.winner-twice"),
        (DRAKE + "Red: sugar", 4, "pad.no-round"),
        (DRAKE + "Voyage 2", 4, "pad.round-order"),
        (DRAKE + WHOLE + "Voyage 4", 16, "pad.last-round"),
        (DRAKE.replace("Green", "Left"), 3, "notation.name-is-word"),
        (DRAKE.replace("pad", "pda") + FIRST, 2, "pad.unknown-kind"),
        ("Game: reversi\nRecord: pad", 2, "pad.none"),
        (RESULT + "Score: 1, 2, 3", 4, "pad.not-a-result"),
        (RESULT + "Winner: Red\nRed resigns", 4, "pad.winner-gave-up"),
    ],
)
def test_what_cannot_be_read_is_named_at_its_line(text, line, message):
    report = check(text)
    assert (report.verdict, report.first_error.line, report.first_error.message.id) == ("unreadable", line, message)


def test_a_missing_line_names_its_player_and_spares_only_their_checks():
    pad = DRAKE + WHOLE.replace("Blue: fleet 6, jewel, investor\n", "")
    report = check(pad + "Result: Red 21, Blue 99, Green 4\nWinner: Blue")
    assert (report.verdict, report.winners, report.places) == ("unfinished", [], {})
    assert [finding.message.values["players"] for finding in report.findings] == [["Blue"]]
    assert check(pad + "Result: Red 22, Blue 99, Green 4").verdict == "score-differs"


def test_the_left_line_counts_only_under_its_reading():
    left = WHOLE.replace("Voyage 2", "Left: gold 3\nVoyage 2")
    assert check(DRAKE + "Edition: rulebook\n" + left).scores["Red"] == 21 - 1 + 3 + 4
    assert fault(check(DRAKE + "Edition: rulebook\n" + WHOLE)) == ("undecided", 8, "pad-line")
    unused = check(DRAKE + left)
    assert (unused.verdict, unused.scores["Red"], unused.findings[0].severity) == ("legal", 21, "warning")


def test_rulings_apply_to_a_pad():
    taken_back = "Green: admiral\nruling undo\nGreen: town 1, gold 2\nruling stands\nruling Green -2"
    report = check(DRAKE + WHOLE.replace("Green: nothing", taken_back, 1))
    assert (report.verdict, report.scores["Green"]) == ("legal", 4 + 1 + 1 + 8 - 2)


def pad_of(report):
    """The pad that the scorer of a full log of Francis Drake would have written."""
    setup, lines = report.setup, []
    cells, types = setup.components.cells, setup.rules["types"]
    scored = {(points.entry, points.rule): points.points for points in report.ledger}

    def word(type, table, column, row):
        value = cells[table, column][row]
        return types[type]["members"][value] if isinstance(value, int) else ""

    voyages = []
    for index, entry in enumerate(report.judgement.body.entries):
        if isinstance(entry, Check) and entry.kind == "counter":
            items, taken = [[] for _ in report.players], set()
            voyages.append((items, taken))
        verb = setup.rules["verbs"][entry.verb]["id"] if isinstance(entry, Event) else ""
        if verb == "attack":
            (place,) = entry.details
            items[entry.who].append(f"{word('Site', 'Place', 'kind', place)} {scored.get((index, 'attack'), 0)}")
            if place not in taken:
                items[entry.who].append(word("Treasure", "Place", "treasure", place))
            taken.add(place)
        elif verb == "trade":
            items[entry.who].append(types["Commodity"]["members"][entry.details[0]])
        elif verb == "visit" and (kind := word("Kind", "Location", "kind", entry.details[0])) in ROLES:
            items[entry.who].append(kind)
        elif (index, "hero") in scored:
            items[entry.who].append(f"hero {scored[index, 'hero']}")
    for number, (items, taken) in enumerate(voyages, 1):
        lines.append(f"Voyage {number}")
        lines += [f"{name}: {', '.join(own) or 'nothing'}" for name, own in zip(report.players, items, strict=True)]
        untouched = set(range(len(setup.components.ids["Place"]))) - taken
        left = [word("Treasure", "Place", "treasure", place) for place in untouched]
        lines.append(f"Left: gold {left.count('gold')}, silver {left.count('silver')}")
    return "\n".join(lines)


def both_totals(log):
    full = check(log)
    pad = check(log.partition("\n\n")[0] + "\nRecord: pad\n" + pad_of(full))
    assert (full.verdict, pad.verdict) in (("legal", "legal"), ("score-differs", "legal"))
    return full.scores, pad.scores


@pytest.mark.parametrize("edition", ["summary", "rulebook"])
def test_a_pad_of_a_simulated_game_gives_its_totals(edition):
    for log in ruleloom.simulate("francis-drake", 4, games=2, box="practice", edition=edition):
        full, pad = both_totals(log)
        assert pad == full


def test_a_changed_constant_changes_pad_and_log_alike(tmp_path):
    shutil.copytree(resources.SPECS / "francis-drake", tmp_path / "own", ignore=shutil.ignore_patterns("text"))
    scoring = tmp_path / "own" / "5-scoring.rules"
    scoring.write_text(scoring.read_text().replace("[1, 4, 10]", "[30, 40, 50]"))
    (log,) = ruleloom.simulate("francis-drake", 4, box="practice")
    full, pad = both_totals(log.replace("francis-drake", str(tmp_path / "own")))
    assert pad == full != check(log).scores


def test_any_spec_can_declare_a_pad(golf):
    report = check(golf + "Record: pad\nAnn: hole 3, hole 4, wood\nBo: hole 8\nCy: hole 9, iron")
    assert (report.verdict, report.scores, report.winners) == ("legal", {"Ann": 9, "Bo": 8, "Cy": 10}, ["Bo"])
    assert fault(check(golf + "Record: pad\nAnn: hole 0\nBo: nothing\nCy: nothing")) == ("illegal", 6, "card")
    html = print_html(Request(report.game, "scorepad", names=["<Ann>", "Bo"]))
    assert "&lt;Ann&gt;" in html and "wood" in html


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('holes "hole"', "holes", "this item needs a word"),
        ("broken one", 'broken "club" one', "members have their own words"),
        ('"hole"', '"iron"', "`iron` is already a word of this line"),
        ("any of 0 to 9", "any of 9", "an item's values are a list of numbers, or of an enum's members"),
        ("    close\n", "    close\n      end the game\n", "nothing here may wait for an event or end the game"),
        ("  pad\n", "  pad for each day up to 3\n", "there is no counter `day`"),
    ],
)
def test_a_faulty_pad_is_explained(old, new, message):
    _, diagnostics = analyse({"golf.rules": GOLF.replace(old, new)})
    assert [diagnostic.message for diagnostic in diagnostics] == [message]


@pytest.mark.parametrize(
    ("lines", "places"),
    [
        ("Result: Red 9, Blue 9, Green 1", [1, 1, 3]),
        ("Result: 9, 8, 1\nWinner: Green", [2, 3, 1]),
        ("Winner: Blue", [2, 1, 2]),
        ("Result: Blue 1, Green 2\nRed resigns", [3, 2, 1]),
        ("Red認輸\n裁定 Green 棄權", [2, 1, 2]),
    ],
)
def test_a_result_is_taken_as_reported(lines, places):
    report = check(RESULT + lines)
    assert (report.verdict, report.kind, list(report.places.values())) == ("reported", "result", places)


def test_a_result_that_settles_nothing_is_unfinished():
    assert fault(check(RESULT + "Result: Red 3")) == ("unfinished", 2, "result")


@pytest.mark.parametrize("format", ["text", "json", "csv", "html"])
def test_every_format_reports_pads_and_results(tmp_path, capsys, format):
    log = tmp_path / "evening.log"
    log.write_text(
        f"{DRAKE}{WHOLE}Red resigns\n\n{RESULT}Winner: Green\n\nRecord: result\nGame: reversi\nResult: 33-31"
    )
    assert main(["check", str(log), "--format", format]) == 0
    out = capsys.readouterr().out
    assert "reported" in out
    if format == "json":
        games = [json.loads(line) for line in out.splitlines()]
        assert [(game["record"], game["winners"], game["resigned"]) for game in games] == [
            ("pad", ["Blue"], ["Red"]),
            ("result", ["Green"], []),
            ("result", ["Black"], []),
        ]
    elif format != "csv":
        assert "2 results that were only reported" in out


def test_who_gives_up_cannot_win_even_where_the_lowest_total_does(golf):
    report = check(golf + "Ann putt 1, Bo putt 5, Cy putt 3\nruling Ann forfeits\nWinner: Cy")
    assert (report.verdict, report.resigned, report.places) == ("legal", ["Ann"], {"Ann": 3, "Bo": 2, "Cy": 1})


def test_resigning_ends_a_log_and_a_match():
    assert fault(check("Game: reversi\nd3\nBlack resigns\nc3")) == ("illegal", 4, "game-over")
    match = ruleloom.Match("reversi")
    match.push("d3")
    match.push("Black resigns")
    assert (match.outcome().winners, match.resigned, match.legal_events()) == (["White"], ["Black"], [])
    assert check(match.log()).winners == ["White"]
    match.pop()
    assert (match.outcome(), match.resigned) == (None, [])


def test_a_specs_verbs_and_players_names_come_first(tmp_path):
    verbs = 'verb putt(strokes: 1 to 9 when false) "resigns / pad"'
    (tmp_path / "golf.rules").write_text(GOLF.replace('verb putt(strokes: 1 to 9) "putt"', verbs))
    report = check(f"Game: {tmp_path}\nPlayers: Record, Bo\nRecord: pad\nBo resigns")
    assert (report.verdict, report.kind, report.resigned, report.scores) == ("legal", "log", [], {"Record": 1, "Bo": 1})
