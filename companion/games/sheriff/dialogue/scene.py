"""What the screen shows of the market."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from companion.game_api.prompt import Prompt
from companion.game_api.screens import built_if_shown
from companion.games.common.seating import who
from companion.games.sheriff.dialogue.deck import face_of
from companion.games.sheriff.dialogue.ids import Now
from companion.games.sheriff.rules import report, scoring
from companion.games.sheriff.rules.cards import (
    GOODS,
    HIDDEN,
    LEGAL,
    ORDERS,
    declarable,
    emblem_of,
    face_down_in,
    legal_in,
)
from companion.games.sheriff.rules.checks import short_of_gold
from companion.games.sheriff.rules.moves import BOOTY, Give, Inspect, Pass, Settle, Trade
from companion.games.sheriff.rules.state import Bag, State
from companion.text.translation import _
from companion.view.keys import Key
from companion.view.panels import Banner, Cards, Face, Row, SeatBox, Seats, Tally, row
from companion.view.view import Look

LOOK = Look("#28161A", "#41252A", "#EDB95A", emblem="sheriff/star", pattern="lattice", serif=True)
BAG_INK = "#8A6238"
OFFICE_INK = "#5A3238"
STAGE_HEIGHT = 0.59


def title(state: State) -> str:
    if not state.is_in_play:
        return _("Final count")
    text = _("Round {round} of {rounds}").format(round=state.round, rounds=state.rounds)
    if not state.booty:
        return text
    cards = f" + {report.card_count(len(state.booty.cards))}" if state.booty.cards else ""
    return text + " · " + _("Booty") + f" {state.booty.gold}{cards}"


def office(state: State) -> str:
    return _("Deputy") if state.has_deputies else _("The Sheriff")


@lru_cache(maxsize=4)
def _titles(stands: tuple[tuple[str, ...], ...]) -> dict[tuple[int, str], str]:
    """Who would be King and Queen, going by the cards that lie face up."""
    return {
        (bonus.seat, bonus.good): "crown" if bonus.is_king else "sheriff/tiara"
        for bonus in scoring.bonuses([legal_in(stand) for stand in stands])
    }


def _tallies(state: State, seat: int, titles: dict[tuple[int, str], str]) -> tuple[Tally, ...]:
    stand = state.stands[seat]
    goods = [good for good in LEGAL if good in declarable(len(state.players)) or good in stand]
    legal = (
        Tally(emblem_of(good), stand.count(good), prize=titles.get((seat, good), ""))
        for good in goods
    )
    return (*legal, Tally(emblem_of(HIDDEN), len(face_down_in(stand))))


def seats(state: State, active: int | None = None) -> Seats:
    boxes, titles = [], _titles(state.stands) if state.is_in_play else {}
    for seat, stand in enumerate(state.stands):
        is_known, is_officer = state.is_bank or seat in state.counted, seat in state.officers
        is_gone = state.is_in_play and seat in state.left
        note = ""
        if is_gone:
            note = _("Has left")
        elif state.is_in_play and state.officers and not is_known:
            note = office(state) if is_officer else _("Merchant")
        orders = state.value_of(card for card in stand if card in ORDERS)
        boxes.append(
            SeatBox(
                who(state, seat),
                value=state.gold[seat] if is_known else None,
                unit="coin" if is_known else "",
                emblem="sheriff/star" if state.is_in_play and is_officer else "",
                note=note or (_("Orders {value}").format(value=orders) if orders else ""),
                tallies=_tallies(state, seat, titles) if is_known else (),
                active=seat == active,
                faded=is_gone,
            )
        )
    return Seats(tuple(boxes))


def seat_key(state: State, seat: int) -> Key:
    """What touching the seat's box or bag presses."""
    return Key(f"seat-{seat}", state.players[seat], seat=seat)


@built_if_shown
def staged(state: State, active: int | None, *panels: Cards | Banner) -> list[Row]:
    return [row(*panels, height=STAGE_HEIGHT), row(seats(state, active), height=1 - STAGE_HEIGHT)]


def offer_for(state: State, bag: Bag) -> int:
    """An offer lapses when its gold has been spent on something else."""
    return bag.offer if bag.offer <= state.gold[bag.seat] else 0


def _bag_face(state: State, seat: int) -> Face:
    bag = state.bags[seat]
    if bag is None:
        caption = _("Loaded") if state.is_loaded(seat) else ""
        return Face(emblem="sheriff/bag", colour=BAG_INK, caption=caption)
    captions = {
        "closed": _("Costs {gold} if true").format(gold=bag.penalty_if_true),
        "passed": _("Passed"),
        "opened": _("True") if bag.is_true else _("Caught"),
    }
    offer = offer_for(state, bag)
    return replace(
        face_of(bag.good),
        number=str(bag.count),
        caption=_("Offers {gold}").format(gold=offer) if offer else captions[bag.fate],
        faded=bag.fate != "closed",
        ident=f"claim-{state.round}-{seat}",
    )


def booty_face(state: State) -> Face:
    cards = state.booty.cards
    return Face(
        _("Booty"),
        str(state.booty.gold),
        "sheriff/booty",
        BAG_INK,
        caption=f"+ {report.card_count(len(cards))}" if cards else "",
    )


def star_face(caption: str) -> Face:
    return Face(emblem="sheriff/star", colour=OFFICE_INK, caption=caption)


def _face_over(state: State, seat: int) -> Face:
    if seat in state.merchants:
        return replace(_bag_face(state, seat), key=f"seat-{seat}")
    if seat not in state.officers:
        return Face(empty=True)
    if state.is_bank and state.deputies[:1] == (seat,):
        return replace(booty_face(state), key=BOOTY)
    return star_face(office(state))


def claims(state: State, focus: int | None = None) -> Cards:
    faces = (
        replace(
            _face_over(state, seat),
            owner=who(state, seat),
            focus=seat == focus,
        )
        for seat in range(len(state.players))
    )
    return Cards(tuple(faces), is_by_seat=True)


def claim(state: State, seat: int) -> Cards:
    return Cards((claims(state).faces[seat],))


def bag_cards(bag: Bag, cards: Sequence[str], *, opened: bool) -> Cards:
    faces = []
    for index, card in enumerate(cards):
        face = replace(face_of(card), ident=f"bag-{bag.round}-{bag.seat}-{index}")
        if opened and card == bag.good:
            face = replace(face, mark="true", caption=_("To the stand"))
        elif opened and card != HIDDEN:
            fine = _("Discard, fine {penalty}").format(penalty=GOODS[card].penalty)
            face = replace(face, mark="false", caption=fine)
        elif opened:
            face = replace(face, caption="…")  # With its line kept, no card moves as it turns.
        faces.append(face)
    return Cards((*faces, *[Face(empty=True)] * (bag.count - len(cards))))


def valued(state: State, card: str) -> Face:
    """An order card bears its value, since only the owner's box says what that is."""
    face = face_of(card)
    return replace(face, number=str(state.value_of([card]))) if card in ORDERS else face


def piled(cards: Iterable[str], face: Callable[[str], Face] = face_of) -> list[Face]:
    return [replace(face(card), copies=n, ident=card) for card, n in Counter(cards).items()]


def piles(cards: Iterable[str], empty: int = 0) -> Cards:
    faces = piled(cards)
    return Cards((*faces, *[Face(empty=True)] * (empty if empty or faces else 1)))


def _verdict(now: Now, bag: Bag) -> Banner:
    state = now.state
    assert now.history.earlier is not None
    purses = now.history.earlier.state.gold
    short = [fine.debtor for fine in scoring.fines_for(bag) if purses[fine.debtor] < fine.owed]
    details = []
    if state.is_bank and short:
        details = [short_of_gold(state.players[seat], purses[seat]) for seat in short]
        details += [] if state.debts else [_("The rest is forgiven.")]
    text = _("True! {fine}") if bag.is_true else _("Caught! {fine}")
    return Banner(
        text.format(fine=report.fine_text(state, bag)),
        " ".join(details),
        tone="good" if bag.is_true else "bad",
    )


@built_if_shown
def _result(cards: Cards, banner: Banner, state: State) -> list[Row]:
    return [row(cards, height=0.44), row(banner, height=0.17), row(seats(state), height=0.39)]


def _turned_over(state: State, count: int) -> Cards:
    """Of a loaded bag the true cards come first, so that a lie is the last thing to show."""
    bag = state.dealt[-1]
    cards = sorted(bag.cards, key=lambda card: state.is_loaded(bag.seat) and card != bag.good)
    return bag_cards(bag, [*cards[:count], *[HIDDEN] * (bag.count - count)], opened=True)


def opening(now: Now) -> list[Prompt]:
    """The cards of a loaded bag turn over one by one, before any gold has moved."""
    state, move, earlier = now.state, last_made(now), now.history.earlier
    if not (isinstance(move, Inspect) and state.is_loaded(move.seat) and earlier):
        return []
    claim, merchant = report.claim_text(state.dealt[-1]), who(state, move.seat)
    said = _("{name} said {claim}").format(name=merchant.name, claim=claim)
    return [
        Prompt(
            question=_("{name}'s bag is opened…").format(name=merchant.name),
            asked=merchant,
            rows=_result(_turned_over(state, count), Banner(said, who=merchant), earlier.state),
        )
        for count in range(len(move.cards) + 1)
    ]


def last_made(now: Now) -> object:
    return now.just_made[-1] if now.just_made else None


def latest_result(now: Now) -> Sequence[Row] | None:
    """What the last input did, if that is worth the whole screen."""
    state = now.state
    match last_made(now):
        case Inspect():
            bag = state.dealt[-1]
            return _result(_turned_over(state, bag.count), _verdict(now, bag), state)
        case Pass(seat):
            bag, name = state.dealt[-1], state.players[seat]
            count = len(face_down_in(bag.cards))
            detail = _("Face down: {cards}").format(cards=report.card_count(count)) if count else ""
            banner = Banner(_("{name}'s bag passes").format(name=name), detail, who(state, seat))
            return _result(bag_cards(bag, bag.cards, opened=False), banner, state)
        case Settle(cards):
            worth = _("Worth {value}").format(value=state.value_of(cards))
            return _result(piles(cards), Banner(_("The debt is settled"), worth), state)
        case Trade():
            banner = Banner(report.trade_text(state), tone="strong")
            return _result(Cards((valued(state, state.trades[-1][2]),)), banner, state)
    return None


@built_if_shown
def market(now: Now, focus: int | None = None) -> Sequence[Row]:
    state, move = now.state, last_made(now)
    if isinstance(move, Give):
        gift = Banner(report.gift_text(state, move), emblem="coin", tone="strong")
        return _result(claims(state, focus), gift, state)
    return staged(state, focus, claims(state, focus))
