"""Games as scripts of inputs, and data folders to play them in."""

import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path
from random import Random

from companion.games import GAME_IDS, load_game, virtual_tags
from companion.store.db.checksums import compute_all
from companion.store.db.files import FILE_NAME
from companion.store.db.schema import VERSION
from companion.view.inputs import Input, JoinParty, Press, Tap
from tests.games.sukimono.support import PRICES
from tests.support.games import as_keyed, support
from tests.support.process import store_in
from tests.support.table import NAMES, PlayedTable, record

GAMES_FOR_SIX = ("sheriff", "sukimono")
STICKERS = {f"04{uid[2:]}": card for game in GAME_IDS for uid, card in virtual_tags(game).items()}


def _line_of(input_: Input) -> str:
    """In the script of `benchmarks.probe`."""
    match input_:
        case Tap(uid):
            return f"tap {uid}"
        case JoinParty(phone, name):
            return f"join {phone} {name}"
        case Press(key, seat=None):
            return f"press {key}"
    return f"phone phone-{input_.seat} {input_.key}"


class Recorder(PlayedTable):
    def record(self) -> list[str]:
        lines, handle = [], self.table.handle

        def noting(input_: Input) -> None:
            lines.append(_line_of(input_))
            handle(input_)

        self.table.handle = noting
        return lines

    def recorded_demo(self, seed: int) -> list[str]:
        self.session.store.tags.change(STICKERS)
        lines = self.record()
        import_module(f"companion.games.{self.summary['game']}.demo").play(self, Random(seed))
        return lines

    def wait(self, seconds: float) -> None:
        """A script cannot wait for the gong, so the last seat finishes instead."""
        if seconds > self.pace:
            self.press(self.keys[0] if self.keys[0] != "pause" else self.keys[1])


def evening(games: int, *, with_phones: bool = False) -> list[str]:
    """Demo games of four players in turn, from the home screen and back. "#" ends each.

    The score pad's demo is left out `with_phones`, since the table then asks for no score.
    """
    kinds = [game for game in GAME_IDS if game != "pad" or not with_phones]
    with Recorder.at_home(tray=False, guarded=False) as table:
        table.session.store.tags.change(STICKERS)
        lines = table.record()
        if with_phones:
            table.session.phones.switch_on()
            for seat, name in enumerate(NAMES[:4]):
                table.join(f"phone-{seat}", name)
        for number in range(games):
            game = kinds[number % len(kinds)]
            table.press(game, *["players-4"] * (not with_phones), "start")
            if table.session.play is None:
                table.press(*PRICES, "done")
            import_module(f"companion.games.{game}.demo").play(table, Random(number))
            table.press("home")
            table.updates.clear()
            lines.append("#")
        return lines


def game_of_six(game: str) -> tuple[list[str], list[str], list[str]]:
    """The seating of six phones; a demo game at the table; and the same moves on the phones."""
    with Recorder.playing(game, 6, tray=False, guarded=False) as table:
        at_the_table = table.recorded_demo(seed=1)
        played = record(game, 6, as_keyed(game, table.moves))
    with Recorder.playing(game, 6, tray=False, guarded=False) as table:
        table.session.store.tags.change(STICKERS)
        lines = table.record()
        table.seat_phones(*range(6))
        seated = len(lines)
        support(game).on_phones(table, played)
    return lines[:seated], at_the_table, lines[seated:]


def sheriff_round(number: int) -> list[str]:
    """By keys, since no deck lasts ten times the usual rounds."""
    keys = ["apples", "count-3", "cheese", "count-2", "chickens", "count-2"]
    first, second, third = (f"seat-{(number + step) % 4}" for step in (1, 2, 3))
    keys += ["give", first, second, "gold-2", first, "pass", "hidden", "as-declared"]
    keys += [second, "inspect", "cheese", "bread", third, "inspect", "as-declared", "end-round"]
    return [f"press {key}" for key in keys]


def prepare(
    folder: Path, rounds_played: int | None = None, stored_games: int = 0, six_play: str = ""
) -> Path:
    """All three decks tagged. If asked: other games, a game of Sheriff under way, or a new one."""
    folder.mkdir(parents=True)
    with store_in(folder) as store, PlayedTable.at_home(tray=False, store=store) as table:
        store.database.read("PRAGMA synchronous = OFF")
        store.tags.change(STICKERS)
        store.preferences.set("first-start", "done")
        if six_play:
            game = load_game(six_play)
            table.session.start(game, NAMES[:6], game.rules.options())
        if stored_games:
            table.press("sheriff", "players-4", "start")
            import_module("companion.games.sheriff.demo").play(table, Random(1))
            _multiply(folder, stored_games)
        if rounds_played is not None:
            game = load_game("sheriff")
            table.session.start(game, ("A", "B", "C", "D"), game.rules.options(turns=100))
            table.restart()
            for number in range(rounds_played):
                table.press(*(line.split()[1] for line in sheriff_round(number)))
    return folder


def _multiply(folder: Path, games: int) -> None:
    with closing(sqlite3.connect(folder / FILE_NAME)) as sql, sql:
        columns = [name for (name,) in sql.execute("SELECT name FROM pragma_table_info('games')")]
        copied = ", ".join("?1" if name in ("id", "finish_order") else name for name in columns)
        for number in range(2, games + 1):
            sql.execute(f"INSERT INTO games SELECT {copied} FROM games WHERE id = 1", (number,))
            sql.execute(
                "INSERT INTO steps SELECT ?, number, parent, body, 0 FROM steps WHERE game_id = 1",
                (number,),
            )
        compute_all(sql, VERSION)
