"""The score pad on a phone in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.served import BrowserTable

pytestmark = pytest.mark.needs("chromium")

MARKUP = "<img src=x>"


def test_a_phone_takes_a_sum_and_shows_a_sheets_text_as_text(browser):
    sheet = {"title": MARKUP, "rounds": 2, "rows": [{"name": MARKUP}]}
    with BrowserTable.playing("pad", 1, tray=False, sheet=sheet).serve(browser) as table:
        table.seat_phones(0)
        phone = table.page(0)
        phone.sees(f"Ann: {MARKUP}?")
        assert phone.page.locator('img[src="x"]').count() == 0
        for stroke in "3+16+2-":
            named = {"+": ".pad .plus", "-": ".pad .sign"}
            phone.tap(named.get(stroke, f'[data-digit="{stroke}"]'))
        phone.sees("3+16−2")
        phone.tap(".pad .ok")
        table.take_input(0)
        assert table.summary["scores"] == [17]


@pytest.fixture
def form(browser):
    rows = [{"name": "Army"}, {"name": "Coins", "each": 1, "per": 3}, {"name": "Guilds"}]
    sheet = {"title": "Cities", "rounds": 1, "rows": rows}
    with BrowserTable.playing("pad", 1, tray=False, sheet=sheet).serve(browser) as table:
        table.seat_phones(0)
        table.page(0).sees("Ann: Army?")
        yield table


def test_the_heading_asks_for_the_blank_that_was_touched(form):
    page = form.page(0).page
    form.page(0).tap('[data-blank="row-2"] button')
    expect(page.locator("h1")).to_contain_text("Ann: Coins?")
    expect(page.locator(".hint")).to_have_text("1 for every 3")


def test_digits_stay_in_a_blank_when_another_is_touched(form):
    phone = form.page(0)
    for target in ('[data-digit="1"]', '[data-digit="2"]', '[data-blank="row-3"] button'):
        phone.tap(target)
    phone.tap('[data-digit="7"]')
    form.take_input(0)
    expect(phone.page.locator('[data-blank="row-1"] .value')).to_have_text("12")
    expect(phone.page.locator("h1")).to_contain_text("Ann: Guilds?")
    expect(phone.page.locator(".readout output")).to_have_text("7")


@pytest.mark.parametrize(("is_answered_meanwhile", "shown"), [(False, "12"), (True, "?")])
def test_digits_wait_under_help_while_their_question_stands(browser, is_answered_meanwhile, shown):
    with BrowserTable.playing("pad", 1, tray=False).serve(browser) as table:
        table.seat_phones(0)
        phone = table.page(0)
        for digit in "12":
            phone.tap(f'[data-digit="{digit}"]')
        table.press_on_phone(0, "help")
        expect(phone.page.locator(".pad")).to_have_count(0)
        expect(phone.page.locator(".dock .resting")).to_have_count(0)
        if is_answered_meanwhile:
            table.touch("seat-0")
            table.answer(5)
        if table.view_of(0).widget is None:
            table.press_on_phone(0, "back")
        expect(phone.page.locator(".readout output")).to_have_text(shown)
