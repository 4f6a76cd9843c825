"""What each release stored opens whole in this one. The files in `fixtures` never change."""

import json
import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest

from companion.store.db.files import FILE_NAME
from companion.store.db.migration import migrate
from companion.store.formats.record import read_record, record_text
from companion.table.screens.log_a_play.draft import stored_draft
from tests.support.games import FIXTURES, holds
from tests.support.process import LineTable, output_of, saved, store_in
from tests.support.table import PlayedTable, record

STOPPED_PAD = record("pad", 2, [{"do": "stop"}])
RELEASES = sorted(path.name for path in FIXTURES.iterdir())
since_parties = pytest.mark.parametrize("release", RELEASES[RELEASES.index("0.3") :], indirect=True)


@pytest.fixture(params=RELEASES)
def release(request, tmp_path):
    folder = shutil.copytree(FIXTURES / request.param, tmp_path / "release")
    return folder, json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def test_its_records_give_their_summaries(release):
    folder, expected = release
    for name, summary in expected["records"].items():
        assert json.loads(output_of("replay", folder / name, "--json")).items() >= summary.items()


def test_its_sheets_tag_file_and_settings_are_read(release, tmp_path):
    (folder, expected), data = release, tmp_path / "data"
    for sheet in set(folder.glob("*.toml")) - {folder / "settings.toml"}:
        output_of("sheets", "add", sheet, "--data", data)
    for title in expected.get("sheets", ()):
        stored = output_of("sheets", "export", title, "--data", folder)
        assert output_of("sheets", "export", title, "--data", data) == stored
    output_of("tags", "import", folder / "tags.csv", "--data", data)
    assert output_of("tags", "export", "--data", data) == (folder / "tags.csv").read_text("utf-8")
    with LineTable(data, "--config", folder / "settings.toml") as table:
        assert table.line["refused"] is None


def test_its_database_has_its_history_tags_and_half_entered_moves(release):
    folder, expected = release
    history = json.loads(output_of("history", "--json", "--data", folder))
    assert [[game["id"], game["scores"]] for game in history] == expected["history"]
    for number, _scores in expected["history"]:
        lines = output_of("history", "export", number, "--data", folder).splitlines()
        assert len(lines) > 3 or json.loads(lines[-1])["do"] == "result"
    assert output_of("tags", "export", "--data", folder) == (folder / "tags.csv").read_text("utf-8")
    with LineTable(folder) as table:
        assert table.line["state"].items() >= expected["open"].items()
        for number, (keys, state) in expected["put aside"].items():
            table.press("menu", "put-aside", "continue", f"game-{number}")
            assert table.press(*keys)["state"].items() >= state.items()


def history_in(folder):
    """With what the command leaves out, and each date in no time zone."""
    with store_in(folder) as store:
        more = {
            game.id: {
                "finished": game.finished_at,
                "uuid": game.uuid,
                "location": game.details.location,
                "anonymous": game.details.anonymous,
            }
            for game in store.journal.finished()
        }
    plays = json.loads(output_of("history", "--json", "--data", folder))
    return [play | more[play["id"]] for play in plays]


@since_parties
def test_its_plays_keep_every_detail_and_move_and_its_import_can_be_taken_back(release):
    folder, expected = release
    assert holds(history_in(folder), expected["plays"])
    for name, number in expected["exported"].items():
        exported = output_of("history", "export", number, "--data", folder)
        for moves in (exported, record_text(read_record(folder / name))):
            assert holds(lines_of(moves), lines_of((folder / name).read_text("utf-8")))
    output_of("history", "take-back", 1, "--data", folder)
    assert [play["id"] for play in history_in(folder)] == expected["not imported"]


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def table(release):
    with (
        store_in(release[0]) as store,
        PlayedTable.at_home(tray=False, store=store, is_installed=True) as table,
    ):
        table.session.phones.serve()
        table.restart()
        yield table


def evening_at(table):
    """What the table knows besides its games."""
    session, store = table.session, table.session.store
    draft = stored_draft(store.preferences)
    known = {
        "party": [[each.name, each.phone, each.is_benched] for each in session.party.people],
        "seats": [own.phone for _seat, own in sorted(table.update.seat_views.items())],
        "addresses": [session.phones.address, session.phones.host_address],
        "regulars": store.regulars.all(),
        "language": store.preferences.get("language"),
        "volume": session.volume,
        "first start": session.installation.stage,
        "expects a reader": session.installation.expects("reader", shows_itself=False),
        "beside": session.beside.stored,
        "half logged": [draft.title.name, draft.players, draft.winners, draft.note],
    }
    return msgspec.to_builtins(known)


@since_parties
def test_its_party_regulars_and_preferences_are_there(release, table):
    expected = release[1]
    assert holds(evening_at(table), expected["evening"])
    table.press("menu", "put-aside", "zunda", "start")
    assert holds(table.session.play.saved.options, expected["remembered options"])


def played_on(table, number, seat, keys):
    """The moves that these keys make of what was half entered, and what had been revealed."""
    table.press("menu", "put-aside", "continue", f"game-{number}")
    before, reveals = len(table.moves), table.session.store.reveals.of(number)
    table.press_on_phone(seat, *keys)
    return {"moves": table.moves[before:], "reveals": [[each.kind, each.seat] for each in reveals]}


@since_parties
def test_its_entries_make_the_same_moves_and_its_reveals_stand(release, table):
    for number, seat, keys, outcome in release[1]["begun"]:
        assert holds(played_on(table, number, seat, keys), outcome)


def test_a_pad_that_finished_no_round_loses_its_winners(tmp_path):
    summary = json.loads(output_of("replay", saved(tmp_path / "r", STOPPED_PAD), "--json"))
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as old:
        migrate(old, 5)
        old.execute("""INSERT INTO steps VALUES (1, 1, 0, '{"moves":[{"do":"stop"}]}')""")
        old.execute(
            "INSERT INTO games (game, is_tool, players, options, started_at, cursor, tip, summary,"
            " finish_order, finished_at, ending_step, ending_summary)"
            " VALUES ('pad', 0, ?, '{}', 1, 1, 1, ?2, 1, 1, 1, ?2)",
            (json.dumps(summary["players"]), json.dumps(summary | {"winners": [0, 1]})),
        )
    output_of("restore", tmp_path / FILE_NAME, "--data", tmp_path / "restored")
    for data in (tmp_path, tmp_path / "restored"):
        assert json.loads(output_of("history", "--json", "--data", data))[0]["winners"] == []
