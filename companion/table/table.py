"""Hands every input on to be answered, and tells the screens once it is on disk."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module

from msgspec.structs import replace

from companion.errors import MissedMove, Refusal
from companion.game_api.prompt import Offer
from companion.store.db.database import NotStored
from companion.table.faults import report
from companion.table.input.dispatch import Dispatcher
from companion.table.input.guards import Pace
from companion.table.input.stations import Stations, seat_of
from companion.table.screens.log.screens import missed_move_action
from companion.table.screens.log_a_play.offering import resume_logging
from companion.table.session import Health, Session
from companion.table.views.suspense import Suspense
from companion.table.views.updates import Refused, own_update, whole_update
from companion.text.translation import _
from companion.view.events import Event
from companion.view.inputs import Input, JoinParty, Rename
from companion.view.update import Update, silenced

RETRY_SECONDS = 1.0
EARLIEST_DATE, LATEST_DATE = 1.7e9, 4e9
"""Late 2023 and 2096. A phone that says otherwise has a wrong clock too."""


class Table:
    def __init__(
        self,
        session: Session,
        publish: Callable[[Update], None],
        now: float,
        *,
        guarded: bool = True,
        draw: Callable[[Update], None] = lambda update: None,
        damaged: "Table | None" = None,
    ) -> None:
        """`draw` is given the table's own part of each update, before the rest is worked out.

        `damaged` is the table whose place this one takes, after a recovery.
        """
        self.session = session
        self._draw, self._publish = draw, publish
        self._suspense = Suspense(session, guarded)
        self._pace = Pace(guarded)
        self._stations = Stations(session, self._pace)
        self._dispatcher = Dispatcher(session, self._stations, self._pace)
        resume_logging(session, self._stations.table.navigator)
        self._retry_at = 0.0
        session.now = now
        self._unanswered: Input | None = None
        self._latest: Update | None = None
        if damaged and damaged._unanswered:
            refused = Refused(_("That was not saved: a damaged database was set aside."))
            self._show(refused=refused, is_answer=True, cause=damaged._unanswered)
        else:
            self._show(is_answer=damaged is None)

    def warm_up(self) -> None:
        """While nobody waits, it does what the first tap and the first result would have to."""
        self.session.identities.index()
        import_module("companion.table.screens.history.mending")

    def due(self) -> float | None:
        """When `tick` next has something to do."""
        return min(filter(None, (self._suspense.due, self._deadline())), default=None)

    def _deadline(self) -> float | None:
        countdown = self.session.countdown
        if countdown is None or countdown.deadline is None:
            return None
        return max(countdown.deadline, self._retry_at)

    def tick(self, now: float) -> None:
        """Show the next scene, or let the timer run out, if its time has come."""
        if self._latest and (scene := self._suspense.next_scene(now, self._latest)):
            self._draw(scene)
            self._publish(scene)
        play, due = self.session.play, self._deadline()
        if play is None or due is None or now < due:
            return
        self.session.now = now
        if self.session.beside and not play.countdown:
            self._show([self.session.beside.run_out()])
            return
        phase = play.position.history.summary.phase
        try:
            events = self._dispatcher.run_out(due)
        except Exception as error:
            self._retry_at = now + RETRY_SECONDS
            _reason_for(error)
            self._show()
        else:
            self._show(events, is_answer=play.position.history.summary.phase != phase)

    def note_health(self, device: str, health: Health, now: float) -> None:
        self.session.note_health(device, health)
        self.session.now = now
        self._show()

    def refresh(self, now: float) -> None:
        """Something has changed that is no input: the network, or the data folder."""
        self.session.store.database.raise_damage_found()
        self.session.phones.find_address()
        self.session.now = now
        self._show()

    def note_time(self, date: float) -> None:
        """A host's phone has told the date, in seconds since 1970."""
        journal = self.session.store.journal
        if EARLIEST_DATE < date < LATEST_DATE and not journal.calendar.is_sure:
            journal.calendar.learn(date)
        with suppress(NotStored):
            journal.mend_dates()

    def handle(self, input_: Input) -> None:
        self._unanswered = input_
        self.tick(input_.at)
        self.session.now = input_.at
        seat = seat_of(input_)
        try:
            self.session.party.reread()
            self._follow_renaming()
            events = self._dispatcher.answer(input_)
            self._follow_renaming()
        except Exception as error:
            if isinstance(error, Offer):
                self._stations.of(seat).navigator.offer(error.way_out)
            elif isinstance(error, MissedMove) and seat is None:
                self._offer_the_log()
            self._show(refused=Refused(_reason_for(error), seat), is_answer=True, cause=input_)
        else:
            if play := self.session.play:
                play.hold_timer_if(self._stations.table.navigator.is_in_menu, input_.at)
            self._show(events, is_answer=True, cause=input_)
        self._unanswered = None

    def _follow_renaming(self) -> None:
        if self.session.follow_renaming():
            for station in self._stations:
                station.navigator.close_outdated()
            self._stations.ask()

    def _offer_the_log(self) -> None:
        navigator = self._stations.table.navigator
        if not navigator.has_side_screen:
            navigator.offer(missed_move_action(self.session))

    def _show(
        self,
        events: Sequence[Event] = (),
        refused: Refused | None = None,
        *,
        is_answer: bool = False,
        cause: Input | None = None,
    ) -> None:
        session, stations, suspense = self.session, self._stations, self._suspense
        session.follow_the_game()
        # A guest's slip in typing a name is told to their own phone, and not on the table.
        shown = None if isinstance(cause, JoinParty | Rename) else refused
        heard = None
        for automatic in self._dispatcher.settle():
            events = [*events, *automatic]
            stations.tell(events, cause)
            stations.table.note_shown()
            update = own_update(session, stations.table, self._pace, events, shown, cause)
            suspense.follow(update, self._latest)
            own = suspense.staged(update)
            is_heard, heard = own.view.cue == heard, own.view.cue
            self._draw(silenced(own) if is_heard else own)
        for station in stations.phones.values():
            station.note_shown()
        update = whole_update(update, session, stations, self._pace, shown)
        reason = refused.reason if refused and not shown else update.refused
        self._latest = replace(update, refused=reason, is_answer=is_answer)
        self._publish(suspense.staged(self._latest))


def _reason_for(error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, NotStored):
        if error.disk_full:
            return _("That was not saved: the disk is full. Free some space, then try again.")
        return _("That was not saved: the disk cannot be written to. Try again.")
    report(error)
    return _("Something went wrong inside the companion. Nothing has changed.")
