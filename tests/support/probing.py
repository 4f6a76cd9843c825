"""Tries every input at two tables whose games differ only in a secret.

Both must accept it or refuse it alike. They may then look different only if Undo tells of it.
"""

import re
from contextlib import ExitStack
from unittest.mock import patch

from msgspec.structs import asdict

from companion.table.table import Table
from companion.view.inputs import Press, Tap
from tests.support import by_size, some
from tests.support.paired import LEAVING, paired
from tests.support.table import PlayedTable
from tests.support.touches import touchable

DEEPEST = by_size(0, 2, 5)
"""How many screens away from the game as it was played."""
_NOT_THE_GAME = (*LEAVING, "log", "help", "undo", "redo", "night", "tools", "tags")


def _inputs_of(view, seat):
    """Of a pad's digits, the first and the last."""
    keys = [key.id for key in (*view.keys, *view.others) if key]
    keys += sorted(touchable(view) - {"menu", *(f"digit-{digit}" for digit in "02345678")})
    return [(seat, Press, key) for key in dict.fromkeys(keys) if key not in _NOT_THE_GAME]


class _Twin(PlayedTable):
    def _note(self, update):
        self.update = update

    @property
    def position(self):
        return self.session.play.position

    def give(self, seat, kind, value):
        self.wait(self.pace)
        asked = () if seat is None else (seat, self.update.seat_views[seat].question)
        self.table.handle(kind(value, self.now, *asked))

    def stand_at(self, position):
        """Undo would be told of, and a restart for each input would be slow."""
        self.session.play.position = position
        self.table = Table(self.session, self._note, self.now)

    def line(self):
        position = self.position
        while position.earlier:
            yield position
            position = position.earlier


class Twins(ExitStack):
    def __init__(self, game, players, options, owner):
        super().__init__()
        self._script, self._tables = paired(game), []
        # Whatever is drawn by lot is the same at both tables.
        self.enter_context(patch("os.urandom", bytes))
        self.enter_context(patch("secrets.token_bytes", bytes))
        for secret in (0, 1):
            is_guarded = getattr(self._script, "GUARDED", False)
            table = self.enter_context(_Twin.playing(game, players, guarded=is_guarded, **options))
            table.seat_phones(*range(players))
            knowing = self._script.play(table, owner, secret)
            self._tables.append(table)
        outsiders = [seat for seat in range(players) if seat not in knowing]
        self._seats = [None, *outsiders[: by_size(1, 1, 2)]]
        for table in self._tables:
            for seat in set(range(players)) - {*self._seats}:
                table.session.guests.free(table.update.players[seat])
        others = (name for seat, name in enumerate(table.update.players) if seat != owner)
        self._details = re.compile("|".join([*others, r"\d+", r"[A-Z]\w+ ×"]))
        self._tried = set()

    def try_everything(self):
        """From each step after which the two differ, on through every screen that is new.

        Returns how many screens were tried.
        """
        for one, other in list(zip(*(table.line() for table in self._tables), strict=True))[::-1]:
            states = asdict(one.history.state), asdict(other.history.state)
            secrets = [name for name, value in states[0].items() if value != states[1][name]]
            if secrets or one.entries != other.entries:
                stage = tuple(secrets[:1])
                self._stage = by_size(stage, stage, one.number)
                self._explore((one, other), [], DEEPEST)
        return len(self._tried)

    def _go(self, positions, path):
        for table, position in zip(self._tables, positions, strict=True):
            table.stand_at(position)
            for input_ in path:
                table.give(*input_)

    def _seen(self, table):
        update = table.update
        views = [table.view_of(seat) for seat in self._seats]
        return views, update.watched, update.events, update.summary

    def _screen(self, seat):
        """Screens that differ only in figures, or in names but the owner's, are tried once."""
        view = self._tables[0].view_of(seat)
        keys = {re.sub(r"\d+", "", key.id) for key in (*view.keys, *view.others) if key}
        return self._stage, seat is None, self._details.sub("", view.question), frozenset(keys)

    def _cards(self):
        """One of each kind. Only who holds a card can tap it, so none that either game hides."""
        one, other = (table.position for table in self._tables)
        entries = repr(one.entries), repr(other.entries)
        return {
            (card.kind, card.name): (None, Tap, uid)
            for uid, card in self._tables[0].tags.items()
            if one.whereabouts.get(uid) == other.whereabouts.get(uid)
            and (uid in entries[0]) == (uid in entries[1])
        }.values()

    def _new_inputs(self):
        inputs = []
        for seat in self._seats:
            if (screen := self._screen(seat)) not in self._tried:
                self._tried.add(screen)
                inputs += _inputs_of(self._tables[0].view_of(seat), seat)
                inputs += [(None, Press, "menu"), *some(self._cards(), 3)] if seat is None else []
        return inputs

    def _explore(self, positions, path, depth):
        """`path` is the inputs since `positions` that were no steps."""
        self._go(positions, path)
        table = self._tables[0]
        for input_ in self._new_inputs():
            seat, keys = input_[0], table.view_of(input_[0]).keys
            is_alike = self._try(input_, path)
            if table.update.refused and table.view_of(seat).keys == keys:
                continue
            if is_alike and table.position.history is positions[0].history:
                reached = tuple(each.position for each in self._tables)
                further = [*path, input_] if reached[0] is positions[0] else []
                confirm = next((k for k in table.view_of(seat).keys if k and k.primary), None)
                if depth and self._screen(seat) not in self._tried:
                    self._explore(reached, further, depth - 1)
                elif confirm and confirm.id not in _NOT_THE_GAME:
                    self._try((seat, Press, confirm.id), [*path, input_])
            self._go(positions, path)

    def _try(self, input_, path):
        """Returns whether the two still look alike."""
        for table in self._tables:
            table.give(*input_)
        one, other = self._tables
        where = f"{[value for _seat, _kind, value in (*path, input_)]} at seat {input_[0]}"
        refusals = [table.view_of(input_[0]).refusal for table in self._tables]
        assert refusals[0] == refusals[1], where
        assert one.view.notices == other.view.notices, where
        if self._seen(one) == self._seen(other):
            return True
        assert not refusals[0], f"an offer tells them apart: {where}"
        notices = one.view.notices
        for table in self._tables:  # At once, or it might take back only a clock's running out.
            table.table.handle(Press("undo", table.now))
        assert notices != one.view.notices == other.view.notices, f"shown unseen: {where}"
        return False
