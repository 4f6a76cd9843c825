"""The page draws no key that leads nowhere, and cuts nothing short where there is room."""

import pytest
from msgspec.structs import asdict, replace
from playwright.sync_api import expect

from companion.view.keys import Key
from companion.view.palette import BAD, PAPER, shades_of
from companion.view.panels import Cards, Face, Plot, SeatBox, Seats, Series, Victory, Who, row
from companion.view.update import Request
from tests.games.pad.support import score
from tests.games.sukimono.support import searching
from tests.support import some
from tests.support.table import PlayedTable, record
from tests.web.browser import LOW_TABLET, ON_ITS_SIDE, PHONE, SMALL_PHONE, TABLET
from tests.web.scenes import FAULTS, scenes, show

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def shown(server, host):

    def on_the_host(update, size=TABLET, **view):
        host.resize(size)
        show(server, host, replace(update, hosted=replace(update.hosted, **view)), None)
        return host.page

    return on_the_host


@pytest.fixture
def sheriff():
    with PlayedTable.playing("sheriff", 4) as table:
        table.session.phones.switch_on()
        table.table.refresh(table.now)
        yield table


def test_a_tablet_shows_the_whole_menu_and_no_more_key(shown, sheriff):
    sheriff.press("menu")
    page = shown(sheriff.update)
    assert "more" in sheriff.keys
    expect(page.locator('[data-key="more"]')).to_have_count(0)
    expect(page.locator(".line").last).to_be_in_viewport(ratio=1)
    for key in ("correct", "stop", "log", "put-aside", "player-leaves", "abandon", "settings"):
        expect(page.locator(f'[data-key="{key}"]')).to_be_in_viewport(ratio=1)


def test_a_text_field_has_no_keys_for_narrowing_down_letters(shown):
    with PlayedTable.at_home() as table:
        table.session.phones.switch_on()
        table.touch("zunda", "players-3", "seat-0", "type")
        expect(shown(table.update).locator(".dock button")).to_have_text(["Back"])


def test_a_pickers_cards_rest_as_keys_do(shown):
    with searching(2) as table:
        table.session.phones.switch_on()
        table.press("seat-0", "seat-1")
        costs = tuple(face.key for face in table.view.widget.faces if face.key)
        page = shown(table.update, resting=costs, rest_ends=1e6)
    expect(page.locator(".picker button").first).to_be_disabled()
    expect(page.locator(".picker button:not(.resting)")).to_have_count(0)


@pytest.mark.parametrize("size", [TABLET, ON_ITS_SIDE])
def test_the_address_to_type_is_in_sight_under_the_code(host, shown, sheriff, size):
    sheriff.seat_phones(0)
    requests = (Request("abc", "Ben", 1, False),) if size == TABLET else ()
    page = shown(replace(sheriff.update, requests=requests), size)
    host.tap('[data-id="drawer"]')
    faults = page.evaluate(FAULTS)
    host.tap('[data-id="close"]')
    assert faults == []


@pytest.mark.parametrize("name", ["Christopher", "Wolfeschlegelstein"])
def test_the_winners_name_fits_its_laurels_in_one_piece(shown, name):
    update = next(scenes("sukimono"))[1]
    crown = Victory(winners=(Who(0, name),), text=name)
    page = shown(update, rows=(row(crown, replace(crown, text="", width=2.5)),))
    assert page.evaluate(FAULTS) == []
    assert lines_in(page.locator(".laurels .words")) == [1]


def lines_in(locator):
    return locator.evaluate_all(
        """(elements) => elements.map((element) => {
          const range = new Range();
          range.selectNodeContents(element);
          return new Set([...range.getClientRects()].map((box) => Math.round(box.bottom))).size;
        })"""
    )


def test_a_japanese_question_and_title_break_only_where_they_must(shown, sheriff):
    page = shown(sheriff.update, question="おたすけカードをタッチ（1／4枚目）")
    assert lines_in(page.locator(".question > span")) == [1]
    page = shown(sheriff.update, SMALL_PHONE, title="すきもの · 第1ラウンド")
    assert lines_in(page.locator(".title > span")) == [1, 1]


@pytest.mark.parametrize("size", [SMALL_PHONE, ON_ITS_SIDE])
def test_a_stands_five_tallies_take_one_line(shown, sheriff, size):
    tallies = shown(sheriff.update, size).locator(".seat").first.locator(".tally").all()
    assert len({tally.bounding_box()["y"] for tally in tallies}) == 1


def test_a_name_under_a_bag_uses_the_room_beside_it(shown):
    with PlayedTable.at_home() as table:
        table.session.phones.switch_on()
        table.touch("sheriff", "players-4", "start")
        name = shown(table.update, ON_ITS_SIDE).locator(".hand .name", has_text="Turtle")
    assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")


def test_a_tablet_shows_all_six_purses_beside_a_pad(shown):
    update = next(update for name, update, _seat in scenes("sukimono") if name == "pay")
    expect(shown(update).locator(".seat").last).to_be_in_viewport(ratio=1)


def test_a_question_makes_room_for_the_clock(shown):
    update = next(update for name, update, _seat in scenes("sheriff") if name == "opening")
    assert lines_in(shown(update).locator(".question > span"))[0] <= 2


def test_a_chart_names_its_lines(shown, sheriff):
    chart = Plot((Series(Who(0, "Ann"), (0, 3)), Series(Who(1, "Ben"), (0, 5))), ("", "1"))
    page = shown(sheriff.update, rows=(row(chart),))
    expect(page.locator(".legend .name")).to_have_text(["Ben", "Ann"])


@pytest.mark.parametrize(
    ("values", "goal", "levels"),
    [
        ((0, 4, -96), 0, "−100 −80 −60 −40 −20 0 20"),
        ((0, 0, 0), 0, "0 1"),
        ((0, 12, 31), 66, "0 20 40 80 66"),
    ],
)
def test_a_chart_is_ruled_at_round_numbers_and_at_its_goal(shown, sheriff, values, goal, levels):
    chart = Plot((Series(Who(0, "Ann"), values),), ("", "1", "2"), goal)
    page = shown(sheriff.update, rows=(row(chart),))
    expect(page.locator(".level text")).to_have_text(levels.split())


def test_the_page_wears_the_windows_colours(shown, sheriff):
    colours = asdict(shades_of(sheriff.view.look)) | {"bad": BAD, "paper": PAPER}
    worn = shown(sheriff.update).evaluate(
        "(names) => names.map((n) => getComputedStyle(document.body).getPropertyValue(`--${n}`))",
        list(colours),
    )
    assert worn == list(colours.values())


def test_the_accents_over_a_name_are_not_cut_off(shown, sheriff):
    seats = Seats((SeatBox(Who(0, "IẤÉÅI")),))
    page = shown(sheriff.update, SMALL_PHONE, rows=(row(seats),))
    as_styled = page.locator(".seat").screenshot()
    page.locator(".seat .name").evaluate("(name) => (name.style.overflow = 'visible')")
    assert page.locator(".seat").screenshot() == as_styled


def test_a_label_that_is_cut_short_is_found_out(shown, sheriff):
    key = Key("long", "W" * 80)
    assert f"cut short: {key.label}" in shown(sheriff.update, SMALL_PHONE, keys=(key,)).evaluate(
        FAULTS
    )


def test_the_host_has_end_game_when_the_six_keys_are_full(shown):
    with PlayedTable.loaded(record("pad", 4, [score(seat, 1) for seat in range(4)])) as table:
        table.seat_phones(*range(4))
        expect(shown(table.update, PHONE).locator('[data-key="stop"]')).to_be_in_viewport()


@pytest.mark.parametrize("count", [1, 5])
def test_a_fine_keeps_to_one_line_under_its_card_on_a_phone(shown, sheriff, count):
    cards = Cards((Face("Mead", caption="Discard, fine 4"),) * count)
    page = shown(sheriff.update, PHONE, rows=(row(cards),))
    assert lines_in(page.locator(".slot .small > span")) == [1] * count


@pytest.mark.parametrize("size", some([PHONE, LOW_TABLET]))
def test_names_of_ordinary_length_are_whole_at_each_games_fullest_table(shown, size):
    for _name, update, _seat in scenes("names"):
        page = shown(update, size)
        assert page.evaluate(FAULTS) == []
        cut = page.locator(".stage .name").evaluate_all(
            "(names) => names.filter((name) => name.scrollWidth > name.clientWidth + 1).length"
        )
        assert cut == 0


def test_the_numbers_of_a_deck_for_five_keep_clear_of_each_other(shown):
    update = next(update for name, update, _seat in scenes("zunda") if name == "helpers")
    numbers = shown(update, SMALL_PHONE).locator(".picker .number")
    eleven, twelve = (numbers.nth(place).bounding_box() for place in (10, 11))
    assert twelve["x"] - eleven["x"] - eleven["width"] > 0.4 * eleven["width"]
