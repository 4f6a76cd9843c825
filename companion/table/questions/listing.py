"""Which questions are open, and which of them a viewer is shown."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from companion.game_api.entries.entry import Entry
from companion.game_api.game import AnyGame
from companion.game_api.questions import Question
from companion.game_api.veiling import AnySituation

Questions = Mapping[str, Question]


class _Listed(Questions):
    """The game lists only as many as are looked at, and most inputs are about its first few."""

    def __init__(self, questions: Iterable[Question]) -> None:
        self._unread = iter(questions)
        self._read: dict[str, Question] = {}
        self._ids: list[str] = []

    def __getitem__(self, question_id: str) -> Question:
        while question_id not in self._read and self._read_another():
            continue
        return self._read[question_id]

    def __iter__(self) -> Iterator[str]:
        for place in count():
            if place == len(self._ids) and not self._read_another():
                return
            yield self._ids[place]

    def _read_another(self) -> bool:
        if question := next(self._unread, None):
            self._read[question.id] = question
            self._ids.append(question.id)
        return question is not None

    def __len__(self) -> int:
        return sum(1 for _question in self)


def open_questions(game: AnyGame, now: AnySituation, fills: Mapping[str, Entry] = {}) -> Questions:
    """With those that `fills` would open, since a game may list one only while it has an entry."""
    now = replace(now, entries={**now.entries, **fills}) if fills else now
    return _Listed(game.dialogue.questions(now))


def usual_question(
    questions: Questions, viewer: int | None, phones: Collection[int] = ()
) -> Question | None:
    """A seat's first; or for the table, the first that no phone is answering."""
    own = (each for each in questions.values() if each.is_open_to(viewer))
    if viewer is not None:
        return next((each for each in own if each.when != "on-request"), None)
    attended = None
    for question in (each for each in own if each.when == "now"):
        if not any(seat in phones for seat in question.by):
            return question
        attended = attended or question
    return attended


def turned_question(
    questions: Questions, viewer: int | None, turned: Sequence[str]
) -> Question | None:
    """The one that the viewer turned to last, of those that are still open to it."""
    found = (questions[each] for each in reversed(turned) if each in questions)
    return next((each for each in found if each.is_open_to(viewer)), None)
