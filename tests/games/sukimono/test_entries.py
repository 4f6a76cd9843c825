"""What was entered stays entered, whoever else acts meanwhile."""

import pytest

from companion.errors import Refusal
from companion.view.panels import Banner, Board, Cards, Lines
from tests.games.sukimono.support import buy, searching
from tests.support.games import demo_moves
from tests.support.table import PlayedTable, record


@pytest.fixture
def paying():
    """Cho has no phone."""
    with searching(3) as table:
        table.press("seat-0", "seat-1", "seat-2")
        table.seat_phones(0, 1)
        yield table


@pytest.fixture
def selling(paying):
    for seat in (0, 1):
        paying.touch("cost-1", "cost-1", "buy", seat=seat)
    paying.press("buy")
    return paying


def test_the_host_sees_the_costs_that_a_phone_has_entered(paying):
    paying.correct("adjust-ryo", "seat-0", *["add-5"] * 4, "adjust")
    paying.touch("cost-14", "cost-9", seat=0)
    paying.touch("payer-0")
    assert paying.view.keys[-1].label == "Pay 23"
    assert paying.panels(Lines)[0].lines[0].text == "14 + 9 = 23 ryo"
    paying.press("buy")
    assert paying.summary["scores"] == [2, 5, 5]


def test_nothing_rests_when_a_phone_turns_it_into_pay(paying):
    paying.touch("payer-0")
    assert paying.view.keys[-1].label == "Nothing"
    paying.touch("cost-3", seat=0)
    paying.pace = 0.3
    assert "just changed" in paying.refused(paying.press, "buy").refusal


def test_the_host_sees_the_ryo_that_a_phone_has_counted():
    with searching(mode="coins") as table:
        table.seat_phones(1)
        table.press("menu", "stop")
        table.touch("digit-2", "digit-0", seat=1)
        table.press("count", "add-1")
        assert table.panels(Banner)[0].text == "21 ryo"
        table.press("count")
        assert table.summary["scores"] == [0, 21]


def test_a_second_count_outlasts_the_last_seats():
    with searching(mode="coins") as table:
        table.seat_phones(1)
        table.press("menu", "stop", "add-10", "count")
        table.correct("count-seat", "seat-0", "add-50")
        table.touch("digit-5", "count", seat=1)
        table.press("count")
        assert table.summary["scores"] == [50, 5]


def test_score_now_shows_a_half_entered_purchase_and_asks_first(paying):
    paying.touch("cost-1", "cost-2", seat=1)
    paying.refused(paying.press, "menu", "stop")
    assert paying.panels(Lines)[0].lines[0].text == "1 + 2 = 3 ryo"
    paying.press("finish-it", "buy", "menu", "stop")
    assert (paying.summary["phase"], paying.summary["scores"]) == ("over", [5, 2, 5])


def test_score_now_shows_a_half_entered_sale_and_undo_brings_it_back(selling):
    selling.press("place-4", "count-2")
    selling.refused(selling.press, "menu", "stop")
    assert selling.panels(Lines)[0].lines[0].text == "comb × 2"
    selling.press("drop-it", "undo", "sell")
    assert selling.moves[-1]["types"] == ["comb", "comb"]


def test_the_table_is_shown_nothing_of_a_prepared_sale_and_asks_before_dropping_it():
    def seen(*copies):
        with searching() as table:
            table.seat_phones(0)
            table.press("seat-0", "seat-1", "buy")
            table.touch("cost-1", "cost-1", "buy", *copies, seat=0)
            views = [table.view, table.refused(table.press, "sell")]
            table.press("back")
            table.touch("sell", seat=0)
            assert len(table.moves[-2]["types"]) == len(copies)
            return views

    assert seen("copy-1") == seen("copy-2", "copy-4")


def test_a_sale_that_was_begun_at_the_table_is_finished_on_the_phone(selling):
    selling.touch("copy-1")
    selling.touch("copy-2", "sell", seat=0)
    assert selling.moves[-1]["types"] == ["ivory scoop", "moon jar"]


def test_a_sale_is_cleared_without_what_another_seat_prepared(selling):
    selling.touch("copy-1")
    selling.touch("copy-2", seat=1)
    selling.correct("clear-sale", "sell")
    selling.touch("sell", seat=1)
    sales = [move["types"] for move in selling.moves if move["do"] == "sell"]
    assert sales == [[], ["moon jar"], []]


def test_a_seat_is_told_when_its_prepared_card_leaves_the_list(selling):
    selling.touch("copy-1", seat=1)
    selling.press("place-1", "count-3")
    selling.refused(selling.press, "sell")
    selling.press("anyway")
    assert "left the list" in selling.phone(1).hint


def test_a_cost_is_taken_out_even_while_the_rest_are_too_dear(paying):
    paying.press("cost-2", "cost-2", "cost-1")
    paying.correct("adjust-ryo", "seat-2", *["add-1"] * 3, "negate", "adjust")
    paying.press("erase", "erase", "buy")
    assert paying.summary["scores"] == [5, 5, 0]


def test_any_cost_can_be_entered_by_keys(paying):
    paying.correct("adjust-ryo", "seat-2", *["add-5"] * 4, "adjust")
    paying.press("cost-1", "larger", "larger", *["add-5"] * 3, "add-1", "add-1", "done", "buy")
    assert paying.moves[-1]["cards"] == [{"cost": 1}, {"cost": 17}]


def test_undo_on_a_side_screen_takes_a_coin_off_the_cost_that_is_paid(paying):
    paying.correct("adjust-ryo", "seat-2", *["add-5"] * 4, "adjust")
    paying.press("larger", "larger", *["add-5"] * 4, "undo", "add-1", "done", "buy")
    assert paying.moves[-1]["cards"] == [{"cost": 16}]


def test_a_card_is_not_counted_in_two_seats_purchases(paying):
    buy(paying, "comb")
    paying.touch("payer-0")
    assert "already counted" in paying.refused(buy, paying, "comb").refusal


def test_a_touch_meant_for_finished_does_not_start_the_next_search():
    with PlayedTable.playing("timer", 2) as table:
        table.seat_phones(0)
        table.press("search", "seat-1")
        table.wait(30.1)
        table.pace = 0.3
        with pytest.raises(Refusal, match="just changed"):
            table.touch("search", seat=0)
        assert table.state.searches == 1


def test_replace_it_asks_the_seat_whose_purchase_it_was(paying):
    paying.press("cost-2", "buy")
    paying.press("menu", "log", f"entry-{len(paying.moves)}", "replace")
    assert paying.view.question == "Cho, what did you buy?"


def test_a_refused_leave_says_when_it_would_work(paying):
    paying.press("menu", "player-leaves")
    assert "once everybody has sold" in paying.text
    with PlayedTable.loaded(record("sukimono", 3)) as table:
        table.press("menu", "player-leaves")
        assert "once the number cards are given out" in table.text


def test_a_seat_that_prepares_its_sale_sees_the_prices_and_not_anothers_purchase():
    moves = demo_moves("sukimono", 3)
    paid = next(at for at, move in enumerate(moves) if move["do"] == "buy" and move.get("cards"))
    with PlayedTable.loaded(record("sukimono", 3, moves[: paid + 1])) as table:
        table.seat_phones(seat := moves[paid]["seat"])
        assert (table.summary["phase"], table.phone(seat).question) == ("pay", "Prepare your sale")
        assert table.panels(Board, table.phone(seat))
        assert not table.panels(Cards, table.phone(seat))
