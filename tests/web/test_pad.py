"""The page's pad only presses keys, and a run of them arrives whole whatever the link does."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from companion.errors import Refusal
from companion.game_api.game import Options
from companion.view.timings import ALARM_SECONDS, REST_SECONDS
from tests.support import some
from tests.support.table import NAMES
from tests.table.market import GAME
from tests.table.test_entries import KEYSTROKES, blanks, columns, fill
from tests.web.served import PATIENCE_SECONDS, BrowserTable

pytestmark = pytest.mark.needs("chromium")

# Each press in turn meets one of these fates, and those that are left over go through.
BAD_LINK = """(fates) => {
  const fetchWell = fetch;
  window.fetch = async (address, options) => {
    const fate = address.endsWith("/press") && fates.shift();
    if (fate === "hasty") return new Response("Too many presses.", { status: 429 });
    if (fate === "lost") throw new TypeError("The press was lost.");
    const reply = fetchWell(address, options);
    if (fate === "unanswered") throw new TypeError("The reply was lost.");
    return reply;
  };
}"""
# The page's clock stands still from here on, but for what `skip` adds.
STOP_CLOCK = """() => {
  let moment = performance.now();
  performance.now = () => moment;
  window.skip = (seconds) => (moment += seconds * 1000);
}"""


@pytest.fixture
def market(browser):
    with BrowserTable.at_home().serve(browser) as table:
        table.session.start(GAME, NAMES[:3], Options())
        table.table.refresh(table.now)
        table.seat_phones(0)
        yield table


@pytest.fixture
def phone(market):
    """Ann's, which asks for her coins."""
    market.touch("count-1", seat=0)
    return market.page(0)


def take(table, count, seat=0):
    for _input in range(count):
        table.take_input(seat)


def force_touch(phone, key):
    box = phone.key(key).bounding_box()
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize("seat", some([0, None]))
def test_keystrokes_mean_the_same_on_the_pages_pad(market, seat):
    market.touch("count-1", seat=seat)
    for strokes, shown in some(KEYSTROKES, 3):
        if "add-" in strokes:  # A page has no coins.
            continue
        market.touch(*strokes.split(), seat=seat)
        expect(market.page(seat).page.locator(".readout")).to_have_text(shown or "?")
        market.touch(*["clear"] * bool(shown), seat=seat)


def test_done_follows_digits_that_the_table_has_not_yet_answered(market, phone):
    phone.press("digit-4", "digit-4", "digit-7", "done")
    expect(phone.page.locator(".coming")).to_have_text("•••")
    expect(phone.page.locator(".pad .sent")).to_have_text(["7", "4", "Done"])
    expect(phone.page.locator(".pad button:enabled")).to_have_count(0)
    take(market, 4)
    assert columns(market) == [(0, 1, 447)]


def test_the_hosts_run_stands_while_a_phone_changes_its_other_keys(market):
    market.touch("count-2")
    market.page(None).press("digit-4", "digit-7", "done")
    first = market.server.inputs.get(timeout=PATIENCE_SECONDS)
    market.touch("count-1", seat=0)
    market.server.inputs.put(first)
    take(market, 3, seat=None)
    assert columns(market) == [(1, 2, 47)]


@pytest.mark.parametrize("fate", some(["unanswered", "lost", "hasty"]))
def test_each_keystroke_counts_once_over_a_bad_link(market, phone, fate):
    phone.page.evaluate(BAD_LINK, [fate, fate, None, fate, None, fate])
    phone.press("digit-4", "digit-7", "done")
    take(market, 3)
    expect(market.page(0).page.locator("h1")).to_have_text("Entered")
    assert (columns(market), market.server.inputs.empty()) == ([(0, 1, 47)], True)


def test_an_answer_is_sent_again_if_its_connection_had_been_closed(market):
    phone = market.page(0)
    phone.page.evaluate(STOP_CLOCK)
    phone.page.evaluate(BAD_LINK, ["lost"])
    market.touch("count-4", seat=0)
    assert blanks(market.phone(0)) == ["4", ""]


def test_a_run_outlasts_a_link_that_is_down_for_longer_than_a_press_may_travel(market, phone):
    phone.page.evaluate(BAD_LINK, ["lost"] * 15)
    phone.press("digit-4", "digit-7", "done")
    phone.sees("Waiting for the table")
    take(market, 3)
    assert columns(market) == [(0, 1, 47)]


def test_nothing_follows_a_keystroke_that_was_refused(market, phone):
    phone.page.keyboard.type("0+" * 29 + "12")
    take(market, 60)
    market.page(0).press("digit-3", "done")
    with pytest.raises(Refusal, match="too long"):
        take(market, 1)
    market.touch("erase", seat=0)
    assert (columns(market), blanks(market.phone(0))) == ([], ["1", "1"])


def test_late_keystrokes_never_land_on_the_next_question(market, phone):
    phone.press("digit-4", "digit-7", "done")
    late = market.server.inputs.get(timeout=PATIENCE_SECONDS)
    fill(market, 2, 2)
    fill(market, 3, 3)
    for key in ("digit-9", "done"):  # Ann finishes in another tab.
        market.table.handle(replace(late, key=key))
    market.server.inputs.put(late)
    with pytest.raises(Refusal):
        take(market, 1)
    market.touch("count-5", seat=0)
    assert (market.summary["round"], blanks(market.phone(0))) == (2, ["5", ""])


def test_a_real_keyboard_types_on_either_pad(market):
    keyboard = market.page(0).page.keyboard
    keyboard.type("12")
    take(market, 2)
    market.page(0)
    keyboard.press("Enter")
    take(market, 1)
    market.touch("digit-3", seat=0)
    market.page(0)
    for key in (*"0+59", "Backspace", "-", "Enter"):
        keyboard.press(key)
    take(market, 7)
    assert columns(market) == [(0, 12, 25)]


def test_no_key_is_drawn_twice(market):
    for keys in ((), ("count-1",), ("digit-4",)):
        for seat in (None, 0):
            market.touch(*keys, seat=seat)
            buttons = market.page(seat).page.locator("[data-key]")
            ids = buttons.evaluate_all("(all) => all.map((each) => each.dataset.key)")
            assert sorted(ids) == sorted(set(ids))
            assert ("digit-7" in ids, "done" in ids) == (bool(keys), bool(keys))


def test_a_number_out_of_range_is_marked_and_can_be_mended(market, phone):
    market.touch(*(f"digit-{digit}" for digit in "1234"), seat=0)
    expect(phone.page.locator(".readout.refused")).to_have_text("1234")
    expect(phone.page.locator(".hint")).to_contain_text("−999 to 999")
    market.refused(market.touch, "done", seat=0)
    market.touch("erase", "done", seat=0)
    assert columns(market) == [(0, 1, 123)]


def test_the_pad_and_the_form_rest_when_anothers_move_brings_them(market):
    fill(market, 1, 1, seat=0)
    fill(market, 2, 2)
    phone = market.page(0)
    phone.page.evaluate(STOP_CLOCK)
    fill(market, 3, 3)
    expect(phone.page.locator(".widget .resting:disabled").first).to_be_visible()
    expect(phone.page.locator(".widget button:enabled")).to_have_count(0)
    phone.page.keyboard.type("7")
    phone.page.evaluate("skip(60)")
    market.touch("count-4", seat=0)
    assert blanks(market.phone(0)) == ["4", ""]


def test_a_touch_for_the_alarm_presses_nothing_even_as_it_goes(market, phone):
    phone.page.evaluate(STOP_CLOCK)
    own = market.update.seat_views[0]
    rung = replace(own, view=replace(own.view, is_time_up=True))
    market.server.show(replace(market.update, seat_views={0: rung}), market.now)
    expect(phone.page.locator(".alarm")).to_be_visible()
    force_touch(phone, "digit-1")
    phone.page.evaluate("skip", ALARM_SECONDS + 0.01)
    expect(phone.page.locator(".alarm")).to_have_count(0)
    force_touch(phone, "digit-2")
    phone.page.evaluate("skip", REST_SECONDS)
    market.touch("digit-3", seat=0)
    assert blanks(market.phone(0)) == ["1", "3"]


def test_news_stands_beside_the_line_that_says_what_to_do(market):
    host = market.page(None)
    view = replace(market.update.hosted, hint="Tap it", remark="Ben paid")
    market.server.show(replace(market.update, hosted=view), market.now)
    expect(host.page.locator(".hint, .remark")).to_have_text(["Tap it", "Ben paid"])
