"""Counting a stand and its gold: at the end, or as a correction.

A number that has not been entered follows the stand, so a gift in the meantime is not undone.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from companion.errors import Refusal
from companion.game_api.entries.entry import Entry, Item
from companion.game_api.entries.fields import AnyField, Number, Option, Pile
from companion.game_api.entries.filling import Filling
from companion.game_api.game import History
from companion.game_api.outcome import Outcome, Scan
from companion.game_api.prompt import Action, Form, Prompt
from companion.game_api.questions import turning
from companion.games.common.outcomes import recounted
from companion.games.common.seating import who
from companion.games.sheriff.dialogue import scene, whereabouts
from companion.games.sheriff.dialogue.deck import key_of
from companion.games.sheriff.dialogue.entering import as_on_a_stand, in_use, with_taps
from companion.games.sheriff.dialogue.ids import Kind, Now, id_of
from companion.games.sheriff.rules import report
from companion.games.sheriff.rules.cards import (
    GOODS,
    HIDDEN,
    LEGAL,
    ORDERS,
    declarable,
    emblem_of,
    face_down_in,
    is_face_down,
    masked,
    name_of,
)
from companion.games.sheriff.rules.checks import check_cards
from companion.games.sheriff.rules.moves import MOST_GOLD, Count
from companion.games.sheriff.rules.state import STARTING_GOLD, State
from companion.text.translation import _
from companion.view.keys import Key

COUNTS = range(60)
USUAL_COUNTS = range(15)
COINS = (1, 5, 20, 50)
MENDING_COINS = (-1, 1, 5, 20)
COMMON_CONTRABAND = ("pepper", "mead")
"""So many stands hold several that a number is quicker than a press for each card."""


def numbered(state: State) -> tuple[str, ...]:
    """The cards that are asked for by number. All others are entered one by one."""
    return (*declarable(len(state.players)), *([HIDDEN] if state.is_in_play else COMMON_CONTRABAND))


def _in_sight(state: State, seat: int) -> Sequence[str]:
    return masked(state.stands[seat]) if state.is_in_play else state.stands[seat]


def _is_suggested(state: State, seat: int) -> bool:
    """With real coins, the count starts from the bags that were loaded."""
    return bool(state.stands[seat]) and not state.is_bank and seat not in state.counted


def start(state: State, seat: int) -> Entry:
    """Counting again is begun from the first, so that the last seat's count waits for it."""
    common = (*numbered(state), HIDDEN)
    rare = [Item(card) for card in _in_sight(state, seat) if card not in common]
    if _is_suggested(state, seat):
        return Entry({"cards": tuple(rare)}, focus="cards" if seat in state.unseen else "gold")
    entry = Entry({"cards": tuple(rare)} if rare else {})
    is_again = state.phase == "count" and (state.is_bank or seat in state.counted)
    return entry.setting("again", "yes") if is_again else entry


def other_stands(state: State, seat: int) -> list[Action]:
    kind: Kind = "reveal" if state.is_bank else "count"
    others = state.uncounted if state.phase == "count" and seat in state.uncounted else ()
    return [
        turning(scene.seat_key(state, other), id_of(state, kind, other), "unkeyed")
        for other in others
        if other != seat
    ]


def _how_many(state: State, seat: int, card: str, default: int) -> Number:
    ask = _("{name}: how many cards of {good}?")
    if card == HIDDEN:
        ask = _("{name}: how many cards lie face down?")
    return Number(
        card,
        ask.format(name=state.players[seat], good=name_of(card)),
        emblem=emblem_of(card),
        allowed=COUNTS,
        usual=USUAL_COUNTS,
        default=default,
    )


def _purse(state: State, seat: int) -> Number:
    """Gold only changes hands, so the last purse is known, unless Deputies discard some."""
    is_known = state.is_bank or seat in state.counted
    gold, hint = state.gold[seat], ""
    rest = STARTING_GOLD * len(state.players) - sum(state.gold)
    if not (is_known or state.has_deputies) and state.uncounted == [seat] and rest >= 0:
        gold, hint = rest, _("All that is left")
    return Number(
        "gold",
        _("{name}: how much gold?").format(name=state.players[seat]),
        hint,
        emblem="coin",
        allowed=range(MOST_GOLD + 1),
        coins=MENDING_COINS if is_known or hint else COINS,
        default=gold,
    )


def _with_face_down(known: Sequence[str], count: int) -> list[str]:
    """If some go, nobody knows which are left."""
    kept = known if count >= len(known) else []
    return [*kept, *[HIDDEN] * (count - len(kept))]


def _counted(now: Now, count: Count) -> Outcome:
    outcome = _after_the_end(now.history, count) if now.history.is_over else Outcome(moves=[count])
    return replace(outcome, cue="turn")


def _after_the_end(history: History[State], count: Count) -> Outcome:
    """A Deputy's count takes in the last Booty, so with Deputies it must be the last move."""
    assert history.earlier is not None
    before = history.earlier
    if not (before.state.has_deputies and before.state.is_in_play and before.state.is_bank):
        return recounted(history, count)
    later = [before.move, history.move] if before.state.phase == "booty" else [history.move]
    # A face-down card keeps the game open for that count.
    unfinished = Count(count.seat, (*before.state.stands[count.seat], HIDDEN))
    return Outcome(retract=len(later), moves=[unfinished, *later, count])


def _shown(state: State, seat: int, cards: Sequence[str], form: Form) -> Prompt:
    rows = scene.staged(state, seat, scene.piles(cards))
    return Prompt(asked=who(state, seat), rows=rows, form=form)


def gold(now: Now, entry: Entry, seat: int) -> Prompt:
    count = Count(seat, now.state.stands[seat], entry.number("gold"))
    form = Form([_purse(now.state, seat)], lambda e: _counted(now, count), Key("count", _("Done")))
    return _shown(now.state, seat, _in_sight(now.state, seat), form)


def face_down(now: Now, entry: Entry, seat: int) -> Prompt:
    state, stand = now.state, now.state.stands[seat]

    def counted(entry: Entry) -> Outcome:
        face_up = [card for card in stand if not is_face_down(card)]
        cards = (*face_up, *_with_face_down(face_down_in(stand), entry.number(HIDDEN)))
        forgotten = whereabouts.counted(now.whereabouts, seat, [HIDDEN], ())
        return replace(_counted(now, Count(seat, cards, state.gold[seat])), whereabouts=forgotten)

    field = _how_many(state, seat, HIDDEN, len(face_down_in(stand)))
    return _shown(state, seat, _in_sight(state, seat), Form([field], counted))


def _defaults(state: State, entry: Entry, seat: int) -> dict[str, int]:
    """Any tap counts the legal goods afresh, and a tap of contraband that too."""
    stand, tapped = _in_sight(state, seat), [item.name for item in entry.pile("tapped")]
    return {
        card: (tapped if (tapped if card in LEGAL else face_down_in(tapped)) else stand).count(card)
        for card in numbered(state)
    }


def _rare(state: State, entry: Entry, seat: int) -> Pile:
    def option(card: str) -> Option:
        """An order card goes by its value, which is what its owner can read on it."""
        key = key_of(card)
        if card in ORDERS:
            key = replace(key, label=_("Order {value}").format(value=state.value_of([card])))
        return Option(key, Item(card))

    kinds = in_use(state, ORDERS if state.is_in_play else (*GOODS, *ORDERS))
    cards = dict.fromkeys([*kinds, *entry.cards("cards")])
    return Pile(
        "cards",
        _("{name}: any more cards?").format(name=state.players[seat]),
        options=[option(card) for card in cards if card not in numbered(state)],
        is_tallied=True,
    )


def stand(now: Now, entry: Entry, seat: int) -> Prompt:
    state, tapped, defaults = now.state, entry.pile("tapped"), _defaults(now.state, entry, seat)
    # Digits that are still being typed may be far out of range, and each is a card to draw.
    numbers = {card: min(entry.number(card, usual), COUNTS[-1]) for card, usual in defaults.items()}
    cards = [*Counter(numbers).elements(), *entry.cards("cards")]

    def counted(entry: Entry) -> Outcome:
        known = face_down_in(item.card for item in tapped) or face_down_in(state.stands[seat])
        named = [card for card in cards if card != HIDDEN]
        named += _with_face_down(known, numbers.get(HIDDEN, 0))
        before = Counter(_in_sight(state, seat))
        changed = (before - Counter(cards)) + (Counter(cards) - before)
        piles = masked([*changed, *(item.name for item in tapped), *LEGAL * bool(tapped)])
        moved = whereabouts.counted(now.whereabouts, seat, piles, tapped)
        count = Count(seat, tuple(named), entry.number("gold"))
        return replace(_counted(now, count), whereabouts=moved)

    is_suggested = _is_suggested(state, seat)
    is_as_loaded = is_suggested and seat not in state.unseen and "mend" not in entry.values
    rare, purse = _rare(state, entry, seat), _purse(state, seat)
    if not (entry.focus == "gold" or state.is_bank or seat in state.counted):
        purse = replace(purse, default=None)  # No stand is counted before its gold was asked for.
    counts = [
        replace(field, label=name_of(field.id), is_optional=bool(tapped) or is_as_loaded)
        for field in (_how_many(state, seat, card, default) for card, default in defaults.items())
    ]
    # A pile that starts with cards is not asked for in its turn, so it comes first.
    fields: list[AnyField] = (
        [rare, *counts] if is_suggested else [*counts, *[rare] * bool(rare.options)]
    )
    fields.append(replace(purse, label=_("Gold")))
    form = Form(fields, counted, Key("count", _("Done")), ends_when_full=False)
    lost = face_down_in((Counter(_in_sight(state, seat)) - Counter(cards)).elements())
    hint = _("Taken off the stand: {cards}").format(cards=report.cards_text(lost)) if lost else ""
    if is_suggested and not (hint or tapped):
        hint = _("The cards are from the loaded bags")
        hint += _(". ") + _("Add those of the others") if seat in state.unseen else ""

    def mend() -> Outcome:
        return Filling(fields, entry.setting("mend", "yes")).turn_to(rare)

    mending = Action(Key("mend-cards", _("Other cards"), emblem="pencil"), mend, "extra")
    prompt = replace(
        _shown(state, seat, cards, form),
        hint=hint,
        tap_hint=hint or (_("Or tap every card of the stand") if not entry.is_begun else ""),
        actions=[mending.only_if(is_as_loaded and not tapped), *other_stands(state, seat)],
    )
    nameable = (*((*LEGAL, HIDDEN) if state.is_in_play else GOODS), *in_use(state, ORDERS))
    return with_taps(prompt, tapped, partial(_tapped, now, entry, seat), nameable)


def _tapped(now: Now, entry: Entry, seat: int, scan: Scan) -> Outcome:
    state, owner = now.state, whereabouts.owner(now.whereabouts, scan.uid)
    if owner is not None and owner != seat:
        raise Refusal(_("That card was counted for {name}.").format(name=state.players[owner]))
    check_cards(state, [scan.card.name], may_hide=True)
    item = (as_on_a_stand if state.is_in_play else Item)(scan.card.name, scan.uid)
    rare = Counter(entry.cards("cards"))
    if is_face_down(item.name) and not face_down_in(entry.cards("tapped")):
        rare -= Counter(face_down_in(_in_sight(state, seat)))
    if item.name in ORDERS:
        rare[item.name] = 1
    elif item.name not in numbered(state):
        rare[item.name] += 1
    elif item.name in entry.values:
        entry = entry.setting(item.name, entry.number(item.name) + 1)
    if rare or "cards" in entry.values:
        entry = entry.setting("cards", tuple(map(Item, rare.elements())))
    onward = entry if entry.typing or entry.focus == "gold" else replace(entry, focus="cards")
    return Outcome(entry=onward.adding("tapped", item), cue="card")
