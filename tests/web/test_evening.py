import pytest
from msgspec.structs import replace

from benchmarks.evening import touches_to_each_game
from tests.web.scenes import scenes, show

pytestmark = pytest.mark.needs("chromium")


def test_four_people_are_seated_for_three_games_in_eighteen_touches(browser):
    assert touches_to_each_game(browser, host_plays=True) == [12, 3, 3]


def test_time_is_up_shows_over_the_hosts_drawer(server, host):
    update = next(scenes("table"))[1]
    show(server, host, update, None)
    host.tap('[data-id="drawer"]')
    host.page.locator("#drawer .code").wait_for()
    show(server, host, replace(update, hosted=replace(update.hosted, is_time_up=True)), None)
    on_top = "document.elementFromPoint(innerWidth / 2, innerHeight / 2).textContent"
    assert host.page.evaluate(on_top) == "Time is up"
