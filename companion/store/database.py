"""Reading, and writing so that a commit outlives a power cut and damage to the file."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from companion.store.connection import (
    Damaged,
    check_database,
    close_keeping_log,
    connect,
    mark_of,
    naming_damage,
    put_in_place,
    read_mark,
)
from companion.store.files import FILE_NAME, inodes_of, size_of
from companion.store.safety import (
    Change,
    Mark,
    Statement,
    Value,
    furthest_mark,
    log_change,
    snapshots_in,
)
from companion.store.schema import VERSION
from companion.store.snapshots import Snapshotter

__all__ = ["FILE_NAME", "Damaged", "Database", "NotStored", "Transaction", "check_database"]


class NotStored(Exception):
    """The disk took nothing of a write."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(str(cause))
        self.disk_full = getattr(cause, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL


class Transaction:
    """Recovery runs its statements again, so they take the date or any chance as a value."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.statements: list[Statement] = []
        self.wants_snapshot = False

    def execute(self, sql: str, values: Sequence[Value] = ()) -> sqlite3.Cursor:
        cursor = self._connection.execute(sql, values)
        if not sql.startswith("SELECT"):
            self.statements.append((sql, tuple(values)))
        return cursor


class Database:
    def __init__(
        self,
        path: Path | None,
        stand_in: sqlite3.Connection | None = None,
        *,
        is_owner: bool = False,
    ) -> None:
        """`stand_in` serves reads until the disk can be written to. The owner is the table."""
        self.path = path
        self.is_failing = stand_in is not None
        self._is_owner = is_owner
        self._connection = stand_in or connect(path, must_write=is_owner)
        self._inodes = inodes_of(path) if path and not stand_in else None
        self._snapshotter = Snapshotter(path) if path else None
        self._transaction: Transaction | None = None
        self._has_met_damage = False
        self._openings = 0

    def read(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """Raises Damaged, as `write` does too."""
        try:
            return self._connection.execute(sql, values).fetchall()
        except Exception:
            # Entered only now, since that costs more than most of an input's reads.
            with self._noting_damage():
                raise

    def mark(self) -> Mark | None:
        with self._noting_damage():
            return mark_of(self._connection, self.path)

    def outside_changes(self) -> tuple[int, int]:
        """A value that changes whenever another process has written."""
        return self._openings, self.read("PRAGMA data_version")[0][0]

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """One transaction, synced to disk when the outermost block ends. Raises NotStored."""
        if self._transaction:
            yield self._transaction
            return
        try:
            with self._noting_damage():
                self._make_writable()
                self._connection.execute("BEGIN IMMEDIATE")
                self._transaction = transaction = Transaction(self._connection)
                yield transaction
                transaction.execute(
                    "UPDATE mark SET revision = revision + 1, changed_at = ?", (time.time(),)
                )
                mark = read_mark(self._connection, self.path)
                self._connection.execute("COMMIT")
        except (sqlite3.Error, OSError) as error:
            self.is_failing = True
            raise NotStored(error) from error
        finally:
            self._transaction = None
            if self._connection.in_transaction:
                self._connection.rollback()
        self.is_failing = False
        if self.path and self._snapshotter:
            is_covered = log_change(self.path.parent, Change(mark, VERSION, transaction.statements))
            if transaction.wants_snapshot or not is_covered:
                self._snapshotter.request()

    def cover_what_is_stored(self) -> None:
        """Take a snapshot if the safety folder lacks something, as after a power cut."""
        if self.path and self._snapshotter and not self.is_failing:
            mark, folder = mark_of(self._connection, self.path), self.path.parent
            known = furthest_mark(folder) if snapshots_in(folder) else None
            if mark and mark.revision > (known.revision if known else 0):
                self._snapshotter.request()

    def finish_snapshots(self) -> None:
        if self._snapshotter:
            self._snapshotter.wait()

    @contextmanager
    def _noting_damage(self) -> Iterator[None]:
        try:
            with naming_damage(self.path):
                yield
        except Damaged:
            self._has_met_damage = True
            raise

    def _make_writable(self) -> None:
        if self.path is None or self._snapshotter is None:
            return
        if self._has_lost_files():
            self._store_anew(self.path)
        elif self._snapshotter.damage:
            raise self._snapshotter.damage
        elif self.is_failing:
            self._reopen(self.path)  # A connection that met a read-only disk stays read-only.
        elif not size_of(self.path):
            raise Damaged(f"{self.path}: the database was emptied")

    def _has_lost_files(self) -> bool:
        return bool(self.path and self._inodes and inodes_of(self.path) != self._inodes)

    def _store_anew(self, path: Path) -> None:
        """Deleted files can still be read through the open connection."""
        if not self._is_owner:
            raise OSError("the database was deleted or replaced in the meantime")
        self.finish_snapshots()
        put_in_place(self._connection, path.parent, "replaced")
        self._reopen(path)
        self._snapshotter = Snapshotter(path)
        self._snapshotter.request()

    def _reopen(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        fresh = connect(path, must_write=True)
        self._connection.close()
        self._connection, self._inodes = fresh, inodes_of(path)
        self._openings += 1

    def close(self) -> None:
        if self.path and self._is_owner and not self._has_met_damage:
            with suppress(sqlite3.Error, OSError, Damaged), naming_damage(self.path):
                if self._has_lost_files():
                    self._store_anew(self.path)
        self.finish_snapshots()
        if self._has_met_damage:
            close_keeping_log(self._connection, self.path)
        else:
            self._connection.close()

    def give_up(self) -> None:
        """Close a damaged database, and leave its files as they are."""
        self._has_met_damage = True
        with suppress(sqlite3.Error):
            self.close()
