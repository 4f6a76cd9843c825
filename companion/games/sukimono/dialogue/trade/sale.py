"""A sale that is being put together. Each card of its entry is named by its slot on the list,
which holds even if its type is identified meanwhile.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from companion.game_api.entries.entry import BLANK, Entry, Item
from companion.game_api.outcome import Outcome
from companion.game_api.prompt import Action, Offer, Prompt
from companion.game_api.screens import back, built_if_shown
from companion.games.common.seating import who
from companion.games.sukimono.dialogue import ordering, scene, whereabouts
from companion.games.sukimono.dialogue.scene import Now
from companion.games.sukimono.dialogue.whereabouts import CARDS
from companion.games.sukimono.rules import market, trade
from companion.games.sukimono.rules.report import objects_text, ryo_text, surplus_warning
from companion.games.sukimono.rules.state import Sell
from companion.games.sukimono.rules.veil import veiled_state
from companion.text.translation import _
from companion.view.keys import Key
from companion.view.panels import Banner, Lines, Row

SLOT = "slot"
"""In the entry while the number of that card's copies is being asked."""
OVERRULED = "overruled"
ALL = "all"
"""In an entry that was filled with all that is wanted, and so tells what the seat holds."""


def copy_id(slot: int) -> str:
    """The key that adds one copy."""
    return f"copy-{slot + 1}"


class Sale:
    def __init__(self, now: Now, seat: int, entry: Entry) -> None:
        self.now, self.seat, self.entry = now, seat, entry
        self.state = state = now.state
        self.name = state.players[seat]
        # An earlier seller may have taken a card off the list since this was prepared.
        listed = (state.wanted[int(item.name)] for item in entry.pile(CARDS))
        self.types = tuple(card.type for card in listed if card)
        self.deals = trade.deals_of(state, seat, self.types)
        self.unentered = len(state.held[seat]) - len(self.types) if state.is_bank else None
        """How many more objects the seat holds, which is public. None with real coins."""
        self.is_impossible = not self.deals and (self.unentered == 0 or not any(state.wanted))

    @property
    def warning(self) -> str:
        if self.unentered is not None and self.unentered < 0:
            return _("That is more than the {objects} that {name} holds").format(
                objects=objects_text(len(self.state.held[self.seat])), name=self.name
            )
        if len(self.types) < len(self.entry.pile(CARDS)):
            return _("A card has left the list, so its copies are not sold")
        return "".join(surplus_warning(self.state.deals, self.deals))

    def receipt(self) -> Lines:
        return scene.receipt(self.deals, self.state.deals, _("This sale"))

    @built_if_shown
    def rows(self) -> list[Row]:
        # An offer's rows do not pass the gate.
        state = veiled_state(self.state, None)
        side = self.receipt() if self.deals else scene.last_sale(state, state.round)
        seats = scene.seats(state, [self.seat], touch=ordering.renumber_id)
        return scene.staged(
            seats,
            scene.board(state, self.types, copy_id),
            side or Banner(_("Nothing yet"), tone="quiet"),
        )

    def check(self) -> None:
        """S11. What is keyed is not checked against what is held, or keys could ask for that."""
        trade.list_after(self.state, self.types)

    def added(self, slot: int, copies: int = 1, uid: str = "", type_: str = "") -> Outcome:
        kept = {name: v for name, v in self.entry.values.items() if name in (CARDS, OVERRULED, ALL)}
        entry = Entry(kept).adding(CARDS, *[Item(str(slot), uid, type_)] * copies)
        fuller = Sale(self.now, self.seat, entry)
        fuller.check()
        surplus = trade.surplus(self.state.deals, fuller.deals)
        is_too_many = market.card_at(self.state.wanted, slot).type in surplus
        return Outcome(entry=entry, cue="warning" if is_too_many else "card")

    def all_wanted(self) -> list[Item]:
        """Of the objects that were tapped when they were bought, so that none is tapped again."""
        held, items = Counter(card.type for card in self.state.held[self.seat]), list[Item]()
        for slot, card in enumerate(self.state.wanted):
            if card and (copies := market.sellable(card, held[card.type])):
                tags = whereabouts.tags_with(self.now, self.seat, card.type)
                # Unless they all go, nobody knows which tags are left.
                tags = tags if len(tags) == copies == held[card.type] else [""] * copies
                items += [Item(str(slot), uid, card.type if uid else "") for uid in tags]
        return items

    def key(self) -> Key:
        if not self.deals:
            return Key("sell", _("Nothing"))
        return Key("sell", _("Sell"), ryo_text(sum(deal.takings for deal in self.deals)))

    def confirmed(self) -> Outcome:
        """What is held is secret, so the table is asked first only if there are too many."""
        held = self.state.held[self.seat]
        lacks = self.state.is_bank and trade.after_handing_in(held, self.types)[1] > 0
        if not lacks or OVERRULED in self.entry.values:
            return self._sold(anyway=lacks)
        message = _("{name} did not buy all of those.").format(name=self.name)
        if self.now.viewer != self.seat and (self.unentered or 0) >= 0:
            return replace(self._sold(anyway=True), cue="warning", remark=message)
        raise self.offer(message, [Action(anyway_key(), partial(self._sold, anyway=True))])

    def offer(self, message: str, actions: Sequence[Action | None]) -> Offer:
        screen = Prompt(
            title=scene.title(self.state),
            question=_("Does the table overrule that?"),
            asked=who(self.state, self.seat),
            rows=self.rows(),
            actions=[*actions, back()],
        )
        return Offer(message, lambda: screen)

    def _sold(self, anyway: bool) -> Outcome:
        return Outcome(
            moves=[
                Sell(self.seat, self.types, anyway, ALL in self.entry.values and not self.types)
            ],
            entry=BLANK,
            whereabouts=whereabouts.put(self.entry.pile(CARDS), whereabouts.SOLD),
            cue="coins" if self.deals else "accepted",
        )


def anyway_key() -> Key:
    return Key("anyway", _("Sell anyway"))
