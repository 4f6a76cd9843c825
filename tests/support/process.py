"""The installed command, as scripts use it."""

import io
import json
import subprocess
import sys
from contextlib import closing, redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from companion.cli import main
from companion.store.db.database import Database
from companion.store.db.files import FILE_NAME
from companion.store.formats.record import record_text
from companion.store.store import Store
from companion.text.translation import language, use_language
from tests.support import by_size
from tests.support.table import PlayedTable

COMPANION = [sys.executable, "-m", "companion"]


def companion(*args, stdin="", env=None):
    command = [*COMPANION, *map(str, args)]
    return subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", env=env, timeout=120
    )


def _in_this_process(*args):
    """Starting Python takes most of a command's time, so the sample does so only for a table."""
    if args[0] == "run":
        return companion(*args)
    out, err = (io.TextIOWrapper(io.BytesIO(), write_through=True) for _stream in range(2))
    spoken = language()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ended:
        main([*map(str, args)], prog_name="companion")
    use_language(spoken)
    texts = (each.buffer.getvalue().decode().replace("\r\n", "\n") for each in (out, err))
    return subprocess.CompletedProcess(args, ended.value.code, *texts)


_command = by_size(_in_this_process, companion)


def output_of(*args):
    done = _command(*args)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def error_of(*args):
    done = _command(*args)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Traceback" not in done.stderr
    return done.stderr


def saved(path, game_record):
    path.write_text(record_text(game_record), encoding="utf-8")
    return path


def store_in(folder):
    Path(folder).mkdir(exist_ok=True)
    return closing(Store(Database(Path(folder) / FILE_NAME)))


def open_game(folder, game, players, **options):
    with store_in(folder) as store, PlayedTable.playing(game, players, store=store, **options):
        pass


class LineTable:
    """`companion run --stdio`. `line` is its latest answer."""

    fork = None
    """Where it is set, it starts each table that has no launcher or options of its own."""

    def __init__(self, data, *args, launcher=COMPANION, **popen):
        args = ["run", "--stdio", "--data", str(data), *map(str, args)]
        if self.fork and launcher is COMPANION and not popen:
            self.process = self.fork(args)
        else:
            self.process = subprocess.Popen(
                [*launcher, *args], stdin=subprocess.PIPE, stdout=subprocess.PIPE, **popen
            )
        self.read()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()

    def read(self):
        self.line = json.loads(self.process.stdout.readline())
        return self.line

    def write(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.process.stdin.flush()

    def send(self, line):
        self.write(line)
        return self.read()

    def press(self, *keys):
        for key in keys:
            assert self.send(f"press {key}")["refused"] is None, (key, self.line["keys"])
        return self.line

    def kill(self):
        """Returns the whole lines that had been written but not yet read."""
        if self.process.stdout.closed:
            return []
        self.process.kill()
        rest = self.process.stdout.read()  # `communicate` would skip what is buffered.
        self.process.communicate()
        return [json.loads(line) for line in rest.split(b"\n")[:-1]]
