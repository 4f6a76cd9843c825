"""An evening on Windows, as far as Wine can stand in for it. `make wine` runs these."""

import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.request import Request, urlopen

import pytest
from PIL import Image, ImageChops

from companion.store.db.files import FILE_NAME
from tests.support.games import demo_moves
from tests.support.process import COMPANION as ON_LINUX
from tests.support.process import LineTable, open_game
from tests.wine.windows import COMPANION, HOME, PYTHON, environment, on_drive_z, run, windows


@pytest.fixture(scope="module", autouse=True)
def wine():
    with windows():
        yield


@pytest.fixture
def data(tmp_path):
    return tmp_path / "ゲーム #1 100%"


@pytest.fixture
def config(tmp_path):
    """Wine 8 cannot list serial ports."""
    (tmp_path / "settings.toml").write_text('[pico]\nport = "none"\n', "utf-8")
    return "--config", on_drive_z(tmp_path / "settings.toml")


def table_on(data, *options):
    pipes = {"env": environment(), "stderr": subprocess.PIPE}
    return LineTable(on_drive_z(data), *options, launcher=COMPANION, **pipes)


def make_moves(table, moves):
    for move in moves:
        assert table.send(f"move {json.dumps(move)}\r")["refused"] is None


def history_in(data):
    return run(*COMPANION, "history", "--csv", "--data", on_drive_z(data))


def test_a_game_is_played_killed_resumed_backed_up_and_restored(tmp_path, data, config):
    moves, backup = demo_moves("sheriff", 3), on_drive_z(tmp_path / "予備[1].db")
    open_game(data, "sheriff", 3)
    with table_on(data, *config) as table:
        make_moves(table, moves[:20])
        before = table.line["state"]
    with table_on(data, *config) as table:
        assert (table.line["state"], table.line["view"].get("notices")) == (before, None)
        assert "さくら" in table.send('move {"do": "さくら"}')["refused"]
        make_moves(table, moves[20:])
        run(*COMPANION, "run", "--stdio", "--data", on_drive_z(data), status=2)
        run(*COMPANION, "backup", backup, "--data", on_drive_z(data))
    run(*COMPANION, "players", "rename", "Ann", "さくら", "--data", on_drive_z(data))
    assert "さくら".encode() in history_in(data)
    run(*COMPANION, "restore", backup, "--data", on_drive_z(data))
    on_linux = subprocess.check_output([*ON_LINUX, "history", "--csv", "--data", data])
    assert history_in(data) == on_linux
    assert b"Ann" in on_linux
    assert (data / "before-restore-1" / FILE_NAME).exists()


def test_a_lost_database_comes_back_from_the_change_log_and_so_does_an_open_one(data, config):
    moves = demo_moves("sheriff", 3)
    open_game(data, "sheriff", 3)
    with table_on(data, *config) as table:
        make_moves(table, moves[:20])
        before = table.line["state"]
    for file in data.glob(f"{FILE_NAME}*"):
        file.write_bytes(b"rot")
    with table_on(data, *config) as table:
        assert table.line["state"] == before
        assert "may be missing" in table.line["view"]["notices"][0]
        with closing(sqlite3.connect(data / FILE_NAME, isolation_level=None)) as sql:
            sql.execute("UPDATE mark SET checksum = checksum + 1")
        answer = table.send(f"move {json.dumps(moves[20])}")
        assert "set aside" in json.dumps(answer)
        # If the check at launch has found the damage first, the move was stored after all.
        make_moves(table, moves[20 if answer["refused"] else 21 : 25])
    assert (data / "damaged-2" / FILE_NAME).exists()


def test_the_page_is_served_restores_a_backup_and_ctrl_c_ends_it(data, config):
    open_game(data, "zunda", 3)
    with table_on(data, *config, "--web", "127.0.0.1:0") as table:
        origin, _, token = table.line["host"].partition("/#")

        def fetch(path, body=None):
            headers = {"Authorization": f"Bearer {token}", "X-Phone": "a" * 32}
            return urlopen(Request(origin + path, body, headers), timeout=120)

        assert fetch("/app.js").headers.get_content_type() == "text/javascript"
        with fetch("/api/views") as views:
            assert b"Helper Card 1" in next(line for line in views if line.startswith(b"data:"))
        backup = fetch("/api/host/files/backup").read()
        make_moves(table, demo_moves("zunda", 3)[:1])
        assert b"Restored" in fetch("/api/host/files/backup", backup).read()
        assert "Helper Card 1" in table.read()["view"]["question"]
        table.process.send_signal(signal.SIGINT)
        assert table.process.wait(60) == 0


def test_doctor_gives_no_advice_for_linux_and_finds_the_usual_folder(config):
    report = run(*COMPANION, "doctor", *config, status=1, SDL_AUDIODRIVER="none").decode()
    assert "AppData\\Local\\tabletop-companion" in report
    assert "YUGOTHM.TTC" in report
    assert "Settings, System, Sound" in report
    assert not [word for word in ("sudo", "apt", "aplay", "/dev") if word in report]


def test_the_stores_own_tests_pass(tmp_path):
    pytest_on_windows = [*PYTHON, "-m", "pytest", "-p", "no:cacheprovider"]
    folder = on_drive_z(tmp_path / "tests")
    run(*pytest_on_windows, "--basetemp", folder, "tests/store/test_durability.py")


def unlike_tiles(one, other, side=20):
    """Fonts' edges may differ a little, but no letter or emblem can be missing."""
    with Image.open(one) as first, Image.open(other) as second:
        assert first.size == second.size
        difference = ImageChops.difference(first.convert("RGB"), second.convert("RGB"))
    return sum(mean > 4 for mean in difference.convert("L").reduce(side).tobytes())


def test_the_window_looks_as_it_does_on_linux():
    on_windows, on_linux = folders = HOME / "frames" / "windows", HOME / "frames" / "linux"
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    subprocess.run([sys.executable, "-m", "tests.wine.frames", on_linux], check=True)
    server = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(server, stdout=subprocess.PIPE, encoding="ascii") as xvfb:
        try:
            screen = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "SDL_VIDEODRIVER": ""}
            driver = run(*PYTHON, "-m", "tests.wine.frames", on_drive_z(on_windows), **screen)
        finally:
            xvfb.terminate()
    assert driver.split() == [b"windows"]
    for name in ("window.png", "emblems.png"):
        assert unlike_tiles(on_windows / name, on_linux / name) == 0, name
