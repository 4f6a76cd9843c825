"""Which screen a station shows: its base, and the side screens above that."""

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import Refusal
from companion.game_api.prompt import Action, Open, Prompt, Screen
from companion.table.faults import report

DEEPEST = 100
"""Each answer to a question of the log is a side screen."""


class Layer(Struct):
    screen: Screen
    page: int = 0
    sought: str = ""
    """What was typed to narrow its list down."""
    outlasts_moves: bool = False
    is_sheltered: bool = False
    """It outlasts moves whatever its prompt says."""


class Navigator:
    def __init__(self, base: Screen) -> None:
        self.base = Layer(base)
        self._base_topic = ""
        self._sides: list[Layer] = []
        self._menu_depth: int | None = None
        self._offered_screen: Layer | None = None
        self._offered_action: Action | None = None

    @property
    def has_side_screen(self) -> bool:
        return bool(self._sides)

    @property
    def is_in_menu(self) -> bool:
        return self._menu_depth is not None

    @property
    def has_offer(self) -> bool:
        return bool(self._offered_screen or self._offered_action)

    @property
    def top(self) -> Layer:
        return self._offered_screen or self.beneath_offer

    @property
    def beneath_offer(self) -> Layer:
        return self._sides[-1] if self._sides else self.base

    def prompt(self) -> Prompt:
        """The top screen. One that can no longer be built gives way to the one beneath."""
        while (top := self.top) is not self.base:
            try:
                prompt = top.screen()
                prompt = replace(prompt, rows=[*prompt.rows])  # Building them may fail too.
            except Refusal:
                self.back()
            except Exception as error:
                report(error)
                self.back()
            else:
                top.outlasts_moves = prompt.outlasts_moves or top.is_sheltered
                break
        else:
            prompt = self.base.screen()
            if (topic := prompt.topic or prompt.question) != self._base_topic:
                self._base_topic, self.base.page, self.base.sought = topic, 0, ""
        return _with_action(prompt, self._offered_action) if self._offered_action else prompt

    def offer(self, way_out: Screen | Action) -> None:
        self.drop_offer()
        if isinstance(way_out, Action):
            self._offered_action = way_out
        else:
            self._offered_screen = Layer(way_out)

    def drop_offer(self) -> None:
        self._offered_screen = self._offered_action = None

    def open(self, way: Open) -> None:
        if way.replace and self._offered_screen:
            self._offered_screen = Layer(way.screen)
            return
        self.drop_offer()
        is_sheltered = way.outlasts_moves or self.top.is_sheltered
        if self._sides and (way.replace or len(self._sides) >= DEEPEST):
            self._sides.pop()
        self._sides.append(Layer(way.screen, is_sheltered=is_sheltered))

    def back(self) -> None:
        if self.has_offer:
            self.drop_offer()
        else:
            self._close_above(len(self._sides) - 1)

    def toggle_menu(self, menu: Screen) -> None:
        if self._menu_depth is not None:
            self._close_above(self._menu_depth)
        else:
            self.drop_offer()
            self._menu_depth = len(self._sides)
            self._sides.append(Layer(menu))

    def close_all(self) -> None:
        self._close_above(0)

    def close_outdated(self) -> None:
        """After another source's move: the screens that were built for the state before it."""
        outdated = (depth for depth, side in enumerate(self._sides) if not side.outlasts_moves)
        self._close_above(next(outdated, len(self._sides)))

    def _close_above(self, depth: int) -> None:
        self.drop_offer()
        del self._sides[max(depth, 0) :]
        if self._menu_depth is not None and self._menu_depth >= len(self._sides):
            self._menu_depth = None


def _with_action(prompt: Prompt, action: Action) -> Prompt:
    twin = prompt.unveiled
    return replace(
        prompt,
        actions=[action, *prompt.actions],
        unveiled=twin and (lambda: _with_action(twin(), action)),
    )
