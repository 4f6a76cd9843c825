"""What the table tells its screens after anything has changed."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.view.events import Event
from companion.view.inputs import Input
from companion.view.view import View

LOUDEST = 5


class SeatView(Struct, frozen=True):
    """What one seated phone shows. A press must name `question`."""

    phone: str
    view: View
    question: int


def code_of(phone: str) -> str:
    """A few letters that a phone and the table both show, to tell it from another."""
    return phone[:3].upper()


class Request(Struct, frozen=True):
    """A phone waits for the table's yes to a name."""

    phone: str
    name: str
    seat: int | None
    """That name's in the open game."""
    is_replacing: bool
    """Another phone has the name."""

    @property
    def code(self) -> str:
        return code_of(self.phone)


class Guest(Struct, frozen=True):
    """How one phone stands with the party."""

    name: str
    """Empty until it has joined."""
    asks_for: str
    """The name that it waits for."""
    note: str
    """Why it has lost its name, or was not given one."""


class Update(Struct, frozen=True, kw_only=True):
    view: View
    """The table's own View. Its cue is played once, when the update arrives."""
    question: int = 0
    """The number that a browser's answer to `view` must name."""
    hosted: View | None = None
    """While phones are on, `view` as the host's browser shows it: whole, and with no six keys."""
    watched: View | None = None
    """While phones are on, what one without a seat shows: the game, and none of the menus."""
    events: tuple[Event, ...] = ()
    summary: dict[str, Any] | None = None
    refused: str | None = None
    is_answer: bool = False
    """It answers an input, or the clock changed the phase."""
    cause: Input | None = None
    """The input that it answers."""
    deck: str | None = None
    """The id of the game whose cards are in use, or of the tool that is tagging them."""
    tags_in_play: Collection[str] = ()
    volume: int = LOUDEST
    sound_card: str = ""
    players: tuple[str, ...] = ()
    """The seats that a phone could take."""
    seat_views: Mapping[int, SeatView] = {}
    """For the seats that phones have taken."""
    guests: Mapping[str, Guest] = {}
    """By phone."""
    requests: tuple[Request, ...] = ()
    """The oldest first."""
    web: str | None = None
    """The address in the guests' QR code, while phones are on."""
    web_to_type: str | None = None
    """A shorter one that does the same."""
    host: str | None = None
    """The address that makes a browser the whole table. No phone is ever sent it."""
    typing: int | None = None
    """While a text field is open, the `question` that a browser's text must name."""
    may_guests_type: bool = False
    """It asks for no person's name, so not only the host may answer it."""


def silenced(update: Update) -> Update:
    return replace(update, view=replace(update.view, cue=None))
