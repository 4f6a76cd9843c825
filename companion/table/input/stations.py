"""The table's own station, and one for each seated phone."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.table.input.guards import Pace
from companion.table.input.question_numbers import out_of_date
from companion.table.input.station import Station
from companion.table.screens.game import base_screen, seat_screen
from companion.table.session import Session
from companion.text.translation import _
from companion.view.events import Event
from companion.view.inputs import Input, Press, Typed


def seat_of(input_: Input) -> int | None:
    """That of the station which it came from."""
    return input_.seat if isinstance(input_, Press | Typed) else None


class Stations:
    def __init__(self, session: Session, pace: Pace) -> None:
        self._session = session
        self._pace = pace
        self.table = Station(session, pace, partial(base_screen, session))
        self.phones: dict[tuple[int, str], Station] = {}
        """By seat and phone, so that a new phone in a seat starts afresh."""

    def __iter__(self) -> Iterator[Station]:
        yield self.table
        yield from self.phones.values()

    def of(self, seat: int | None) -> Station:
        for station in self:
            if station.seat == seat:
                return station
        raise out_of_date()

    def follow_party(self) -> None:
        session = self._session
        session.follow_party()
        self.phones = {
            (seat, phone): self.phones.get((seat, phone))
            or Station(session, self._pace, partial(seat_screen, session, seat), seat)
            for seat, phone in session.seating.phones.items()
        }

    def ask(self) -> None:
        """Bring every question up to date."""
        self.follow_party()
        for station in self:
            station.ask()

    def start_afresh(self) -> None:
        """After the game has jumped, as it does on Undo."""
        self._pace.forget()
        for station in self:
            station.navigator.close_all()
            station.navigator.base.page = 0
            station.is_surprised = station is not self.table
        self.table.guard.forget()
        self.table.questions.close(for_good=True)

    def tell(self, events: Sequence[Event], cause: Input | None) -> None:
        # A note, such as what was dropped, is not pushed out by the moves that follow it.
        told = sorted((e for e in events if e.is_news), key=lambda event: event.kind == "note")
        news = _(". ").join(event.text for event in told[-2:])
        has_happened = any(event.text for event in events)
        for station in self:
            if has_happened or (cause and station.seat == seat_of(cause)):
                station.news = news
