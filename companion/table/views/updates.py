"""From prompts to Views: the table's own, a watching phone's, and each seated phone's."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.game_api.prompt import Counts, OneOf, Prompt, Reading
from companion.table.input.buttons import ids_on_the_pad
from companion.table.input.guards import Pace
from companion.table.input.station import Station
from companion.table.input.stations import Stations
from companion.table.play import reveals
from companion.table.screens.game import welcome_screen
from companion.table.session import Session
from companion.table.views.joining import joined
from companion.table.views.notices import notices
from companion.table.views.touching import Touching
from companion.text.translation import _, language
from companion.view.events import Event
from companion.view.inputs import Input
from companion.view.panels import Who
from companion.view.update import SeatView, Update
from companion.view.view import COMPANION_LOOK, View
from companion.view.widgets import Grid, Widget

_UNTOUCHABLE = Touching((), {}, ())


class Refused(NamedTuple):
    reason: str
    seat: int | None = None
    """A phone's refusal may be about that seat's secrets, so only that phone sees it."""


def own_update(
    session: Session,
    table: Station,
    pace: Pace,
    events: Sequence[Event],
    refused: Refused | None,
    cause: Input | None,
) -> Update:
    """All that the table's own screen needs."""
    play = session.play
    reason = refused and (
        refused.reason if refused.seat is None else _("A phone's press was refused.")
    )
    return Update(
        view=_table_view(session, table, _common_view(session, pace, events), refused),
        question=table.questions.number,
        events=tuple(events),
        refused=reason or None,
        cause=cause,
        deck=play.game.id if play and (session.is_tagging or not play.game.is_tool) else None,
        tags_in_play=play.position.whereabouts.keys() if play else (),
        volume=session.volume,
        sound_card=session.sound_card,
        web=session.phones.address,
        typing=table.questions.number if table.prompt.on_text else None,
        may_guests_type=table.prompt.may_guests_type,
    )


def whole_update(
    update: Update, session: Session, stations: Stations, pace: Pace, refused: Refused | None
) -> Update:
    """The table's own, with what browsers and scripts are told."""
    play, table = session.play, stations.table
    update = replace(
        update,
        summary=play.summary() if play and not play.game.is_tool else None,
        players=play.saved.names if play else (),
        guests=session.guests.by_phone(play),
        requests=tuple(session.requests),
    )
    if not session.phones.address:
        return update
    watched = _watched_view(session, _common_view(session, pace, update.events), table)
    return replace(
        update,
        web_to_type=session.phones.typed_address,
        host=session.phones.host_address,
        hosted=with_buttons(update.view, table, session.now),
        watched=replace(watched, rows=_UNTOUCHABLE.rows(watched.rows)),
        seat_views={
            seat: SeatView(phone, _seat_view(session, own, watched, refused), own.questions.number)
            for (seat, phone), own in stations.phones.items()
        },
    )


def _common_view(session: Session, pace: Pace, events: Sequence[Event]) -> View:
    """What every viewer is told alike, whatever its question."""
    play, cues = session.play, [event.cue for event in events if event.cue]
    told = play.told() if play else []
    return View(
        look=play.game.look if play else COMPANION_LOOK,
        title="",
        question="",
        keys=(),
        is_time_up="time-up" in cues,
        timer=session.countdown.face(session.now) if session.countdown else None,
        count_in=pace.count_in(session.now),
        # What the input itself did is heard, rather than what followed by itself.
        cue=next((cue for cue in cues if cue in ("win", "time-up")), cues[0] if cues else None),
        notices=(reveals.notice(told),) if told else (),
        has_reveals=bool(told),
        language=language(),
    )


def _headed(session: Session, view: View, prompt: Prompt) -> View:
    game = _(session.play.game.short_title) if session.play else ""
    return replace(
        view,
        look=prompt.look or view.look,
        title=" · ".join(filter(None, dict.fromkeys((game, prompt.title))))
        or _("Tabletop Companion"),
        question=prompt.question,
        asked=prompt.asked,
    )


def _answerable(view: View, station: Station, refused: Refused | None) -> View:
    """`view`, with those parts of the station's question that every device has alike."""
    return replace(
        view,
        widget=_widget_of(station.prompt),
        hint=station.prompt.hint,
        remark=station.news,
        refusal=refused.reason if refused and refused.seat == station.seat else "",
        is_offer=station.navigator.has_offer,
    )


def _with_six_keys(view: View, station: Station, now: float) -> View:
    """The present page of keys, and of whatever follows them."""
    prompt, keypad, ask = station.prompt, station.keypad, station.prompt.ask
    places = {key.id: place for place, key in enumerate(station.keys, 1) if key}
    answers = [] if isinstance(ask, Counts) and view.widget else keypad.answers
    drawn = {*places, *ids_on_the_pad(view.widget)}
    others = [
        a for a in (*answers, *keypad.actions) if a.key.id not in drawn and a.role != "widget"
    ]
    offered = {*places, *(key.id for key in station.offered)}
    listed = (*answers, *(action for action in keypad.actions if action.role == "browser"))
    elsewhere = {action.key.id for action in listed} - places.keys()
    pages = ask.pages if isinstance(ask, Reading) else ()
    rows = [*prompt.rows, *(pages[station.page % len(pages)] if pages else ())]
    return replace(
        _with_resting(view, station.guard.resting(now), offered),
        keys=station.keys,
        others=tuple(action.shown for action in others),
        rows=Touching(offered, places, elsewhere).rows(rows),
    )


def with_buttons(view: View, station: Station, now: float) -> View:
    """For a browser: every answer, every line and every page at once."""
    prompt, ask = station.prompt, station.prompt.ask
    offered = {key.id for key in station.offered}
    rows = [*prompt.rows, *(joined(ask.pages) if isinstance(ask, Reading) else ())]
    resting = station.button_guard.resting(now) | station.guard.resting(now)
    return replace(
        _with_resting(view, resting, offered),
        keys=station.buttons.keys,
        others=station.buttons.unkeyed,
        rows=Touching(offered, {}, ()).rows(rows),
        is_searchable=isinstance(ask, OneOf | Reading) and ask.is_searchable,
    )


def _with_resting(view: View, resting: Mapping[str, float], offered: Container[str]) -> View:
    ends = {key_id: end for key_id, end in resting.items() if key_id in offered}
    return replace(view, resting=tuple(sorted(ends)), rest_ends=max(ends.values(), default=None))


def _widget_of(prompt: Prompt) -> Widget | None:
    picker = prompt.picker
    return Grid(tuple(picker.faces), picker.columns) if picker else prompt.widget


def _table_view(session: Session, station: Station, common: View, refused: Refused | None) -> View:
    view = _answerable(_headed(session, common, station.prompt), station, refused)
    view = _with_six_keys(view, station, session.now)
    standing = (*notices(session, station.keys), *view.notices)
    return replace(view, cue="refused" if view.refusal else view.cue, notices=standing)


def _watched_view(session: Session, common: View, table: Station) -> View:
    navigator, prompt = table.navigator, table.prompt
    if session.play is None and not prompt.may_guests_type:
        prompt = welcome_screen(session)
    elif navigator.top is not navigator.base and not prompt.may_guests_type:
        prompt = navigator.base.screen()
    return replace(_headed(session, common, prompt), rows=tuple(prompt.rows), remark=table.news)


def _seat_view(session: Session, station: Station, watched: View, refused: Refused | None) -> View:
    play, seat, own = session.play, station.seat, station.prompt
    assert play is not None
    assert seat is not None
    view = with_buttons(_answerable(watched, station, refused), station, session.now)
    if own.title:  # The table may be mending another round than this seat is asked about.
        view = replace(view, title=_headed(session, view, own).title)
    is_on_a_side_screen = station.navigator.top is not station.navigator.base
    if own.question:
        asked = own.asked if is_on_a_side_screen else Who(seat, play.saved.names[seat])
        view = replace(view, question=own.question, asked=asked)
    elif not own.hint and watched.asked and watched.asked.seat == seat:
        view = replace(view, hint=_("Answer at the table"))
    offered = {key.id for key in (*view.keys, *view.others) if key and not key.is_spent}
    is_pictured = is_on_a_side_screen or any(not row.is_private for row in view.rows)
    public = () if is_pictured else Touching(offered, {}, ()).rows(own.backdrop or watched.rows)
    return replace(
        view,
        rows=(*view.rows, *public),
        can_undo=is_on_a_side_screen or play.may_take_back(seat),
    )
