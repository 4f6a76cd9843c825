"""Our parsers, on mangled copies of good input. The serial link's is with the hardware tests."""

import io
import shutil
from contextlib import closing
from random import Random

import pytest

from companion.cli.printing import play_text
from companion.errors import BadInput
from companion.store.db.files import FILE_NAME
from companion.store.formats.record import parse_record, read_record, record_text
from companion.store.formats.tag_file import read_tag_file, tag_file_text
from companion.table.loop import Inbox
from companion.table.session import Session
from companion.view.inputs import Press
from companion.wiring.notify import Notifier
from companion.wiring.settings import load_settings
from companion.wiring.stdio import line_of, read_lines
from companion.wiring.supervisor import Supervisor
from tests.cli.test_settings import GOOD
from tests.store.test_tag_file import TYPED
from tests.support import by_size, some
from tests.support.games import FIXTURES
from tests.support.screen import shows_keys
from tests.support.table import PlayedTable

SPLINTERS = [
    *(
        b"",
        b"-1",
        b"0",
        b"9",
        b"1e400",
        b"9" * 30,
        b"null",
        b"true",
        b"[]",
        b"{}",
        b'"',
        b"\\",
        b",",
    ),
    *(
        b"\n",
        b"\r",
        b"\0",
        b"\xff",
        b"\xef\xbb\xbf",
        b"\\ud800",
        b"[" * 40,
        b"=",
        b"hidden",
        b"1.5",
    ),
]


UNREADABLE_ROW = ("DecodeError", "ValidationError", "KeyError", "LookupError")
"""The only errors that rot may log. SQLite has no checksums, so it can give a row whose JSON no
longer reads, or that names a card, a field or a game which does not exist."""


def mangled(data, rng):
    for _ in range(rng.randint(1, 3)):
        digits = [at for at, byte in enumerate(data) if chr(byte).isdigit()]
        if digits and rng.random() < 0.25:  # Or hardly any record would still be accepted.
            at = rng.choice(digits)
            data = data[:at] + b"%d" % rng.randrange(10) + data[at + 1 :]
            continue
        at = rng.choice(digits) if digits and rng.random() < 0.4 else rng.randrange(len(data) + 1)
        other = rng.randrange(len(data) + 1)
        piece = rng.choice([*SPLINTERS, rng.randbytes(2), data[other : other + rng.randrange(60)]])
        data = data[:at] + piece + data[at + rng.choice([0, 1, 1, 1, 5]) :]
    return data


def survivors(tmp_path, good, read, count):
    """Each parser gives a result or a BadInput that names the file, and nothing else."""
    rng, path, found = Random(1), tmp_path / "input", []
    for _ in range(count):
        path.write_bytes(mangled(good(rng), rng))
        try:
            found.append(read(path))
        except BadInput as error:
            assert str(error).startswith(str(path))
    assert 0 < len(found) < count
    return found


@pytest.mark.parametrize(
    "path", some(sorted(FIXTURES.glob("*/*.jsonl")), 2), ids=lambda path: path.name
)
def test_a_record_that_is_accepted_can_be_printed_exported_and_shown(tmp_path, path):
    lines = path.read_bytes().splitlines(keepends=True)

    def start_of_it(rng):
        return b"".join(lines[: rng.randint(1, len(lines))])

    for record in survivors(tmp_path, start_of_it, read_record, by_size(400, 400, 10_000)):
        exported = parse_record(record_text(record), "export")
        assert exported.history.state == record.history.state
        assert play_text(exported) == play_text(record)
        with PlayedTable.loaded(record) as table:
            assert table.state == record.history.state
            assert shows_keys(table.view)


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
def test_a_tag_file_that_is_accepted_comes_back_from_its_export(tmp_path, encoding):
    def read(path):
        return read_tag_file(path, {}, {})

    for tags in survivors(
        tmp_path, lambda rng: TYPED.encode(encoding), read, by_size(100, 400, 20_000)
    ):
        (tmp_path / "export").write_text(tag_file_text(tags), encoding="utf-8")
        assert read(tmp_path / "export") == tags


def test_settings(tmp_path):
    survivors(tmp_path, lambda rng: GOOD.encode(), load_settings, by_size(200, 1000, 50_000))


def test_every_line_is_answered_once():
    rng, good = Random(1), [b"tap F0:54:43:00:00:00:07", b"press 1", b"press undo", b"type Ann"]
    lines = [
        mangled(rng.choice(good), rng).replace(b"\n", b"")
        for _ in range(by_size(200, 2000, 100_000))
    ]
    with PlayedTable.playing("zunda", 4, guarded=False) as table:
        read_lines(io.BytesIO(b"\n".join(lines) + b"\n"), table.table.handle)
        assert [line_of(update).count(b"\n") for update in table.updates] == [1] * (len(lines) + 1)


@pytest.mark.faulty
def test_the_table_starts_and_answers_whichever_bytes_of_its_database_have_rotted(tmp_path, caplog):
    rng, sound = Random(1), (FIXTURES / "0.1" / FILE_NAME).read_bytes()
    used = [at for at, byte in enumerate(sound) if byte and at not in range(60, 64)]
    walk = "1 undo menu 4 continue 1 menu 4 menu history 1 back records menu zunda 3 start 1 1"
    for attempt in range(by_size(10, 150, 3000)):
        folder, rotted, answers = tmp_path / str(attempt), bytearray(sound), []
        for at in rng.sample(used, rng.choice([1, 5, 25])):
            rotted[at] = rng.randrange(256)
        folder.mkdir()
        (folder / FILE_NAME).write_bytes(rotted)
        inbox = Inbox()
        for key in walk.split():
            inbox.send(Press(key, 0))
        inbox.close()
        options = {"language": None, "guarded": False, "must_serve": False}
        with closing(Supervisor(folder, Session, answers.append, **options)) as supervisor:
            supervisor.open(None)
            supervisor.serve(inbox, Notifier({}))
        assert len(answers) == len(walk.split()) + 1
        assert not [each.refused for each in answers if "went wrong" in (each.refused or "")]
        logged = [each.getMessage() for each in caplog.records]
        assert not [text for text in logged if not text.startswith(UNREADABLE_ROW)], attempt
        shutil.rmtree(folder)
