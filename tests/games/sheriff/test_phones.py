"""Each seat enters its own part."""

from contextlib import suppress
from random import Random

import pytest

from companion.errors import Refusal
from tests.games.sheriff.clerk import fill_stand
from tests.games.sheriff.phones import load
from tests.games.sheriff.support import BLACK_MARKET, VARIANTS, demo_moves, on_phones
from tests.games.sheriff.test_rules import STOP, bag, count, declare, in_debt, refuses
from tests.support import by_size, some
from tests.support.table import PlayedTable, record
from tests.support.touches import touchable

_WAYS_OUT = {
    "put-aside",
    "abandon",
    "settings",
    "party",
    "home",
    "rematch",
    "change-seats",
    "tonight",
    "help",
    "stop",
}


def seated(moves=(), players=3, seats=(0, 1, 2), **options):
    table = PlayedTable.loaded(record("sheriff", players, moves, **options))
    table.seat_phones(*seats)
    return table


def offered(table, seat):
    view = table.phone(seat)
    return {key.id for key in (*view.keys, *view.others) if key} - {"help"}


@pytest.fixture
def table():
    """Both bags are loaded and declared."""
    with seated() as table:
        load(table, 1, ["silk", "apples", "apples"])
        load(table, 2, ["cheese"])
        table.touch("apples", seat=1)
        table.touch("cheese", seat=2)
        yield table


def test_one_touch_opens_or_passes_a_loaded_bag(table):
    table.touch("pass-1", "inspect-2", "end-round", seat=0)
    assert table.state.stands == ((), ("apples", "apples", "silk"), ("cheese",))
    assert (table.summary["gold"], dict(table.touches)) == ([48, 50, 52], {0: 3, 1: 4, 2: 2})


def test_the_table_does_not_ask_for_a_loaded_bags_cards_either(table):
    table.press("seat-1", "inspect")
    assert table.summary["gold"] == [54, 46, 50]
    assert "was loaded" in table.refused(table.tap, "silk").refusal


@pytest.mark.parametrize("keys", ["seat-1 inspect differs", "seat-1 differs inspect"])
def test_the_real_bag_has_the_last_word(table, keys):
    table.press(*keys.split(), "mead", "mead", "apples", "done")
    assert (table.summary["gold"], table.state.stands[1]) == ([58, 42, 50], ("apples",))
    assert "differs" not in table.keys


def test_a_bribe_is_offered_and_accepted_with_one_touch_each(table):
    table.touches.clear()
    table.answer(12, seat=1)
    assert (table.summary["gold"], table.view.remark) == ([50] * 3, "Ben offers 12 gold")
    table.touch("accept-1-12", seat=0)
    assert (table.summary["gold"], dict(table.touches)) == ([62, 38, 50], {0: 1, 1: 1})
    assert table.state.bags[1].fate == "passed"


def test_an_offer_can_be_changed_withdrawn_or_taken_at_the_table(table):
    table.touch("offer-2", "withdraw", seat=1)
    table.refused(table.press_on_phone, 0, "accept-1-2")
    table.touch("offer-4", seat=1)
    table.press("seat-1", "accept")
    assert table.summary["gold"] == [54, 46, 50]


def test_the_sheriffs_verdicts_keep_their_places_while_bags_are_dealt_with(table):
    table.touch("pass-1", seat=0)
    assert [face.key for face in table.phone(0).widget.faces] == ["", "inspect-2", "", "pass-2"]


def test_an_offer_that_was_paid_by_hand_cannot_be_taken_again(table):
    table.touch("offer-4", "give", "seat-0", "gold-4", seat=1)
    table.refused(table.press_on_phone, 0, "accept-1-4")


def test_a_later_merchant_names_the_good_early_and_declares_when_the_turn_comes():
    with seated(seats=(2,)) as table:
        load(table, 2, ["mead", "cheese"])
        table.touch("cheese", seat=2)
        assert "heese ×" not in table.text
        table.press("apples", "count-1")
        assert (table.moves[-1], table.summary["phase"]) == (declare(2, "cheese", 2), "bags")


def test_a_bag_that_was_declared_without_loading_can_be_loaded_later_or_keyed_by_the_sheriff():
    with seated() as table:
        table.press_on_phone(1, "apples", "count-2")
        table.press_on_phone(2, "cheese", "count-2")
        load(table, 1, ["apples", "silk"])
        table.touch("pass-1", "inspect-2", "mead", "as-declared", seat=0)
        assert table.state.stands == ((), ("apples", "silk"), ("cheese",))


def test_a_half_loaded_bag_stays_if_the_table_enters_its_declaration():
    with seated() as table:
        load(table, 1, ["silk", "apples"])
        table.press("apples", "count-2")
        table.touch("done", seat=1)
        assert table.state.loads[1] == ("apples", "silk")


def test_the_sheriffs_phone_cannot_reach_into_a_merchants_purse(table):
    table.touch("seat-1", seat=0)
    assert offered(table, 0) == {"inspect", "pass", "differs", "cancel", "seat-2", "give"}


def test_a_debt_that_a_phone_brings_about_comes_before_the_tables_half_entered_bag(table):
    table.correct("count-gold", "seat-1", "clear", "count")
    table.touch("reload", seat=2)
    table.press("seat-2", "inspect")
    table.touch("inspect-1", seat=0)
    table.press("debt")
    assert table.view.question == "Ben still owes Ann 4"
    table.touch("all-legal", seat=1)
    assert table.view.question == "Cho said Cheese × 1. Open it!"


def test_a_correction_does_not_go_back_to_a_bag_that_a_phone_has_dealt_with(table):
    table.touch("reload", seat=2)
    table.press("seat-2", "inspect")
    table.correct("count-gold", "seat-1")
    table.touch("pass-2", "as-declared", seat=0)
    table.press("count")
    assert table.view.question == "Sheriff Ann, which bag?"


def test_a_sixth_card_does_not_fit_in_the_bag():
    with seated() as table:
        load(table, 1, ["apples"] * 5)
        table.refused(table.answer, 1, "silk", 1)
        assert (table.phone(1).refusal, table.view.refusal) == ("A bag holds 1 to 5 cards.", "")


def test_a_load_must_be_a_whole_bag_and_a_new_number_forgets_it():
    refuses(3, [bag("load", 0, "apples")], "is the Sheriff")
    refuses(3, [bag("load", 1, "gold")], "no card")
    refuses(3, [declare(1, "apples", 2), bag("load", 1, "apples")], "is 2, not 1")
    moves = [bag("load", 1, "silk"), declare(1, "apples", 2)]
    assert not record("sheriff", 3, moves).history.state.is_loaded(1)


def test_a_phone_goes_on_with_the_declaration_that_the_table_has_begun():
    with seated([declare(1, "apples", 1)]) as table:
        table.press("chickens")
        table.press_on_phone(2, "cheese")
        assert table.phone(2).question == "Cho: how many cards of Chickens?"
        table.press_on_phone(2, "count-2")
        assert table.view.question == "Sheriff Ann, which bag?"


def test_a_phone_names_the_contraband_that_it_gives_and_the_rest_stays_known():
    with seated([count(1, "silk mead", 50)]) as table:
        table.touch("give", "seat-2", "larger", "goods", seat=1)
        assert offered(table, 1) >= {"silk", "mead"}
        assert "pepper" not in offered(table, 1)
        table.touch("mead", "give", seat=1)
        assert table.state.stands == ((), ("silk",), ("mead",))
        assert table.view.remark == "Ben gives Cho Face down × 1"


def test_a_debtors_phone_offers_only_the_contraband_that_it_has():
    with seated(in_debt("silk mead crossbow")) as table:
        table.touch("apples", seat=1)
        assert offered(table, 1) == {"mead", "silk", "crossbow", "erase"}
        table.touch("crossbow", "settle", seat=1)
        assert table.state.stands[0] == ("apples", "crossbow")


def test_only_its_own_phone_tells_a_seat_that_it_can_trade():
    moves = [
        count(1, "3*silk"),
        count(2, "2*silk mead"),
        declare(1, "apples", 1),
        declare(2, "apples", 1),
    ]
    moves += [bag("pass", 1, "apples"), bag("pass", 2, "apples")]
    with seated(moves, black_market=BLACK_MARKET) as table:
        assert (offered(table, 1), offered(table, 2)) == ({"silk", "give"}, {"give"})
        table.press("trade")
        assert table.keys[:2] == ["seat-1", "seat-2"]


def test_all_count_at_once_and_the_table_asks_those_without_a_phone():
    with seated(players=4, seats=(0, 1, 3), mode="score") as table:
        assert table.view.asked.seat == 2
        table.press("count-4")
        table.answer(2, "apples", 1)
        fill_stand(table, ["cheese"], 10, 0)
        fill_stand(table, ["apples"] * 2, 20, 1)
        table.touch("field-gold", "digit-3", "digit-0", "count")
        fill_stand(table, [], 40, 3)
        assert table.summary["scores"] == [10 + 3 + 15, 20 + 4 + 10, 30 + 8 + 20, 40]


def test_a_phone_goes_on_with_the_count_that_the_table_has_begun():
    with seated(mode="score") as table:
        table.press("count-4")
        table.touch("field-gold", "digit-9", "count", seat=0)
        assert table.moves == [count(0, "4*apples", 9)]
        assert table.view.question == "Ben: how many cards of Apples?"


def test_all_show_their_unscanned_contraband_at_once():
    with seated([count(1, "2*hidden", 50), count(2, "hidden", 50), STOP]) as table:
        table.touch("silk", seat=1)
        table.touch("mead", seat=2)
        table.touch("pepper", seat=1)
        assert table.summary["scores"] == [50, 64, 57]


@pytest.mark.parametrize(("players", "options"), some(VARIANTS), ids=str)
def test_a_whole_game_is_played_with_no_input_at_the_table(players, options):
    played = record("sheriff", players, demo_moves(players, **options), **options)
    with seated(players=players, seats=range(players), **options) as table:
        table.presses = 0
        on_phones(table, played)
        assert table.summary["scores"] == played.history.summary.scores
        assert (table.presses, table.touches[None]) == (0, 0)


def _touch_anything(table, rng, seat):
    view = table.view_of(seat)
    if seat is None and rng.random() < 0.1:
        table.tap(rng.choice(list(table.tags)))
    elif keys := sorted(touchable(view, is_browser=seat is not None) - _WAYS_OUT):
        table.press_on_phone(seat, rng.choice(keys))


@pytest.mark.parametrize("seed", range(by_size(1, 1, 10)))
@pytest.mark.parametrize(("players", "options"), some(VARIANTS), ids=str)
def test_no_order_of_touches_at_the_table_and_on_phones_breaks_a_screen(players, options, seed):
    rng = Random(seed)
    with seated(players=players, seats=range(players), **options) as table:
        for _ in range(by_size(150, 400)):
            with suppress(Refusal):
                _touch_anything(table, rng, rng.choice([None, None, *range(players)]))
            assert "went wrong" not in table.text
        assert len(table.moves) >= 3
