"""The one gate between secrets and what is shown.

Whatever is shown is built from a veiled game, so a screen cannot give away what it was never
given. Answers go to a twin of the screen, which is built with the secrets and never shown.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.game_api.game import AnyGame, History, Situation
from companion.game_api.prompt import Go, Open, Prompt, Result
from companion.view.events import Event
from companion.view.panels import ScoreSheet

AnySituation = Situation[Any]


def veiled_state(game: AnyGame, state: Any, viewer: int | None = None) -> Any:
    return game.veil.state(state, viewer) if game.veil and game.veil.state else state


def veiled_move(game: AnyGame, move: Any) -> Any:
    return game.veil.move(move, None) if game.veil else move


def veiled_history(
    game: AnyGame, history: History[Any], viewer: int | None = None, moves: int = 1
) -> History[Any]:
    """In a game whose state has secrets, it reaches back only over the last `moves`."""
    if game.veil is None or game.veil.state is None:
        return history
    state = game.veil.state(history.state, viewer)
    if history.earlier is None or not moves:
        return History(state, history.summary)
    earlier = veiled_history(game, history.earlier, viewer, moves - 1)
    return History(state, history.summary, game.veil.move(history.move, viewer), earlier)


def veiled(game: AnyGame, now: AnySituation, viewer: int | None) -> AnySituation:
    if (veil := game.veil) is None:
        return now
    return replace(
        now,
        history=veiled_history(game, now.history, viewer, max(len(now.just_made), 1)),
        entries={each: entry.veiled(viewer) for each, entry in now.entries.items()},
        just_made=tuple(veil.move(move, viewer) for move in now.just_made),
        whereabouts={},
    )


def gated(
    game: AnyGame, ask: Callable[[AnySituation], Prompt], now: AnySituation, viewer: int | None
) -> Prompt:
    """A question of the game's, as `viewer` may see it."""
    shown = ask(veiled(game, now, viewer))
    return replace(shown, rows=[*shown.rows], unveiled=game.veil and partial(ask, now))


def answered(prompt: Prompt, answer: Callable[[Prompt], Result]) -> Result:
    """What an answer to `prompt` does. A side screen that it opens is gated too."""

    def run(own: Prompt) -> Result:
        return own.divert(lambda: answer(own)) if own.divert else answer(own)

    if prompt.unveiled is None:
        return run(prompt)
    result = run(prompt.unveiled())
    if result is Go.STAY:
        run(prompt)  # A screen with a memory, such as a text field, keeps up with its twin.
    elif isinstance(result, Open) and not result.is_public:
        shown, twin = run(prompt), result.screen
        assert isinstance(shown, Open), "whether a screen opens must not depend on a secret"
        return replace(result, screen=lambda: replace(shown.screen(), unveiled=twin))
    return result


def event_of(game: AnyGame, history: History[Any]) -> Event:
    """The last move of `history`, as the whole table may hear of it."""
    public = veiled_history(game, history)
    assert public.earlier is not None
    text = game.rules.describe(public.earlier.state, public.move, public.state)
    return Event(public.move.__struct_config__.tag, text, getattr(public.move, "seat", None))


def sheet_of(game: AnyGame, state: Any) -> ScoreSheet:
    assert game.rules.sheet is not None
    return game.rules.sheet(veiled_state(game, state))
