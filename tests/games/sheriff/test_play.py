from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from companion.cli.printing import play_text
from companion.errors import Refusal
from companion.games.sheriff import demo
from companion.games.sheriff.rules.cards import CONTRABAND
from companion.view.panels import Banner, Cards, Lines, ScoreSheet, Seats
from tests.games.sheriff.test_rules import in_debt
from tests.support import by_size
from tests.support.games import random_input
from tests.support.table import PlayedTable, record
from tests.tagging.support import sticker


@pytest.fixture
def table():
    with PlayedTable.playing("sheriff", 3) as table:
        table.press("apples", "count-3", "cheese", "count-2")
        yield table


def tap_all(table, *cards):
    for copy, card in enumerate(cards):
        table.tap(card, copy)


def test_three_bags_with_bribes_of_3_and_8_and_the_next_round_take_twelve_presses():
    with PlayedTable.playing("sheriff", 4, tray=False) as table:
        table.press(*["apples", "count-2"] * 3)
        table.presses = 0
        table.press("seat-1", "pass-as-declared", "seat-2", "paid", "gold-3", "as-declared")
        table.press("seat-3", "paid", "gold-8", "as-declared", "end-round")
        assert (table.presses, table.summary["gold"]) == (12, [61, 50, 47, 42])
        assert table.state.stands == ((), *[("apples", "apples")] * 3)


def test_a_sheriff_who_was_paid_can_still_open_the_bag(table):
    table.press("seat-1", "paid")
    table.answer(17)
    table.correct("put-down")
    table.press("inspect", "as-declared")
    assert table.summary["gold"] == [61, 39, 50]


def test_with_real_coins_a_bag_that_is_chosen_is_opened():
    with PlayedTable.playing("sheriff", 3, mode="coins") as table:
        table.press("seat-1", "apples", "count-2")
        assert "as-declared" in table.keys


def test_kings_and_queens_are_marked_by_the_cards_in_sight(table):
    table.press("seat-1", "pass", "apples")
    tap_all(table, "golden-apples", "green-apples")
    table.press("seat-2", "pass", "apples", "apples")
    apples = [box.tallies[0] for box in table.panels(Seats)[0].boxes]
    assert [(each.count, each.prize) for each in apples] == [
        (0, ""),
        (1, "sheriff/tiara"),
        (2, "crown"),
    ]


def test_n21_the_table_stops_asking_a_player_who_has_left():
    with PlayedTable.playing("sheriff", 4) as table:
        table.press("apples", "menu", "player-leaves", "seat-1")
        table.refused(table.press, "leave")
        table.press("drop-it")
        assert (table.view.question, table.view.title) == (
            "Cho declares…",
            "Sheriff · Round 1 of 6",
        )
        table.press("give")
        assert table.keys[:3] == ["seat-0", "seat-2", "seat-3"]


def test_help_begins_with_this_phase_and_fits_the_number_of_players(table):
    table.press("menu", "help")
    assert "open or pass" in table.text
    table.press("help-2")
    assert "all bread" in table.text
    table.press("help-3")
    assert ("2014" in table.text, "2020" in table.text) == (True, True)


def test_an_honest_bag_takes_five_presses():
    with PlayedTable.playing("sheriff", 3, tray=False) as table:
        table.press("apples", "count-3", "cheese", "count-2")
        table.press("seat-1", "inspect", "as-declared", "seat-2", "pass", "as-declared")
        assert (table.presses, table.summary["gold"]) == (10, [44, 56, 50])


def test_every_claim_shows_what_opening_it_would_cost(table):
    captions = [face.caption for face in table.panels(Cards)[0].faces]
    assert captions == ["The Sheriff", "Costs 6 if true", "Costs 4 if true"]
    table.press("seat-1", "pass", "as-declared")
    assert table.view.keys[2].detail == "Cheese × 2, risk 4"


def test_an_opened_bag_turns_card_by_card_and_shows_its_sum(table):
    table.press("seat-1", "inspect")
    tap_all(table, "apples", "cheese", "mead")
    assert [update.view.cue for update in table.updates[-3:]] == ["true", "false", "false"]
    assert table.panels(Banner)[0].text == "Caught! Ben pays Ann 2 + 4 = 6 gold"
    assert [face.mark for face in table.panels(Cards)[0].faces] == ["true", "false", "false"]


def test_a_tag_counts_once_and_only_a_discarded_one_comes_back(table):
    table.press("seat-1", "inspect")
    table.tap("apples")
    assert "already counted" in table.refused(table.tap, "apples").refusal
    tap_all(table, "cheese", "mead")
    table.press("seat-2", "inspect")
    assert "already on a stand" in table.refused(table.tap, "apples").refusal
    tap_all(table, "cheese", "mead")
    assert table.moves[-1]["cards"] == ["cheese", "mead"]


def test_one_card_too_many_reopens_the_bag_without_being_shown(table):
    table.press("seat-2", "inspect", "as-declared")
    table.refused(table.tap, "silk")
    assert "ilk" not in table.text
    table.press("reopen")
    assert table.moves[-2]["count"] == 3
    assert table.summary["gold"] == [54, 50, 46]


def test_a_bag_that_held_too_few_cards_is_closed_from_menu(table):
    table.press("seat-1", "inspect", "apples", "apples")
    table.correct("bag-empty")
    assert table.summary["gold"] == [46, 54, 50]


def test_a_small_bribe_is_four_presses(table):
    table.press("give", "seat-1", "seat-0", "gold-5")
    assert table.summary["gold"] == [55, 45, 50]


def test_a_tapped_good_changes_stands_and_cannot_be_given_twice(table):
    table.press("seat-2", "pass")
    tap_all(table, "cheese", "silk")
    table.press("give", "seat-2", "seat-0")
    table.tap("silk", 1)
    table.press("give", "give", "seat-2", "seat-1")
    assert table.state.stands == (("silk",), (), ("cheese",))
    assert "not on Cho's stand" in table.refused(table.tap, "silk", 1).refusal


def test_a_debt_says_what_is_owed_and_which_cards_may_pay():
    with PlayedTable.loaded(record("sheriff", 3, in_debt("cheese hidden silk"))) as table:
        assert table.view.question == "Ben still owes Ann 11"
        assert table.keys == ["apples", "cheese", "help", "all-legal"]
        table.press("all-legal")
        assert table.view.question == "Ben still owes Ann 6"
        table.press("mead", "settle")
        assert table.state.stands[1] == ("silk",)


def test_a_debt_is_paid_by_taps_and_the_last_card_of_the_stand_settles_it():
    with PlayedTable.loaded(record("sheriff", 3, in_debt("cheese pepper"))) as table:
        table.tap("cheese")
        assert "Legal goods pay first" in table.refused(table.tap, "pepper").refusal
        tap_all(table, "apples", "pepper")
        assert table.moves[-1] == {"do": "settle", "cards": ["cheese", "apples", "pepper"]}


def test_a_card_too_many_reopens_even_a_bag_that_left_a_debt():
    with PlayedTable.loaded(record("sheriff", 3, in_debt("cheese"))) as table:
        assert "Legal goods pay first" in table.refused(table.tap, "pepper").refusal
        table.press("reopen")
        assert table.view.question == "Ben still owes Ann 15"


def test_only_unscanned_contraband_is_asked_for_at_the_end(table):
    table.press("seat-1", "pass", "hidden")
    tap_all(table, "silk", "apples")
    table.press("menu", "stop", "stop")
    assert table.view.question == "Ben, show 1 more contraband card"
    assert "already counted" in table.refused(table.tap, "silk").refusal
    table.tap("silk", 1)
    assert table.summary["scores"] == [50, 50 + 16 + 2 + 20, 50]
    table.press("story")
    assert [line.text for line in table.panels(Lines)[0].lines] == [
        "Boldest liar: Ben",
        "Biggest haul: Ben",
    ]


def test_with_every_card_scanned_the_score_follows_the_last_round():
    with PlayedTable.playing("sheriff", 4) as table:
        demo.play(table, Random(3))
        assert (table.moves[-1], table.summary["phase"]) == ({"do": "end-round"}, "over")


def test_a_wrong_count_is_mended_after_the_score_sheet():
    with PlayedTable.playing("sheriff", 3, mode="score") as table:
        for seat in range(3):
            table.press(*["count-0"] * 5, "next", *["clear"] * (seat == 2), "add-20", "count")
        table.correct("count-gold", "seat-0", "add-1", "count")
        assert (table.summary["scores"], table.summary["winners"]) == ([21, 20, 20], [0])


def test_n14_the_clock_withdraws_inspect_and_makes_no_move():
    with PlayedTable.playing("sheriff", 3, clock=True) as table:
        table.press("apples", "count-3", "cheese", "count-2")
        assert table.view.timer.left == 120
        table.press("seat-1")
        moves = table.moves
        table.wait(120)
        assert (table.moves, table.view.cue, table.update.is_answer) == (moves, "time-up", False)
        assert ("inspect" in table.keys, table.view.remark) == (False, "Time is up")
        table.press("pass", "as-declared", "seat-2", "pass", "as-declared", "end-round")
        table.press("apples", "count-1", "apples", "count-1", "seat-0")
        assert "inspect" in table.keys


@settings(max_examples=by_size(3, 30, 300))
@given(st.randoms(use_true_random=False), st.integers(3, 5))
def test_gold_is_conserved(seeds, players):
    rng = Random(seeds.getrandbits(32))
    with PlayedTable.playing("sheriff", players) as table:
        for _ in range(200):
            random_input(table, rng)
            assert sum(table.summary["gold"]) == 50 * players
            assert min(table.summary["gold"]) >= 0


def _smuggling_game(seed, hide):
    """Random presses, with `hide` entering each contraband card of a passed bag."""
    rng = Random(seed)
    with PlayedTable.playing("sheriff", 4) as table:
        table.seat_phones(0)
        for _ in range(150):
            if table.summary["phase"] not in ("declare", "bags"):
                break
            key = rng.choice([*table.keys, *table.keys, "undo"])
            is_passing = "as-declared" in table.keys and "hidden" in table.keys
            try:
                hide(table) if is_passing and rng.random() < 0.5 else table.press(key)
            except Refusal:
                continue
        public = [
            (u.view, u.summary, u.refused) for u in table.updates if u.summary["phase"] != "debt"
        ]
        return public, play_text(table.session.play.record())


@settings(max_examples=by_size(2, 30, 300))
@given(st.integers(0, 10**6), st.permutations(CONTRABAND))
def test_games_that_differ_only_in_passed_contraband_look_and_sound_the_same(seed, kinds):
    def scanning(order):
        used = set()

        def hide(table):
            tags = (uid for kind in order for uid, card in table.tags.items() if card.name == kind)
            used.add(uid := next(uid for uid in tags if uid not in used))
            table.tap(uid)

        return hide

    def without_reveals(game):
        """Everybody sees a card being tapped, and only then is there a secret to reveal."""
        seen, text = game
        return [(replace(view, notices=(), has_reveals=False), *rest) for view, *rest in seen], text

    counted = _smuggling_game(seed, lambda table: table.press("hidden"))
    scanned = _smuggling_game(seed, scanning(kinds))
    assert _smuggling_game(seed, scanning(kinds[::-1])) == scanned
    assert without_reveals(scanned) == without_reveals(counted)


def test_a_count_takes_no_tag_twice(table):
    table.press("seat-2", "pass")
    tap_all(table, "silk", "cheese")
    table.correct("count-gold", "seat-2")
    table.refused(table.tap, "silk")
    table.press("count")
    table.correct("count-seat", "seat-1")
    assert "counted for Cho" in table.refused(table.tap, "silk").refusal
    assert table.state.stands == ((), (), ("silk", "cheese"))


@pytest.mark.parametrize(
    "correction", ["count-gold seat-2 add-1 count", "redeclare seat-1 apples count-3"]
)
def test_a_correction_keeps_a_half_entered_bag(table, correction):
    table.press("seat-1", "inspect", "apples", "mead")
    table.correct(*correction.split())
    table.press("as-declared")
    assert table.moves[-1]["cards"] == ["apples", "mead", "apples"]


def test_a_card_that_cannot_be_on_the_debtors_stand_is_one_too_many(table):
    table.correct("count-gold", "seat-2", "clear", "count")
    table.press("seat-2", "inspect")
    tap_all(table, "cheese", "silk")
    table.refused(table.tap, "cheese", 1)
    assert "reopen" in table.keys


def test_a_debtors_keys_do_not_tell_what_the_stand_holds():
    views = []
    for stand in ("silk mead crossbow", "pepper pepper pepper"):
        with PlayedTable.loaded(record("sheriff", 3, in_debt(stand))) as table:
            table.press("apples", "pepper", "undo", "silk")
            views.append([update.view for update in table.updates])
    assert views[0] == views[1]


def test_after_a_face_down_gift_any_contraband_tag_may_be_the_one_asked_for(table):
    table.press("seat-2", "pass")
    table.tap("silk")
    table.refused(table.tap, "11:22:33:44")
    table.press("hidden", "give", "seat-2", "seat-0")
    table.refused(table.tap, "11:22:33:44")
    table.press("hidden", "give", "menu", "stop", "stop", "pepper")
    table.tap("silk")
    assert table.summary["scores"] == [56, 50, 58]


def test_each_stand_is_laid_open_with_a_sum_that_gives_its_score():
    counts = [
        {"do": "count", "seat": 0, "cards": ["apples", "apples", "silk"], "gold": 40},
        {"do": "count", "seat": 1, "cards": ["green-apples"], "gold": 9},
        {"do": "count", "seat": 2, "cards": [], "gold": 0},
    ]
    with PlayedTable.loaded(record("sheriff", 3, counts, mode="score")) as table:
        table.press("stands")
        assert [face.caption for face in table.panels(Cards)[0].faces] == ["2 × 2 = 4", "1 × 8 = 8"]
        assert [(line.text, line.detail, line.value) for line in table.panels(Lines)[0].lines] == [
            ("Goods", "3 cards", "12"),
            ("Gold", "", "40"),
            ("King of Apples", "With 2, tied: 30 ÷ 2", "15"),
            ("Total", "", "67"),
        ]
        table.press("seat-1", "seat-2")
        assert table.panels(Lines)[0].lines[-1].value == "0"
        table.press("back")
        assert table.view.question == "Final score"


def test_undo_says_whose_bag_it_closed_but_not_what_was_in_it(table):
    table.press("seat-2", "inspect")
    tap_all(table, "silk", "mead")
    table.press("undo")
    assert table.view.remark == "Undone: opening Cho's bag"
    assert "Mead" not in str(table.view.rows)
    table.press("cheese")
    assert table.view.remark == ""


def test_each_bag_stands_over_its_owner_and_answers_when_touched(table):
    bags = table.panels(Cards)[0]
    assert bags.is_by_seat
    assert [(face.owner.seat, face.key) for face in bags.faces] == [
        (0, ""),
        (1, "seat-1"),
        (2, "seat-2"),
    ]
    table.touch("seat-1", "seat-2")
    assert table.view.question == "Open Cho's bag?"


def test_an_unknown_tag_that_is_in_the_bag_already_is_not_asked_about_again(table):
    table.press("seat-1", "pass")
    table.refused(table.tap, sticker(1))
    table.press("hidden")
    view = table.refused(table.tap, sticker(1))
    assert (view.refusal, view.is_offer) == ("That card is already counted.", False)


@pytest.mark.parametrize(("stray", "copy"), [("pepper", 0), ("silk", 5)])
def test_contraband_from_nowhere_is_no_gift_when_the_whole_stand_is_scanned(table, stray, copy):
    table.press("seat-2", "pass")
    tap_all(table, "silk", "mead")
    table.press("give", "seat-2", "seat-0")
    assert table.refused(table.tap, stray, copy).refusal == "That card is not on Cho's stand."
    table.tap("silk")
    table.press("give")
    assert table.state.stands[0] == ("silk",)


@pytest.mark.parametrize(("last", "notes"), [(79, 0), (50, 1)])
def test_the_sheet_points_out_gold_that_does_not_add_up(last, notes):
    purses = enumerate((51, 20, last))
    counts = [{"do": "count", "seat": seat, "cards": [], "gold": gold} for seat, gold in purses]
    with PlayedTable.loaded(record("sheriff", 3, counts, mode="score")) as table:
        note = "The gold adds up to 121, but the game began with 150"
        assert table.panels(ScoreSheet)[0].notes == (note,) * notes
