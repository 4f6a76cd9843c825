import pytest

from tests.support.table import PlayedTable

TWO_OF_EACH = ["count-2"] * 3


@pytest.fixture
def table():
    with PlayedTable.playing("zunda", 3, mode="score") as table:
        yield table


def column(view):
    return [blank.text for blank in view.widget.blanks]


def test_a_form_is_filled_in_any_order_and_its_last_colour_follows(table):
    table.touch("seat-2")
    for number, colour in ((4, "blue"), (3, "blue"), (1, "pink")):
        table.answer(number, colour)
    assert column(table.view) == ["", "", "1", "3"]
    table.touch("field-yellow")
    assert table.view.question == "Cho: how many Mochi?"
    assert "count-5" not in table.keys
    table.answer(2, "yellow")
    assert table.summary["scores"] == [0, 0, 24]


def test_a_number_covers_the_cards_tapped_before_it_and_not_those_after(table):
    table.tap("green-1")
    assert "already counted" in table.refused(table.tap, "green-1").refusal
    table.press("count-2")
    table.tap("green-2")
    table.press("count-3", "count-2")
    cards = ["green-1", "green-2", "green", *["yellow"] * 3, "pink", "pink"]
    assert table.moves == [{"do": "count", "seat": 0, "cards": cards}]


def test_all_count_at_once_and_a_seat_can_count_again(table):
    table.seat_phones(1, 2)
    for _ in range(2):
        table.press("count-2")
        table.answer(4, seat=1)
        table.answer(0, seat=2)
    table.touch("count-again", seat=1)
    table.answer(8, "pink", seat=2)
    table.answer(8, "blue", seat=1)
    table.press("count-2")
    assert table.summary["scores"] == [16, 20, 16]


def test_the_table_sees_and_goes_on_with_what_a_phone_has_entered(table):
    table.seat_phones(0)
    table.answer(3, seat=0)
    table.touch("seat-0")
    assert column(table.view) == ["3", "", "", ""]
    table.press("count-3", "count-2")
    assert table.summary["scores"] == [22, 0, 0]
    assert table.phone(0).question == "Still to count: Ben and Cho"


@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize("entered", [0, 1])
@pytest.mark.parametrize("last", [None, 2])
def test_the_round_waits_for_a_seat_that_counts_again(rounds, entered, last):
    with PlayedTable.playing("zunda", 3, mode="score", rounds=rounds) as table:
        table.press(*TWO_OF_EACH * 2)
        table.seat_phones(0, *[last] * bool(last))
        table.touch("count-again", *["count-4"] * entered, seat=0)
        table.touch(*TWO_OF_EACH, seat=last)
        assert "waits for what Ann" in table.view_of(last).question
        table.restart()
        table.touch(*["count-4"] * (2 - entered), seat=0)
        assert table.state.finished[0][0] == ("green",) * 4 + ("yellow",) * 4
        assert table.view.question.startswith("Final" if rounds == 1 else "Round 1 is over")


def test_the_round_ends_once_counting_again_is_cancelled(table):
    table.press(*TWO_OF_EACH * 2)
    table.seat_phones(0)
    table.touch("count-again", "count-4", seat=0)
    table.press(*TWO_OF_EACH)
    table.touch("cancel", seat=0)
    assert (table.summary["phase"], table.summary["scores"]) == ("over", [16, 16, 16])


@pytest.mark.parametrize("away", ["seat-2", "cancel"])
def test_half_a_column_is_there_on_coming_back(table, away):
    table.touch("seat-1", "count-4")
    table.touch(away)
    assert column(table.view) == ["", "", "", ""]
    table.touch("seat-1")
    assert column(table.view) == ["4", "", "", ""]
    table.touch("count-4")
    assert table.summary["scores"] == [0, 24, 0]


def test_score_now_keeps_a_half_entered_count_which_may_then_be_short(table):
    table.press("count-2", "menu", "stop")
    assert column(table.view) == ["2", "", "", ""]
    table.press("count-2", "count-1", "count-0")
    assert table.moves[-1]["cards"] == ["green", "green", "yellow", "yellow", "pink"]


def test_score_now_asks_before_it_leaves_out_a_round_with_half_a_count():
    with PlayedTable.playing("zunda", 3, mode="score", rounds=3) as table:
        table.press(*TWO_OF_EACH * 3, "next-round", "count-3", "menu")
        assert "Edamame 3" in repr(table.refused(table.press, "stop").rows)
        table.press("drop-it")
        assert (table.summary["phase"], table.summary["round"]) == ("over", 1)
        table.press("undo")
        assert column(table.view) == ["3", "", "", ""]


def test_a_first_tap_on_a_rounds_result_is_checked_like_any_other():
    with PlayedTable.playing("zunda", 3, mode="score", rounds=3) as table:
        table.press(*TWO_OF_EACH * 3)
        assert "stays in the box" in table.refused(table.tap, "pink-12").refusal
        table.tap("pink-2")
        table.press("count-3", "count-3", "count-2")
        assert table.moves[-1]["cards"][0] == "pink-2"


def test_a_recount_leaves_the_next_rounds_half_entered_count_alone():
    with PlayedTable.playing("zunda", 3, mode="score", rounds=3) as table:
        table.press(*TWO_OF_EACH * 3, "next-round", "count-3")
        table.correct("recount", "seat-1", "count-4", "count-4")
        assert table.summary["victories"] == [0, 1, 0]
        assert column(table.view) == ["3", "", "", ""]


def test_the_log_replaces_a_count_by_asking_that_seat(table):
    table.touch("seat-2", *TWO_OF_EACH)
    table.press("menu", "log", "entry-1", "replace")
    assert table.view.question == "Cho: how many Edamame?"
