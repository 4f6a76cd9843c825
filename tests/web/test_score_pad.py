"""The score pad on a phone in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.games.pad.support import enter, score, written
from tests.support import some
from tests.support.table import record
from tests.web.served import BrowserTable

pytestmark = pytest.mark.needs("chromium")

MARKUP = "<img src=x>"


def strike(table, strokes, seat=0):
    named = {"+": "plus", "-": "negate", "<": "erase", "=": "score"}
    table.press_on_phone(seat, *(named.get(stroke, f"digit-{stroke}") for stroke in strokes))


def test_a_phone_takes_a_sum_and_shows_a_sheets_text_as_text(browser):
    sheet = {"title": MARKUP, "rounds": 2, "rows": [{"name": MARKUP}]}
    with BrowserTable.playing("pad", 1, tray=False, sheet=sheet).serve(browser) as table:
        table.seat_phones(0)
        phone = table.page(0)
        phone.sees(f"Ann: {MARKUP}?")
        assert phone.page.locator('img[src="x"]').count() == 0
        strike(table, "3+16+2-")
        expect(phone.page.locator(".readout")).to_have_text("3 + 16 − 2 = 17")
        strike(table, "=")
        assert table.summary["scores"] == [17]


@pytest.fixture
def form(browser):
    rows = [{"name": "Army"}, {"name": "Coins", "each": 1, "per": 3}, {"name": "Guilds"}]
    sheet = {"title": "Cities", "rounds": 1, "rows": rows}
    with BrowserTable.playing("pad", 1, tray=False, sheet=sheet).serve(browser) as table:
        table.seat_phones(0)
        table.page(0).sees("Ann: Army?")
        yield table


def test_the_heading_asks_for_the_cell_that_was_touched_and_digits_stay_in_theirs(form):
    form.touch("digit-1", "digit-2", "cell-1-0-2", "digit-7", seat=0)
    page = form.page(0).page
    expect(page.locator("h1")).to_contain_text("Ann: Coins?")
    expect(page.locator('[data-key="cell-1-0-1"] .value')).to_have_text("12")
    expect(page.locator(".slip.focus .value")).to_have_text("7")


def test_a_phone_shows_its_own_column_or_the_whole_grid_and_keeps_its_focus_in_sight(browser):
    rows = [{"name": f"Row {number}"} for number in range(14)]
    sheet = {"title": "Long", "rows": [*rows, {"name": "Won", "yes_no": True}]}
    with BrowserTable.playing("pad", 8, tray=False, sheet=sheet).serve(browser) as table:
        table.seat_phones(7)
        page = table.page(7).page
        expect(page.locator(".score-grid .player .name")).to_have_text(["Hal"])
        page.locator(".which").click()
        expect(page.locator(".score-grid .player")).to_have_count(8)
        expect(page.locator(".slip.focus")).to_be_in_viewport(ratio=0.9)
        table.touch("yes-1-0-15", "cell-1-7-14", "digit-3", "next", "count-0", seat=7)
        assert table.moves == [enter(0, Won=1), enter(7, **{"Row 13": 3}), enter(7, Won=0)]
        expect(page.locator('.focus[data-key="cell-1-7-1"]')).to_be_in_viewport(ratio=0.9)


def test_digits_wait_under_help(browser):
    with BrowserTable.playing("pad", 1, tray=False).serve(browser) as table:
        table.seat_phones(0)
        strike(table, "12")
        table.press_on_phone(0, "help")
        page = table.page(0).page
        expect(page.locator(".pad")).to_have_count(0)
        expect(page.locator(".dock .resting")).to_have_count(0)
        table.press_on_phone(0, "back")
        expect(page.locator(".readout")).to_have_text("12")


def test_a_phone_stores_every_digit_up_to_the_ends_of_the_range(browser):
    typed = {"12500": 12500, "9999999": 9999999, "9999999-": -9999999, "12345678+12345670-": 8}
    typed = dict(some(reversed(typed.items())))
    with BrowserTable.playing("pad", 1, tray=False).serve(browser) as table:
        table.seat_phones(0)
        for strokes in typed:
            strike(table, f"{strokes}=")
        assert table.moves == [score(0, number) for number in typed.values()]


def test_a_refused_number_holds_its_cell(form):
    strike(form, "12345678")
    form.refused(form.touch, "cell-1-0-3", seat=0)
    expect(form.page(0).page.locator(".slip.refused .value")).to_have_text("12345678")
    form.touch("erase", "next", seat=0)
    assert written(form.phone(0))["Army"] == ["1234567"]


def test_the_hosts_done_counts_the_digits_on_the_pad(form):
    form.touch("seat-0", "digit-1", "digit-2", "next")
    assert form.moves == [enter(0, Army=12)]


@pytest.mark.parametrize(
    ("points", "verdict", "winners"),
    some([((9, 2, 9), "Ann and Cho share the win", [0, 2]), ((3, 9, 5), "Ben wins", [1])]),
)
def test_the_page_marks_the_winners_and_nobody_else(browser, points, verdict, winners):
    played = record("pad", 3, [*map(score, range(3), points), {"do": "stop"}])
    with BrowserTable.loaded(played, tray=False).serve(browser) as table:
        page = table.page(None).page
        expect(page.locator(".laurels .words")).to_have_text(verdict)
        badges = page.locator(".winners .badge .emblem")
        assert [each.get_attribute("data-emblem") for each in badges.all()] == [
            f"seat-{seat}" for seat in winners
        ]
        for line in (".player", ".sum", ".cell"):
            cells = page.locator(f".scores {line}").all()
            marks = ["won" in cell.get_attribute("class").split() for cell in cells]
            assert marks == [seat in winners for seat in range(3)]


def test_the_host_is_asked_about_the_round_and_no_page_crowns_anybody(browser):
    with BrowserTable.playing("pad", 2, tray=False).serve(browser) as table:
        table.seat_phones(0)
        table.answer(52, seat=0)
        table.touch("menu", "stop", "leave-out")
        for seat in (None, 0):
            table.page(seat).sees("No winner")
        table.touch("home", "menu", "history", "game-1")
        page = table.page(None).page
        expect(page.locator(".verdict")).to_have_text("No winner")
        expect(page.locator('.won, [data-emblem="crown"]')).to_have_count(0)
