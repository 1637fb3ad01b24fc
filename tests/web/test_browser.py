"""The pages as their users meet them, in Chromium."""

import io
import json
import re
import shutil

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from ruleloom import resources
from ruleloom.cli import main
from ruleloom.game.boxes.reader import read_box
from ruleloom.loading import load_game
from ruleloom.logs import Event
from ruleloom.play.move_menu import code_of
from ruleloom.play.simulate import Simulation, simulated_logs
from ruleloom.referee.box_validation import lay_out
from ruleloom.referee.log_writer import event_line
from ruleloom.referee.search.walker import Move

expect.set_options(timeout=60_000)
OPENING = "Game: reversi\nPlayers: Ann, Bob\n"

# One call finds the button that leads to an event, presses it and waits, where Playwright would take several.
TAP = """async (code) => {
  for (let taps = 0; taps < 6; taps++) {
    const [button] = [...document.querySelectorAll("#choices button[value]:not(.faded, [hidden] *)")]
      .filter((chip) => `${code}.`.startsWith(`${chip.value}.`)).sort((a, b) => b.value.length - a.value.length);
    if (!button) return false;
    const whole = button.value === code;
    button.click();
    do await new Promise((done) => setTimeout(done, 15)); while (document.body.classList.contains("busy"));
    if (whole) return !document.querySelector(".alert, #dispute");
  }
}"""


def settled(page):
    page.wait_for_selector("body:not(.busy)")


def press(page, selector):
    page.click(selector)
    settled(page)


def choose(page, **options):
    for name, value in options.items():
        page.select_option(f"select#{name}", value)
        settled(page)


def write(page, line):
    page.fill("#line", line)
    page.press("#line", "Enter")
    settled(page)


def written_moves(setup, seed, players):
    """A simulated game, without its forced steps."""
    (log,) = simulated_logs(setup, seed, 1, terse=True, players=players)
    entries = (entry for line in log.splitlines() for entry in setup.reader(players).read_line(line, players).entries)
    return [Move(entry.verb, entry.who, entry.details) for entry in entries if isinstance(entry, Event)]


def downloaded(page, selector):
    with page.expect_download() as download:
        page.click(selector)
    return PdfReader(io.BytesIO(download.value.path().read_bytes()))


@pytest.mark.parametrize(
    ("game", "players", "board", "seed", "language", "foul"),
    [
        ("duck-duck-go", ["小明", "Dot"], "pond", 119, "zh-Hant", "小明 bid 1"),
        ("francis-drake", ["Red", "Blue", "Green"], None, 57, "en", "Red attack Panama"),
    ],
)
@pytest.mark.sampled(2)
def test_a_whole_game_is_recorded(page, server, capsys, game, players, board, seed, language, foul):
    setup = lay_out(load_game(game).settings(len(players)), "practice", board)
    simulation, machine = Simulation(setup, seed), setup.machine
    page.set_viewport_size({"width": 390, "height": 740})
    page.goto(f"/record/?ui={language}")
    choose(page, game=game, players=str(len(players)))
    for seat, name in enumerate(players, 1):
        page.fill(f"#player-{seat}", name)
    press(page, "#start")
    (log,) = server.home.glob("*.log")

    for at, move in enumerate(written_moves(setup, seed, players)):
        if at == 6:
            before = log.read_text()
            write(page, foul)
            expect(page.locator("#dispute .why")).not_to_be_empty()
            assert log.read_text() == f"{before}{foul}\n"
            press(page, "#take-back")
            assert log.read_text() == before
        if at == 20:
            server.kill()
            write(page, foul)
            expect(page.locator("#outbox")).to_contain_text(foul)
            server.start()
            press(page, "#take-back")
        line = event_line(setup, move, players, setup.game.voice(language))
        # Once each kind of tap has been tried, an event of several details is quicker typed.
        if setup.rules["verbs"][move.verb]["unordered"] or (at > 35 and len(move.details) > 1):
            write(page, line)
        else:
            assert page.evaluate(TAP, code_of(move)), line
        assert log.read_text().splitlines()[-1] == line

    totals = machine.scores(machine.with_final_scoring(simulation.last))
    expect(page.locator("#ended")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator(".scores b").all_inner_texts() == list(map(str, totals))
    assert main(["check", str(log), "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["scores"] == dict(zip(players, totals, strict=True))


def test_the_board_the_keyboard_and_a_ruling(page, server):
    log = server.home / "a.log"
    log.write_text(OPENING)
    page.goto("/record/game?log=a.log")
    expect(page.locator(".cell.open")).to_have_count(4)
    press(page, "[data-cell=F5]")
    press(page, "[data-cell=A1]")
    press(page, "#withdrawn")
    page.locator("#line").press_sequentially("Bob pl")
    expect(page.locator("#words li")).to_have_text(["place"])
    page.keyboard.press("Tab")
    page.keyboard.type("D6")
    page.keyboard.press("Enter")
    settled(page)
    assert log.read_text() == OPENING + "Ann place F5\nBob place A1\nruling undo\nBob place D6\n"
    expect(page.locator("#line")).to_be_focused()
    press(page, "#undo")
    assert log.read_text().endswith("ruling undo\n")

    log.write_text(edited := log.read_text() + "Bob F6\n")
    write(page, "Bob D6")
    expect(page.locator(".alert")).to_contain_text("another tab")
    expect(page.locator(".lines li").last).to_have_text("Bob F6")
    expect(page.locator("#line")).to_have_value("Bob D6")
    assert log.read_text() == edited


def test_enter_does_not_submit_while_an_input_method_composes(page, server):
    (server.home / "a.log").write_text(OPENING)
    page.goto("/record/game?log=a.log")
    posted = []
    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    page.focus("#line")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "ㄒ", "selectionStart": 1, "selectionEnd": 1})
    page.keyboard.press("Enter")
    keyboard.send("Input.insertText", {"text": "Ann F5"})
    expect(page.locator("#line")).to_have_value("Ann F5")
    assert posted == []
    page.evaluate("new Promise((done) => setTimeout(done, 60))")
    page.keyboard.press("Enter")
    expect(page.locator(".lines li").last).to_have_text("Ann F5")
    assert len(posted) == 1


def test_a_missing_value_is_asked_for_and_saved(page, server):
    shutil.copytree(resources.SPECS / "francis-drake/boxes/practice", box := server.home / "club")
    street = (box / "street.csv").read_text()
    (box / "street.csv").write_text(street.replace("3,crew-a,crew,2,3,2", "3,crew-a,crew,2,,2"))
    tiles = ", ".join(row.split(",")[1] for row in street.splitlines() if row.startswith("3,"))
    (server.home / "a.log").write_text(f"Game: francis-drake\nBox: club\nPlayers: Red, Blue, Green\nStreet: {tiles}\n")
    page.goto("/record/game?log=a.log")
    write(page, "Red visit Crew A")
    page.fill("#missing input.awaited", "many")
    press(page, "#save-value")
    expect(page.locator("[aria-invalid]")).to_be_focused()
    page.fill("#missing input.awaited", "5")
    press(page, "#save-value")
    expect(page.locator("#choices h2")).to_contain_text("Blue")
    assert read_box(load_game("francis-drake"), box).tables["street"][0].cells["first"] == 5


def test_dropped_logs_get_their_verdicts_and_a_replay(page):
    page.goto("/check/")
    page.set_input_files(
        "#files", [resources.SPECS / "francis-drake/logs" / f"{name}.log" for name in ("legal", "illegal")]
    )
    expect(page.locator(".result .badge")).to_have_text(["Legal", "Illegal"])
    why = page.locator(".finding .why").first.inner_text()
    page.locator(".result a.primary").last.click()
    expect(page.locator("body")).to_contain_text(why)


def test_an_event_pack_is_downloaded(page):
    page.goto("/print/?game=duck-duck-go&players=4&size=poker")
    expect(page.locator(".desk img")).to_have_count(2)
    page.fill("#copies", "12")
    expect(page.locator(".paper-notes")).to_contain_text("2 sheets of A4")
    page.fill("#tables", "5")
    expect(page.locator("#parts b")).to_have_text(["× 20", "× 5"])
    pack = downloaded(page, "#pack")
    aids, sheets = (pack.get_destination_page_number(mark) for mark in pack.outline)
    texts = [one.extract_text() for one in pack.pages]
    stamp = re.search(r"\b[0-9a-f]{8,}\b", texts[0])[0]  # the mark on each face
    assert (aids, sheets % 2) == (0, 0)
    assert sum(text.count(stamp) for text in texts[:sheets]) == 2 * 20
    assert texts[sheets:].count(texts[sheets]) == 5


def test_a_translated_entry_reaches_the_pdf(page, server):
    bundled = (resources.SPECS / "reversi/text/zh-Hant.po").read_bytes()
    page.goto("/translate/?game=reversi")
    page.click("#open-zh-Hant")
    page.fill("#find", "game.title")
    page.press("#find", "Enter")
    settled(page)
    entry = page.locator("[data-entry='game.title']")
    entry.locator("[name=text]").fill("翻轉棋{n}")
    expect(entry.locator(".lint")).to_contain_text("{n}")
    assert list(server.home.iterdir()) == []
    entry.locator("[name=text]").fill("翻轉棋大賽")
    entry.locator("[name=text]").press("Enter")
    expect(page.locator("#to-versions")).to_be_visible()
    expect(page.locator(".desk img").first).to_be_visible()
    page.click("#to-print")
    assert "翻轉棋大賽" in downloaded(page, "#pdf").pages[0].extract_text()
    assert (resources.SPECS / "reversi/text/zh-Hant.po").read_bytes() == bundled
