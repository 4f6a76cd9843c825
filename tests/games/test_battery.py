"""What every registered game must do."""

from random import Random

import pytest
from msgspec.structs import replace

from companion.game_api.referee import summary_of
from companion.store.formats.record import parse_record, read_record, record_text
from tests.support import by_size, some
from tests.support.games import FIXTURES, demo_moves, key_in, random_input, support, variants
from tests.support.table import PlayedTable, record

each_variant = pytest.mark.parametrize(("game", "players", "options"), variants(), ids=str)
each_seed = pytest.mark.parametrize("seed", range(by_size(1, 1, 10)))


def without_chrome(view):
    """Undo and a restart pause the timer, which also changes one key, and what More names.

    The notice of a revealed secret is meant to outlast Undo.
    """
    keys, others = (
        tuple(
            replace(key, detail="") if key.id == "more" else key
            for key in keys
            if key and key.id not in ("pause", "resume")
        )
        for keys in (view.keys, view.others)
    )
    passing = {"cue": None, "refusal": "", "remark": "", "is_time_up": False, "count_in": None}
    passing |= {"timer": None, "resting": (), "rest_ends": None}
    notices = view.notices[: len(view.notices) - view.has_reveals]
    return replace(view, keys=keys, others=others, notices=notices, has_reveals=False, **passing)


def standing(table):
    return table.session.play.position.number


def assert_keys_give_the_same(found):
    comparable = getattr(support(found.game.id), "comparable", lambda summary: summary)
    expected = summary_of(found.game, found.players, found.history)
    with key_in(found) as table:
        assert comparable(table.summary | {"players": expected["players"]}) == comparable(expected)


@each_variant
@each_seed
def test_random_play_ends_and_its_record_replays_to_the_same_game(game, players, options, seed):
    rng = Random(seed)
    with PlayedTable.playing(game, players, **options) as table:
        for _ in range(30_000):
            random_input(table, rng)
            assert len(table.view.keys) == 6
            assert len(set(table.keys)) == len(table.keys) > 0
            if table.summary["phase"] == "over":
                break
        assert table.summary["phase"] == "over"
        assert table.summary["winners"] or table.moves[-1] == {"do": "result", "winners": []}
        replayed = parse_record(record_text(table.session.play.record()), "record")
        assert replayed.history.state == table.state
        assert table.view.cue == "win"


@each_variant
@each_seed
def test_a_refusal_changes_nothing_and_undo_redo_and_a_restart_restore(
    game, players, options, seed
):
    rng = Random(seed)
    with PlayedTable.playing(game, players, **options) as table:
        seen = {0: (table.state, without_chrome(table.view))}
        for _ in range(by_size(80, 250)):
            if table.summary["phase"] == "over":
                break
            table.wait(2)
            table.pace, before = 0, table.session.play.position
            if not random_input(table, rng):
                assert table.session.play.position is before
            table.pace = 2
            station = table.table._stations.table
            is_passing = table.table._suspense.due or station.navigator.has_offer
            if station.navigator.has_side_screen or station.page or is_passing:
                continue  # Neither Undo nor a restart comes back to those.
            seen.setdefault(standing(table), (table.state, without_chrome(table.view)))
        table.restart()
        last = standing(table)
        while True:
            assert seen.get(standing(table)) in (None, (table.state, without_chrome(table.view)))
            if not table.session.play.can_undo:
                break
            table.press("undo")
        table.restart()
        while table.session.play.can_redo:
            table.press("menu", "redo")
        assert seen.get(last) in (None, (table.state, without_chrome(table.view)))


@each_variant
@each_seed
def test_every_move_of_a_tagged_game_can_be_entered_by_keys_alone(game, players, options, seed):
    moves = demo_moves(game, players, seed, **options)
    assert_keys_give_the_same(record(game, players, moves, **options))


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*/*.jsonl")), ids=lambda path: path.name)
def test_every_stored_record_can_be_entered_by_keys_alone(path):
    assert_keys_give_the_same(read_record(path))


@each_variant
def test_a_game_stopped_at_any_point_can_still_be_scored(game, players, options):
    moves, rng = demo_moves(game, players, **options), Random(1)
    for count in some(range(0, len(moves), len(moves) // 6 + 1), 2):
        stopped = record(game, players, [*moves[:count], {"do": "stop"}], **options)
        with PlayedTable.loaded(stopped) as table:
            assert table.summary["phase"] in ("count", "over")
            for _ in range(5000):
                if table.summary["phase"] == "count":
                    random_input(table, rng)
            assert len(table.summary["scores"]) == players
            is_unplayed = game == "pad" and not table.state.finished  # P8
            assert bool(table.summary["winners"]) != is_unplayed
