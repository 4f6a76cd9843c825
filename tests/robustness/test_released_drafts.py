"""Each release's half-entered moves open, can be finished, and can be undone to the start.

A release's `drafts.json.xz` holds one database for each shape of unfinished move, as SQL, with what
that release made of it.
"""

import json
import lzma
import sqlite3
from contextlib import closing, suppress

import pytest

from companion.errors import Refusal
from companion.store.db.checking import check
from companion.store.db.database import Database
from companion.store.db.migration import migrate
from companion.store.formats.tag_file import tag_file_text
from companion.store.store import Store
from tests.support import some
from tests.support.games import FIXTURES, holds, support
from tests.support.table import PlayedTable


def caught_by(release):
    return json.loads(lzma.decompress((FIXTURES / release / "drafts.json.xz").read_bytes()))


def in_todays_form(old):
    """The file of 0.1 notes each input with what it changed."""
    moves = old["opened"].get("moves", [0])[1:]
    caught = {"sql": old["sql"], "summary": old["opened"].get("summary"), "moves": moves}
    lines = [each["line"].split() for each in old["inputs"]]
    caught["seat"] = next((int(words[1]) for words in lines if words[0] == "phone"), None)
    is_overruled = any(each.get("refused") for each in old["inputs"])
    if made := old["inputs"] and not is_overruled and old["inputs"][-1].get("moves"):
        keys = [words[-1] for words in lines if words[-1] != "more"]
        caught["finish"] = {"keys": keys, "moves": moves[: made[0]] + made[1:]}
    return caught | {"tray": old["tray"]}


CAUGHT = {f"0.1-{name}": in_todays_form(each) for name, each in caught_by("0.1").items()}
CAUGHT |= {f"0.2-{name}": each for name, each in caught_by("0.2").items()}


def unordered(moves):
    """The cards of a counted stand have no order."""
    return [
        move | {"cards": sorted(move["cards"])}
        if move["do"] == "count" and "cards" in move
        else move
        for move in moves
    ]


def whole_moves(table):
    """The pad now notes each cell of a column, before the `score` that has them all."""
    return [move for move in table.moves if move["do"] != "enter"]


def todays_keys(table, caught):
    game = table.session.play.game
    finishing = None if game.is_tool else getattr(support(game.id), "finishing", None)
    return finishing(table, caught) if finishing else caught["finish"]["keys"]


@pytest.mark.parametrize("name", some(CAUGHT, 2, per=lambda name: tuple(name.split("-")[:2])))
def test_a_stored_draft_opens_is_finished_and_is_undone_to_the_start(name):
    caught = CAUGHT[name]
    connection = sqlite3.connect(":memory:", isolation_level=None)
    connection.executescript(caught["sql"])
    check(connection, None)
    migrate(connection)
    with (
        closing(Store(Database(None, connection))) as store,
        PlayedTable.at_home(tray=caught.get("tray", True), store=store) as table,
    ):
        if table.session.phones.were_on:
            table.session.phones.serve()
        table.restart()
        assert table.session.play.position.entries or table.session.play.position.turned
        assert holds(table.summary, caught["summary"])
        assert not table.summary or holds(table.moves, caught["moves"])
        if "tags" in caught:
            assert tag_file_text(store.tags.all()).splitlines()[1:] == caught["tags"]
        if finish := caught.get("finish"):
            before = whole_moves(table)
            for key in todays_keys(table, caught):
                if whole_moves(table) == before:  # A last question may now answer itself.
                    table.tap(key) if ":" in key else table.press_on_phone(caught["seat"], key)
            moves = finish["moves"]
            if table.session.play.game.id == "pad" and moves[len(before) :] == before[-1:]:
                moves = before  # A column that is left as it was is no longer given again.
            assert holds(unordered(whole_moves(table)[: len(moves)]), unordered(moves))
        with suppress(Refusal):
            while True:
                table.press("undo")
        assert table.session.play.position.number == 0
