"""In every game, whatever several devices do in whatever order, nothing entered goes astray."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from companion.errors import Refusal
from companion.games.pad.dialogue.grid.cells import count_at, pencilled, place_in
from companion.games.zunda.rules.cards import COLOURS
from companion.table.questions.listing import open_questions
from tests.support import by_size
from tests.support.games import demo_moves, variants
from tests.support.table import PlayedTable, record
from tests.support.touches import touchable

STARTS = 4
"""So many points of a game are played on from, the last just before its end."""
INPUTS = by_size(30, 60, 400)
STAGES = ("count", "change", "mend")
NAMING_A_CELL = ("yes-", "no-", "drop-it")
"""On the pad such a touch answers the cell that it lands on, perhaps after a question."""
COUNTING_ALL = ("score", "count-round")
"""They write down all that the pad shows of a column, or of the round."""
LEAVING_OUT = ("leave-out", "all-lost", "all-won", "result")
"""Their screens say that the pad's unfinished round is left out."""


def entered(position):
    """Whether it is confirmed, and which field is in focus, is no part of what was entered."""
    return {name: (e.values, e.typing) for name, e in position.entries.items() if e.is_begun}


def shown_question(table, seat):
    """The id of the question on that screen, or beneath a side screen of it."""
    station = table.table._stations.of(seat)
    return station.navigator.base.screen().topic.rpartition(" ")[0]


def steps_since(position, before):
    while position is not before:
        yield position
        position = position.earlier


def enter_something(table, rng, seat):
    """Returns the id that was pressed."""
    view = table.view_of(seat)
    keys = sorted(
        touchable(view, is_browser=seat is not None)
        - {"menu", "undo", "home", "rematch", "change-seats"}
    )
    onward = [key.id for key in view.keys if key and key.primary]
    # Only its colour keys begin an entry in ZUNDA, and they would be lost among the cards.
    onward += [key for key in keys if key in COLOURS]
    key = rng.choice(onward if onward and rng.random() < 0.25 else keys or ["undo"])
    with suppress(Refusal):
        if seat is None and table.tags and rng.random() < 0.15:
            key = ""
            table.tap(rng.choice(list(table.tags)))
        else:
            table.press_on_phone(seat, key)
    return key


def is_written(table, before, name):
    """Whether the pad's cells now hold what that entry showed in them."""
    if not (place := table.session.play.game.id == "pad" and place_in(name, *STAGES)):
        return False
    entries = {at: e for each, e in before.entries.items() if (at := place_in(each, *STAGES))}
    shown = pencilled(before.history.state, entries)
    own = pencilled(before.history.state, {place: entries[place]})
    return all(count_at(table.state, at) == shown[at] for at in own)


def is_taken_into_the_move(table, entry):
    """Its seat has named the same good again, or closed the column that its cards count for."""
    said, move = {"seat": entry.owner, **entry.values}, table.moves[-1]
    if move["do"] == "score" and move["seat"] == entry.owner and entry.values.keys() == {"cards"}:
        counted = table.session.play.position.whereabouts
        return all(item.uid in counted for item in entry.pile("cards"))
    return bool(entry.values) and said.items() <= move.items()


def is_a_drop_told(table):
    """A bag's cards may be turning over, and the remark waits for them."""
    return any(event.is_news and "Dropped" in event.text for event in table.update.events)


def check_an_input(table, rng, seat, fates):
    play = table.session.play
    before, shown = play.position, shown_question(table, seat)
    questions = open_questions(play.game, table.session.situation())
    key = enter_something(table, rng, seat)
    steps = list(steps_since(play.position, before))
    for each in steps:
        question = questions.get(each.step.question)
        if question and each.step.moves and each.step.question in before.entries and question.makes:
            made = [entry.move for entry in each.history.backwards()][: len(each.step.moves)]
            own = [move for move in made if isinstance(move, question.makes)]
            is_pictured = key.startswith(NAMING_A_CELL)
            is_own = is_pictured or any(map(question.is_answered_by, own))
            assert not own or is_own, f"misfiled: {question.id}"
    now = entered(play.position)
    for name, values in entered(before).items():
        own_steps = [each.step for each in steps if each.step.question == name]
        # A confirmed entry may be handed on to the question that asks for the rest.
        was_made = any(step.moves or step.is_automatic for step in own_steps)
        given = {field: value for field, value in values[0].items() if value != ()}, values[1]
        assert not was_made or any(step.moves for step in own_steps) or given in now.values()
        if now.get(name) == values:
            fates["kept"] += name != shown or seat is not None
        elif was_made:
            assert name == shown or before.entries[name].is_confirmed, f"made unasked: {name}"
            fates["made"] += 1
        elif (
            key in LEAVING_OUT
            or (key in COUNTING_ALL and is_written(table, before, name))
            or (steps[-1].step.moves and is_taken_into_the_move(table, before.entries[name]))
        ):
            assert name not in now
        elif not key and name == shown_question(table, seat):
            assert name in now, "a tap that leads to a question adds to its entry"
        elif name != shown and not (key == "drop-it" and is_a_drop_told(table)):
            confirmed = play.position.entries.get(name)
            assert confirmed and confirmed.is_confirmed, f"{name} lost by {key} on {shown}"


def check_looking_away(table, rng):
    before = entered(table.session.play.position)
    if rng.random() < 0.5:
        table.restart()
    else:
        table.press("menu", "menu")
    assert entered(table.session.play.position) == before


def check_undo(table):
    """It goes back to how all stood before the last input, and no further."""
    play, navigator = table.session.play, table.table._stations.table.navigator
    if play.can_undo and navigator.top is navigator.base:
        position = play.position
        while not position.step.is_an_input:
            position = position.earlier
        table.press("undo")
        assert entered(play.position) == entered(position.earlier)


@pytest.mark.parametrize(("game", "players", "options"), variants(), ids=str)
@pytest.mark.parametrize("seed", range(by_size(1, 1, 10)))
def test_what_was_entered_ends_in_its_move_or_stays_or_is_cleared_in_sight(
    game, players, options, seed, monkeypatch
):
    monkeypatch.setattr("os.urandom", Random(seed).randbytes)  # Deputies are drawn by lot.
    rng, fates, moves = Random(seed), Counter(), demo_moves(game, players, seed, **options)
    for start in range(STARTS):
        count = max(len(moves) - players, 0) * start // (STARTS - 1)
        with PlayedTable.loaded(record(game, players, moves[:count], **options)) as table:
            phones = rng.sample(range(players), min(players, 3))
            table.seat_phones(*phones)
            for _input in range(INPUTS):
                if (roll := rng.random()) < 0.04:
                    check_looking_away(table, rng)
                elif roll < 0.1:
                    check_undo(table)
                else:
                    check_an_input(table, rng, rng.choice([None, *phones]), fates)
                play = table.session.play
                listed = open_questions(play.game, table.session.situation())
                assert play.position.entries.keys() <= listed.keys()
                assert len(listed) == len(set(listed)), "two questions have one id"
    assert fates["kept"]
