"""A game without its steps, as it stands or as it last ended."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from companion.store.db.database import Database
from companion.text.names import seat_names
from companion.text.translation import language


@lru_cache(maxsize=4)
def _names(players: tuple[str, ...], _language: str) -> tuple[str, ...]:
    """Every screen asks several times. A seat's default name depends on the language."""
    return seat_names(players)


class CountsAs(Struct, frozen=True, omit_defaults=True):
    """The game of the companion's own that a logged play is of."""

    game: str
    kind: str
    title: str
    unit: str = ""


class Details(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """What the history knows of a play beyond its record."""

    note: str = ""
    location: str = ""
    is_logged: bool = False
    """Only its result was entered, at the table or from a file."""
    is_cooperative: bool = False
    is_ignored: bool = False
    """It is listed, but stays out of the records."""
    anonymous: tuple[int, ...] = ()
    """The seats of players who have no records."""
    left: tuple[int, ...] = ()
    """The seats of a logged play that left early."""
    counts_as: CountsAs | None = None


class SavedGame(Struct, frozen=True):
    """A stored game, without its steps."""

    id: int
    game: str
    players: tuple[str, ...]
    options: dict[str, Any]
    rematch_of: int | None
    started_at: float
    cursor: int
    tip: int
    summary: dict[str, Any] | None
    finished_at: float | None
    seconds: float | None = None
    """How long it has been played. Release 0.1 did not note that."""
    is_cut_short: bool = False
    is_date_sure: bool = True
    listed_at: float = 0
    """What the history is ordered by: its date, unless the clock had gone back."""
    uuid: str = ""
    """It is the same play in every log that it is exported to."""
    details: Details = Details()
    joiners: int = 0
    """How many of `players`, the last ones, joined after the start."""

    @property
    def starters(self) -> tuple[str, ...]:
        return self.players[: len(self.players) - self.joiners]

    def joined_by(self, names: Sequence[str]) -> "SavedGame":
        if not (names or self.joiners):
            return self
        return msgspec.structs.replace(self, players=(*self.starters, *names), joiners=len(names))

    @property
    def has_lost_its_moves(self) -> bool:
        """Damage took them, and left only the result."""
        return self.summary is not None and self.cursor == 0

    @property
    def names(self) -> tuple[str, ...]:
        """The players as they are shown."""
        return _names(self.players, language())


_ABOUT = "id, game, players, options, rematch_of, started_at"
_MARKS = "seconds, is_cut_short, is_date_sure, listed_at, uuid, details"
AS_IT_STANDS = f"{_ABOUT}, cursor, tip, summary, iif(summary IS NULL, NULL, finished_at)"
AS_IT_ENDED = (
    f"{_ABOUT}, iif(summary IS NULL, ending_step, cursor), iif(summary IS NULL, ending_step, tip),"
    " coalesce(summary, ending_summary), finished_at"
)
HAS_ENDED = (
    "finish_order IS NOT NULL AND NOT is_tool"
    " AND (import_id IS NULL OR import_id NOT IN (SELECT id FROM imports WHERE is_hidden))"
)
UNFINISHED = "summary IS NULL AND NOT abandoned"
IN_HISTORY = f"{HAS_ENDED} AND NOT ({UNFINISHED})"
LATEST_FIRST = "ORDER BY listed_at DESC, finish_order DESC"
NEXT_FINISH = (
    "1 + coalesce((SELECT max(finish_order) FROM games WHERE finish_order IS NOT NULL), 0)"
)


def read_saved_games(
    database: Database, columns: str, condition: str, *values: object
) -> list[SavedGame]:
    """`columns` is AS_IT_STANDS or AS_IT_ENDED."""
    rows = database.read(f"SELECT {columns}, {_MARKS} FROM checked_games WHERE {condition}", values)
    return [_saved_game(*row) for row in rows]


def _saved_game(number: int, game: str, players: str, options: str, *rest: Any) -> SavedGame:
    rematch_of, started_at, cursor, tip, summary, finished_at, *marks = rest
    seconds, is_short, is_sure, listed_at, uuid, details = marks
    decode = msgspec.json.decode
    return SavedGame(
        id=number,
        game=game,
        players=tuple(decode(players)),
        options=decode(options),
        rematch_of=rematch_of,
        started_at=started_at,
        cursor=cursor,
        tip=tip,
        summary=decode(summary) if summary else None,
        finished_at=finished_at,
        seconds=seconds,
        is_cut_short=bool(is_short),
        is_date_sure=bool(is_sure),
        listed_at=listed_at or 0,
        uuid=uuid or "",
        details=decode(details or "{}", type=Details),
    )
