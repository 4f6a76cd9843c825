"""A folded phone can lie on the table: it looks the same whatever its seat's secrets are."""

import pytest
from playwright.sync_api import expect

from tests.games.sheriff.test_rules import in_debt
from tests.games.sukimono.support import searching
from tests.support.table import PlayedTable, record
from tests.web.browser import PHONE
from tests.web.scenes import show

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def folded(server, guest):
    """Gives all that a seat's page holds once it is folded."""
    guest.resize(PHONE)

    def page_of(table, seat=2):
        guest.page.evaluate("localStorage.folded = 'yes'")
        show(server, guest, table.update, seat)
        expect(guest.page.locator(".fold")).to_be_enabled()  # It rests after the last test's touch.
        return guest.page.locator("#page").aria_snapshot()

    yield page_of
    guest.page.evaluate("localStorage.folded = ''")


@pytest.mark.parametrize("mode", ["full", "coins"])
def test_a_half_loaded_bag_folds_away_and_comes_back(guest, folded, mode):
    with PlayedTable.playing("sheriff", 4, mode=mode) as table:
        table.seat_phones(2)
        empty = folded(table)
        table.answer(2, "silk", 2)
        assert folded(table) == empty
        guest.tap(".fold")
        expect(guest.page.locator('.blank[data-id="Silk"] .value')).to_have_text("2")
        assert "2 cards" in guest.page.locator("h1").inner_text()


def test_a_prepared_sale_folds_away(folded):
    with searching(4) as table:
        table.seat_phones(2)
        table.press("seat-0", "seat-1", "seat-2", "seat-3")
        table.touch("cost-1", "cost-1", "buy", seat=2)
        table.touch("copy-5", seat=2)
        one = folded(table)
        table.touch("copy-4", seat=2)
        assert folded(table) == one


def test_contraband_that_could_be_given_folds_away(folded):
    pages = []
    for card in ("silk", "mead"):
        moves = [{"do": "declare", "seat": s, "good": "apples", "count": 1} for s in (1, 2, 3)]
        moves.append({"do": "pass", "seat": 2, "cards": [card]})
        with PlayedTable.loaded(record("sheriff", 4, moves)) as table:
            table.seat_phones(2)
            table.touch("give", "seat-0", "larger", "goods", seat=2)
            pages.append(folded(table))
            table.touch(card, seat=2)
            pages.append(folded(table))
    assert pages[:2] == pages[2:]


def test_contraband_that_could_pay_a_debt_folds_away(folded):
    pages = []
    for stand in ("silk mead crossbow", "pepper pepper pepper"):
        with PlayedTable.loaded(record("sheriff", 3, in_debt(stand))) as table:
            table.seat_phones(1)
            table.touch("apples", seat=1)
            pages.append(folded(table, seat=1))
    assert pages[0] == pages[1]


def test_a_question_without_secrets_is_answered_while_folded(guest, folded):
    with PlayedTable.playing("sheriff", 3, sheriff=2) as table:
        table.seat_phones(2)
        table.press("apples", "count-2", "apples", "count-2")
        assert "Open or pass?" in folded(table)
        expect(guest.page.locator(".picker")).to_be_visible()
