"""A seat pays for its purchases. Only their costs are ever shown."""

from collections.abc import Iterator
from functools import partial

from companion.errors import Refusal
from companion.game_api.entries.entry import Entry, Item
from companion.game_api.entries.fields import Option, Pile
from companion.game_api.outcome import Outcome, Scan
from companion.game_api.prompt import Form, Prompt, Screen
from companion.game_api.questions import Question, turning
from companion.game_api.screens import built_if_shown, opens
from companion.games.common.seating import who
from companion.games.sukimono.dialogue import ordering, scene, whereabouts
from companion.games.sukimono.dialogue.scene import Now
from companion.games.sukimono.dialogue.trade import costs
from companion.games.sukimono.dialogue.whereabouts import CARDS
from companion.games.sukimono.rules import trade
from companion.games.sukimono.rules.cards import OBJECT
from companion.games.sukimono.rules.report import ryo_text, sum_text
from companion.games.sukimono.rules.state import Bought, Buy, State
from companion.text.translation import _
from companion.view.keys import Key
from companion.view.panels import Banner, Cards, Face, Line, Lines, Row, row

FEWEST_COSTS, MOST_COSTS = 5, 8
"""So many have a key: enough for the keys to stay put, and few enough to go round quickly."""


def question_id(state: State, seat: int) -> str:
    return f"pay/{state.round}/{seat}"


def questions(now: Now) -> Iterator[Question]:
    """A seat that has finished can pay ahead, while the others still search."""
    state = now.state
    for seat in state.payers if state.is_bank and state.phase in ("search", "pay") else ():
        own = partial(Question, question_id(state, seat), partial(_paying, now, seat), [seat], seat)
        yield own(when="now" if state.phase == "pay" else "early", makes=Buy)


def _bought(entry: Entry) -> tuple[Bought, ...]:
    return tuple(Bought(int(item.name), item.secret or None) for item in entry.pile(CARDS))


def _paying(now: Now, seat: int, entry: Entry) -> Prompt:
    state, cards = now.state, _bought(entry)
    total = sum(card.cost for card in cards)
    left = state.ryo[seat] - total
    dearest = min(max(left, FEWEST_COSTS), MOST_COSTS)

    def added(cost: int, uid: str = "", type_: str = "") -> Outcome:
        return Outcome(entry=entry.adding(CARDS, Item(str(cost), uid, type_)), cue="card")

    def tapped(scan: Scan) -> Outcome:
        if scan.card.kind != OBJECT or scan.card.cost is None:
            raise Refusal(_("That is a wanted card. Tap an object."))
        whereabouts.check_unbought(now, scan.uid)
        return added(scan.card.cost, scan.uid, whereabouts.type_of(now, scan))

    def unknown(uid: str) -> Screen:
        whereabouts.check_unbought(now, uid)
        about = _("What it is stays secret, so it counts as an unscanned card.")
        return costs.side_screen(Banner(about, emblem="back"), partial(added, uid=uid))

    def paid(entry: Entry) -> Outcome:
        move, tags = Buy(seat, _bought(entry)), whereabouts.put(entry.pile(CARDS), seat)
        return Outcome(moves=[move], whereabouts=tags, cue="coins" if move.cards else "accepted")

    options = [Option(costs.cost_key(cost), Item(str(cost))) for cost in costs.up_to(dearest)]
    larger = costs.side_screen(Banner(_("A dearer card"), emblem="back"), added)
    return Prompt(
        question=_("{name}, what did you buy?").format(name=state.players[seat]),
        asked=who(state, seat),
        hint=_("Press the cost of each card"),
        tap_hint=_("Tap each card face down, or press its cost"),
        rows=_rows(state, seat, [card.cost for card in cards]),
        entered=sum_text([card.cost for card in cards]),
        form=Form(
            [Pile(CARDS, options=options, starts_over=True)],
            paid,
            Key("buy", _("Pay {ryo}").format(ryo=total) if cards else _("Nothing")),
            check=lambda entry: trade.check_affordable(state, seat, _bought(entry)),
        ),
        picker=costs.picker(added, left),
        actions=[
            ordering.renumbering(state, seat, "extra", question_id(state, seat)),
            opens("larger", _("Larger"), larger, "extra").only_if(left > dearest),
            *(
                turning(Key(_payer_id(other), name), question_id(state, other), "unkeyed")
                for other, name in enumerate(state.players)
                if other != seat
            ),
        ],
        on_card=tapped,
        name_tag=unknown,
    )


def _payer_id(seat: int) -> str:
    return f"payer-{seat}"


@built_if_shown
def _rows(state: State, seat: int, prices: list[int]) -> list[Row]:
    backs = [
        Face(number=str(cost), down=True, ident=f"bought-{seat}-{index}")
        for index, cost in enumerate(prices)
    ]
    left = _("{ryo} left").format(ryo=ryo_text(state.ryo[seat] - sum(prices)))
    below = [Lines((Line(sum_text(prices), left, emblem=scene.RYO, tone="strong"),))]
    if state.may_reorder:
        text = _("Number {number}").format(number=state.order.index(seat) + 1)
        line = Line(text, detail=_("Took another?"), key=ordering.renumber_id(seat))
        below.append(Lines((line,), width=0.5))
    return [
        row(Cards((*backs, Face(empty=True, focus=True))), height=0.45),
        row(*below, height=0.28),
        row(scene.seats(state, [seat], touch=_payer_id), height=scene.SEATS_HEIGHT),
    ]
