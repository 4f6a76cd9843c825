"""The guest's table, and a twin on the host that says what the guest's screen must show."""

import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from unittest.mock import patch

from companion import catalogue
from companion.sdl import pygame
from companion.store.db.files import FILE_NAME
from companion.table.session import Session
from companion.view.inputs import MENU, UNDO
from companion.wiring.rig import MOST_PAGES
from tests.boot.machine import SIZE, wait_for
from tests.support.screen import ShownTable
from tests.support.table import NAMES, SilentWeb

DATA = Path("/var/lib/tabletop-companion")
SETTINGS = Path("/etc/tabletop-companion/settings.toml")
# Two builds of SDL space letters a little differently, so pictures are compared much smaller.
SHRINK = 8
MOST_DIFFERENT = 0.02
# The guest's seconds after which the table takes any key, however hurried the one before.
UNHURRIED = 1.5


def difference(one, other):
    """The share of two pictures that plainly differs."""
    size = (SIZE[0] // SHRINK, SIZE[1] // SHRINK)
    one, other = (pygame.transform.smoothscale(each.convert(32), size) for each in (one, other))
    alike = pygame.mask.from_threshold(one, (0, 0, 0), (24, 24, 24, 255), other).count()
    return 1 - alike / (size[0] * size[1])


class Twin(ShownTable):
    hotspot = None

    def __init__(self, guest, store, folder, rotation=0):
        self.guest, self._folder = guest, folder
        super().__init__(self._session_on(store))
        with patch("pygame.FULLSCREEN", 0):  # SDL's dummy screen has a size of its own.
            self.open_window(size=SIZE, fullscreen=True, rotation=rotation)

    def _session_on(self, store):
        session = Session(
            store, web=SilentWeb(), hotspot=self.hotspot, shut_down=lambda: None, is_installed=True
        )
        session.health |= {"reader": "missing", "buttons": "missing"}
        session.resume()
        if session.phones.were_on:
            session.phones.serve()
        return session

    def start_game(self, game_id, players):
        game = catalogue.find(game_id)
        self.session.start(game, NAMES[:players], game.rules.options())
        self.start_again()

    @property
    def cursor(self):
        return self.session.store.journal.saved_game(self.session.play.saved.id).cursor

    def start_again(self):
        self.session = self._session_on(self.session.store)
        self.table = type(self.table)(self.session, self._note, self.now)

    def give_data(self, settings=""):
        """Restarts the guest's table on a copy of this one's data.

        Not on a backup, which would leave out the party and the phones' addresses.
        """
        with closing(sqlite3.connect(self._folder / FILE_NAME)) as database:
            restart_on(self.guest, database.serialize(), settings.encode())
        self.wait_for_the_same()

    @property
    def picture(self):
        self.watch(2)
        return pygame.display.get_surface().copy()

    def wait_for_the_same(self, earlier=None):
        """Returns as soon as the guest shows this picture, rather than the `earlier` one."""
        wanted = self.picture
        pygame.image.save(wanted, str(self.guest.folder / "wanted.png"))
        assert earlier is None or difference(earlier, wanted) > 0, "this input changes no picture"

        def is_shown():
            shown = self.guest.picture()
            off = difference(shown, wanted)
            return off < MOST_DIFFERENT and (earlier is None or off < difference(shown, earlier))

        wait_for(f"the picture in {self.guest.folder}/wanted.png", is_shown, rest=0.2)

    def both(self, on_the_guest, on_the_twin):
        earlier = self.picture
        on_the_twin()
        self.answer(on_the_guest, earlier)

    def answer(self, on_the_guest, earlier):
        """Gives the guest an input that the twin has had."""
        self.guest.run(f"sleep {UNHURRIED}")
        on_the_guest()
        self.wait_for_the_same(earlier)

    def keyboard_key(self, key):
        places = {each.id: str(place) for place, each in enumerate(self.view.keys, 1) if each}
        return {MENU: "esc", UNDO: "backspace", **places}[key]

    def press_both(self, *keys):
        """Turns the pages to each, as a player would."""
        for key in keys:
            for _page in range(MOST_PAGES):
                if key in (MENU, UNDO, *self.keys):
                    break
                self._press_both("more")
            self._press_both(key)

    def _press_both(self, key):
        typed = self.keyboard_key(key)
        self.both(partial(self.guest.press, typed), partial(self.press, key))

    def touch_both(self, key):
        names = key, self.keyboard_key(key)
        box = next(spot.box for spot in self.window.picture.spots if spot.key in names)
        point = round(box.cx), round(box.cy)
        self.both(partial(self.guest.touch, *point), partial(self.click, *point))


def restart_on(guest, database, settings):
    guest.run(f"systemctl stop companion; rm -rf {DATA}; mkdir {DATA}")
    guest.write(DATA / FILE_NAME, database)
    guest.write(SETTINGS, settings)
    guest.run(f"chown -R companion: {DATA}; sync; systemctl start companion")


def database_on(guest):
    """A connection to a copy of it."""
    script = f"from sqlite3 import *; connect('{DATA / FILE_NAME}').backup(connect('/tmp/copy'))"
    guest.run(f'rm -f /tmp/copy*; runuser -u companion -- python3 -Sc "{script}"')
    (copy := guest.folder / "stored.db").write_bytes(guest.read("/tmp/copy"))
    return closing(sqlite3.connect(copy))


def stored_on(guest, query):
    with database_on(guest) as database:
        return database.execute(query).fetchall()
