"""Which cell is asked for next: the focus goes on in the direction that its viewer is going."""

from itertools import pairwise

from companion.games.pad.dialogue.cards import cards_among, row_of
from companion.games.pad.dialogue.grid.cells import (
    TAPPING,
    Now,
    Place,
    empty_places,
    place_in,
    row_at,
)


def _trail(now: Now) -> list[Place]:
    """The empty cells that the viewer filled last. A change on the way is no change of course."""
    return [place for each in now.trail if (place := place_in(each, "count"))]


def is_going_down(now: Now) -> bool:
    """At first it is along a row, as a table calls one out for all, unless cards are tapped."""
    state = now.state
    if now.viewer is not None or len(state.playing) == 1:
        return True
    trail = [p for p in _trail(now) if p.row == TAPPING or not row_at(state, p).first]
    if trail and trail[-1].row == TAPPING:
        return True
    for later, earlier in pairwise(reversed(trail)):
        if later.round == earlier.round and (
            later.seat == earlier.seat or later.row == earlier.row
        ):
            return later.seat == earlier.seat
    return any(card.kind and row_of(state.sheet, card) for card in cards_among(now.tags))


def in_turn(now: Now, seat: int | None) -> list[Place]:
    """A seat's empty cells, or all, in the order in which the viewer is asked. Bids come first."""
    state, is_down = now.state, is_going_down(now)
    seats, rows = len(state.players), len(state.sheet.rows) + 1
    has_bids = state.dealer is not None and any(row.first for row in state.sheet.rows)
    opening = Place(state.round, ((state.dealer or 0) + 1) % seats if has_bids else 0, TAPPING)
    last = next((place for place in _trail(now)[-1:] if place.round == state.round), opening)

    def distance(place: Place) -> tuple[bool, int, int]:
        is_bid = row_at(state, place).first
        after_bids = last.row != TAPPING and row_at(state, last).first and not is_bid
        start = opening if after_bids and now.viewer is None else last
        down, across = (place.row - start.row) % rows, (place.seat - start.seat) % seats
        if is_down and not is_bid:
            return True, across, place.row if across else down
        return not is_bid, down, (place.seat - opening.seat) % seats if down else across

    return sorted((at for at in empty_places(state) if seat in (None, at.seat)), key=distance)
