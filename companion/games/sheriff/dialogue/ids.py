"""How one question names another."""

from typing import Literal

from companion.game_api.entries.entry import BLANK
from companion.game_api.game import Situation
from companion.game_api.outcome import Outcome
from companion.games.sheriff.rules.state import State

Now = Situation[State]
Kind = Literal[
    "deputies", "naming", "load", "declare", "redeclare", "offer", "bags", "judge", "bag", "cards",
    "differs", "giver", "gift", "paid", "debt", "trader", "trade", "share", "split", "count",
    "gold", "face-down", "reveal", "idle", "over",
]  # fmt: skip


def id_of(state: State, kind: Kind, *whose: object) -> str:
    """Such as "gift/3/1". Entries are stored under it, so it never changes."""
    stage = state.round if state.is_in_play else state.phase
    found = f"{kind}/{stage}"
    for part in whose:
        found += "" if part is None else f"/{part}"
    return found


def debt_id(state: State) -> str:
    return id_of(state, "debt", state.dealt[-1].seat, state.debts[0].debtor)


def instead(state: State, kind: Kind, *whose: object) -> Outcome:
    """Leaves this question for that one, so that Cancel does not come back to it."""
    return Outcome(entry=BLANK, turn_to=id_of(state, kind, *whose))
