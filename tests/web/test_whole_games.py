"""Each game from the home screen to its score, with no input but taps on pages in Chromium."""

from itertools import product

import pytest
from playwright.sync_api import expect

from companion.game_api.seats import who_wins
from companion.games import GAME_IDS
from tests.support import by_size
from tests.support.table import PlayedTable
from tests.web.plays import as_four_phones, as_one_host, start
from tests.web.served import BrowserTable

pytestmark = pytest.mark.needs("chromium")


@pytest.mark.parametrize(
    ("game", "play"),
    by_size([("pad", as_one_host)], list(product(GAME_IDS, [as_one_host, as_four_phones]))),
)
def test_a_game_is_played_to_its_score(browser, game, play):
    with PlayedTable.at_home(tray=False) as model:
        play(model, start(model, game))
    with BrowserTable.at_home(tray=False).serve(browser) as table:
        play(table, start(table, game))
        assert (table.summary["phase"], table.moves) == ("over", model.moves)
        assert table.presses == table.taps == 0
        for seat, phone in table.pages.items():
            names, winners = model.summary["players"], model.summary["winners"]
            crowned = phone.page.locator(".laurels:visible .words, .verdict:visible")
            expect(crowned).to_have_text(who_wins(names, winners))
            if phone.page.locator(".scores").count():
                marked = phone.page.locator(".scores .player.won .name")
                expect(marked).to_have_text([names[winner] for winner in winners])
            # The benchmark counts touches by a model of the page, which this keeps true.
            assert seat is None or phone.touches == model.touches[seat]
