"""A move never closes a question that has something entered: it waits, or it asks first."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from companion.errors import Refusal
from companion.game_api.entries.answers import entry_text
from companion.game_api.entries.entry import BLANK
from companion.game_api.outcome import Outcome
from companion.game_api.prompt import Action, Offer, Open, Prompt
from companion.game_api.questions import Question
from companion.game_api.screens import back
from companion.game_api.veiling import veiled
from companion.table.input.question_numbers import out_of_date
from companion.table.questions.listing import open_questions
from companion.table.session import Session
from companion.text.translation import _, listed
from companion.view.keys import Key
from companion.view.panels import Line, Lines, Who, row

MOST_SHOWN = 5


def _names(session: Session, lost: Sequence[Question]) -> str:
    assert session.play is not None
    names = session.play.saved.names
    return listed(dict.fromkeys(_("the table") if q.seat is None else names[q.seat] for q in lost))


def waiting_text(session: Session, lost: Sequence[Question]) -> str:
    if not lost:
        return _("Saved. It counts when your turn comes")
    return _("This waits for what {names} began to enter").format(names=_names(session, lost))


def _may_settle(viewer: int | None, lost: Sequence[Question]) -> bool:
    return viewer is None or all(viewer in question.by for question in lost)


def refusal_for(
    session: Session, viewer: int | None, lost: Sequence[Question], outcome: Outcome
) -> Refusal:
    """The table is asked. A phone is, only if all of it is its own."""
    message = _("Not yet: {names} began to enter something.").format(names=_names(session, lost))
    if not _may_settle(viewer, lost):
        return Refusal(message)
    return Offer(message, partial(_unfinished, session, viewer, lost, outcome))


def look_action(session: Session, viewer: int | None, lost: Sequence[Question]) -> Action | None:
    """For a confirmed entry that waits."""
    screen = Open(partial(_unfinished, session, viewer, lost, Outcome()), is_public=True)
    action = Action(Key("unfinished", _("Look at it"), emblem="pencil"), lambda: screen, "confirm")
    return action.only_if(lost and _may_settle(viewer, lost))


def dropped_text(session: Session, lost: Sequence[Question]) -> str:
    return _("Dropped: what {names} began to enter").format(names=_names(session, lost))


def _unfinished(
    session: Session, viewer: int | None, lost: Sequence[Question], outcome: Outcome
) -> Prompt:
    """It is built from the entries as they are now, so what is dropped is what was seen."""
    assert session.play is not None
    game, names = session.play.game, session.play.saved.names
    now = veiled(game, session.situation(viewer), viewer)
    questions = open_questions(game, now)
    standing = [
        questions[each.id] for each in lost if each.id in questions and each.id in now.entries
    ]
    if not standing:
        raise out_of_date()

    def line(question: Question) -> Line:
        who = None if question.seat is None else Who(question.seat, names[question.seat])
        if not question.is_open_to(viewer):
            return Line(who.name if who else "", detail=_("On their own phone, in secret"), who=who)
        entry = now.entries.get(question.id, BLANK)
        prompt = question.pose(entry)
        heading = prompt.question or (prompt.form.fields[0].ask if prompt.form else "")
        text = prompt.entered or (entry_text(prompt.form, entry) if prompt.form else "")
        return Line(text or heading, detail=heading if text else "", who=who)

    dropping = replace(
        outcome,
        gives_up={**outcome.gives_up, **{each.id: now.entries[each.id] for each in standing}},
        remark=dropped_text(session, standing),
    )
    first = next((each for each in standing if each.is_open_to(viewer)), None)
    turn = partial(Outcome, turn_to=first.id if first else "")
    return Prompt(
        question=_("This is half entered. Drop it?"),
        hint=_("Undo brings it back"),
        rows=[row(Lines(tuple(map(line, standing[:MOST_SHOWN]))), is_private=viewer is not None)],
        actions=[
            Action(Key("drop-it", _("Drop it"), _("and go on")), lambda: dropping),
            Action(Key("finish-it", _("Finish it")), turn).only_if(first),
            back(),
        ],
    )
