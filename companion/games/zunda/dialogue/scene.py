"""What the screen shows of the table."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from companion.game_api.entries.entry import Entry
from companion.game_api.game import Situation
from companion.game_api.outcome import Outcome
from companion.game_api.prompt import Action, Prompt
from companion.game_api.screens import built_if_shown
from companion.game_api.seats import clockwise
from companion.games.common.ending import final_screen
from companion.games.common.seating import who
from companion.games.zunda.rules import scoring
from companion.games.zunda.rules.cards import COLOURS, INKS, emblem_of, face_of, name_of
from companion.games.zunda.rules.referee import ZundaSummary, ident_of
from companion.games.zunda.rules.report import move_text, revoke_text, round_sheet
from companion.games.zunda.rules.state import TRICKS, State
from companion.text.translation import _
from companion.view.keys import Key
from companion.view.panels import Banner, Cards, Face, Row, SeatBox, Seats, Tally, row

Now = Situation[State]


def title(state: State) -> str:
    parts = []
    if state.options.rounds > 1:
        text = _("Round {round} of {rounds}")
        parts.append(text.format(round=state.round, rounds=state.options.rounds))
    if state.phase in ("play", "pick"):
        parts.append(_("Trick {trick} of {tricks}").format(trick=state.trick, tricks=TRICKS))
    return " · ".join(parts)


def chapter(summary: ZundaSummary) -> str:
    round_ = _("Round {round}").format(round=summary.round)
    if summary.phase == "count":
        return round_
    trick = _("Trick {trick}").format(trick=summary.trick)
    return f"{round_} · {trick}" if summary.round > 1 else trick


def _tallies(cards: Sequence[str]) -> tuple[Tally, ...]:
    counts, sets = scoring.colour_counts(cards), scoring.sets_of(cards)
    partner = max(counts["green"], counts["yellow"])
    scoring_and_goal = {
        "green": (sets.pairs, partner),
        "yellow": (sets.pairs, partner),
        "pink": (sets.sugars, 0),
        "blue": (sets.trios * scoring.TRIO, -(-counts["blue"] // scoring.TRIO) * scoring.TRIO),
    }
    return tuple(
        Tally(emblem_of(colour), counts[colour], INKS[colour], *scoring_and_goal[colour])
        for colour in COLOURS
    )


def seats(state: State, active: int | None) -> Seats:
    won = scoring.victories(state)
    return Seats(
        tuple(
            SeatBox(
                who(state, seat),
                value=scoring.sets_of(cards).points,
                badge=str(won[seat]) if won[seat] else "",
                emblem="crown" if won[seat] else "",
                tallies=_tallies(cards),
                active=seat == active,
            )
            for seat, cards in enumerate(state.collected)
        )
    )


def _trick(state: State) -> Cards:
    cards = [play.card for play in state.plays]
    ordinals = (_("1st"), _("2nd"), _("3rd"), _("4th"), _("5th"))
    ranks = {position: ordinals[rank] for rank, position in enumerate(scoring.ranking(cards))}
    faces = [
        replace(face_of(play.card), ident=ident_of(play), badge=ranks[position])
        for position, play in enumerate(state.plays)
    ]
    faces += [Face(empty=True)] * (len(state.players) - len(faces))
    suit = scoring.lead_suit(cards)
    return Cards(
        tuple(
            replace(face, owner=who(state, seat), focus=seat == state.turn)
            for face, seat in zip(faces, clockwise(state.leader, len(faces)), strict=True)
        ),
        title=_("Trick · {suit} leads").format(suit=name_of(suit)) if suit else _("Trick"),
        width=len(faces),
    )


def pool_key_ids(state: State) -> list[str]:
    """The id that takes each card of the pool; empty for one that is taken."""
    reveals = iter(("reveal", "reveal-2"))
    return [(each.card or next(reveals)) if each.taken_by is None else "" for each in state.pool]


def _pool(state: State) -> Cards:
    faces = [
        replace(
            face_of(pooled.card),
            ident=pooled.ident,
            faded=pooled.taken_by is not None,
            owner=None if pooled.taken_by is None else who(state, pooled.taken_by),
            key=key_id,
        )
        for pooled, key_id in zip(state.pool, pool_key_ids(state), strict=True)
    ]
    room = len(state.players) + 1
    faces += [Face(empty=True, focus=i == len(faces)) for i in range(len(faces), room)]
    return Cards(tuple(faces), title=_("Pool"), width=room)


def _latest(now: Now) -> Banner:
    """Whose the last card was taken to be, so that a forgotten tap is noticed at once."""
    state, move, earlier = now.state, now.history.move, now.history.earlier
    if earlier is None:
        return Banner("")
    found = state.revokes[len(earlier.state.revokes) :]
    seat = getattr(move, "seat", None)
    mover = None if seat is None else who(state, seat)
    if found:
        advice = _("No penalty: play on, or Undo")
        return Banner(revoke_text(state.players, found[0]), advice, mover, tone="bad")
    return Banner(move_text(state.players, move), "", mover, tone="strong")


def after_the_result(now: Now, prompt: Prompt, tap_hint: str = "") -> Prompt:
    """A round's result stands in for `prompt` until the next is begun, which a tap also does."""
    state, ended = now.state, now.state.round - 1
    if not (ended and state.round_is_untouched and now.just_made) or now.entries:
        return prompt
    # An entry with only a focus holds nothing that a move would have to wait for.
    begin = partial(Outcome, entry=Entry(focus=COLOURS[0]))
    return Prompt(
        title=title(replace(state, round=ended)),
        question=_("Round {ended} is over. {name} leads round {round}").format(
            ended=ended, name=state.players[state.leader], round=state.round
        ),
        asked=who(state, state.leader),
        hint=_("Deal again"),
        tap_hint=tap_hint,
        rows=final_screen(round_sheet(state)).rows,
        actions=[Action(Key("next-round", _("Next round")), begin, "confirm")],
        on_card=prompt.on_card,
        name_tag=prompt.name_tag,
    )


@built_if_shown
def table_rows(now: Now, banner: Banner | None = None) -> list[Row]:
    state = now.state
    if state.phase == "helpers":
        return [row(_pool(state), height=0.64), row(seats(state, state.leader), height=0.36)]
    return [
        row(_trick(state), _pool(state), height=0.47),
        row(banner or _latest(now), height=0.17),
        row(seats(state, state.turn), height=0.36),
    ]
