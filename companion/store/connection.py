"""Opening an SQLite file, and noticing damage without making it worse."""

import os
import sqlite3
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from companion.model.errors import BadInput
from companion.store.files import (
    DATABASE_FILES,
    FILE_NAME,
    SAFETY,
    log_of,
    remove_database,
    set_aside,
    size_of,
    sync,
)
from companion.store.safety import Mark, furthest_mark
from companion.store.schema import APPLICATION_ID, MIGRATIONS, VERSION

_SMALLEST_DATABASE = 512
_PAGES_IN_THE_LOG = 200
"""Then it is written over from its start, which syncs sooner than a file that grows."""
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_UNWRITABLE_CODES = (
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_FULL,
)
_ROT = ("no such ", "table ", "Could not decode", "unsupported file format")


class Damaged(BadInput):
    """The file is not a sound database of ours."""


def _primary_code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_damage(error: Exception) -> bool:
    # Rot in the schema's text or in a value gets past SQLite's own checks, as a plain error.
    is_reported = _primary_code(error) in _DAMAGE_CODES
    return is_reported or isinstance(error, UnicodeDecodeError) or str(error).startswith(_ROT)


@contextmanager
def naming_damage(path: Path | None) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if _is_damage(error):
            raise Damaged(f"{path}: the database is damaged ({error})") from error
        raise


def check_database(path: Path, *, is_backup: bool = False) -> str | None:
    """What is wrong with the file, if anything. Reads all of it, and changes nothing."""
    try:
        expected = None if is_backup else _expected_mark(path)
        if is_backup and size_of(path) < _SMALLEST_DATABASE:
            return f"{path}: there is no backup here: no such file, or too short for a database"
        if path.exists():
            with naming_damage(path), closing(open_read_only(path)) as connection:
                if not is_backup:
                    _check_not_behind(connection, path, expected)
                elif not stored_version(connection, path):
                    return f"{path}: there is no backup in this file"
                _check_integrity(connection, path)
    except BadInput as error:
        return str(error)
    except sqlite3.Error as error:
        return f"{path}: {error}"
    return None


def _check_integrity(connection: sqlite3.Connection, path: Path) -> None:
    verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok":
        raise Damaged(f"{path}: the database is damaged ({verdict})")


def check_thoroughly(connection: sqlite3.Connection, path: Path) -> None:
    """Raises Damaged if any later query would, which SQLite's own check does not promise."""
    layout = (
        "SELECT m.name, c.* FROM sqlite_master m, pragma_table_info(m.name) c"
        " WHERE m.name NOT LIKE 'sqlite%' ORDER BY 1, 2"
    )
    with naming_damage(path), closing(sqlite3.connect(":memory:")) as model:
        _check_integrity(connection, path)
        migrate(model, stored_version(connection, path))
        columns = model.execute(layout).fetchall()
        if not set(columns) <= set(connection.execute(layout)):
            raise Damaged(f"{path}: the database is damaged (its layout has changed)")
        for table in {column[0] for column in columns}:
            deque(connection.execute(f"SELECT * FROM {table}"), maxlen=0)


def mark_of(connection: sqlite3.Connection, path: Path | None = None) -> Mark | None:
    """None for a database that is blank, or older than marks."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'mark'").fetchall():
        return None
    return read_mark(connection, path)


def read_mark(connection: sqlite3.Connection, path: Path | None) -> Mark:
    """For a database that is known to have one."""
    match connection.execute("SELECT lineage, revision, changed_at FROM mark").fetchall():
        case [(int(lineage), int(revision), float(changed_at))]:
            return Mark(lineage, revision, changed_at)
    raise Damaged(f"{path}: the database is damaged (its count of changes is unreadable)")


def stored_mark(path: Path) -> Mark | None:
    """None if it cannot be read. The files stay as they are, however damaged."""
    if size_of(path) >= _SMALLEST_DATABASE:
        unreadable = suppress(sqlite3.Error, UnicodeDecodeError, Damaged)
        with unreadable, closing(open_read_only(path)) as connection:
            return mark_of(connection, path)
    return None


def start_lineage(connection: sqlite3.Connection) -> None:
    """Part a copy from the snapshots and change logs of its original."""
    if mark_of(connection):
        connection.execute("UPDATE mark SET lineage = abs(random() / 2)")


def _expected_mark(path: Path) -> Mark | None:
    """Comes before any opening, since SQLite deletes the log beside an empty file."""
    mark, size = furthest_mark(path.parent), size_of(path)
    if size < _SMALLEST_DATABASE and (mark or size or size_of(log_of(path)) or _was_emptied(path)):
        raise Damaged(f"{path}: the database is {'cut short' if path.exists() else 'missing'}")
    return mark


def _was_emptied(path: Path) -> bool:
    """For a blank file. A first start that was interrupted has made the safety folder."""
    return path.exists() and not (path.parent / SAFETY).exists()


def _check_not_behind(connection: sqlite3.Connection, path: Path, expected: Mark | None) -> None:
    """SQLite drops the damaged end of its log in silence."""
    if not stored_version(connection, path) and (expected or _was_emptied(path)):
        raise Damaged(f"{path}: the database has lost all that was in it")
    mark = mark_of(connection, path)
    if mark and expected and mark.lineage == expected.lineage and mark.revision < expected.revision:
        raise Damaged(f"{path}: the database has lost its latest changes")


def open_read_only(path: Path) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode=ro"
    connection = sqlite3.connect(uri, uri=True)
    try:
        connection.execute("PRAGMA user_version")
    except BaseException as error:
        connection.close()
        if _primary_code(error) not in _UNWRITABLE_CODES:
            raise
        # Readers share an index file, which a full or read-only disk cannot make. Then no
        # table can be writing either, so it is safe to read without it and without locks.
        options = "vfs=unix-none" if log_of(path).exists() else "immutable=1"
        connection = sqlite3.connect(f"{uri}&{options}", uri=True)
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def stored_version(connection: sqlite3.Connection, path: Path | None) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise BadInput(
            f"{path}: a newer release wrote this database (schema {version}; this release reads "
            f"up to {VERSION}). Upgrade Tabletop Companion. The file is untouched."
        )
    owner = connection.execute("PRAGMA application_id").fetchone()[0]
    is_blank = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0] == 0
    if owner != APPLICATION_ID and not is_blank:
        raise Damaged(f"{path}: this is not a Tabletop Companion database")
    return version


def connect(path: Path | None, *, must_write: bool = False) -> sqlite3.Connection:
    """Open and migrate the database; None gives one in memory."""
    expected = _expected_mark(path) if path else None
    if path and not path.exists():
        (path.parent / SAFETY).mkdir(exist_ok=True)
    elif path and log_of(path).exists():
        # Closing a writable connection would fold a newer release's log into its file. If the
        # file cannot even be read, the writable connection gives the clearer error.
        with (
            suppress(sqlite3.OperationalError),
            naming_damage(path),
            closing(open_read_only(path)) as probe,
        ):
            _check_not_behind(probe, path, expected)
    # The table opens it on the main thread, then hands it to the one that owns the state.
    connection = sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)
    try:
        with naming_damage(path):
            if path:
                _check_not_behind(connection, path, expected)
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA cache_size = -128")
            # Otherwise each step asks the system for a 64 KiB buffer, and gives it back.
            connection.execute("PRAGMA temp_store = MEMORY")
            connection.execute(f"PRAGMA wal_autocheckpoint = {_PAGES_IN_THE_LOG}")
            migrate(connection)
            if must_write:
                # SQLite falls back to reading in silence, and later connections inherit that.
                connection.executescript("BEGIN IMMEDIATE; DELETE FROM regulars WHERE 0; ROLLBACK")
            if path and (mark := mark_of(connection, path)):
                _part_from_strangers(path, mark, expected)
    except Damaged:
        close_keeping_log(connection, path)
        raise
    except BaseException:
        connection.close()
        raise
    return connection


def _part_from_strangers(path: Path, mark: Mark, expected: Mark | None) -> None:
    """Another database was put here, so the safety copies are not its own."""
    if expected and expected.lineage != mark.lineage:
        with suppress(OSError):
            set_aside(path.parent, "replaced", [SAFETY])


def close_keeping_log(connection: sqlite3.Connection, path: Path | None) -> None:
    """The last connection to close folds the log into the file, unless it is read-only."""
    with ExitStack() as readers:
        if path and size_of(path) >= _SMALLEST_DATABASE and size_of(log_of(path)):
            with suppress(sqlite3.Error, UnicodeDecodeError):
                readers.enter_context(closing(open_read_only(path)))
        connection.close()


def migrate(connection: sqlite3.Connection, target: int = VERSION) -> None:
    version = stored_version(connection, None)
    for number, script in enumerate(MIGRATIONS[version:target], version + 1):
        try:
            connection.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {number}; COMMIT;"
            )
        except sqlite3.OperationalError:
            connection.rollback()
            if stored_version(connection, None) < number:  # Else another process was quicker.
                raise
    if version < target:
        # Were the lineage only in the log, the file without it would pass for a stranger.
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def copy_in_memory(path: Path | None) -> sqlite3.Connection:
    """As it is stored, unmigrated; None gives a blank one."""
    copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    if path and size_of(path) >= _SMALLEST_DATABASE:
        with naming_damage(path), closing(open_read_only(path)) as source:
            stored_version(source, path)
            source.backup(copy)
    return copy


def readable_copy(path: Path) -> sqlite3.Connection:
    """The database in memory, for when its disk cannot be written to."""
    expected, copy = _expected_mark(path), copy_in_memory(path)
    with naming_damage(path):
        _check_not_behind(copy, path, expected)
        migrate(copy)
    return copy


def write_copy(source: sqlite3.Connection, target: Path, *, new_lineage: bool = False) -> None:
    """A consistent copy in one new file, even while a table writes to `source`."""
    os.close(os.open(target, os.O_CREAT | os.O_EXCL, 0o600))
    try:
        with closing(sqlite3.connect(target, isolation_level=None)) as copy:
            copy.execute("PRAGMA cache_size = -128")
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if new_lineage:
                start_lineage(copy)
        sync(target)
        sync(target.absolute().parent)
    except BaseException:
        target.unlink(missing_ok=True)
        raise


def put_in_place(
    source: sqlite3.Connection, folder: Path, reason: str, names: Sequence[str] = DATABASE_FILES
) -> Path | None:
    """Make `source` the folder's database. Returns where the files `names` went, if any did."""
    incoming = folder / f"{FILE_NAME}.incoming"
    folder.mkdir(parents=True, exist_ok=True)
    remove_database(incoming)
    write_copy(source, incoming)
    aside = set_aside(folder, reason, names)
    incoming.rename(folder / FILE_NAME)
    sync(folder)
    return aside
