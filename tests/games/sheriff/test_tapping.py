"""A merchant taps each card as it goes into the bag, and nobody taps it again."""

import pytest

from companion.view.panels import Banner, Cards, Seats
from companion.view.timings import SCENE_SECONDS
from tests.games.sheriff.phones import load
from tests.games.sheriff.test_rules import bag, cards, declare
from tests.support.table import PlayedTable


def tap_in(table, text, first_copy=0):
    named = cards(text)
    for at, card in enumerate(named):
        table.tap(card, first_copy + named[:at].count(card))


@pytest.fixture
def table():
    with PlayedTable.playing("sheriff", 3, turns=1) as table:
        yield table


@pytest.fixture
def declared(table):
    tap_in(table, "silk 2*apples")
    table.press("apples")
    tap_in(table, "cheese")
    table.press("cheese")
    return table


def test_taps_and_the_good_load_and_declare_each_bag_in_turn(declared):
    assert declared.moves == [
        bag("load", 1, "silk 2*apples"),
        declare(1, "apples", 3),
        bag("load", 2, "cheese"),
        declare(2, "cheese", 1),
    ]


def test_a_chosen_bag_is_opened_or_passed_by_one_press(declared):
    declared.press("seat-1", "inspect", "seat-2", "pass")
    assert declared.summary["gold"] == [54, 46, 50]
    assert declared.state.stands == ((), ("apples", "apples"), ("cheese",))


def test_every_card_gives_the_same_sound_and_picture():
    def seen(card):
        with PlayedTable.playing("sheriff", 3) as table:
            table.tap(card)
            return table.view, table.update.events

    assert seen("apples") == seen("cheese") == seen("crossbow") == seen("gouda")


def test_the_score_needs_no_count_and_the_next_bags_first_card_ends_the_round(table):
    for number in range(3):
        for copy in (0, 1):
            table.tap("silk", 2 * number + copy)
            table.press("apples")
        assert table.summary["round"] == number + 1
        for seat in table.state.merchants:
            table.press(f"seat-{seat}", "pass")
    table.press("end-round")
    assert table.summary["scores"] == [66, 66, 66]


@pytest.mark.parametrize("card", ["silk", "apples", "cheese"])
def test_a_card_of_this_rounds_bags_does_not_end_the_round(declared, card):
    declared.press("seat-2", "pass", "seat-1", "inspect")
    declared.refused(declared.tap, card)
    assert declared.summary["round"] == 1


def test_a_card_that_was_tapped_by_mistake_is_taken_out(table):
    tap_in(table, "mead apples silk")
    assert table.refused(table.tap, "mead").is_offer
    table.press("take-out", "erase", "apples")
    assert table.moves == [bag("load", 1, "apples"), declare(1, "apples", 1)]


def test_a_sixth_card_and_another_bags_card_are_refused(table):
    tap_in(table, "5*apples")
    assert "1 to 5" in table.refused(table.tap, "silk").refusal
    table.press("apples")
    assert "already counted" in table.refused(table.tap, "apples").refusal


def test_a_good_that_was_named_before_the_taps_stays(table):
    table.press("cheese")
    tap_in(table, "cheese mead")
    table.press("declare")
    assert table.moves[-1] == declare(1, "cheese", 2)


def test_half_a_load_outlasts_a_restart(table):
    tap_in(table, "silk")
    table.restart()
    tap_in(table, "apples")
    table.press("apples")
    assert table.moves[0] == bag("load", 1, "silk apples")


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        ("inspect mead", bag("inspect", 1, "apples silk mead")),
        ("pass as-declared", bag("pass", 1, "apples silk apples")),
        ("pass hidden", bag("pass", 1, "apples silk hidden")),
    ],
)
def test_only_an_untagged_card_is_asked_for_and_the_rest_stay_face_down(table, keys, move):
    tap_in(table, "silk apples")
    verdict, answer = keys.split()
    table.press("untagged", "apples", "cheese", "count-1", "seat-1", verdict)
    assert [face.down for face in table.panels(Cards)[0].faces] == [True, True, False]
    table.press(answer)
    assert table.moves[-1] == move


def test_an_unknown_tag_goes_in_unseen(table):
    table.refused(table.tap, "04:11:22:33:44:55:66")
    table.press(*["name-tag"] * ("name-tag" in table.keys), "untagged", "apples")
    assert table.moves[0] == bag("load", 1, "hidden")


def test_bags_that_are_tapped_loaded_on_a_phone_or_only_declared_mix():
    with PlayedTable.playing("sheriff", 4) as table:
        table.seat_phones(1, 2)
        load(table, 2, ["mead", "cheese"])
        table.press_on_phone(2, "cheese")
        tap_in(table, "silk")
        table.press_on_phone(1, "apples")
        table.press("bread", "count-2", "seat-1", "pass", "seat-2", "pass")
        table.press("seat-3", "pass-as-declared")
        assert table.state.stands[1:] == (("silk",), ("cheese", "mead"), ("bread", "bread"))


def test_a_bag_that_differs_takes_its_own_tags_again_and_frees_the_rest(declared):
    declared.press("seat-1", "pass", "differs")
    tap_in(declared, "2*apples mead")
    declared.press("done", "seat-2", "pass")
    assert declared.state.stands[1] == ("apples", "apples", "mead")
    declared.tap("silk")
    assert declared.summary["round"] == 2


def test_a_loaded_tag_can_be_given_away_by_name(declared):
    declared.press("seat-1", "pass", "give", "seat-1", "seat-0")
    declared.tap("silk")
    declared.press("give")
    assert declared.state.stands[:2] == (("silk",), ("apples", "apples"))


@pytest.mark.parametrize("verdict", ["inspect", "pass"])
def test_peeking_at_a_loaded_bag_by_undo_is_told(declared, verdict):
    declared.press("seat-1", verdict, "undo")
    assert "Ben's bag was" in declared.view.notices[-1]


def staged(view, table):
    faces, banner = table.panels(Cards, view)[-1].faces, table.panels(Banner, view)[0]
    purses = [box.value for box in table.panels(Seats, view)[0].boxes]
    return sum(not face.down for face in faces), banner.tone, purses[1], view.cue


def test_the_cards_turn_over_one_by_one_and_then_comes_the_verdict(declared):
    declared.seat_phones(2)
    declared.press("seat-1", "inspect")
    seen = []
    for _scene in range(5):
        seen.append(staged(declared.view, declared))
        assert staged(declared.phone(2), declared) == seen[-1]
        assert staged(declared.update.hosted, declared) == seen[-1]
        declared.wait(SCENE_SECONDS)
    turning = [(count, "plain", 50, "card" if count else "accepted") for count in range(4)]
    assert seen == [*turning, (3, "bad", 46, "false")]
    assert declared.table.due() is None


def test_a_seats_own_score_does_not_tell_the_verdict_early(declared):
    def own_rows():
        return [row for row in declared.phone(0).rows if row.is_private]

    declared.seat_phones(0)
    declared.press("seat-1")
    before = own_rows()
    declared.press("inspect")
    for _scene in range(4):
        assert own_rows() == before
        declared.wait(SCENE_SECONDS)
    assert own_rows() != before


def test_the_table_need_not_wait_for_the_cards(declared):
    declared.press("seat-1", "inspect")
    declared.pace = 0.6
    declared.press("seat-2")
    assert (declared.view.question, declared.table.due()) == ("Open Cho's bag?", None)


def test_redo_and_scripts_get_the_verdict_at_once(declared):
    declared.press("seat-1", "inspect", "undo", "menu", "redo")
    assert staged(declared.view, declared)[:3] == (3, "bad", 46)
    with PlayedTable.playing("sheriff", 3, mode="coins", guarded=False) as script:
        script.tap("silk")
        script.press("apples", "seat-1", "inspect")
        assert script.panels(Banner)[0].tone == "bad"


@pytest.fixture
def coins():
    """Ben's bag passes. Cho's is opened, and keeps its cheese."""
    with PlayedTable.playing("sheriff", 3, mode="coins") as table:
        tap_in(table, "2*apples silk pepper")
        table.press("apples")
        tap_in(table, "cheese mead")
        table.press("cheese", "seat-2", "inspect", "end-round")
        yield table


def count_first_seat(table):
    table.press("menu", "stop", "stop", *["count-0"] * 5, "next", "add-50", "count")


def test_with_real_coins_loaded_bags_fill_in_the_count(coins):
    count_first_seat(coins)
    assert coins.view.question == "Ben: how much gold?"
    coins.press("add-50", "count", "count")
    assert [move["cards"] for move in coins.moves[-2:]] == [
        cards("2*apples pepper silk"),
        ["cheese"],
    ]


def test_what_was_filled_in_can_be_mended(coins):
    count_first_seat(coins)
    coins.press("mend-cards", "erase", "next", "count-1", *["count-0"] * 2, "count-1", "count-0")
    coins.press("add-50", "count")
    assert coins.moves[-1] == {**bag("count", 1, "apples pepper"), "gold": 50}


def test_a_stand_with_a_bag_that_was_not_loaded_is_asked_for(coins):
    coins.press("end-round")
    count_first_seat(coins)
    coins.press("add-50", "count")
    assert "Add those of the others" in coins.view.hint
    coins.press("silk", "next")
    assert coins.view.question == "Cho: how many cards of Apples?"


def test_with_real_coins_a_merchant_who_does_not_load_is_passed_over():
    with PlayedTable.playing("sheriff", 4, mode="coins") as table:
        table.press("seat-2")
        for card in ("silk", "mead"):
            table.tap(card)
            table.press("apples")
        assert [move["seat"] for move in table.moves] == [2, 2, 3, 3]
