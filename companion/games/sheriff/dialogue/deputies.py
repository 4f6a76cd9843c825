"""Six players: the Deputies are drawn, or the table says who they are."""

import os
from collections.abc import Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from companion.game_api.entries.entry import Entry
from companion.game_api.entries.fields import Choice, seats_of
from companion.game_api.outcome import Outcome
from companion.game_api.prompt import Action, Form, Prompt, WhichSeat
from companion.game_api.questions import turning
from companion.games.common.seating import who
from companion.games.sheriff.dialogue import scene
from companion.games.sheriff.dialogue.ids import Now, id_of
from companion.games.sheriff.rules import report
from companion.games.sheriff.rules.moves import Deputies
from companion.games.sheriff.rules.state import State
from companion.text.translation import _
from companion.view.keys import Key
from companion.view.panels import Cards, Face, Row

MOST_KEYED = 4
"""Two keys are left for drawing them, and for naming somebody else."""


def _named(first: int, second: int) -> Outcome:
    return Outcome(moves=[Deputies((first, second))], cue="turn")


def _drawn(state: State) -> Outcome:
    """Once a player has left, the deck can run short, and those who have served fill in."""
    shuffled = Random(os.urandom(16)).sample(state.present, len(state.present))
    return _named(*sorted(shuffled, key=state.served.__contains__)[:2])


def _deck(state: State, first: int | None) -> Sequence[Row]:
    def face(seat: int) -> Face:
        if seat in state.left:
            return Face(empty=True, owner=who(state, seat))
        caption = _("Has served") if seat in state.served else ""
        return replace(
            scene.star_face(_("Deputy") if seat == first else caption),
            owner=who(state, seat),
            faded=seat in state.served and seat != first,
            focus=seat == first,
            key=f"seat-{seat}",
        )

    faces = tuple(map(face, range(len(state.players))))
    return scene.staged(state, first, Cards(faces, is_by_seat=True))


def drawing(now: Now, entry: Entry) -> Prompt:
    state, naming = now.state, id_of(now.state, "naming")
    fresh = [seat for seat in state.present if seat not in state.served]
    keyed = fresh if len(fresh) <= MOST_KEYED else []

    def first(seat: int) -> Outcome:
        return Outcome(turn_to=naming, start_with=Entry({"first": seat}))

    is_last_pair = len(fresh) == 2
    draw = partial(_named, *fresh) if is_last_pair else partial(_drawn, state)
    label = report.names_of(state, fresh) if is_last_pair else _("Draw them")
    others = Key("any-seat", _("Somebody else") if keyed else _("Choose them"), emblem="players")
    return Prompt(
        question=_("Who are the Deputies?"),
        rows=_deck(state, None),
        ask=WhichSeat(state.players, keyed, first),
        actions=[
            Action(Key("deputies", label, emblem="sheriff/star"), draw, "confirm"),
            turning(others, naming),
            *(
                Action(scene.seat_key(state, seat), partial(first, seat), "unkeyed")
                for seat in state.present
                if seat not in keyed
            ),
        ],
        # The table may be naming another pair, so no seat answers this by itself.
        only_answer=draw if is_last_pair and now.viewer is None else None,
    )


def naming(now: Now, entry: Entry) -> Prompt:
    state, first = now.state, entry.number("first") if "first" in entry.values else None
    seats = seats_of(state.players, set(state.present) - {first})
    fields = [
        Choice("first", _("Who is the first Deputy?"), options=seats),
        Choice("second", _("Who is the other Deputy?"), options=seats),
    ]
    form = Form(fields, lambda entry: _named(entry.number("first"), entry.number("second")))
    return Prompt(rows=_deck(state, first), form=form)
