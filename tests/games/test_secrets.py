"""Two games that differ only in a secret give the same bytes to all who may not know it."""

import json
from itertools import zip_longest
from random import Random

import pytest

from companion.games import GAME_IDS
from companion.view.inputs import Press
from tests.support import by_size, some
from tests.support.games import support
from tests.support.paired import paired, wander, watch
from tests.support.probing import Twins
from tests.support.table import PlayedTable

PAIRS = [(game, *variant) for game in GAME_IDS if paired(game) for variant in paired(game).VARIANTS]
each_pair = pytest.mark.parametrize(
    ("game", "players", "options"), some(PAIRS, per=lambda pair: pair[0]), ids=str
)


def assert_alike(one, other, knowing):
    for viewer in sorted(one.seen.keys() - {f"phone-{seat}" for seat in knowing}):
        for pair in zip_longest(one.seen[viewer], other.seen[viewer], fillvalue=b""):
            if pair[0] != pair[1]:
                at = next(n for n, (a, b) in enumerate(zip_longest(*pair)) if a != b)
                texts = (
                    each[max(at - 200, 0) : at + 100].decode(errors="replace") for each in pair
                )
                pytest.fail("\n".join([f"{viewer} can tell them apart:", *texts]), pytrace=False)


@each_pair
def test_no_move_undo_redo_or_restart_shows_a_secret(game, players, options):
    for owner in by_size([1], range(players)):
        (one, knowing), (other, _) = (watch(game, players, options, owner, n) for n in (0, 1))
        assert_alike(one, other, knowing)
        assert len(knowing) < players
        for phone in (f"phone-{seat}" for seat in knowing):
            assert one.seen[phone] != other.seen[phone], "the secret never reached its owner"


@each_pair
def test_no_key_pressed_along_the_way_shows_a_secret(game, players, options):
    whole, knowing = watch(game, players, options, 1, 0, then=lambda table: None)
    stride = by_size(whole.length // 2, whole.length // 8, 1)
    for inputs in some(reversed(range(whole.length, 1, -stride))):
        one, other = (
            watch(game, players, options, 1, secret, break_off=inputs, knowing=knowing)[0]
            for secret in (0, 1)
        )
        assert_alike(one, other, knowing)


@each_pair
def test_no_refusal_offer_or_enabled_key_depends_on_a_secret(game, players, options):
    with Twins(game, players, options, owner=1) as twins:
        # With real coins, Sukimono stores no secret, so the two never differ.
        assert twins.try_everything() or (game, options.get("mode")) == ("sukimono", "coins")


def edit_every_entry(table):
    """Previews each edit that needs no answer, and opens the questions of the others."""

    def press(*keys):
        for key in keys:
            table.table.handle(Press(key, table.now))

    for number in some(range(1, len(table.moves) + 1), 5):
        for edit in ("remove", "swap-later", "replace"):
            table.wait(2)
            press("menu", "log", f"entry-{number}", edit)
            assert "Log" in table.view.title
            if "apply" in table.keys:
                press("apply")
                assert not table.update.refused
                press("undo")
            else:
                press("menu")


@each_pair
def test_no_entry_preview_or_refusal_of_the_log_shows_a_secret(game, players, options):
    (one, knowing), (other, _) = (
        watch(game, players, options, 1, secret, then=edit_every_entry) for secret in (0, 1)
    )
    assert_alike(one, other, knowing)


@pytest.mark.parametrize(("game", "players", "options"), some(reversed(PAIRS)), ids=str)
def test_a_phone_is_told_nothing_that_depends_on_the_tables_clock(game, players, options):
    def told(clock, break_off):
        seen = watch(game, players, options, 1, 0, break_off=break_off, clock=clock)[0].seen
        return [
            json.loads(message.removeprefix(b"data: "), parse_float=lambda n: round(float(n), 2))
            | {"now": "the one field that is the clock itself"}
            for phone in ("phone-0", "phone-unseated")
            for message in seen[phone]
        ]

    # Broken off, it goes on at a real table, which counts a search in.
    for break_off in (None, 10):
        for early, late in zip(told(0, break_off), told(4096, break_off), strict=True):
            assert early == late


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_mode_that_shows_a_phone_something_private_is_paired(game):
    modes = {options.get("mode") for name, _players, options in PAIRS if name == game}
    for players, options in support(game).VARIANTS:
        if options.get("mode") not in modes:
            with PlayedTable.playing(game, players, **options) as table:
                table.seat_phones(0)
                rng = Random(1)
                for _ in range(by_size(1, 4)):
                    wander(table, rng, [0], lambda summary, key: False)
                    assert not any(row.is_private for row in table.phone(0).rows)
