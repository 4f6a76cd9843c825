"""What is drawn answers when it is touched, and what has one answer is not asked."""

import pytest

from companion.view.panels import Board, Lines, Seats, TextBox
from companion.view.widgets import Grid
from tests.games.sukimono.support import buy, demo_moves, searching, touch_in
from tests.support.table import PlayedTable, record


@pytest.fixture
def paying():
    with searching(4) as table:
        table.press("seat-0", "seat-1", "seat-2", "seat-3")
        yield table


@pytest.mark.parametrize("options", [{}, {"family": True}, {"mode": "coins"}], ids=str)
def test_a_whole_game_is_entered_by_touch(options):
    moves = demo_moves(3, **options)
    played = record("sukimono", 3, moves, **options)
    with PlayedTable.playing("sukimono", 3, tray=False, **options) as table:
        for entry, move in zip(played.entries(), moves, strict=True):
            table.true_state = entry.earlier.state
            touch_in(table, move)
        assert (table.summary["scores"], table.presses) == (played.history.summary.scores, 0)


def test_each_touch_on_a_wanted_card_sells_one_more_copy(paying):
    paying.press("cost-1", "cost-1", "cost-1", *["buy"] * 4)
    paying.touch("copy-2", "copy-2", "copy-1", "sell")
    assert paying.moves[-4]["types"] == ["moon jar", "moon jar", "ivory scoop"]


def test_a_touch_on_a_seat_sits_it_out_or_brings_it_back():
    with searching(3) as table:
        table.press("undo")
        table.touch("sit-out-2", "sit-out-1", "sit-out-2")
        assert [box.note for box in table.panels(Seats)[0].boxes] == ["", "Sits out", ""]
        table.touch("search")
        assert table.moves[-1] == {"do": "search", "skip": [1]}


def test_a_touch_on_a_seat_lets_it_pay_first_and_keeps_each_batch(paying):
    paying.touch("payer-2", "cost-5", "payer-3", "cost-1", "payer-2", "buy", "buy")
    assert paying.summary["scores"] == [5, 5, 0, 4]


def test_s6_another_number_card_takes_two_touches_or_three_presses(paying):
    paying.touch("renumber-0", "number-3")
    assert (paying.summary["order"], paying.view.asked.seat) == ([1, 2, 0, 3], 0)
    paying.press("buy")
    paying.presses = 0
    paying.press("renumber-1", "number-4")
    assert (paying.summary["order"], paying.presses) == ([2, 0, 3, 1], 3)


def test_s6_with_real_coins_a_seat_is_touched_or_the_rest_stay_as_before():
    with searching(4, mode="coins") as table:
        table.press("seat-0", "seat-1", "seat-2", "seat-3")
        table.touch("renumber-1", "number-4")
        table.correct("reorder", "seat-2", "order")
        assert table.summary["order"] == [2, 0, 3, 1]


def test_seats_that_hold_nothing_are_not_asked_and_undo_goes_past_them(paying):
    paying.press("buy", "buy", "cost-1", "buy", "buy")
    assert (paying.view.asked.seat, "Ben sells nothing" in paying.view.remark) == (2, True)
    paying.press("undo")
    assert (paying.summary["phase"], paying.view.asked.seat) == ("pay", 3)


def test_a_seat_that_holds_only_unwanted_objects_is_still_asked(paying):
    buy(paying, "feather")
    paying.press(*["buy"] * 4)
    assert (paying.summary["phase"], paying.view.asked.seat) == ("sell", 0)


def test_how_many_is_not_asked_of_a_seats_last_object(paying):
    paying.press("cost-1", "cost-1", *["buy"] * 4, "place-1", "count-1", "place-2")
    assert paying.panels(Lines)[0].lines[-1].value == "10 ryo"


def test_s16_too_many_copies_draw_a_warning_and_sell_all_the_same():
    with searching(mode="coins") as table:
        table.press("seat-0", "seat-1", "place-3", "count-2")
        assert table.view.cue == "card"
        table.press("place-3", "count-3")
        assert (table.view.cue, "heron bowl × 5 of 2" in table.view.hint) == ("warning", True)
        table.press("sell")
        assert table.panels(Lines)[0].lines[0].detail == "heron bowl: 5 sold of 2"


def names_offered(table):
    assert isinstance(table.view.widget, Grid)
    return [face.title for face in table.view.widget.faces]


def test_a_keyed_card_is_named_from_the_tag_list_of_its_rank():
    with PlayedTable.playing("sukimono", 2) as table:
        table.press("seat-0")
        table.tap("cloud bell", kind="wanted")
        table.press("matsu", "name-card")
        assert (len(names_offered(table)), names_offered(table)[0]) == (11, "crane scroll")
        table.touch("known-1")
        assert table.panels(Board)[0].lots[1].face.title == "crane scroll"
        table.press("matsu", "name-card", "type")
        table.type("Gold Screen\n")
        assert table.summary["wanted"][2]["type"] == "gold screen"


def test_a_name_that_is_refused_leaves_no_unseen_letters_in_the_field():
    with searching(wanted=["ume", "take", "ume", "ume", "ume"], tray=False) as table:
        table.press("undo")
        table.touch("name-1")
        table.type("Ladle\n")
        table.touch("name-2")
        table.refused(table.type, "Ladle\n")
        shown = table.panels(TextBox)[0].text
        table.type("Pot\n")
        assert table.moves[-1]["as"] == f"{shown}Pot"


def test_names_of_earlier_games_are_offered_but_not_one_that_was_undone():
    with searching(wanted=["ume", "take", "ume", "ume", "ume"], tray=False) as table:
        table.press("undo")
        for slot, name in ((1, "Typo"), (1, "Ladle"), (2, "Kettle")):
            table.touch(f"name-{slot}")
            table.type(f"{name}\n")
            table.press(*["undo"] * (name == "Typo"))
        table.press("menu", "stop", "rematch", "seat-0", "ume", "name-card")
        assert names_offered(table) == ["Ladle"]


def test_a_touch_on_a_seat_lets_it_count_first():
    with searching(mode="coins") as table:
        table.press("menu", "stop")
        for seat, ryo in ((1, 53), (0, 9)):
            touch_in(table, {"do": "count", "seat": seat, "ryo": ryo})
        assert table.summary["scores"] == [9, 53]
