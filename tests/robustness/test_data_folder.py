"""What the data folder's files hold, and who can read them."""

import errno
import json
import re
import shutil
import stat
import subprocess
import tempfile
from contextlib import closing
from random import Random

import pytest

from companion.store.db import database, safety, snapshots
from companion.store.db.files import FILE_NAME, SAFETY
from companion.store.db.folder import open_for_play
from companion.store.db.safety import snapshots_in, whole_snapshots
from companion.store.recovery.backup import back_up
from companion.store.recovery.rescue import recover
from companion.store.store import Store, open_store
from tests.robustness.test_recovery import GAME, contents, finish_game, misspell
from tests.support import by_size, some
from tests.support.games import FIXTURES, demo_moves
from tests.support.process import COMPANION, LineTable, open_game, output_of, store_in
from tests.support.table import PlayedTable, record


def games_in(folder):
    return len(json.loads(output_of("history", "--json", "--data", folder)))


def files_with(text, folder):
    return [path.name for path in folder.rglob("*") if path.is_file() and text in path.read_bytes()]


def test_a_copy_of_the_file_alone_has_the_game_that_has_just_ended(tmp_path):
    def games_in_a_copy():
        copy = tempfile.mkdtemp(dir=tmp_path)
        shutil.copy(tmp_path / "data" / FILE_NAME, copy)
        return games_in(copy)

    with LineTable(tmp_path / "data") as table:
        for count in (1, 2, 3):
            table.press(*GAME)
            # On a busy machine a check may still be reading, and then the file follows it.
            assert any(games_in_a_copy() == count for _try in range(20))
            table.press("home")


@pytest.mark.needs("strace")
@pytest.mark.parametrize("has_safety", some([True, False]))
def test_a_restore_that_is_killed_at_any_call_leaves_the_old_data_or_the_new(tmp_path, has_safety):
    sound, backup, trace = tmp_path / "sound", tmp_path / "backup", tmp_path / "trace"
    with LineTable(sound) as table:
        table.press(*GAME, "home")
        back_up(sound, backup)
        table.press(*GAME, "home", *GAME[:3])  # Killed, so its last game is only in SQLite's log.
    if not has_safety:
        shutil.rmtree(sound / SAFETY)

    def restore(*options):
        shutil.rmtree(data := tmp_path / "data", ignore_errors=True)
        shutil.copytree(sound, data)
        strace = ["strace", "-y", "-o", trace, *options]
        subprocess.run(
            [*strace, *COMPANION, "restore", backup, "--data", data], capture_output=True
        )
        with closing(Store(open_for_play(data))) as store:
            return len(store.journal.finished()), len(store.journal.unfinished())

    assert restore("-e", "%file,%desc") == (1, 0)
    counts, calls = {}, []
    for line in trace.read_text().splitlines()[:-1]:
        name = line.partition("(")[0]
        counts[name] = counts.get(name, 0) + 1
        if str(tmp_path / "data") in line and not re.search("stat|read|seek|fcntl|close", name):
            calls.append((name, counts[name]))
    moves = [call for call in calls if call[0].startswith("rename")]
    before_moves = calls[calls.index(moves[0]) - 7 : calls.index(moves[0])]
    chosen = [*moves, *before_moves, calls[-1], *Random(1).sample(calls, by_size(3, 3, len(calls)))]
    chosen = by_size([before_moves[0], moves[0], calls[-1]], chosen)
    outcomes = {restore("-e", f"inject={name}:signal=KILL:when={n}") for name, n in chosen}
    assert outcomes == {(2, 1), (1, 0)}


@pytest.mark.parametrize("is_restarted", [False, True])
def test_changes_that_found_no_room_in_the_log_are_still_recovered(
    tmp_path, monkeypatch, is_restarted
):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    with store_in(tmp_path) as store:
        finish_game(store)
        with monkeypatch.context() as disk:
            disk.setattr(database, "log_change", full)
            disk.setattr(snapshots, "ROOM_FOR_PLAY", 2**62)
            for name in "ABC":
                store.regulars.add(name)
            store.database.finish_snapshots()
            if is_restarted:
                store.close()
        if is_restarted:
            store = Store(open_for_play(tmp_path))
            store.database.look_after()
            store.database.finish_snapshots()
        monkeypatch.setattr(snapshots, "ROOM_FOR_PLAY", 2**62)
        store.regulars.add("D")
        expected = contents(store.database)
        store.close()
    (tmp_path / FILE_NAME).unlink()
    with closing((recovery := recover(tmp_path)).database):
        assert (contents(recovery.database), recovery.account.is_whole) == (expected, True)


def test_a_snapshot_that_has_rotted_does_not_push_a_good_one_out(tmp_path):
    with store_in(tmp_path) as store:
        for _ in range(safety.KEPT_SNAPSHOTS):
            finish_game(store)
        *newer, oldest = snapshots_in(tmp_path)
        for each in newer:
            misspell(each.path)
        finish_game(store)
    assert snapshots_in(tmp_path) == list(whole_snapshots(tmp_path))
    assert oldest in snapshots_in(tmp_path)


def test_a_deleted_game_leaves_every_file_and_the_others_can_still_be_recovered(tmp_path):
    rng, names = Random(1), [f"Quentin{number:03}" for number in range(by_size(6, 12, 200))]
    moves = demo_moves("zunda", 3)
    with store_in(tmp_path) as store, PlayedTable.at_home(store=store) as table:
        for name in names:
            table.session.load(record("zunda", 3, moves))
            store.journal.set_players(table.session.play.saved.id, (name, "Ben", "Cho"))
        store.database.finish_snapshots()
        for game_id in rng.sample(range(1, len(names)), len(names) // 2):
            name = names[game_id - 1].encode()
            assert len(files_with(name, tmp_path)) > 1
            store.journal.delete(game_id)
            store.database.finish_snapshots()
            assert files_with(name, tmp_path) == []
        expected = contents(store.database)
    (tmp_path / FILE_NAME).unlink()
    with closing(recover(tmp_path).database) as recovered:
        assert contents(recovered) == expected


def test_a_backup_holds_no_token_and_a_restore_revives_none(tmp_path):
    data, backup, by_hand = tmp_path / "data", tmp_path / "backup", tmp_path / "by-hand"
    with LineTable(data, "--web", "127.0.0.1:0") as table:
        table.press(*GAME)
        retired = [table.line[name].partition("#")[2] for name in ("host", "web")]
        output_of("backup", backup, "--data", data)
        shutil.copy(data / FILE_NAME, by_hand)
    assert [token.encode() in backup.read_bytes() for token in retired] == [False, False]
    assert all(token.encode() in by_hand.read_bytes() for token in retired)
    with open_store(data) as store:
        store.preferences.set("host-token", "present")
        store.preferences.set("join-token", None)
    for folder, host in ((data, "present"), (tmp_path / "new", None)):
        output_of("restore", by_hand, "--data", folder)
        with open_store(folder) as store:
            assert [*map(store.preferences.get, ("host-token", "join-token"))] == [host, None]


def test_a_backup_does_not_name_the_phone_in_a_seat(tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup"
    with store_in(data) as store, PlayedTable.playing("sheriff", 3, store=store) as table:
        table.seat_phones(1)
        assert "phone-1" in str(store.preferences.get("party"))
        back_up(data, backup)
    assert b"phone-1" not in backup.read_bytes()


def open_to_others(folder):
    return [p.name for p in (folder, *folder.rglob("*")) if stat.S_IMODE(p.stat().st_mode) & 0o077]


@pytest.mark.needs("Linux")
def test_new_and_existing_data_is_its_owners_alone(tmp_path):
    new, old = tmp_path / "new", tmp_path / "old"
    (old / "damaged-1").mkdir(parents=True)
    for folder in (old, old / "damaged-1"):
        folder.chmod(0o755)
        shutil.copyfile(FIXTURES / "0.2" / FILE_NAME, folder / FILE_NAME).chmod(0o644)
    for data in (new, old):
        with LineTable(data, umask=0o022) as table:
            table.press("menu")
            output_of("backup", data / "games.db", "--data", data)
            assert open_to_others(data) == []
        output_of("restore", data / "games.db", "--data", data)
        assert open_to_others(data) == []


@pytest.mark.needs("Linux")
def test_a_folder_that_is_everybodys_stays_so(tmp_path):
    tmp_path.chmod(0o1777)
    open_game(tmp_path, "zunda", 3)
    assert open_to_others(tmp_path) == [tmp_path.name]


def test_a_backup_tells_the_players_of_a_game_that_was_put_aside(tmp_path):
    open_game(tmp_path / "data", "sheriff", 3)
    with LineTable(tmp_path / "data") as table:
        table.press("menu", "put-aside")
        output_of("backup", tmp_path / "backup", "--data", tmp_path / "data")
        assert "A backup was made" in table.press("continue", "game-1")["view"]["notices"][0]
