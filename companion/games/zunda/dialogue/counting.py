"""The questions of mode `score`: each seat's eight cards, tapped or given as numbers."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from companion.errors import Refusal
from companion.game_api.entries.entry import Entry, Item
from companion.game_api.entries.fields import Number, Pile
from companion.game_api.outcome import Outcome, Scan
from companion.game_api.prompt import Action, Form, Prompt
from companion.game_api.questions import Question, turning
from companion.game_api.seats import with_item
from companion.games.common.outcomes import recounted
from companion.games.common.seating import for_a_seat, who
from companion.games.zunda.dialogue import scene
from companion.games.zunda.dialogue.keying import tag_namer
from companion.games.zunda.dialogue.scene import Now
from companion.games.zunda.rules import referee
from companion.games.zunda.rules.cards import COLOURS, colour_of, emblem_of, face_of, name_of
from companion.games.zunda.rules.scoring import colour_counts
from companion.games.zunda.rules.state import TRICKS, Count, State
from companion.text.translation import _, listed
from companion.view.keys import Key
from companion.view.panels import Cards, Face, row

_TAPPED = "tapped"
_AGAIN = Entry({"again": 1})
"""To ask to count again is already to begin, so the round waits for it."""


def _count_id(state: State, seat: int) -> str:
    return f"{'count-again' if seat in state.counted else 'count'}/{state.round}/{seat}"


def _recount_id(state: State, seat: int) -> str:
    return f"recount/{state.round}/{seat}"


def questions(now: Now) -> Iterator[Question]:
    state = now.state

    def pose(seat: int, entry: Entry) -> Prompt:
        prompt = _counting(state, seat, _count_id, lambda c: Outcome(moves=[c], cue="turn"), entry)
        return prompt if entry.is_begun else scene.after_the_result(now, prompt)

    for seat in range(len(state.players)):
        count = Question(_count_id(state, seat), partial(pose, seat), [seat], seat, makes=Count)
        if seat in state.counted:
            waiting = partial(_waiting, state, seat)
            yield Question(f"counted/{state.round}/{seat}", waiting, [seat], seat, when="early")
            count = replace(count, when="on-request", start=_AGAIN)
        yield count


def _just_scored(now: Now) -> State | None:
    """The round that a count has just closed, as it was before that count."""
    earlier = now.history.earlier
    is_closed = now.state.phase == "over" or now.state.round_is_untouched
    return earlier.state if earlier and is_closed and isinstance(now.history.move, Count) else None


def recounts(now: Now) -> Iterator[Question]:
    if state := _just_scored(now):
        for seat in range(len(state.players)):
            pose = partial(_counting, state, seat, _recount_id, partial(recounted, now.history))
            yield Question(_recount_id(state, seat), pose, seat=seat, when="on-request")


def corrections(now: Now) -> list[Action]:
    def counting(key: Key, state: State, id_of: Callable[[State, int], str]) -> Action:
        question, seats = _("Whose cards are counted?"), range(len(state.players))
        boxes = scene.seats(state, None)
        return for_a_seat(key, question, boxes, seats, lambda s: Outcome(turn_to=id_of(state, s)))

    actions = []
    if now.state.phase == "count":
        key = Key("count-seat", _("Count a seat"), _("Another seat first, or one again"))
        actions.append(counting(key, now.state, _count_id))
    if scored := _just_scored(now):
        key = Key("recount", _("Recount"), _("Mend a seat's count in the round just scored"))
        actions.append(
            counting(key, replace(scored, collected=now.state.finished[-1]), _recount_id)
        )
    return actions


def _waiting(state: State, seat: int, entry: Entry) -> Prompt:
    names = listed(name for each, name in enumerate(state.players) if each not in state.counted)
    return Prompt(
        question=_("Still to count: {names}").format(names=names),
        rows=[row(scene.seats(state, None))],
        actions=[turning(Key("count-again", _("Count again")), _count_id(state, seat))],
    )


def _cards(entry: Entry) -> tuple[str, ...]:
    """A colour's number covers those of its cards that were tapped."""
    cards = entry.cards(_TAPPED)
    for colour, total in entry.values.items():
        if colour in COLOURS and isinstance(total, int):
            cards += (colour,) * (total - colour_counts(cards)[colour])
    return cards


def _field(state: State, seat: int, entry: Entry, colour: str) -> Number:
    least = colour_counts(entry.cards(_TAPPED))[colour]
    most = max(least, TRICKS - sum(colour_of(card) != colour for card in _cards(entry)))
    # The last colour follows from the others, unless the round was cut short.
    follows = not state.stopped and set(COLOURS) - entry.values.keys() == {colour}
    totals, name = range(most if follows else least, most + 1), name_of(colour)
    ask = _("{name}: how many {colour}?").format(name=state.players[seat], colour=name)
    return Number(colour, ask, label=name, emblem=emblem_of(colour), allowed=totals, usual=totals)


def _tapped(entry: Entry, scan: Scan) -> Outcome:
    if len(_cards(entry)) >= TRICKS:
        raise Refusal(_("No more cards are needed"))
    if (colour := colour_of(scan.card.name)) in entry.values:
        entry = entry.setting(colour, entry.number(colour) + 1)
    return Outcome(entry=entry.adding(_TAPPED, Item(scan.card.name)), cue="card")


def _counting(
    state: State,
    seat: int,
    id_of: Callable[[State, int], str],
    then: Callable[[Count], Outcome],
    entry: Entry,
) -> Prompt:
    cards, fields = _cards(entry), [_field(state, seat, entry, colour) for colour in COLOURS]
    faces = [replace(face_of(card), ident=f"{seat}-{i}") for i, card in enumerate(cards)]
    faces += [Face(empty=True)] * (TRICKS - len(cards))
    so_far = replace(state, collected=with_item(state.collected, seat, cards))
    return Prompt(
        title=scene.title(state),
        question=_(Count.called).format(name=state.players[seat]),
        asked=who(state, seat),
        tap_hint=_("Or tap the eight cards"),
        rows=[row(Cards(tuple(faces)), height=0.6), row(scene.seats(so_far, seat), height=0.4)],
        form=Form(
            [*fields, Pile(_TAPPED, options=(), is_optional=True)],
            lambda entry: then(Count(seat, _cards(entry))),
            check=lambda entry: referee.check_counted(state, seat, _cards(entry)),
        ),
        actions=[
            turning(Key(f"seat-{other}", name), id_of(state, other), "unkeyed")
            for other, name in enumerate(state.players)
            if other != seat
        ],
        on_card=partial(_tapped, entry),
        name_tag=tag_namer(state, partial(_tapped, entry)),
    )
