"""Keeps a table going on a data folder, whatever state its database is in."""

import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from companion.errors import BadInput, Refusal
from companion.store.db.damage import Damaged
from companion.store.db.database import Database, NotStored
from companion.store.db.folder import open_for_play
from companion.store.formats.record import Record
from companion.store.recovery.rescue import Recovery, recover
from companion.store.store import Store
from companion.table.loop import Inbox
from companion.table.session import UNOPENED, Session
from companion.table.table import Table
from companion.text.translation import LANGUAGES, N_, _, use_language
from companion.view.update import Update
from companion.wiring.notify import Notifier

if TYPE_CHECKING:
    from concurrent.futures import Future

NO_PHONES = N_("Phones could not be switched on")
MOST_FAILED_RESUMES = 3


def _stored_language(store: Store) -> str:
    language = store.preferences.get("language")
    return language if language in LANGUAGES else "en"


class Restoring(Exception):
    """Stops the table, which starts again on a checked backup."""

    def __init__(self, backup: Path, outcome: "Future[Path | None]") -> None:
        self.backup = backup
        self.outcome = outcome
        """Where the data that was there has gone."""


class Supervisor:
    def __init__(
        self,
        folder: Path,
        build_session: Callable[[Store], Session],
        publish: Callable[[Update], None],
        *,
        language: str | None,
        guarded: bool,
        must_serve: bool,
        draw: Callable[[Update], None] = lambda update: None,
    ) -> None:
        self._folder = folder
        self._attempts = folder / "resuming"
        self._is_on_trial = False
        self._build_session = build_session
        self._draw, self._publish = draw, publish
        self._language = language
        self._guarded = guarded
        self._must_serve = must_serve
        self._database: Database | None = None
        self._table: Table | None = None

    def open(self, record: Record | None) -> None:
        try:
            self._set_table(open_for_play(self._folder), record)
        except Damaged as error:
            self._recover(error, record)

    def note_shown(self) -> None:
        """The first View is on every screen, so this launch did not die of its game."""
        if self._is_on_trial:
            self._is_on_trial = False
            with suppress(OSError):
                self._attempts.unlink()

    def serve(self, inbox: Inbox, notifier: Notifier) -> None:
        while True:
            assert self._table is not None
            self.note_shown()
            self._table.session.store.database.look_after(on_damage=inbox.refresh)
            try:
                self._table.warm_up()
                return inbox.serve(self._table, notifier.feed, notifier.interval)
            except Damaged as error:
                self._recover(error, None)
            except Restoring as restoring:
                self._restore(restoring)

    def close(self) -> None:
        if self._database:
            with suppress(sqlite3.Error):
                self._database.close()

    def _restore(self, restoring: Restoring) -> None:
        from companion.store.recovery.backup import put_back

        self.close()
        try:
            restoring.outcome.set_result(put_back(restoring.backup, self._folder))
        except BadInput as error:
            restoring.outcome.set_exception(error)
        try:
            self._set_table(open_for_play(self._folder), None)
        except Damaged as error:
            self._recover(error, None)

    def _recover(self, error: Damaged, record: Record | None) -> None:
        recovery = recover(self._folder, self._database)
        aside = recovery.aside
        where = f" It is set aside in {aside}." if aside else ""
        print(f"{error}.{where} {recovery.account.text()}", file=sys.stderr)
        self._set_table(recovery.database, record, recovery)

    def _set_table(
        self, database: Database, record: Record | None, recovery: Recovery | None = None
    ) -> None:
        self._database = database
        store = Store(database)
        use_language(self._language or _stored_language(store))
        session = self._build_session(store)
        if self._table:
            session.health = self._table.session.health
        self._serve_phones(session)
        # A game whose code hangs or crashes the process must not be resumed for ever.
        attempts, self._is_on_trial = self._attempts, True
        with suppress(OSError), attempts.open("ab") as marks:
            marks.write(b".")
        if record:
            self._load(session, record)
        elif attempts.exists() and attempts.stat().st_size > MOST_FAILED_RESUMES:
            session.news.append(UNOPENED)
        else:
            session.resume()
        if recovery:
            session.news.append(_("Damaged data was set aside.") + " " + recovery.account.text())
        self._table = Table(
            session,
            self._publish,
            time.monotonic(),
            guarded=self._guarded,
            draw=self._draw,
            damaged=self._table if recovery else None,
        )

    def _load(self, session: Session, record: Record) -> None:
        try:
            session.load(record)
        except (NotStored, Refusal) as error:
            raise BadInput(f"{self._folder}: the game could not be stored: {error}") from error

    def _serve_phones(self, session: Session) -> None:
        if not (self._must_serve or session.phones.were_on):
            return
        try:
            session.phones.serve()
        except (OSError, NotStored) as error:
            if self._must_serve and isinstance(error, OSError):
                cause = error.strerror or error
                advice = "Give another address with --web, such as 0.0.0.0:8438."
                raise BadInput(f"cannot serve phones: {cause}. {advice}") from error
            session.news.append(NO_PHONES)
