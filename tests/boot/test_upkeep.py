"""Installing, upgrading, shutting down and uninstalling."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.store.db.files import FILE_NAME
from companion.store.db.schema import VERSION
from companion.wiring.settings import load_settings
from tests.boot import disks
from tests.boot.machine import wait_for
from tests.boot.twin import DATA, SETTINGS, Twin, database_on, restart_on, stored_on
from tests.support.games import FIXTURES
from tests.support.process import store_in

BOOKKEEPING = ("mark", "sums", "totals")


def rows_in(database):
    """By table, each row as a dict."""
    database.row_factory = sqlite3.Row
    tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return {
        table: [dict(row) for row in database.execute(f"SELECT * FROM {table} ORDER BY 1, 2")]
        for (table,) in tables
        if table not in BOOKKEEPING
    }


def all_that_is_stored(guest):
    """The rows, and the text of the settings and of the hotspot's name and password."""
    with database_on(guest) as database:
        return rows_in(database), set(guest.run(f"grep -rn '' {SETTINGS.parent}").splitlines())


def lasting_part(table, row):
    """A migration may add columns and fields, and rewrites nothing but half-entered moves."""
    if table != "steps":
        return row.items()
    body = json.loads(row["body"])
    body.pop("draft", None)
    return (row | {"body": None} | body).items()


def lost_rows(before, after):
    return [
        (table, row)
        for table, rows in before.items()
        for kept in [[lasting_part(table, each) for each in after[table]]]
        for row in rows
        if not any(lasting_part(table, row) <= each for each in kept)
    ]


def test_the_installer_says_what_plain_debian_lacks(disk):
    said = disk.with_name("installer.log").read_text()
    assert "Left out: buttons wired to the pins, since apt has no python3-lgpio." in said
    assert "the table's own Wi-Fi" not in said


@pytest.mark.parametrize("release", disks.RELEASES)
class TestFromARelease:
    @pytest.fixture
    def disk(self, release):
        return disks.released(release)

    def test_an_upgrade_keeps_the_data_and_the_open_game(self, guest, release, tmp_path):
        folder = shutil.copytree(FIXTURES / release, tmp_path / "twin")
        database, settings = folder / FILE_NAME, folder / "settings.toml"
        guest.wait_for_the_table()  # 0.1 fails to start until the display is ready.
        restart_on(guest, database.read_bytes(), settings.read_bytes())
        history = json.loads(guest.run("companion-service history --json"))
        (rows, lines), old_table = all_that_is_stored(guest), guest.service("MainPID")
        assert history and all(rows[table] for table in ("games", "steps", "tags", "preferences"))
        assert stored_on(guest, "PRAGMA user_version") < [(VERSION,)]

        disks.install(guest)
        guest.wait_until(f"test ! -e /proc/{old_table}")
        guest.wait_for_the_table()
        assert stored_on(guest, "PRAGMA user_version") == [(VERSION,)]
        new_rows, new_lines = all_that_is_stored(guest)
        assert (lost_rows(rows, new_rows), lines - new_lines) == ([], set())
        assert guest.read(SETTINGS) == settings.read_bytes()
        assert "damaged" not in guest.run(f"ls {DATA}")
        kept = json.loads(guest.run("companion-service history --json"))
        assert all(new.items() >= old.items() for new, old in zip(kept, history, strict=True))

        # The twin migrates its own copy, whose half-entered moves test_releases.py plays on.
        rotation = load_settings(settings).screen.rotation
        with store_in(folder) as store, Twin(guest, store, folder, rotation) as twin:
            with closing(sqlite3.connect(database)) as migrated:
                assert new_rows["steps"] == rows_in(migrated)["steps"]
            assert twin.session.play
            twin.wait_for_the_same()
            twin.press_both("undo")
            cursor = f"SELECT cursor FROM games WHERE id = {twin.session.play.saved.id}"
            assert stored_on(guest, cursor) == [(twin.cursor,)]
        assert guest.service("NRestarts") == "0"


def test_shut_down_from_menu_switches_the_machine_off(game, guest):
    game.press_both("cheese", "menu", "settings", "shut-down")
    guest.run("sleep 2")
    guest.press(game.keyboard_key("confirm"))
    wait_for("the machine to switch off", lambda: not guest.is_on)
    assert "Power down" in (guest.folder / "console.log").read_text()


def test_uninstalling_keeps_the_data_and_gives_the_console_back(game, guest):
    before = all_that_is_stored(guest)
    guest.run(f"{disks.MOUNT}; /mnt/tree/systemd/install.sh --uninstall")
    guest.wait_until("grep -q 'table login:' /dev/vcs1")
    assert all_that_is_stored(guest) == before
    assert guest.attempt("pgrep --uid companion") == (1, "")
    assert "companion" not in guest.run("nmcli connection")
    left = guest.run("find /etc /opt /usr/local /var/cache -name '*companion*'").split()
    assert left == ["/etc/tabletop-companion"]
