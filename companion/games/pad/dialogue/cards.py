"""Cards that are tagged for a sheet's rows.

A card's `kind` is its sheet's title, its `name` its row's, and its `cost` what it counts for, if
that is not 1. A counter, such as "row-3", has no sheet, and counts for that row of any.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from companion.games.pad.dialogue.words import name_of, title_of
from companion.games.pad.rules.sheet import (
    LARGEST,
    LONGEST_ROW_NAME,
    LONGEST_TITLE,
    MOST_ROWS,
    Sheet,
    SheetRow,
)
from companion.games.pad.shelf import shelf, shipped, titled
from companion.tags.cards import Card, Deck
from companion.text.names import clean_name, is_same_name
from companion.text.spelling import folded, whole_number
from companion.text.sums import signed
from companion.text.translation import N_, _
from companion.view.panels import Face

GAME_ID = "pad"
ROWS_IN_THE_TRAY = 12
COPIES_IN_THE_TRAY = 12
_INK = "#7A5C9E"


def card_for(sheet: Sheet, row: SheetRow, worth: int = 1) -> Card:
    return Card(GAME_ID, row.name, sheet.title, cost=None if worth == 1 else worth)


def worth_of(card: Card) -> int:
    return 1 if card.cost is None else card.cost


def _row_number(card: Card) -> int:
    return int(card.name.removeprefix("row-"))


def row_of(sheet: Sheet, card: Card) -> SheetRow | None:
    if card.game != GAME_ID:
        return None
    if not card.kind:
        return next(iter(sheet.asked[_row_number(card) - 1 :]), None)
    if not is_same_name(card.kind, sheet.title):
        return None
    return next((row for row in sheet.asked if is_same_name(row.name, card.name)), None)


def cards_among(tags: Mapping[str, Card]) -> set[Card]:
    return {card for card in tags.values() if card.game == GAME_ID}


def rows_with_cards(sheet: Sheet, tags: Mapping[str, Card]) -> set[str]:
    return {row.name for card in cards_among(tags) if (row := row_of(sheet, card))}


def _name(card: Card) -> str:
    if not card.kind:
        return _("Row {number}").format(number=_row_number(card))
    sheet = titled(card.kind, shipped())
    return name_of(sheet, card.name) if sheet else card.name


def label(card: Card) -> str:
    return _name(card) + ("" if card.cost is None else f" ({signed(card.cost)})")


def face(card: Card) -> Face:
    if not card.kind:
        return Face(_name(card), str(_row_number(card)), colour=_INK)
    return Face(_name(card), "" if card.cost is None else signed(card.cost), "pad/pad", _INK)


def box(card: Card) -> str:
    sheet = titled(card.kind, shipped())
    return title_of(sheet) if sheet else card.kind or _("Counters for any sheet")


def _read(cells: Mapping[str, str]) -> Card:
    name, title = clean_name(cells["card"]), clean_name(cells["kind"])
    if not name:
        raise ValueError("the card is missing: give the name of the sheet's row")
    if len(name) > LONGEST_ROW_NAME or len(title) > LONGEST_TITLE:
        limits = f"{LONGEST_ROW_NAME} letters, and a sheet's title {LONGEST_TITLE}"
        raise ValueError(f"a row's name has at most {limits}")
    if not title:
        counter = re.fullmatch(r"row([0-9]{1,2})", folded(name))
        if not counter or not 1 <= int(counter[1]) <= MOST_ROWS:
            raise ValueError(f'"{name}" needs its sheet\'s title in the column kind')
        name = f"row-{int(counter[1])}"
    worth = whole_number(cells["cost"] or "1")
    if worth is None or abs(worth) > LARGEST:
        wanted = f"a whole number from -{LARGEST} to {LARGEST}, in plain digits"
        raise ValueError(f'the cost "{cells["cost"]}" is not {wanted}')
    return Card(GAME_ID, name, title, cost=None if worth == 1 else worth)


def _doubt(card: Card, owners: Sequence[Any]) -> str:
    if not card.kind:
        return ""
    sheet = titled(card.kind, shelf(owners))
    if sheet is None:
        return f'there is no sheet "{card.kind}" yet'
    return "" if row_of(sheet, card) else f'"{sheet.title}" asks for no row "{card.name}"'


@cache
def _counters() -> tuple[Card, ...]:
    cards = (Card(GAME_ID, f"row-{index + 1}") for index in range(ROWS_IN_THE_TRAY))
    return tuple(card for card in cards for _copy in range(COPIES_IN_THE_TRAY))


DECK = Deck(
    cards=_counters,
    face=face,
    label=label,
    group=box,
    read=_read,
    note=N_("Each adds one to that row of any sheet"),
    box=box,
    doubt=_doubt,
)
