"""What the common battery needs from each game: `tests/games/<game>/support.py`.

That module gives:

- `VARIANTS`: (players, options) pairs that cover the game's modes;
- `key_in(table, move)`: enters one move of a record (a dict) by keys alone;
- `touch_in(table, move)`: the same by the fewest touches at the table's screen;
- `on_phones(table, record)`: plays a whole record on seated phones, with no table input;
- `scenes()`: yields (name, View) for each kind of screen, at its fullest;
- optionally `finish(table)`, `comparable(summary)` and `as_keyed(moves, **options)`, where keys
  tell less than a record does.

While a record is keyed in, `table.true_state` is the record's own state.
"""

from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from random import Random

import msgspec

from companion.errors import Refusal
from companion.games import GAME_IDS
from companion.view.inputs import Tap
from tests.support import some
from tests.support.sharing import once_a_run
from tests.support.table import PlayedTable

FIXTURES = Path(__file__).parent.parent / "fixtures"


def holds(now, released):
    """Whether `now` says all that `released` did. Later releases may add fields."""
    if isinstance(now, dict) and isinstance(released, dict):
        return all(name in now and holds(now[name], value) for name, value in released.items())
    if isinstance(now, list | tuple) and isinstance(released, list):
        return len(now) == len(released) and all(map(holds, now, released))
    return now == released


def support(game):
    return import_module(f"tests.games.{game}.support")


def as_keyed(game, moves, **options):
    """The moves of a game with tags, as a table without any makes them."""
    return getattr(support(game), "as_keyed", lambda moves, **options: moves)(moves, **options)


def variants():
    """Each game with its players and options. The sample has each game's first."""
    found = [(game, *variant) for game in GAME_IDS for variant in support(game).VARIANTS]
    return some(found, per=lambda variant: variant[0])


def demo_moves(game, players, seed=1, *, most=None, **options):
    """Those of a whole game, or the first `most`."""
    return as_keyed(game, _demo(game, players, seed, most, options), **options)[:most]


class _Enough(Exception):
    pass


class _DemoTable(PlayedTable):
    most = None

    def tap(self, uid):
        """Past the reader, which takes longer than the table."""
        self.wait(self.pace)
        self.table.handle(Tap(uid, self.now))
        self._raise_refusal()

    def wait(self, seconds):
        if self.most and len([*self.session.play.position.history.backwards()]) >= self.most:
            raise _Enough
        super().wait(seconds)


@once_a_run
def _demo(game, players, seed, most, options):
    with _DemoTable.playing(game, players, **options) as table:
        table.most = most
        with suppress(_Enough):
            import_module(f"companion.games.{game}.demo").play(table, Random(seed))
        return table.moves


def random_input(table, rng):
    """Any key on offer, any card of the game, or a wait. Returns whether it was accepted."""
    roll = rng.random()
    try:
        if roll < 0.02:
            table.wait(31)
        elif roll < 0.4 and table.tags:
            table.tap(rng.choice(list(table.tags)))
        else:
            table.press(rng.choice(table.keys))
    except Refusal:
        return False
    return True


def _untagged(game_record):
    options = msgspec.to_builtins(game_record.options)
    return PlayedTable.playing(game_record.game.id, len(game_record.players), tray=False, **options)


@contextmanager
def _entered(game_record, way):
    helper = support(game_record.game.id)
    with _untagged(game_record) as table:
        for entry in game_record.entries():
            table.true_state, move = entry.earlier.state, msgspec.to_builtins(entry.move)
            if move["do"] == "stop":
                table.press("menu", "stop")
                table.press(*["stop"] * ("stop" in table.keys))
            else:
                getattr(helper, way)(table, move)
        table.true_state = game_record.history.state
        getattr(helper, "finish", lambda table: None)(table)
        assert table.taps == 0
        yield table


def key_in(game_record):
    """A table without tags, at which the record has been entered with the six keys."""
    return _entered(game_record, "key_in")


def touch_in(game_record):
    return _entered(game_record, "touch_in")


@contextmanager
def on_phones(game_record):
    with _untagged(game_record) as table:
        table.seat_phones(*range(len(game_record.players)))
        support(game_record.game.id).on_phones(table, game_record)
        yield table
