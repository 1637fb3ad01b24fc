"""Maps from a box, the functions on a board, members with parts, and numbers below zero."""

import re

import pytest

import ruleloom
from dsl.games import HEADING, ROOT, compiled, diagnostics, refereed, simulated
from ruleloom.drawing import Artist
from ruleloom.errors import RuleloomError
from ruleloom.referee.box_validation import lay_out

TRIPS = """format 1
game trips "Trips"
  players 2 to 3
table Town "town" from towns
  key id: Word "Its id."
  key players: player count "For how many."
  column x: -9 to 9 "Across."
  column y: -9 to 9 "Down."
table Road "road" from roads
  key id: Word "Its id."
  column ends: list of Town "Its two towns."
  column length: 1 to 9 "Its spaces."
map of Town linked by Road
each Player has
  town: Town = first(Town)
verb go(town: Town) "go"
view land "The land" as map
  show car for player in Player
    at = player.town
    owner = player
rule trip "The trip"
  say "Each drives once, and scores the distance."
  play
    for player in Player
      choose by player
        on go(town)
          require connected(player.town, town, Town)
          score distance(player.town, town, Town) for player
          player.town = town
"""
TOWNS = "id,players,x,y,name\nash,2,-2,0,Old Ash\nelm,2,0,1,\noak,2,2,0,\nisle,2,0,-2,\nash,3,0,0,\nyew,3,1,1,\n"
ROADS = "id,ends,length\na,Old Ash elm,2\nb,elm; oak,3\nc,ash yew,1\n"


def trips(folder, roads=ROADS):
    box = folder / "trips" / "boxes" / "practice"
    box.mkdir(parents=True)
    (box / "towns.csv").write_text(TOWNS, encoding="utf-8")
    (box / "roads.csv").write_text(roads, encoding="utf-8")
    return compiled(folder / "trips", TRIPS)


def test_a_map_comes_from_the_box(tmp_path):
    game = trips(tmp_path)
    legal, stranded = refereed(game, "Players: A, B\nA go oak\nB go elm\n\nPlayers: A, B\nA go isle", tmp_path)
    assert (legal.verdict, legal.as_json()["scores"]) == ("legal", {"A": 5, "B": 2})
    assert [finding["rule"] for finding in stranded.as_json()["findings"]] == ["trip"]
    assert {report.verdict for report in refereed(game, simulated(game, 3, players=3), tmp_path)} == {"legal"}


def test_a_map_is_drawn_with_its_names_and_lengths(tmp_path):
    svg = Artist(lay_out(trips(tmp_path).settings(2), "practice")).html("land")
    assert sorted(re.findall("<text[^>]*>([^<]*)", svg)) == ["1", "2", "2", "3", "Old Ash", "elm", "isle", "oak"]


def test_an_empty_length_matters_only_to_a_game_that_reads_it(tmp_path):
    (report,) = refereed(trips(tmp_path, ROADS.replace(",3", ",")), "Players: A, B\nA go oak", tmp_path)
    assert report.verdict == "undecided"


@pytest.mark.parametrize(
    ("ends", "cause"), [("elm oka", "oak"), ("elm", "at least 2 items"), ("elm oak ash", "at most 2 items")]
)
def test_a_wrong_link_is_named_by_its_cell(tmp_path, ends, cause):
    with pytest.raises(RuleloomError, match=f"roads.csv:3.*{cause}"):
        lay_out(trips(tmp_path, ROADS.replace("elm; oak", ends)).settings(2), "practice")


def test_the_functions_on_a_board_and_on_a_map_without_links(tmp_path):
    source = """board square 3 by 3
enum Room "room" with neighbours: list of Room, lit: Flag
  hall = [den], true
  den = [loft], false
  loft = [], false
map of Room
rule all "All"
  say "Nothing happens."
  play
    end the game
  example facts "Facts."
    players North, South
    let corners = [Cell(1, 1), Cell(2, 2), Cell(3, 1)]
    expect Cell(2, 3) is Cell("B3") and Cell(0, 1) is none
    expect count(groups(corners)) is 1 and count(groups(corners, [N, E, S, W])) is 3
    expect neighbours(Cell("A1"), [E, S]) is [Cell("B1"), Cell("A2")]
    expect distance(Cell("A1"), Cell("C3"), cells, [E, S]) is 4
    expect longest_trail(corners, [N, S]) is 2
    expect neighbours(den) is [hall, loft] and neighbours([hall, den]) is [loft]
    expect not connected(hall, loft, each room in Room where room.lit)
    expect count(longest_path(Room)) is 3
"""
    assert compiled(tmp_path, HEADING + source).rules["examples"]
    assert diagnostics(tmp_path, HEADING + source.replace("is 4", "is 2"))


def test_numbers_below_zero(tmp_path):
    source = """const reach = 2
numbers Step "step" -1 to 1
piece Chip "chip" for each step: Step
each Player has
  debt: Number at least -3
verb move(far: -reach to reach, chip: Chip) "move"
rule all "All"
  say "Move."
  running score of player = player.debt
  play
    for player in Player + Player
      choose by player
        on move(far, chip)
          player.debt += far + chip.step
"""
    game = compiled(tmp_path / "toy", HEADING + source)
    log = "Players: A, B\nA move -2 -1\nB move −1 1\nA move -2 0\nB move 2 -1\nResult: A -3, B 1"
    assert [report.verdict for report in refereed(game, log + "\n\n" + simulated(game, 5), tmp_path)] == ["legal"] * 6
    assert refereed(game, log.replace("-2 0", "-3 0"), tmp_path)[0].verdict == "unreadable"


ROOM = 'enum Room "room" with neighbours: list of Room\n  hall = []\n'


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ('enum Room "room"\n  hall\nmap of Room', "`neighbours: list of Room`"),
        ('enum Room "room" with x: Number, y: Number\n  hall = 1', "`hall` has 1 value, not 2"),
        (ROOM + 'enum Door "door" with ends: list of Room\n  a = [hall]\nmap of Room linked by Door', "two ends"),
        (ROOM + "map of Room\ndefine near() = neighbours(hall, [])", "have no names"),
        (ROOM + 'map of Room\nview plan "Plan" as map\n  show dot\n    at = 3', "does not lie on the view's map"),
        (ROOM + "define near() = neighbours(hall)", "needs a board or a map"),
        ("map of Player", "cannot be made of Player"),
        ('numbers Step "step" -1 to 1\nzone bag "bag" of Step face down', "below zero"),
    ],
)
def test_a_mistake_is_reported_once(tmp_path, source, said):
    (report,) = diagnostics(tmp_path, HEADING + source + '\nrule all "All"\n  say "End."\n  play\n    end the game\n')
    assert said in report


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        ("D4 E4 C5 F5 D6 E6 A1 D5 E5 D5", "ko"),
        ("D4 E4 C5 F5 D6 E6 A1 D5 E5 I9 I1 D5", None),
        ("A2 E5 B1 A1", "suicide"),
        ("A2 A3 B1 B2 E5 C1 E6 A1", None),
    ],
)
def test_go(tmp_path, moves, rule):
    (tmp_path / "go.log").write_text(moves, encoding="utf-8")
    (review,) = ruleloom.check_logs(tmp_path / "go.log", ROOT / "examples" / "go", questions=False)
    assert [finding["rule"] for finding in review.as_json()["findings"]] == ([rule] if rule else [])


def test_an_empty_place_is_not_drawn_like_a_piece(tmp_path):
    svg = Artist(lay_out(trips(tmp_path).settings(2), "practice")).html("land")
    painted = re.findall(r'class="place".*?<circle[^>]* r="([\d.]+)"[^>]* stroke=', svg)
    assert painted
    assert all(float(radius) < 15 for radius in painted)
