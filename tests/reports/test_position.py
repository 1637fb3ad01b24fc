from ruleloom.files import Source
from ruleloom.reports import check_logs
from ruleloom.reports.position import Position

HEAD = "Game: reversi\nPlayers: Ann, Bo\n"


def test_the_board_and_what_may_come_next_though_later_lines_are_unreadable(command, save):
    status, text = command("show", save("a.log", HEAD + "Ann F5\nBo ZZ\n"), "--line", 3)
    assert status == 0
    assert "   4  . . . B A . . .\n   5  . . . A A A . .\n" in text
    assert "What may be written next\n  Bo place F4, Bo place D6, Bo place F6\n" in text
    assert command("show", "a.log")[0] == 2


def test_every_listed_event_can_be_written(simulated):
    for game in ("francis-drake", "duck-duck-go"):
        lines = simulated(game).splitlines()[:45]
        listed = Position(Source("a.log", data=simulated(game).encode()), line=45).next_events(most=3)
        assert listed
        for event in {events[0] for events in listed}:
            (review,) = check_logs(Source("a.log", data="\n".join([*lines, event]).encode()))
            assert review.verdict == "unfinished", event


def test_tables_and_the_ledger_of_a_finished_game(command, save, simulated):
    text = command("show", save("a.log", simulated("francis-drake")))[1]
    assert all(words in text for words in ("The street", "The docks", "Final scoring", "The game is over."))
    assert "得分明細" in command("show", "a.log", "--lang", "zh-Hant")[1]


def test_a_hex_board_shows_each_piece_with_its_facing(command, save, simulated):
    lines = simulated("duck-duck-go").splitlines()
    at = max(at for at, line in enumerate(lines) if " start " in line)
    name, _, cell, facing = lines[at].split()
    shown = command("show", save("a.log", simulated("duck-duck-go")), "--line", at + 1)[1].splitlines()
    head = shown.index("The pond") + 1
    (row,) = [row for row in shown if f"{name[0]}:{facing}" in row]
    assert abs(row.index(f"{name[0]}:") + 1 - shown[head].index(cell[0])) <= 1
    assert shown[shown.index(row) - (ord(cell[0]) - ord("A")) % 2].split()[0] == cell[1:]


def test_a_game_is_chosen_by_line_or_index(command, save):
    log = save("a.pgn", '[Black "Ann"]\n1. F5 D6\n\n[Black "Cy"]\n[Result "9-9"]\n1. F5 F6\n2. E6 F4\n')
    assert "holds more games" in command("show", log, "--game", "reversi")[1]
    assert "Cy 3, White 3" in command("show", log, "--game", "reversi", "--line", 6)[1]
    assert "(game 2)" in command("show", log, "--game", "reversi", "--index", 2)[1]
    assert command("show", log, "--game", "reversi", "--line", 9) == (
        2,
        "a.pgn: There is no line 9: the last is line 7.\n",
    )
    assert "holds 2 games" in command("show", log, "--game", "reversi", "--index", 3)[1]


def test_a_game_that_cannot_be_followed_is_shown_before_its_error(command, save):
    text = command("show", save("a.log", HEAD + "Ann F5\nAnn D6\nBo C3\n"))[1]
    assert "a.log:4: illegal" in text and "The position before line 4" in text and "Bo place D6" in text
