"""The actions and screens that games and the table have in common."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial, wraps
from typing import Any, ParamSpec

from msgspec import Struct
from msgspec.structs import replace

from companion.game_api.prompt import Action, Go, OneOf, Open, Prompt, Reading, Result, Screen
from companion.text.translation import _
from companion.view.keys import Key, Role
from companion.view.panels import Banner, Line, Lines, Row, row
from companion.view.view import Look

MOST_UNSEARCHED = 12
"""A list of so many is read sooner than it is searched."""

_Arguments = ParamSpec("_Arguments")


class _UnbuiltRows(Sequence[Row]):
    def __init__(self, build: Callable[[], Sequence[Row]]) -> None:
        self._build = build

    @cached_property
    def _rows(self) -> Sequence[Row]:
        return self._build()

    def __getitem__(self, place: Any) -> Any:
        return self._rows[place]

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return len(self._rows)


def built_if_shown(
    rows: Callable[_Arguments, Sequence[Row]],
) -> Callable[_Arguments, Sequence[Row]]:
    """For a function that always gives some rows. Most prompts are built only to take an answer."""

    @wraps(rows)
    def unbuilt(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> Sequence[Row]:
        return _UnbuiltRows(partial(rows, *arguments, **named))

    return unbuilt


def back() -> Action:
    return Action(Key("back", _("Back")), lambda: Go.BACK, "back")


def opens(key_id: str, label: str, screen: Screen, role: Role = "answer") -> Action:
    return Action(Key(key_id, label), lambda: Open(screen), role)


def private(prompt: Prompt) -> Prompt:
    """A question whose words or answers can tell its seat's secret, so all of it folds away."""
    rows = [replace(each, is_private=True) for each in prompt.rows]
    return replace(prompt, rows=[*rows, Row((), is_private=True, covers_question=True)])


class ListItem(Struct, frozen=True):
    """An action, and the line that explains it."""

    action: Action
    text: str
    value: str = ""
    detail: str = ""
    emblem: str = ""


def lines_of(items: Sequence[ListItem | None], is_whole: bool = False) -> Row:
    """Unless `is_whole`, it shows only those on the present page of keys."""
    lines = tuple(
        Line(item.text, item.value, item.detail, emblem=item.emblem, key=item.action.key.id)
        for item in items
        if item
    )
    return row(Lines(lines, follows_keys=not is_whole))


def listing(
    question: str,
    items: Sequence[ListItem | None],
    actions: Sequence[Action | None] | None = None,
    look: Look | None = None,
) -> Prompt:
    """A list to choose from, which can be searched if it is long. `actions` default to Back."""
    answers = [item.action if item else None for item in items]
    return Prompt(
        question=question,
        look=look,
        rows=[lines_of(items)],
        ask=OneOf(answers, is_searchable=len(answers) > MOST_UNSEARCHED),
        actions=[back()] if actions is None else actions,
    )


def reading(lines: Sequence[Line], on_a_page: int) -> Reading:
    starts = range(0, len(lines), on_a_page)
    pages = [[row(Lines(tuple(lines[start : start + on_a_page])))] for start in starts]
    return Reading(pages, is_searchable=len(lines) > MOST_UNSEARCHED)


def confirm(
    question: str, consequence: str, key: Key, then: Callable[[], Result], detail: str = ""
) -> Prompt:
    """`key` takes the first place, which no key that leads here has, so a double press is safe."""
    return Prompt(
        question=question,
        rows=[row(Banner(consequence, detail, emblem="warning"))],
        actions=[Action(key, then, place=1), back()],
    )
