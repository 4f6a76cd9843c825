"""What an outcome does to the entries, and to the questions that the stations have turned to."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.game_api.entries.entry import BLANK, Entry
from companion.game_api.outcome import Outcome
from companion.game_api.questions import Question
from companion.table.questions.listing import Questions

Entries = Mapping[str, Entry]
Turned = Mapping[int | None, tuple[str, ...]]
"""By station, the ids of the questions that it has turned to, the latest last."""


class Changed(NamedTuple):
    entries: Entries
    turned: Turned
    lost: list[Question]
    """Those that the outcome closes with something entered, which nobody has given up."""


def changed_by(
    outcome: Outcome,
    seat: int | None,
    entries: Entries,
    turned: Turned,
    before: Questions,
    after: Questions,
) -> Changed:
    """`before` and `after` are the open questions on either side of its moves."""
    ended = {
        question_id
        for question_id, seen in outcome.gives_up.items()
        if entries.get(question_id, BLANK).veiled(None) == seen.veiled(None)
    }
    given = dict(outcome.fills)
    if outcome.entry == BLANK or (outcome.entry is None and outcome.finished is not None):
        ended.add(outcome.question)
    elif outcome.entry is not None:
        given[outcome.question] = outcome.entry
    target = after.get(outcome.turn_to) if outcome.turn_to else None
    if target and (target.id not in entries or target.id in ended):
        start = target.start if outcome.start_with == BLANK else outcome.start_with
        given = {target.id: start, **given} if start != BLANK else given

    closed = {each for each in entries.keys() - ended if each not in after and each in before}
    lost = [before[each] for each in entries if each in closed and entries[each].is_begun]
    kept = {each: entry for each, entry in entries.items() if each not in closed | ended}
    kept |= {each: after[each].own(entry) for each, entry in given.items() if each in after}

    stacks = {
        station: tuple(each for each in stack if each not in ended and each in after)
        for station, stack in turned.items()
    }
    left = (outcome.turn_to, outcome.question if outcome.turns_back else "")
    own = (each for each in stacks.get(seat, ()) if each not in left)
    stacks[seat] = (*own, target.id) if target else (*own,)
    return Changed(kept, {station: stack for station, stack in stacks.items() if stack}, lost)
