"""The safety folder: snapshots, and change logs that repeat every write since the oldest.

A change is logged after its commit and without a sync. That costs an input next to nothing, it
outlives a kill, and the log is never ahead of a sound database.
"""

import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from companion.store.files import SAFETY

KEPT_SNAPSHOTS = 3
CHANGES_IN_A_LOG = 1000
MOST_LOGS = 10

_NAME = re.compile(r"(\d+)-(\d+)(?:-[0-9a-f]{8})?(\.db|\.log)")

Value = str | bool | int | float | None
Statement = tuple[str, tuple[Value, ...]]


class Mark(Struct, frozen=True, array_like=True):
    """How far a database has come."""

    lineage: int
    """A random number, which tells this database from any other."""
    revision: int
    """Counts its transactions."""
    changed_at: float = 0.0


class Change(Struct, frozen=True, array_like=True):
    """One transaction."""

    mark: Mark
    schema: int
    statements: list[Statement]


class SafetyFile(NamedTuple):
    revision: int
    """A snapshot's own, or the first that a log has room for."""
    lineage: int
    path: Path


def snapshots_in(folder: Path) -> list[SafetyFile]:
    return _listed(folder, ".db")


def logs_in(folder: Path) -> list[SafetyFile]:
    return _listed(folder, ".log")


def _listed(folder: Path, suffix: str) -> list[SafetyFile]:
    """The newest first."""
    found = []
    with suppress(OSError):
        for path in (folder / SAFETY).iterdir():
            if (parts := _NAME.fullmatch(path.name)) and parts[3] == suffix:
                found.append(SafetyFile(int(parts[2]), int(parts[1]), path))
    return sorted(found, reverse=True)


def snapshot_name(mark: Mark, file: Path) -> str:
    """It holds a checksum, since SQLite does not notice a flipped bit in a value."""
    checksum = 0
    with file.open("rb") as stream:
        while block := stream.read(2**16):
            checksum = zlib.crc32(block, checksum)
    return f"{mark.lineage}-{mark.revision}-{checksum:08x}.db"


@lru_cache(maxsize=1)
def _log_path(folder: Path, lineage: int, first: int) -> Path:
    """Every input asks, and each new Path churns Python's table of interned strings."""
    return folder / SAFETY / f"{lineage}-{first}.log"


def log_change(folder: Path, change: Change) -> bool:
    """Whether it joined a log that was there. If not, a snapshot is due."""
    first = change.mark.revision // CHANGES_IN_A_LOG * CHANGES_IN_A_LOG
    path = _log_path(folder, change.mark.lineage, first)
    body = msgspec.json.encode(change)
    # The line break comes first, so that a torn line does not spoil the next.
    line = b"\n%08x %b" % (zlib.crc32(body), body)
    try:
        if not (was_there := path.exists()):
            path.parent.mkdir(exist_ok=True)
        log = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        try:
            return os.write(log, line) == len(line) and was_there
        finally:
            os.close(log)
    except OSError:
        return False


def changes_in(log: SafetyFile) -> Iterator[Change]:
    """Those that are whole, the last written first."""
    with suppress(OSError, msgspec.DecodeError):
        for line in reversed(log.path.read_bytes().split(b"\n")):
            checksum, _space, body = line.partition(b" ")
            if body and checksum == b"%08x" % zlib.crc32(body):
                yield msgspec.json.decode(body, type=Change)


def furthest_mark(folder: Path) -> Mark | None:
    """How far the folder's database is known to have come."""
    marks = [Mark(each.lineage, each.revision) for each in snapshots_in(folder)[:1]]
    if last := next((change for log in logs_in(folder) for change in changes_in(log)), None):
        marks.append(last.mark)
    return max(marks, key=lambda mark: mark.revision, default=None)


def prune(folder: Path) -> None:
    snapshots, logs = snapshots_in(folder), logs_in(folder)
    kept = snapshots[:KEPT_SNAPSHOTS]
    # Until there are enough snapshots, a blank database serves as the oldest.
    oldest = kept[-1].revision if len(kept) == KEPT_SNAPSHOTS else 0
    spent = [log for log in logs if log.revision + CHANGES_IN_A_LOG <= oldest]
    for each in (*snapshots[KEPT_SNAPSHOTS:], *spent, *logs[MOST_LOGS:]):
        each.path.unlink(missing_ok=True)
