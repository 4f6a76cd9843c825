"""Finished games survive damage to the files of the data folder."""

import json
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from pathlib import Path

import pytest

from companion.errors import BadInput
from companion.store.db import safety, snapshots
from companion.store.db.connection import problem_of
from companion.store.db.damage import Damaged
from companion.store.db.files import FILE_NAME, SAFETY
from companion.store.db.folder import open_for_play
from companion.store.db.safety import logs_in, snapshots_in
from companion.store.recovery.backup import back_up, restore
from companion.store.recovery.rescue import recover
from companion.store.store import Store, open_store
from tests.support import some
from tests.support.games import FIXTURES
from tests.support.process import LineTable, companion, error_of, output_of, store_in
from tests.support.table import PlayedTable, record
from tests.tagging.support import sticker

LOG = f"{FILE_NAME}-wal"
GAME = ("zunda", "players-3", "start", "menu", "stop")


def flip(path, share=0.5):
    data = bytearray(path.read_bytes())
    data[int(len(data) * share)] ^= 1
    path.write_bytes(data)


def halve(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def misspell(path):
    """SQLite's own check cannot see this."""
    path.write_bytes(path.read_bytes().replace(b"Ann", b"Anm"))


DAMAGE = {
    "emptied": lambda data: (data / FILE_NAME).write_bytes(b""),
    "one byte": lambda data: (data / FILE_NAME).write_bytes(b"S"),
    "deleted": lambda data: (data / FILE_NAME).unlink(),
    "bad header": lambda data: flip(data / FILE_NAME, 0),
    "log flipped": lambda data: flip(data / LOG),
    "log's header flipped": lambda data: flip(data / LOG, 0),
    "log halved": lambda data: halve(data / LOG),
    "log deleted": lambda data: (data / LOG).unlink(),
}


def evidence(folder):
    files = (folder / FILE_NAME, folder / LOG)
    return {path.name: path.read_bytes() for path in files if path.exists() and path.stat().st_size}


def finish_game(store):
    with PlayedTable.at_home(store=store) as table:
        table.session.load(record("zunda", 3, [{"do": "stop"}]))
    store.database.finish_snapshots()


def contents(database):
    tables = ("games", "steps", "tags", "regulars", "preferences")
    return [database.read(f"SELECT * FROM {table}") for table in tables]


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """Two games, and a kill as soon as a third, which is only in SQLite's log, has begun."""
    folder = tmp_path_factory.mktemp("killed")
    with LineTable(folder) as table:
        table.press(*GAME, "home", *GAME, "home")
    with open_store(folder) as store:  # Else the log may hold spent pages, which bear damage.
        store.database.finish_snapshots()
    assert not (folder / LOG).exists() or not (folder / LOG).stat().st_size
    with LineTable(folder) as table:
        table.press(*GAME[:3])
    return folder


@pytest.fixture
def data(killed, tmp_path):
    return shutil.copytree(killed, tmp_path / "data")


@pytest.mark.parametrize("damage", some(DAMAGE, 3))
def test_both_games_come_back_and_the_damaged_files_are_kept(data, damage):
    DAMAGE[damage](data)
    before = evidence(data)
    early = companion("history", "--json", "--data", data)
    assert (len(json.loads(early.stdout)), "safety copy" in early.stderr) == (2, True)
    assert problem_of(data / FILE_NAME)
    with pytest.raises(BadInput, match="companion run"), open_store(data) as store:
        store.regulars.add("Zoe")
    assert evidence(data) == before
    with LineTable(data) as table:
        assert "Games recovered: 2. Play after" in table.line["view"]["notices"][0]
        table.press(*GAME[3:])
    assert evidence(data / "damaged-1") == before
    with open_store(data) as store:
        assert len(store.journal.finished()) == 3


@pytest.mark.parametrize("spoil", [misspell, halve, lambda path: path.unlink()])
@pytest.mark.parametrize("how_many", [1, 3])
def test_bad_or_unfinished_snapshots_cost_nothing(tmp_path, spoil, how_many):
    with store_in(tmp_path) as store:
        for _ in range(4):
            finish_game(store)
        with PlayedTable.playing("enrol-zunda", 0, store=store) as table:
            table.tap(sticker(1))
        expected = contents(store.database)
    for snapshot in snapshots_in(tmp_path)[:how_many]:
        spoil(snapshot.path)
    (tmp_path / FILE_NAME).unlink()
    recovery = recover(tmp_path)
    with closing(recovery.database):
        assert (contents(recovery.database), recovery.account.is_whole) == (expected, True)


def test_a_gap_in_the_change_log_is_told_and_what_lies_beyond_is_never_applied(tmp_path):
    with store_in(tmp_path) as store:
        finish_game(store)
        for name in ("Lost", "Later"):
            store.regulars.add(name)
    (log,) = logs_in(tmp_path)
    log.path.write_bytes(log.path.read_bytes().replace(b"Lost", b"Lust"))
    (tmp_path / FILE_NAME).unlink()
    with LineTable(tmp_path) as table:
        assert table.line["view"]["notices"][0].endswith("is lost.")
        table.press("home")
    (tmp_path / FILE_NAME).unlink()
    with closing(Store(recover(tmp_path).database)) as store:
        assert (len(store.journal.finished()), store.regulars.all()) == (1, {})


def test_an_earlier_releases_games_are_covered_from_the_first_start(tmp_path):
    shutil.copy(FIXTURES / "0.1" / FILE_NAME, tmp_path)
    with closing(open_for_play(tmp_path)) as database:
        database.look_after()
        expected = contents(database)
    (tmp_path / FILE_NAME).write_bytes(b"")
    with closing(recover(tmp_path).database) as database:
        assert contents(database) == expected


@pytest.mark.parametrize("damage", ["emptied", "one byte", "deleted"])
def test_with_nothing_to_come_back_from_the_loss_is_still_told(data, damage):
    output_of("history", "--data", data)
    shutil.rmtree(data / SAFETY)
    DAMAGE[damage](data)
    (data / LOG).write_bytes(b"no log")
    before = evidence(data)
    assert "companion run" in error_of("history", "--data", data)
    with LineTable(data) as table:
        assert "No game was recovered" in table.line["view"]["notices"][0]
    assert evidence(data / "damaged-1") == before


def test_rot_that_a_snapshot_finds_is_not_copied_and_leads_to_recovery(tmp_path):
    with store_in(tmp_path) as store:
        finish_game(store)
        expected = store.journal.line(1, 1)
    path, good = tmp_path / FILE_NAME, snapshots_in(tmp_path)
    path.write_bytes(path.read_bytes().replace(b'"stop"', b'"step"'))
    with store_in(tmp_path) as store:
        finish_game(store)
        assert snapshots_in(tmp_path) == good
        with pytest.raises(Damaged):
            store.preferences.set("volume", 1)
    with closing(Store(recover(tmp_path).database)) as store:
        assert (len(store.journal.finished()), store.journal.line(1, 1)) == (2, expected)


def test_snapshots_and_logs_are_bounded_and_still_give_everything(tmp_path, monkeypatch):
    monkeypatch.setattr(safety, "CHANGES_IN_A_LOG", 4)
    with store_in(tmp_path) as store:
        for number in range(30):
            store.regulars.add(f"Player {number}")
            store.database.finish_snapshots()
        expected = contents(store.database)
    assert [each.revision for each in snapshots_in(tmp_path)] == [28, 24, 20]
    assert len(list((tmp_path / SAFETY).iterdir())) == 6
    (tmp_path / FILE_NAME).unlink()
    with closing(recover(tmp_path).database) as database:
        assert contents(database) == expected


def test_a_tagging_run_ends_with_a_snapshot_that_no_input_waits_for(tmp_path, monkeypatch):
    with store_in(tmp_path) as store, PlayedTable.playing("enrol-zunda", 0, store=store) as table:
        table.tap(sticker(1))
        store.database.finish_snapshots()
        freed, take = threading.Event(), snapshots._take_snapshot
        monkeypatch.setattr(snapshots, "_take_snapshot", lambda path: freed.wait(60) and take(path))
        before = snapshots_in(tmp_path)
        table.press("menu", "put-aside", "zunda", "players-3", "start")
        assert snapshots_in(tmp_path) == before
        freed.set()
    with closing(sqlite3.connect(snapshots_in(tmp_path)[0].path)) as sql:
        assert sql.execute("SELECT uid FROM tags").fetchall() == [(sticker(1),)]


@pytest.mark.parametrize("pattern", some(["*", ".", FILE_NAME, LOG, SAFETY], 2))
@pytest.mark.needs("Linux")
def test_what_is_deleted_under_a_running_table_is_stored_anew(data, pattern):
    with LineTable(data) as table:
        table.press("menu")
        for path in [data] if pattern == "." else list(data.glob(pattern)):
            subprocess.run(["rm", "-rf", path], check=False)
        table.press("stop")
    with LineTable(data) as table:
        assert "notices" not in table.line["view"]
    with open_store(data) as store:
        assert len(store.journal.finished()) == 3


@pytest.mark.needs("Linux")
def test_a_table_that_stops_after_its_files_were_deleted_stores_them_anew(data):
    with closing(open_for_play(data)) as database:
        database.finish_snapshots()
        expected = contents(database)
        shutil.rmtree(data)
    with open_store(data) as store:
        assert contents(store.database) == expected


def test_a_database_emptied_under_a_running_table_loses_nothing(data):
    with LineTable(data) as table:
        DAMAGE["emptied"](data)
        answer = table.send('move {"do": "helper", "card": "green-1"}')
        # The check at launch races with this. If that has made SQLite drop its log, all is stored
        # anew from the open connection, and the move is saved. Otherwise the table recovers.
        if refused := answer["refused"]:
            assert "not saved" in refused
            assert "Games recovered: 2" in answer["view"]["notices"][0]
        table.send("press menu")
        table.send("press stop")
    with LineTable(data):
        pass
    with open_store(data) as store:
        steps = store.database.read("SELECT body FROM steps WHERE game_id = 3")
        assert ("green-1" in repr(steps)) == (refused is None)
        assert {1, 2} <= {saved.id for saved in store.journal.finished()}


@pytest.mark.parametrize("sql", [None, "VACUUM", "CREATE TABLE other (x)"])
def test_restore_refuses_what_is_no_backup(data, tmp_path, sql):
    file, before = tmp_path / "backup", evidence(data)
    if sql:
        with closing(sqlite3.connect(file)) as connection:
            connection.execute(sql)
    else:
        file.write_bytes(b"x")
    assert str(file) in error_of("restore", file, "--data", data)
    assert evidence(data) == before


@pytest.mark.parametrize(
    "put_back", [restore, lambda file, data: shutil.copy(file, data / FILE_NAME)]
)
def test_going_back_to_a_backup_is_not_taken_for_damage(data, tmp_path, put_back):
    back_up(data, tmp_path / "backup")
    with store_in(data) as store:
        finish_game(store)
    put_back(tmp_path / "backup", data)
    with closing(open_for_play(data)) as database:
        database.look_after()
        expected = contents(database)
    assert len(json.loads(output_of("history", "--json", "--data", data))) == 2
    (data / FILE_NAME).unlink()
    with closing(recover(data).database) as database:
        assert contents(database) == expected


@pytest.mark.parametrize("packing", ["zip", "tar", "gztar", "bztar", "xztar"])
def test_restore_says_to_unpack_a_packed_backup(data, tmp_path, packing):
    back_up(data, tmp_path / "games.db")
    packed = shutil.make_archive(tmp_path / "packed", packing, tmp_path, "games.db")
    with pytest.raises(BadInput, match="unpack it"):
        restore(Path(packed), data)


@pytest.mark.parametrize("missing", [1, 1000, 4096])
def test_restore_refuses_a_backup_without_its_end(data, tmp_path, missing):
    file = tmp_path / "games.db"
    back_up(data, file)
    before = evidence(data)
    file.write_bytes(file.read_bytes()[:-missing])
    with pytest.raises(BadInput, match="incomplete"):
        restore(file, data)
    assert evidence(data) == before
