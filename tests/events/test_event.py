import io
import json
from fractions import Fraction

import openpyxl
import pytest

from ruleloom import events
from ruleloom.cli import main
from ruleloom.errors import RuleloomError
from ruleloom.events import EventFolder, EventSettings
from ruleloom.events.roster import read_players
from ruleloom.files import Source
from ruleloom.printing.event_files import EventRequest, event_file

NAMES = ["Ann", "Ann Lee", "Cy D.", "=Eve", "王小明", "José", "Player 1"]


def start(tmp_path, game="francis-drake", names=NAMES, **settings):
    event = events.create_event(tmp_path / "cup", EventSettings(game, **{"rounds": 2, "seed": 1, **settings}), names)
    events.draw_round(event)
    return event


def write(event, table, text):
    with (event.path / table.file).open("a", encoding="utf-8") as file:
        file.write(text + "\n")
    event.reload()


def report(event, table, *totals, kind="Record: result\n"):
    write(event, table, f"{kind}Result: " + ", ".join(map("{} {}".format, table.players, totals)))


def points(event):
    return {row.player: row.points for row in event.standings()}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.txt", "# Friday\n1. Ann Lee\n\n2) 王小明  # paid\n- Cy D.\n"),
        ("a.txt", "Players: Ann Lee、王小明, Cy D.\n"),
        ("a.csv", "Spring cup\n\n#;Name;Club\n1;Ann Lee;X\n2;王小明;\n3;Cy D.;Y\n4;;\n"),
        ("a.csv", "First name,Last name\nAnn,Lee\n王小明,\nCy,D.\n"),
        ("a.csv", "```csv\nName,Club\nAnn Lee,X\n王小明,\nCy D.,\n```\n"),
        ("a.csv", "姓名,報名費\nAnn Lee,100\n王小明,100\nCy D.,0\n合計：,200\n"),
        ("a.csv", "1,Ann Lee\n2,王小明\n3,Cy D.\n"),
    ],
)
def test_a_roster_is_read_as_people_write_it(file, text):
    assert [name for _, name in read_players(Source(file, data=text.encode()))] == ["Ann Lee", "王小明", "Cy D."]


@pytest.mark.parametrize(
    ("game", "name", "cause"),
    [
        ("francis-drake", "ANN", "name-twice"),
        ("francis-drake", "Ann.", "name-twice"),
        ("francis-drake", "#1 Fan", "name-marks"),
        ("francis-drake", "Bo #2", "name-marks"),
        ("francis-drake", "Lee, Kim", "one-or-two"),
        ("francis-drake", "Tavern", "name-is-word"),
        ("francis-drake", "Left", "name-is-word"),
        ("reversi", "Black", "name-is-word"),
    ],
)
def test_a_name_that_a_record_cannot_hold_is_refused_at_its_line(tmp_path, game, name, cause):
    roster = Source("names.txt", data=f"Ann\nBo\n{name}\nDi\n".encode())
    with pytest.raises(RuleloomError) as caught:
        events.create_event(tmp_path / "cup", EventSettings(game, 1), roster)
    assert (caught.value.place, caught.value.message.id.partition(".")[2]) == ("names.txt:3", cause)
    assert not (tmp_path / "cup").exists()


def test_the_commands_go_from_names_to_standings(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "names.txt").write_text("\n".join(NAMES), encoding="utf-8")
    assert (
        main(
            [
                "event",
                "new",
                "cup",
                "--game",
                "francis-drake",
                "--players",
                "names.txt",
                "--rounds",
                "1",
                "--points",
                "10,6,3,1",
            ]
        )
        == 0
    )
    assert main(["event", "draw", "cup"]) == 0
    event = EventFolder("cup")
    four, three = event.round()
    report(event, four, 50, 40, 40, 10)
    report(event, three, 30, 20, 10, kind="")
    capsys.readouterr()
    assert main(["event", "standings", "cup", "--format", "json"]) == 0
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [row["points"] for row in rows] == [10, 10, 4.5, 4.5, 4.5, 1, 1]
    assert [row["rank"] for row in rows] == [1, 2, 3, 4, 4, 6, 7]
    assert (rows[0]["player"], rows[0]["decided_by"], rows[0]["reported"]) == (three.players[0], "table-share", 1)
    assert main(["event", "draw", "cup"]) == 2
    assert main(["event", "standings", "cup", "--out", "all.xlsx"]) == 0
    cells = [row[1] for row in openpyxl.load_workbook("all.xlsx").worksheets[0].iter_rows(min_row=2)]
    assert {(cell.value, cell.data_type) for cell in cells} == {(name, "s") for name in NAMES}


def test_a_name_that_ends_in_a_full_stop_can_sit_last_and_win(tmp_path):
    event = start(tmp_path, "reversi", ["Ann", "Cy D."])
    if event.table(1, 1).players[0] != "Ann":
        events.swap_players(event, "ann", "cy d")
    write(event, event.table(1, 1), "Record: result\nResult: Ann 30, Cy D. 34\nWinner: Cy D.")
    assert points(event) == {"Cy D.": 1, "Ann": 0}


def test_a_table_counts_once_whatever_copies_lie_about(tmp_path):
    event = start(tmp_path)
    first, second = event.round()
    report(event, first, 4, 3, 2, 1)
    before, text = points(event), (event.path / first.file).read_bytes()
    (event.path / "round-1" / "table-1 (copy).log").write_bytes(text)
    (event.path / second.file).write_bytes(text)
    (event.path / first.file).write_bytes(text * 2)
    event.reload()
    assert points(event) == before
    assert [(table.status, table.players) for table in event.round()] == [
        ("reported", first.players),
        ("waiting", second.players),
    ]
    assert event.stray_files() == ["round-1/table-1 (copy).log"]


def test_a_disputed_game_waits_for_its_ruling_and_holds_up_a_swiss_draw(tmp_path):
    event = start(tmp_path, "reversi", ["Ann", "Bo", "Cy"], seating="swiss")
    table = event.table(1, 1)
    black, white = table.players
    write(event, table, f"{black} a1")
    assert "waiting for a ruling: line 5" in event_file(EventRequest(event), "text").decode()
    with pytest.raises(events.ResultsMissing):
        events.draw_round(event)
    write(event, table, f"ruling undo\nruling {black} forfeits")
    (bye,) = event.seating[0].byes
    assert points(event) == {white: 1, bye: 1, black: 0}
    assert set(events.draw_round(event)[0].players) == {white, bye}


def test_a_player_who_never_came_gives_nobody_a_total(tmp_path):
    event = start(tmp_path, "reversi", ["Ann", "Bo", "Cy", "Di"])
    absent, beaten = event.round()
    write(event, absent, f"ruling {absent.players[0]} forfeits")
    write(event, beaten, f"{beaten.players[0]} f5\n{beaten.players[1]} resigns")
    assert [(table.game.winners, len(table.game.scores)) for table in event.round()] == [
        ([absent.players[1]], 0),
        ([beaten.players[0]], 2),
    ]


def test_check_says_that_its_standings_are_not_the_events(tmp_path, capsys):
    event = start(tmp_path)
    report(event, event.table(1, 1), 4, 3, 2, 1)
    main(["check", str(event.path)])
    assert "not the event's own standings" in capsys.readouterr().out
    (event.path / "event.toml").unlink()
    main(["check", str(event.path)])
    assert "not the event's" not in capsys.readouterr().out


def test_a_draw_is_repeatable_and_never_replaces_a_record(tmp_path):
    event = start(tmp_path)
    with pytest.raises(RuleloomError, match="not the next"):
        events.draw_round(event, round=1)
    first = event.seating
    events.undraw_round(event)
    events.draw_round(event)
    assert event.seating == first
    (event.path / "round-2").mkdir()
    (event.path / "round-2" / "table-2.log").write_text("Result: Ann 3")
    with pytest.raises(RuleloomError, match="holds a record"):
        events.draw_round(event)
    report(event, event.table(1, 1), 4, 3, 2, 1)
    with pytest.raises(RuleloomError, match="already has a record"):
        events.undraw_round(event)
    with pytest.raises(RuleloomError, match="already has a record"):
        events.swap_players(event, first[0].tables[0][0], first[0].tables[1][0])


def test_people_come_go_and_change_places(tmp_path):
    event = start(tmp_path, final=True, rounds=1)
    (a, b, c, d), (e, f, g) = event.seating[0].tables
    write(event, event.table(1, 2), "Note: by the window")
    events.add_players(event, ["Kim"])
    events.seat_players(event, ["kim"], 2)
    events.swap_players(event, a, e)
    assert EventFolder(event.path).seating[0].tables == [[e, b, c, d], [a, f, g, "Kim"]]
    assert event.table(1, 2).report.about["note"] == "by the window"
    with pytest.raises(RuleloomError, match="Round 1 table 1"):
        events.seat_players(event, [b, c], "out")
    report(event, event.table(1, 1), 9, 7, 2, 1)
    report(event, event.table(1, 2), 8, 7, 3, 1)
    events.drop_players(event, [e])
    (final,) = events.draw_round(event)
    assert final.players == [a, b, f, g]
    report(event, final, 1, 2, 3, 4)
    assert [row.player for row in event.standings()[:5]] == [g, f, b, a, e]
    assert event.finished


def test_the_file_may_be_edited_by_hand(tmp_path):
    event = start(tmp_path)
    file = event.path / "event.toml"
    text = file.read_text(encoding="utf-8")
    file.write_text(f"# Friday\nbye_points = 2.5\n{text}", encoding="utf-8")
    events.change_settings(event, box="practice", edition="rulebook")
    assert event.scoring.bye == Fraction(5, 2)
    assert file.read_text(encoding="utf-8").startswith("# Friday")
    assert (event.table(1, 1).report.verdict, event.table(1, 1).report.setup.settings.edition) == (
        "unfinished",
        "rulebook",
    )
    for old, new, cause in [("format = 1", "format = 2", "later version"), ("rounds =", "ronuds =", "did you mean")]:
        file.write_text(text.replace(old, new), encoding="utf-8")
        with pytest.raises(RuleloomError, match=f"event.toml.*{cause}"):
            event.reload()


def test_each_document_has_every_name(tmp_path):
    event = start(tmp_path, names=[*NAMES, "<b>Bo"], language="zh-Hant")
    for doc in ("seating", "signs", "slips", "pads", "standings"):
        html = event_file(EventRequest(event, doc), "html").decode()
        assert all(name in html for name in [*NAMES, "&lt;b&gt;Bo"]), doc


def test_rounds_too_wide_for_the_page_go_under_each_name(tmp_path):
    event = start(tmp_path, names=NAMES[:3], rounds=4, seating="swiss", language="zh-Hant")
    assert b'class="rounds"' not in event_file(EventRequest(event), "html")
    for _ in range(3):
        report(event, event.round()[0], 110, 110, 108)
        events.draw_round(event)
    assert b'class="rounds"' in event_file(EventRequest(event), "html")


def test_the_pack_is_one_pdf_with_a_bookmark_for_each_document(tmp_path):
    from pypdf import PdfReader

    event = start(tmp_path, "reversi", ["Ann", "Maria de los Angeles Fernandez-Villaverde y Garcia del Campo"])
    pack = PdfReader(io.BytesIO(event_file(EventRequest(event, "pack"))))
    assert [item.title for item in pack.outline] == ["Seating list", "Table signs", "Result slips"]
    assert ["Ann" in page.extract_text() for page in pack.pages] == [True] * 3
