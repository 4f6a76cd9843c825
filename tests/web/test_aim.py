"""A finger finds what it means to touch."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from companion.view.widgets import Grid
from tests.games.sukimono.support import searching
from tests.support.table import PlayedTable
from tests.web.browser import ON_ITS_SIDE, SMALL_PHONE, TABLET
from tests.web.scenes import scenes, show

pytestmark = pytest.mark.needs("chromium")

MIDDLE = """(element) => {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""


@pytest.fixture(params=[SMALL_PHONE, ON_ITS_SIDE])
def stays(server, guest, request):
    """Checks that a touch by seat 2 leaves its button where it was."""
    guest.resize(request.param)

    @contextmanager
    def check(table, selector):
        button = guest.page.locator(selector)
        show(server, guest, table.update, 2)
        before = button.bounding_box()
        yield
        show(server, guest, table.update, 2)
        assert button.bounding_box() == pytest.approx(before, abs=8)

    return check


def test_a_bags_second_card_is_touched_where_the_first_was(stays):
    with PlayedTable.playing("sheriff", 4) as table:
        table.seat_phones(2)
        with stays(table, '.blank[data-id="Apples"] .key'):
            table.answer(1, "apples", 2)


def test_a_second_cost_is_touched_where_the_first_was(stays):
    with searching(4) as table:
        table.seat_phones(2)
        table.press("seat-2")
        with stays(table, '[data-key="cost-1"]'):
            table.touch("cost-1", seat=2)


def test_a_cost_keeps_its_place_as_the_purse_runs_down(stays):
    with searching(4) as table:
        table.seat_phones(2)
        table.correct("adjust-ryo", "seat-2")
        table.answer(6)
        table.press("seat-2")
        with stays(table, '[data-key="cost-4"]'):
            table.touch("cost-4", seat=2)


def test_a_second_copy_to_sell_is_touched_where_the_first_was(stays):
    with searching(4) as table:
        table.seat_phones(2)
        table.press("seat-0", "seat-1", "seat-2", "seat-3")
        table.touch("cost-1", "cost-1", "buy", seat=2)
        with stays(table, '.dock [data-key="copy-5"]'):
            table.touch("copy-5", seat=2)


@pytest.mark.parametrize("size", [SMALL_PHONE, ON_ITS_SIDE, TABLET])
def test_the_sheriffs_answers_to_a_bag_stand_under_its_owner(server, guest, size):
    update, seat, grid = next(
        (update, seat, grid)
        for _name, update, seat in scenes("sheriff-seat")
        if isinstance(grid := update.seat_views[seat].view.widget, Grid) and grid.faces[0].owner
    )
    guest.resize(size)
    show(server, guest, update, seat)
    across = [slot.evaluate(MIDDLE)[0] for slot in guest.page.locator(".picker .slot").all()]
    assert across[: grid.columns] == across[grid.columns :]


@pytest.mark.parametrize("seat", [0, 2])
def test_a_seats_own_score_leaves_the_bags_in_sight_on_its_side(server, guest, seat):
    guest.resize(ON_ITS_SIDE)
    with PlayedTable.playing("sheriff", 4) as table:
        table.seat_phones(0, 2)
        table.answer(2, "silk", 2)
        table.press("apples", "count-2")
        table.touch("apples", seat=2)
        table.press("apples", "count-2")
        show(server, guest, table.update, seat)
    for bag in guest.page.locator(".stage > .row .slot").all():
        expect(bag).to_be_in_viewport(ratio=0.99, timeout=2000)
    expect(guest.page.locator(".fold")).to_be_in_viewport()
