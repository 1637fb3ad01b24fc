"""A program that makes every call that the release's docs show, by the import paths that they show."""

import io
import json
import subprocess
import sys
import urllib.request
from itertools import islice
from pathlib import Path

import pytest
from pypdf import PdfReader

import ruleloom
from ruleloom import boxing, drawing, printing, translating
from ruleloom.authoring import copy_game, write_compiled
from ruleloom.drawing import Artist, load_theme
from ruleloom.files import Source
from ruleloom.loading import load_game
from ruleloom.printing import Request, misfits, print_document, print_html, print_pdf, printed_texts
from ruleloom.printing.building import build
from ruleloom.printing.doctor import examine
from ruleloom.referee.validity import lay_out
from ruleloom.reports import check_logs, csv_report, html_report, json_report, text_report
from ruleloom.reports.position import Position
from ruleloom.translating import Translation, export_file, glossary, import_file, lint, lint_entry, lint_file
from ruleloom.translating.comparing import compare
from ruleloom.translating.proof import write_proof
from ruleloom.web import create_app, pack, recording
from ruleloom.web.folder import Folder

pytestmark = pytest.mark.usefixtures("stored")
needs_pango = pytest.mark.skipif(not printing.can_typeset(), reason="needs Pango")
FRIDAY = ["North climbs 2", "South climbs 5", "North climbs 8", "South stalls"]
FRIDAY += ["North climbs 3", "South climbs 4", "North climbs 9"]


def test_a_match_offers_takes_and_refuses_events():
    match = ruleloom.Match("francis-drake", ["Red", "Blue", "Green"], box="practice")
    match.push("street tavern")
    assert "street queen" in [event.lower() for event in match.legal_events()]
    with pytest.raises(ruleloom.IllegalEvent) as refusal:
        match.push("street tavern")
    assert refusal.value.rule == "street-layout"
    with pytest.raises(ruleloom.UnreadableEvent):
        match.push("no such words")
    assert match.pop() == "street tavern"
    assert match.outcome() is None

    match = ruleloom.Match("reversi")
    match.push("F5")
    assert match.legal_events() == ["White place F4", "White place D6", "White place F6"]
    assert match.legal_events(most=1) == ["White place F4"]


def test_a_match_is_played_to_its_end():
    match = ruleloom.Match(Path("updraft"), players=["North", "South"])
    start = match.copy()
    for event in FRIDAY:
        match.push(event)
    scores, winners = match.outcome()
    assert match.outcome() == ruleloom.Outcome(scores=scores, winners=winners)
    assert (match.scores(), match.outcome().scores, match.outcome().winners) == (scores, scores, ["North"])
    assert scores == {"North": 7, "South": 2}
    assert (match.events, start.events, list(match.players), match.game.id) == (FRIDAY, [], list(scores), "updraft")
    last = match.ledger()[-1]
    assert (last.line, last.seat, last.points, last.rule, last.final) == (7, 0, 3, "turns", False)
    Path("played.log").write_text(match.log(), encoding="utf-8")
    assert [review.verdict for review in ruleloom.check_logs("played.log")] == ["legal"]


def test_the_keywords_of_a_table():
    game = ruleloom.load_game("duck-duck-go", text=())
    reading = game.rules["readings"][0]
    readings = {reading["id"]: reading["values"][-1]}
    table = {"box": "practice", "board": "tub", "variant": "advanced", "edition": "rulebook", "readings": readings}
    Path("table.log").write_text(ruleloom.Match(game, 2, **table).log(), encoding="utf-8")
    (review,) = ruleloom.check_logs(["table.log"], game=None, box="practice", text=())
    report = review.as_json("en")
    assert (report["board"], report["variant"], report["edition"]) == ("tub", "advanced", "rulebook")
    assert readings.items() <= report["readings"].items()


def test_simulating_and_counting():
    logs = list(ruleloom.simulate("updraft", players=3, seed=4, games=2, language="en", terse=True))
    Path("random.log").write_text("\n".join(logs), encoding="utf-8")
    assert [review.verdict for review in ruleloom.check_logs("random.log")] == ["legal", "legal"]
    assert ruleloom.perft("reversi", depth=3, players=2) == 56


def test_a_game_describes_itself(stored):
    game = ruleloom.load_game("club-reversi")
    assert isinstance(game, ruleloom.Game)
    assert (game.id, game.folder.resolve(), game.rules["format"]) == ("reversi", stored / "club-reversi", 1)
    assert game.fingerprint == game.rules["fingerprint"]
    assert {"en", "de", "zh-Hant", "zh-Hans"} <= set(game.languages)


def test_errors():
    for error in (ruleloom.SpecError, ruleloom.UnreadableEvent, ruleloom.IllegalEvent, ruleloom.Undecided):
        assert issubclass(error, ruleloom.RuleloomError)
    Path("updraft/more.rules").write_text("var wind: Nonsense\n", encoding="utf-8")
    with pytest.raises(ruleloom.SpecError) as fault:
        load_game("updraft")
    assert "more.rules:1" in fault.value.reports[0]

    Path("theme.toml").write_text('\naccent = "no colour"\n', encoding="utf-8")
    with pytest.raises(ruleloom.RuleloomError) as fault:
        load_theme(load_game("reversi"), "theme.toml")
    assert (Path(fault.value.file).name, fault.value.line) == ("theme.toml", 2)
    assert "theme.toml:2" in str(fault.value)


def test_reviews_and_reports():
    legal, illegal = reviews = list(check_logs(["logs/friday.log", "logs/illegal.log"]))
    report = legal.report
    assert isinstance(report, ruleloom.Report)
    assert (Path(report.file).name, report.index, report.verdict) == ("friday.log", 1, "legal")
    assert (list(report.players), report.winners) == (["North", "South"], ["North"])
    assert sum(entry.points for entry in report.ledger) == sum(report.scores.values()) == 9
    assert illegal.as_json(language="zh-Hant")["findings"][0]["rule"] == "must-flip"
    assert illegal.as_json().get("slips") == []
    assert "must-flip" in illegal.as_text(language="en")
    assert "must-flip" in text_report(reviews, "en")
    assert "must-flip" in html_report(reviews, "zh-Hant")
    assert b"illegal.log" in csv_report(reviews, "en")
    assert [json.loads(line)["verdict"] for line in json_report(reviews, "en").splitlines()] == ["legal", "illegal"]


def test_a_position():
    position = Position("logs/sheet.csv", 4)
    assert position.report.scores == {"Black": 4, "White": 1}
    assert "F4" in position.as_text("en")


def test_copying_compiling_and_building():
    copy_game("mine", "updraft")
    game = load_game("mine")
    assert game.fingerprint == load_game("updraft").fingerprint
    names = {"referee.py", "rules.json", "rules.schema.json"}
    assert names <= {path.name for path in write_compiled(game, "out")}
    assert json.loads(Path("out/rules.json").read_text(encoding="utf-8")) == game.rules
    # Only the first step, as the later ones print every document.
    (step,) = islice(build(game, Path("built")), 1)
    assert step.error is None
    assert step.path.is_file()


@needs_pango
def test_printing():
    request = Request(load_game("club-reversi"), "aid", ["en"], size="tarot", layout="single")
    assert printed_texts(request)["aid.over"] == ["back"]
    assert misfits(request, {"aid.over": "very long " * 200})[0].face == "back"
    assert "Game end" in print_html(request)

    request = Request(load_game("updraft"), doc="aid", languages=["en"], size="tarot", layout="single", copies=1)
    assert print_pdf(request).startswith(b"%PDF")
    printed = print_document(request)
    assert (printed.size, printed.millimetres) == ("tarot", (70, 120))
    assert printed.pages == len(PdfReader(io.BytesIO(printed.pdf)).pages)
    assert printed.points >= 8
    assert any(need.met for need in examine())


@needs_pango
def test_an_event_pack():
    game = load_game("updraft")
    parts = pack.event_parts(Request(game, players=2), [["en"]], 1)
    assert [(part.request.doc, part.copies) for part in parts] == [("aid", 2), ("scoresheet", 1)]
    assert len(PdfReader(io.BytesIO(pack.event_pack(parts[:1], game.voice()))).outline) == 1


def test_a_users_templates_extend_the_bundled_ones():
    Path("look").mkdir()
    Path("look/club.svg").write_bytes(Path("club-reversi/icons/disc.svg").read_bytes())
    Path("look/summary.html").write_text(
        """{% extends "ruleloom/summary.html" %}
        {% block pages %}<img src="{{ image('club.svg') }}" style="height: 15mm">
        <p>Club: {{ plain("game.title") }}, {{ fingerprint }}, {{ doc }}, {{ ink_saver }}, {{ draft }}</p>
        <p>{{ say("game.title") }} {{ icon("disc") }} {{ stamp_line() }} {{ theme.accent }} {{ languages | length }}</p>
        <!-- {{ fonts }} -->{{ super() }}{% endblock %}""",
        encoding="utf-8",
    )
    game = load_game("club-reversi")
    page = print_html(Request(game, "summary", templates="look"), measured=False)
    assert "Club: Reversi, " in page
    assert "summary, False, False" in page
    assert "Flipping" in page


def test_entering_a_box():
    game = load_game("duck-duck-go")
    boxing.new_box(game, "new.xlsx")
    boxing.set_cell(game, "new.xlsx", "cards", 3, "steps", "F L")
    boxing.paint(game, "new.xlsx", "my-board", "C4", "ring")
    form = boxing.open_box(game, "new.xlsx", "en")
    (cards,) = (table for table in form.tables if table.sheet == "cards")
    assert (cards.rows[0].line, cards.rows[0].cells["steps"]) == (3, "F L")
    assert "facings" in cards.rows[0].empty
    assert all(heading.help for heading in cards.headings if heading.name == "steps")
    assert form.boards[0].cells == {"C4": "ring"}
    assert "new.xlsx" in "\n".join(boxing.audit_box(game, "new.xlsx").lines(game.voice()))


def test_editing_and_drawing_a_box():
    def cards():
        (table,) = (table for table in boxing.open_box(game, "club-box", "en").tables if table.sheet == "cards")
        return {row.line: row.cells["steps"] for row in table.rows}

    game = boxing.game_of_box("club-box")
    assert "<svg" in boxing.box_html(game, "club-box")
    boxing.show_box(game, "club-box", "club.html")
    assert "<svg" in Path("club.html").read_text(encoding="utf-8")
    line = boxing.add_row(game, "club-box", "cards", {"card": 1, "route": 2, "steps": "F", "facings": "F"})
    boxing.set_cells(game, "club-box", "cards", {line: {"steps": "F R"}})
    assert cards()[line] == "F R"
    boxing.remove_row(game, "club-box", "cards", line)
    assert line not in cards()
    boxing.add_board(game, "club-box", "lake")
    assert "lake" in [board.name for board in boxing.open_box(game, "club-box", "en").boards]


def test_translating():
    german = Translation(load_game("club-reversi"), "de")
    (item,) = german.items("stale")
    assert (item.id, list(item.reasons), list(item.changes)) == ("rule.discs", ["english"], [])
    assert item.old_source.endswith("total wins.")
    german.set("rule.discs.title", "Steine {zählen}")
    german.save()
    assert ("rule.discs.title", "placeholder") in [(fault.id, fault.check) for fault in lint(german, printed=False)]
    assert "placeholder" in [fault.check for fault in lint_entry(german, "rule.discs.title")]
    assert ("Stein", "Steine") in [tuple(term.forms) for term in glossary(german)]

    export_file(german, "de.csv")
    assert "Reversi im Verein" in Path("de.csv").read_text(encoding="utf-8-sig")
    Path("fr.csv").write_text("Id,Translation\ngame.title,Ascendance\n", encoding="utf-8")
    french = translating.start_language(load_game("updraft"), "fr")
    import_file(french, Source("fr.csv"))
    assert [(item.id, item.text) for item in french.items("done")] == [("game.title", "Ascendance")]

    Path("notes.txt").write_text("Attack the galeon.\n", encoding="utf-8")
    problems = lint_file(load_game("francis-drake"), "en", Source("notes.txt"))
    assert [(problem.check, problem.line) for problem in problems] == [("glossary", 1)]


def test_a_proof():
    french = translating.start_language(load_game("updraft"), "fr")
    french.set("game.title", "Ascendance")
    french.save()
    write_proof(french, "proof.html")
    assert "Ascendance" in Path("proof.html").read_text(encoding="utf-8")


def test_comparing_two_versions():
    copy_game("changed", "updraft")
    spec = Path("changed/game.rules")
    spec.write_text(spec.read_text(encoding="utf-8").replace("bonus = 3", "bonus = 5"), encoding="utf-8")
    comparison = compare(load_game("updraft"), load_game("changed"), ["logs/friday.log"])
    assert [tuple(change) for change in comparison.constants] == [("bonus", 3, 5)]
    assert [(old.verdict, new.verdict) for old, new in comparison.logs] == [("legal", "score-differs")]


def test_drawing_a_board():
    game = load_game("club-reversi")
    setup = lay_out(game.settings())
    state, players = setup.machine.start(), ["Black", "White"]
    assert 'data-cell="C4"' in Artist(setup).board("board", state)
    artist = Artist(setup, game.voice(), load_theme(game, "club-reversi/theme.toml"), ink_saver=True)
    assert 'class="pieces"' in artist.board()
    assert "<svg" in artist.board("board", state, players)
    assert "<svg" in artist.html("board", state, players)
    assert len(artist.pieces("board", state, players)) == 4
    black, white = artist.seats(players)
    assert (black.name, white.name) == ("Black", "White")
    assert black.colour != white.colour
    assert "<svg" in artist.icons.svg("disc")
    assert "{" in drawing.STYLE


def test_drawing_a_box():
    setup = lay_out(load_game("duck-duck-go").settings(), "club-box")
    artist = Artist(setup)
    assert [seat.mark for seat in artist.seats(["Pip", "Dot"])] == ["P", "D"]
    assert "<svg" in artist.paths("routes")[0].svg
    assert len(artist.panels("race", setup.machine.start(), ["Pip", "Dot"])[0].entries) >= 2
    assert {"cards", "tokens"} <= {kit.sheet for kit in artist.components() if kit.faces}


def test_recording(stored):
    def log():
        return recording.Recording(Folder(stored), name)

    setup = lay_out(load_game("reversi").settings())
    name = recording.begin(Folder(stored), "final", setup, ["Ann", "Bo"], "en", {"event": "Cup"})
    assert ("place", "Ann place ") in log().completions("Ann pla")
    log().add("Ann place F5", log().stamp)
    assert log().report.scores == {"Ann": 4, "Bo": 1}
    log().undo(log().stamp)
    assert log().report.scores == {"Ann": 2, "Bo": 2}


def test_serving(stored):
    assert create_app(stored).test_client().get("/").status_code == 200
    program = "from ruleloom.web import listen; server = listen('.', 0); print(server.url, flush=True); server.run()"
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True) as server:
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(server.stdout.readline().strip(), timeout=60) as response:
                assert response.status == 200
        finally:
            server.terminate()
