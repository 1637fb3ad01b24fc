"""An event on a real server that is shared on loopback: through browsers, and with twenty tables at once."""

import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import expect

from ruleloom import events
from ruleloom.events import EventFolder, EventSettings

NAMES = [*(f"Player {letter}" for letter in "ABCDEFGHIJKLMN"), "王小明", "José"]
PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True}
# In the first voyage each seat scores less than the one before. Nobody scores after that.
TAPS = [key for town in (8, 6, 1) for key in (f".pad-numbers button:nth-of-type({town})", "[data-next]")]
TAPS += ["button[data-nothing]"] * 9


def tap(phone, selectors):
    phone.evaluate("all => all.forEach(selector => document.querySelector(selector).click())", selectors)


def fetch(url, form=None):
    with build_opener(ProxyHandler({})).open(url, form and urlencode(form).encode(), 60) as page:
        return page.read().decode()


def stamp_at(url, form=None):
    return re.search(r'data-stamp="(\w+)"', fetch(url, form))[1]


def report(url):
    """A table that has no browser in this test sends its result form."""
    fetch(url, {f"total-{seat}": 50 - seat for seat in (1, 2, 3, 4)} | {"stamp": stamp_at(url)})


def test_sixteen_players_from_names_to_standings(browser, sharing):
    desk = browser.new_page(base_url=sharing.url, locale="en", reduced_motion="reduce")
    phones = [browser.new_page(locale=locale, reduced_motion="reduce", **PHONE) for locale in ("en", "zh-TW")]
    faults, points = [], Counter()
    for page in (desk, *phones):
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
    desk.goto("/event/?game=francis-drake")
    desk.fill("#name", "cup")
    desk.fill("#names", "\n".join(NAMES))
    desk.click("#create")
    desk.click("#draw")
    desk.wait_for_selector("#table-4")
    desk.click("#to-phones")
    desk.wait_for_selector("#table-4 .qr")
    signs = desk.locator(".table-link").all_inner_texts()
    event = EventFolder(sharing.home / "cup")
    for round in (1, 2, 3):
        pads = round < 3
        for phone, link in zip(phones, signs, strict=False) if pads else ():
            phone.goto(link)  # the same sign in every round
            phone.tap(f"#round-{round} [value=pad]")
            phone.wait_for_selector("[data-row][aria-pressed=true]")
            if round == 2 and phone is phones[0]:
                drop_off_while_tapping(phone, link)
            else:
                tap(phone, TAPS)
        for phone in phones:
            phone.wait_for_selector(".pad-findings .good")
        for link in signs[2 if pads else 0 :]:
            report(f"{link}{round}/result")
        event.reload()
        for table in event.round():
            assert table.status == ("checked" if pads and table.number < 3 else "reported")
            points.update(dict(zip(table.players, (4, 3, 2, 1), strict=True)))
        desk.click("#to-tables")
        if round < 3:
            desk.click(f"[action*='round={round + 1}'] #draw")
            desk.wait_for_selector("[data-status=playing]")
    phones[1].tap("#to-table")
    desk.click("#to-standings")
    phones[1].tap("#to-standings")
    for page in (desk, phones[1]):
        expect(page.locator("#standings tbody tr")).to_have_count(16, timeout=60_000)
        rows = [row.split("\t") for row in page.locator("#standings tbody tr").all_inner_texts()]
        assert {row[1]: int(row[2]) for row in rows} == points
        assert [int(row[2]) for row in rows] == sorted(points.values(), reverse=True)
    assert set(points) == set(NAMES) and faults == []
    for page in (desk, *phones):
        page.context.close()


def drop_off_while_tapping(phone, link):
    """The page is left too, and the sign is scanned again."""
    phone.context.set_offline(True)
    tap(phone, TAPS)
    expect(phone.locator(".pad-findings")).to_contain_text("Not saved yet", timeout=60_000)
    phone.goto("about:blank")
    phone.context.set_offline(False)
    phone.goto(link)
    phone.get_by_text("taps that have not been saved").tap()


def test_twenty_tables_lose_nothing_through_a_restart(home, sharing):
    names = [f"Ann{first}{second}" for first in "abcde" for second in "abcdefgh"]
    event = events.create_event(home / "cup", EventSettings("reversi", rounds=1, seed=1), names)
    tables, links = events.draw_round(event), events.table_links(event, f"http://{sharing.share}/")
    saved, lost_answers = threading.Semaphore(0), []

    def moves(table):
        return [f"{table.players[turn % 2]} {cell}" for turn, cell in enumerate(("F5", "D6"))]

    def ask(url, form=None):
        """Send until there is an answer, as the outbox does."""
        for _ in range(600):
            try:
                return stamp_at(url, form)
            except HTTPError:
                raise
            except (OSError, HTTPException):
                lost_answers.append(url)
                time.sleep(0.2)
        raise TimeoutError(url)

    def record(table):
        stamp = ask(f"{links[table.number]}1/record/game")
        for line in moves(table):
            stamp = ask(f"{links[table.number]}1/record/line", {"line": line, "stamp": stamp, "again": 1})
            saved.release()

    with ThreadPoolExecutor(20) as phones:
        recorded = phones.map(record, tables)
        assert all(saved.acquire(timeout=120) for _ in range(15))
        sharing.kill()
        sharing.start()
        assert len(list(recorded)) == 20
    assert lost_answers
    for table in EventFolder(event.path).round():
        assert (event.path / table.file).read_text().splitlines()[4:] == moves(table)
