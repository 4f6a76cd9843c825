"""A result is led up to by a game's scenes, on every screen that shows it.

The move is stored, and the keys are already those that follow it, so nobody has to wait.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from companion.game_api.prompt import Prompt
from companion.game_api.veiling import veiled
from companion.table.faults import report
from companion.table.input.stations import seat_of
from companion.table.session import Session
from companion.view.panels import Row
from companion.view.timings import SCENE_SECONDS
from companion.view.update import SeatView, Update
from companion.view.view import Cue, View


class Suspense:
    def __init__(self, session: Session, enabled: bool) -> None:
        self._session = session
        self._enabled = enabled
        self._scenes: list[Prompt] = []
        """The one on show, and those to come."""
        self._history: object = None
        self._cue: Cue | None = None
        """The result's own, which is held back."""
        self._cue_now: Cue | None = None
        self._seats_before: Mapping[int, SeatView] = {}
        self.due: float | None = None
        """When the next scene begins."""

    def follow(self, update: Update, earlier: Update | None) -> None:
        """Another move, or any input at the table, cuts the scenes short."""
        play = self._session.play
        history, cue = play and play.position.history, update.view.cue
        if history is not self._history or (update.cause and seat_of(update.cause) is None):
            self._scenes = self._scenes_of(update) if history is not self._history else []
            self._history, self._cue = history, cue
            self._seats_before = earlier.seat_views if earlier else {}
            self.due = self._session.now + SCENE_SECONDS if self._scenes else None
            cue = "accepted"
        self._cue_now = cue

    def staged(self, update: Update) -> Update:
        """The update that was followed last, as it is to be shown."""
        return self._staged(update, self._cue_now) if self._scenes else update

    def next_scene(self, now: float, latest: Update) -> Update | None:
        """Or the result itself, once the time has come."""
        if self.due is None or now < self.due:
            return None
        passed = 1 + int((now - self.due) / SCENE_SECONDS)
        del self._scenes[:passed]
        self.due = self.due + passed * SCENE_SECONDS if self._scenes else None
        again = replace(latest, events=(), is_answer=False, cause=None)
        return self._staged(again, "card" if self._scenes else self._cue)

    def _scenes_of(self, update: Update) -> list[Prompt]:
        """None after Undo or Redo, whose events are not the move's own."""
        play = self._session.play
        move = play and play.position.history.move
        if not (self._enabled and play and move):
            return []
        if not any(event.kind == move.__struct_config__.tag for event in update.events):
            return []
        try:
            now = veiled(play.game, self._session.situation(), None)
            return list(play.game.dialogue.suspense(now))
        except Exception as error:
            report(error)
            return []

    def _staged(self, update: Update, cue: Cue | None) -> Update:
        heading = (update.watched or update.view).question

        def staged(view: View, before: View | None = None) -> View:
            view = replace(view, cue=cue)
            if not self._scenes or self._scenes[-1].rows[0] not in view.rows:
                return view
            scene = self._scenes[0]
            rows = (*_private_rows(view, before), *scene.rows)
            view = replace(view, rows=rows, hint="", remark="")
            is_headed = view.question == heading
            return replace(view, question=scene.question, asked=scene.asked) if is_headed else view

        def seat_staged(seat: int, own: SeatView) -> SeatView:
            before = self._seats_before.get(seat)
            earlier = before.view if before and before.phone == own.phone else None
            return replace(own, view=staged(own.view, earlier))

        return replace(
            update,
            view=staged(update.view),
            hosted=update.hosted and staged(update.hosted),
            watched=update.watched and staged(update.watched),
            seat_views={seat: seat_staged(seat, own) for seat, own in update.seat_views.items()},
        )


def _private_rows(view: View, before: View | None) -> list[Row]:
    """A seat's own score would tell the result, so it waits too, unless it is in a question."""
    if before is None or any(row.covers_question for row in (*view.rows, *before.rows)):
        before = view
    return [row for row in before.rows if row.is_private]
