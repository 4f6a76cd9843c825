"""What an input does to the table. Each yields the events that it caused."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice

from msgspec.structs import replace

from companion.errors import Refusal
from companion.game_api.outcome import Outcome
from companion.game_api.prompt import Go, Open, Result
from companion.game_api.veiling import event_of
from companion.store.db.database import NotStored
from companion.store.formats.record import parse_move
from companion.table.faults import report
from companion.table.input import undo
from companion.table.input.guards import Pace
from companion.table.input.station import Station
from companion.table.input.stations import Stations
from companion.table.input.taps import check_tagging
from companion.table.questions.stepping import confirmed_outcome, step_of
from companion.table.questions.waiting import dropped_text, refusal_for
from companion.table.screens.menu import menu_screen
from companion.table.screens.settings.phones import open_release, open_switch_off
from companion.table.screens.settings.typing_reader import check_typing_reader
from companion.table.screens.setup.party import open_party
from companion.table.session import Session
from companion.text.translation import _
from companion.view.events import Event
from companion.view.inputs import (
    FREE_A_SEAT,
    MENU,
    PARTY,
    SWITCH_OFF,
    UNDO,
    Answer,
    Input,
    JoinParty,
    Malformed,
    PartyInput,
    Press,
    Rename,
    Ruling,
    ScriptedMove,
    Tap,
    Typed,
)
from companion.view.view import Cue

MOST_AUTOMATIC = 16
"""In a row. Only a bug in a game could reach it."""
_Found = tuple[Outcome, int | None]
"""An answer that gives itself, and its seat."""
_FROM_ANYWHERE: dict[str, Callable[[Session], Open]] = {
    PARTY: open_party,
    FREE_A_SEAT: open_release,
    SWITCH_OFF: open_switch_off,
}


class Dispatcher:
    def __init__(self, session: Session, stations: Stations, pace: Pace) -> None:
        self._session = session
        self._stations = stations
        self._pace = pace
        self._has_stepped = False

    def answer(self, input_: Input) -> list[Event]:
        match input_:
            case Malformed(reason):
                raise Refusal(reason)
            case JoinParty() | Rename() | Ruling():
                return [self._let_phone(input_)]
            case Press(key, seat=None) if key in _FROM_ANYWHERE:
                return self._open_from_anywhere(key)
            case Tap():
                return self._tapped(input_)
            case ScriptedMove(json):
                return self._scripted(json)
        station = self._stations.of(None if isinstance(input_, Answer) else input_.seat)
        if isinstance(input_, Press) and input_.key in (UNDO, MENU):
            if input_.question is not None or station.seat is not None:
                station.questions.check(input_.question, is_always_meant=station.seat is None)
            events = self._undo(station) if input_.key == UNDO else self._menu(station)
            station.questions.close()
        else:
            events = self._follow(station, station.result_of(input_))
            station.note_answered()
        if isinstance(input_, Typed) and not self._session.can_draw(input_.text):
            text = _("This screen cannot draw that name. Phones can.")
            events.append(Event("note", text, is_news=True))
        return events

    def run_out(self, at: float) -> list[Event]:
        """The timer's time has come."""
        play = self._session.play
        assert play is not None
        play.run_out(at)
        for station in self._stations:
            station.navigator.close_outdated()
            station.is_surprised = True
        self._has_stepped = True
        return [Event("time-up", _("Time is up"), cue="time-up", is_news=True)]

    def _tapped(self, tap: Tap) -> list[Event]:
        if tap.is_keystrokes:
            check_typing_reader(self._session)
        station, uid = self._stations.table, self._session.identities.of_tap(tap.uid)
        return self._follow(station, station.result_of(Tap(uid, tap.at)), uid)

    def _scripted(self, json: str) -> list[Event]:
        now, play = self._session.situation(), self._session.play
        assert play is not None
        try:
            move = parse_move(play.game, json)
        except ValueError as error:
            raise Refusal(_("That is no move: {cause}").format(cause=error)) from error
        located = play.game.dialogue.loaded_whereabouts
        outcome = Outcome(moves=[move], whereabouts=located(move, now.tags) if located else {})
        if lost := step_of(self._session, outcome, None)[1]:
            entries, remark = play.position.entries, dropped_text(self._session, lost)
            outcome = replace(outcome, gives_up={q.id: entries[q.id] for q in lost}, remark=remark)
        events = self._take(None, outcome)
        # The script's next line may be the answer that would give itself.
        self._has_stepped = False
        return events

    def _let_phone(self, input_: PartyInput) -> Event:
        self._session.let_phone(input_)
        for station in self._stations:
            station.is_surprised = True
        is_waiting = any(each.phone == input_.phone for each in self._session.requests)
        return Event("input", cue="turn" if is_waiting else "accepted")

    def _open_from_anywhere(self, key: str) -> list[Event]:
        station = self._stations.table
        station.navigator.open(_FROM_ANYWHERE[key](self._session))
        station.questions.close()
        return _heard(None, "accepted")

    def _menu(self, station: Station) -> list[Event]:
        if station.seat is not None:
            raise Refusal(_("Menu is at the table."))
        station.navigator.toggle_menu(menu_screen(self._session))
        return _heard(station.seat, "accepted")

    def _undo(self, station: Station) -> list[Event]:
        navigator = station.navigator
        is_asking = any(key and key.role == "back" for key in station.keys)
        if navigator.has_side_screen and station.prompt.on_undo:
            station.undo_an_edit()
        elif navigator.has_side_screen:
            navigator.drop_offer()
            navigator.back()
        elif navigator.has_offer and is_asking:
            navigator.back()
        elif station.seat is None:
            event = undo.undo(self._session)
            self._stations.start_afresh()
            return [event]
        else:
            event = undo.take_back(self._session, station.seat)
            self._note_step(station.seat, Outcome(retract=1))
            self._has_stepped = False
            return [event]
        return _heard(station.seat, "undo")

    def _follow(self, station: Station, result: Result, uid: str | None = None) -> list[Event]:
        navigator = station.navigator
        match result:
            case Outcome():
                return self._take(station.seat, result, uid)
            case Event():
                self._stations.start_afresh()
                return [result]
            case Open():
                navigator.open(result)
            case Go.MORE:
                if navigator.top is navigator.beneath_offer:
                    navigator.drop_offer()
                station.turn_page()
            case Go.BACK:
                navigator.back()
            case Go.HOME | Go.TABLE:
                if result is Go.HOME and self._session.play:
                    self._session.leave()
                navigator.close_all()
        return _heard(station.seat, "accepted")

    def _take(
        self,
        seat: int | None,
        outcome: Outcome,
        uid: str | None = None,
        *,
        is_automatic: bool = False,
    ) -> list[Event]:
        session, play = self._session, self._session.play
        assert play is not None
        check_tagging(session, outcome.enrol)
        step, lost = step_of(session, outcome, seat)
        if lost and outcome.finished is None:
            raise refusal_for(session, seat, lost, outcome)
        if lost and outcome.finished is not None:
            held = Outcome(entry=outcome.finished.confirmed(), question=outcome.question)
            return self._take(seat, replace(held, enrol=outcome.enrol), uid)
        was_over, start = play.is_over, self._pace.start_of_play(outcome.count_in, session.now)
        play.take(replace(step, uid=uid, is_automatic=is_automatic), start, outcome.enrol)
        has_ended = play.is_over and not was_over
        if seat is None or outcome.has_moves:
            self._pace.note_step(outcome.count_in, session.now)
        self._note_step(seat, outcome, is_automatic=is_automatic)
        self._stations.table.is_surprised |= outcome.rest or has_ended
        cue: Cue = "win" if has_ended else outcome.cue
        remarks = [Event("note", outcome.remark, is_news=True)] if outcome.remark else []
        if outcome.retract or not outcome.moves:
            return [*_heard(None if outcome.retract else seat, cue), *remarks]
        made = list(islice(play.position.history.backwards(), len(outcome.moves)))[::-1]
        is_news = seat is not None or is_automatic
        events = [replace(event_of(play.game, each), cue=cue, is_news=is_news) for each in made]
        return [*events, *remarks]

    def _note_step(self, seat: int | None, outcome: Outcome, *, is_automatic: bool = False) -> None:
        self._has_stepped = True
        for station in self._stations:
            if station.seat == seat and not is_automatic:
                station.note_step(outcome)
            else:
                station.is_surprised |= station.seat != seat
                if outcome.has_moves:
                    station.navigator.close_outdated()

    def settle(self) -> Iterator[list[Event]]:
        """Brings every question up to date. After a step, what need not be asked answers itself.

        Whenever the table's own question stands, it yields those answers' events. The phones'
        questions come after that, and one of them may answer itself too.
        """
        events = list[Event]()
        for step in count():
            self._has_stepped &= step < MOST_AUTOMATIC
            if not (made := self._answer_itself(self._ask_the_table)):
                yield events
                events = []
                if not (made := self._answer_itself(self._ask_the_phones)):
                    break
            events += made
        self._has_stepped = False

    def _answer_itself(self, ask: Callable[[], _Found | None]) -> list[Event]:
        try:
            found = ask()
            return self._take(found[1], found[0], is_automatic=True) if found else []
        except Exception as error:
            # The input itself is stored, so it stands. The question is then simply asked.
            if not isinstance(error, Refusal | NotStored):
                report(error)
            self._has_stepped = False
            self._stations.ask()
            return []

    def _ask_the_table(self) -> _Found | None:
        confirmed = confirmed_outcome(self._session)
        self._stations.follow_party()
        self._stations.table.ask()
        if confirmed and self._has_stepped:
            return confirmed
        return self._only_answer([self._stations.table])

    def _ask_the_phones(self) -> _Found | None:
        for station in self._stations.phones.values():
            station.ask()
        return self._only_answer(self._stations.phones.values())

    def _only_answer(self, stations: Iterable[Station]) -> _Found | None:
        for station in stations if self._has_stepped else ():
            outcome = station.only_answer()
            if outcome and not step_of(self._session, outcome, station.seat)[1]:
                return outcome, station.seat
        return None


def _heard(seat: int | None, cue: Cue) -> list[Event]:
    """The table's speaker keeps quiet about what is still being done on a phone."""
    return [Event("input", cue=cue if seat is None else None)]
