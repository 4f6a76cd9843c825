"""Plays a game with a secret in it, and notes every byte that each viewer is given.

A game with secrets has a `tests/games/<game>/paired.py`, which gives:

- `VARIANTS`: (players, options) pairs, one at least for each mode that hides anything;
- `play(table, owner, secret)`: makes every kind of move, short of a reveal. `secret` is 0 or 1, and
  decides only what the seat `owner` hides. It returns the seats whose phones may tell which;
- `may_reveal(summary, key)`: whether random play must leave that key alone;
- optionally `GUARDED`, if `play` needs the guards of a real table.
"""

import logging
from collections import defaultdict
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from random import Random
from unittest.mock import patch

import msgspec

from companion.cli.printing import play_text
from companion.errors import Refusal
from companion.web.messages import message_for
from companion.wiring.stdio import line_of
from tests.support.table import PlayedTable

WANDERING = 25
"""How many random inputs follow a game that was broken off."""
LEAVING = ("put-aside", "abandon", "settings", "party", "home", "rematch", "share", "change-seats")


def paired(game):
    name = f"tests.games.{game}.paired"
    return import_module(name) if find_spec(name) else None


class _BrokenOff(Exception):
    pass


class WatchedTable(PlayedTable):
    """`seen` has what each viewer was given. Play breaks off after `patience` inputs."""

    def __init__(self, session, **options):
        self.seen, self.inputs, self.patience = defaultdict(list), 0, None
        super().__init__(session, **options)

    def _note(self, update):
        super()._note(update)
        seen = self.seen
        seen["the table"].append(msgspec.json.encode([update.view, update.summary, update.refused]))
        seen["the host"].append(msgspec.json.encode(update.hosted))
        seen["the line interface"].append(line_of(update))
        seats = (f"phone-{seat}" for seat in range(len(update.players)))
        for phone in (*seats, "phone-unseated", "phone-waiting"):
            seen[phone].append(message_for(update, phone, self.now))

    def wait(self, seconds):
        self.inputs += 1
        if self.inputs == self.patience:
            raise _BrokenOff
        super().wait(seconds)

    def note_replay(self):
        self.seen["the replay"] += play_text(self.session.play.record()).encode().splitlines()

    def guard(self):
        self._guarded = True
        self.restart()


@contextmanager
def _noting_log(lines):
    logger, handler = logging.getLogger("companion"), logging.Handler()
    handler.emit, level = lambda record: lines.append(record.getMessage().encode()), logger.level
    logger.setLevel(logging.DEBUG)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


def _undo_and_redo_all(table):
    table.join("phone-waiting", table.update.players[0])
    with suppress(Refusal):
        while True:
            table.press("undo")
    table.restart()
    while table.press("menu") or "redo" in table.keys:
        table.press("redo")


def wander(table, rng, seats, may_reveal):
    """Random keys, at the table and on the phones of `seats`."""
    for _ in range(WANDERING):
        seat = rng.choice(seats)
        presses = [(table.press, key) for key in (*table.keys, *table.keys, "undo", "menu")]
        presses += [
            (partial(table.press_on_phone, seat), k.id) for k in table.phone(seat).keys if k
        ]
        press, key = rng.choice(presses)
        if key not in LEAVING and not may_reveal(table.summary, key):
            with suppress(Refusal):
                press(key)


def watch(
    game,
    players,
    options,
    owner,
    secret,
    *,
    break_off=None,
    knowing=(),
    clock=0,
    then=_undo_and_redo_all,
):
    """Returns the closed table, and the seats in the know.

    `then` follows the whole game, and unless given undoes and redoes it. Or, after `break_off`
    inputs, it goes on at random.
    """
    script = paired(game)
    with (
        # Tokens and question numbers are random, and the same at both tables.
        patch("os.urandom", bytes),
        patch("secrets.token_bytes", bytes),
        WatchedTable.playing(
            game, players, guarded=getattr(script, "GUARDED", False), **options
        ) as table,
        _noting_log(table.seen["the log"]),
    ):
        table.now += clock
        table.seat_phones(*range(players))
        table.inputs, table.patience = 0, break_off
        with suppress(_BrokenOff):
            knowing = script.play(table, owner, secret)
        table.length, table.patience = table.inputs, None
        table.note_replay()
        if break_off is None:
            then(table)
        else:
            table.guard()
            others = [seat for seat in range(players) if seat not in knowing]
            wander(table, Random(break_off), others, script.may_reveal)
            table.note_replay()
    return table, knowing
