"""A table for tests that read like play: `table.tap("green-7")`, `table.wait(30)`."""

import json
import sqlite3
from collections import Counter
from functools import cache

import msgspec
import pytest

from companion import catalogue
from companion.errors import BadInput, Refusal
from companion.game_api.referee import summary_of
from companion.store.db.checksums import start_keeping
from companion.store.db.database import Database
from companion.store.db.migration import blank_database
from companion.store.formats.record import parse_record, record_text
from companion.store.store import Store
from companion.table.session import Session
from companion.table.table import Table
from companion.view.inputs import JoinParty, Press, Typed
from companion.wiring.rig import MOST_PAGES, Rig
from tests.support.touches import touchable, touches_for

NAMES = ("Ann", "Ben", "Cho", "Dev", "Eve", "Fay", "Gus", "Hal", "Ida", "Jon", "Kim", "Lou")


def record(game, players, moves=(), **options):
    """A checked record. `moves` are dicts in the record's words."""
    header = {"format": 1, "game": game, "players": NAMES[:players], "options": options}
    return parse_record("\n".join(json.dumps(line) for line in (header, *moves)), "record")


class SilentWeb:
    def start(self, tokens):
        pass

    def origins(self):
        return {"http://192.168.1.20:8437": "Wi-Fi"}

    def switch_off(self):
        pass


class PlayedTable(Rig):
    """`tap` and `press` raise Refusal when the table refuses, and LookupError for a missing key.

    Two seconds pass before each input; set `pace` for hurried play.
    """

    def __init__(self, session, *, guarded=True):
        self.updates = []
        self.touches = Counter()
        """By seat; None is the table's own screen."""
        self._guarded = guarded
        super().__init__(session, guarded=guarded)

    @classmethod
    def at_home(cls, *, tray=True, guarded=True, store=None, **machine):
        return cls(_session(store, tray, **machine), guarded=guarded)

    @classmethod
    def playing(cls, game, players, *, tray=True, guarded=True, store=None, **options):
        """A new game, or tool. With `tray`, every card of the game has a known tag."""
        session, found = _session(store, tray), catalogue.find(game)
        session.start(found, NAMES[:players], msgspec.convert(options, found.rules.options))
        return cls(session, guarded=guarded)

    @classmethod
    def loaded(cls, game_record, *, tray=True, guarded=True, store=None):
        session = _session(store, tray)
        session.load(game_record)
        return cls(session, guarded=guarded)

    def _note(self, update):
        super()._note(update)
        self.updates.append(update)

    @property
    def view(self):
        return self.update.view

    @property
    def shown(self):
        """All that the table's own screen and the line interface have been told."""
        return [(each.view, each.events, each.summary, each.refused) for each in self.updates]

    @property
    def summary(self):
        return self.update.summary

    @property
    def text(self):
        """Everything in the public View, as JSON."""
        return msgspec.json.encode(self.view).decode()

    @property
    def moves(self):
        """The game's moves so far, as dicts in the record's words."""
        return [
            json.loads(line) for line in record_text(self.session.play.record()).splitlines()[1:]
        ]

    def panels(self, kind, view=None):
        rows = (view or self.view).rows
        return [panel for row in rows for panel in row.panels if isinstance(panel, kind)]

    def uid(self, name, copy=0, **fields):
        return [
            uid
            for uid, card in self.tags.items()
            if card.name == name and all(getattr(card, k) == v for k, v in fields.items())
        ][copy]

    def tap(self, card, copy=0, **fields):
        """Tap a UID, or a copy of the card with that name (and kind, rank or cost)."""
        super().tap(card if ":" in card else self.uid(card, copy, **fields))

    def correct(self, *keys):
        """Choose one of the game's corrections, which Menu lists directly if it is the only one."""
        self.press("menu")
        self.press(*["correct"] * ("correct" in self.keys), *keys)

    def add_coins(self, amount, coins=(50, 20, 5, 1)):
        for coin in coins:
            self.press(*[f"add-{coin}"] * (amount // coin))
            amount %= coin

    def refused(self, act, *args, **fields):
        """The View after an input that must be refused."""
        with pytest.raises(Refusal):
            act(*args, **fields)
        return self.view

    def type(self, text):
        self.wait(self.pace)
        self.table.handle(Typed(text, self.now))
        self._raise_refusal()

    def restart(self):
        """Start again from nothing but what is stored."""
        was_serving = self.session.phones.address is not None
        self.session = _session(
            Store(self.session.store.database),
            self.session.has_tray,
            is_installed=bool(self.session.installation),
        )
        self.session.resume()
        if was_serving:
            self.session.phones.serve()
        self.table = Table(self.session, self._note, self.now, guarded=self._guarded)

    def seat_phones(self, *seats):
        if self.session.phones.address is None:
            self.session.phones.switch_on()
        for seat in seats:
            self.join(f"phone-{seat}", self.session.play.saved.names[seat])
            if self.update.requests:
                self.press("menu", "allow")

    def join(self, phone, name, *, is_host=False):
        """A phone asks for a name in the party, or with None leaves it."""
        self.table.handle(JoinParty(phone, name, self.now, is_host))

    def phone(self, seat):
        """The View on a seated phone."""
        return self.update.seat_views[seat].view

    def view_of(self, seat):
        return self.view if seat is None else self.phone(seat)

    def _send(self, seat, kind, value, **fields):
        self.wait(self.pace)
        question = None if seat is None else self.update.seat_views[seat].question
        self.table.handle(kind(value, self.now, seat, question, **fields))
        if refusal := self.view_of(seat).refusal:
            raise Refusal(refusal)

    def press_on_phone(self, seat, *keys):
        for key in keys:
            self.touches[seat] += 1
            self._send(seat, Press, key)

    def touch(self, *keys, seat=None):
        """Touch what is drawn for each id, turning pages where it must, and count the touches."""
        for key in keys:
            for _page in range(MOST_PAGES):
                view = self.view_of(seat)
                if key in touchable(view, is_browser=seat is not None):
                    break
                if "more" not in touchable(view):
                    raise LookupError(f"nothing drawn stands for {key!r}: {view.question}")
                self.press_on_phone(seat, "more")
            self.press_on_phone(seat, key)

    def answer(self, number, field="", seat=None):
        """Give a number by the fewest touches on the pad or the form that is drawn."""
        for key in touches_for(lambda: self.view_of(seat), number, field):
            self.press_on_phone(seat, key)


_template = cache(blank_database)


def _blank_store():
    """In memory. A copy takes a third of the time that the migrations do."""
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    _template().backup(connection)
    start_keeping(connection)
    database = Database(None, connection)
    database.is_failing = False
    return Store(database)


def _session(store, tray, **machine):
    return Session(store or _blank_store(), has_tray=tray, web=SilentWeb(), **machine)


def refuses(game, players, moves, why, **options):
    """Asserts that the last of `moves`, and only that, is illegal for this reason."""
    with pytest.raises(BadInput, match=f"line {len(moves) + 1}: .*{why}"):
        record(game, players, moves, **options)


def summary_after(game, players, moves, **options):
    found = record(game, players, moves, **options)
    return summary_of(found.game, found.players, found.history)
