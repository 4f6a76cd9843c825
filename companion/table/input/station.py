"""One source of answers: the table's own keys and screen, or a seat's phone.

Buttons, touches, browsers and scripts all reach a prompt's handlers through here.
"""

from functools import partial

from companion.errors import Refusal
from companion.game_api import veiling
from companion.game_api.outcome import Outcome
from companion.game_api.prompt import Action, Go, OneOf, Prompt, Result, Screen
from companion.table.input.buttons import Buttons
from companion.table.input.guards import KeyGuard, Pace, too_soon
from companion.table.input.keypad import Keypad
from companion.table.input.navigator import Layer, Navigator
from companion.table.input.question_numbers import QuestionNumbers, out_of_date
from companion.table.input.searching import searched
from companion.table.input.taps import answer_tap
from companion.table.session import Session
from companion.text.translation import _
from companion.view.inputs import Answer, Press, Tap, Typed
from companion.view.keys import KEY_COUNT, Key

_PLACES = {str(place + 1): place for place in range(KEY_COUNT)}


class Station:
    def __init__(self, session: Session, pace: Pace, base: Screen, seat: int | None = None) -> None:
        self.seat = seat
        self.navigator = Navigator(base)
        self.guard = KeyGuard(pace.enabled)
        self.questions = QuestionNumbers()
        self.keys: tuple[Key | None, ...] = ()
        self.buttons = Buttons(Prompt())
        """What a browser was last shown in place of the six keys."""
        self.button_guard = KeyGuard(pace.enabled)
        """Buttons that have only moved. They rest in the browser, and the six keys need not."""
        self.is_surprised = False
        """Something other than its own last answer has changed its question."""
        self.news = ""
        """It stays until this station's next input, or until something else has happened."""
        self._shown: tuple[object, tuple[Key | None, ...], set[Key]] = None, (), set()
        """The topic, the six keys, and all that was on offer."""
        self._is_repeating = False
        self._session = session
        self._pace = pace

    def ask(self) -> None:
        """Bring the question up to date."""
        self.prompt = self.navigator.prompt()
        self.keypad = _keypad(self.prompt, self.navigator.top)
        self.keys = tuple(a.shown if a else None for a in self.keypad.keys(self.page))
        self.offered = _offered(self.prompt, self.keypad)
        """On any page, and on none."""
        self._tags_when_asked = self._session.store.tags.last_read

    def note_shown(self) -> None:
        """The question is about to be shown, so answers to the one before it are late."""
        play, prompt, offered = self._session.play, self.prompt, self.offered
        topic = play and play.saved.id, prompt.topic or prompt.question
        old_topic, old_keys, old_offered = self._shown
        old_buttons = self.buttons
        self.buttons = Buttons(prompt, old_buttons if topic == old_topic else None)
        if self.is_surprised:
            self.button_guard.rest(self.buttons.moved_since(old_buttons), self._session.now)
            moved = {
                key for old, key in zip(old_keys, self.keys, strict=False) if key and key != old
            }
            changed = offered if topic != old_topic else moved | (offered - old_offered)
            self.guard.rest({key.id for key in changed}, self._session.now)
        particulars = prompt.question, prompt.asked, prompt.widget, self.page
        is_expected = self._is_repeating and not self.is_surprised
        self.questions.note(topic, particulars, offered, is_expected=is_expected)
        self._shown, self.is_surprised, self._is_repeating = (
            (topic, self.keys, offered),
            False,
            False,
        )

    def note_answered(self) -> None:
        if not self._is_repeating:
            self.questions.close()

    def only_answer(self) -> Outcome | None:
        def answer(prompt: Prompt) -> Outcome:
            assert prompt.only_answer is not None
            return prompt.only_answer()

        if self.prompt.only_answer is None or self.navigator.top is not self.navigator.base:
            return None
        result = veiling.answered(self.prompt, answer)
        return result if isinstance(result, Outcome) else None

    def undo_an_edit(self) -> None:
        """Of a side screen, and of its twin, which is what will be entered."""

        def undo(prompt: Prompt) -> Go:
            assert prompt.on_undo is not None
            prompt.on_undo()
            return Go.STAY

        veiling.answered(self.prompt, undo)

    @property
    def page(self) -> int:
        return self.navigator.top.page % self.keypad.page_count

    def turn_page(self) -> None:
        self.navigator.top.page += 1

    def note_step(self, outcome: Outcome) -> None:
        """The keys go back to their first page, unless a batch of answers goes on."""
        ask, navigator = self.prompt.ask, self.navigator
        goes_on = isinstance(ask, OneOf) and ask.is_batch and not (ask.starts_over or outcome.moves)
        navigator.close_all()
        navigator.base.page *= (
            goes_on and navigator.base.page % self.keypad.page_count < self.keypad.answer_pages
        )

    def result_of(self, input_: Tap | Press | Answer | Typed) -> Result:
        """What the question's handler makes of an input, once the guards have let it by."""
        match input_:
            case Tap(uid, at):
                return self._tapped(uid, at)
            case Typed():
                return self._typed(input_)
            case Answer():
                return self._answered(input_)
        return self._pressed(input_)

    def _check_question(self, input_: Press | Typed, *, is_repeatable: bool) -> None:
        if input_.question is not None or input_.seat is not None:
            key_id = input_.key if isinstance(input_, Press) and input_.key not in _PLACES else ""
            self.questions.check(input_.question, key_id, is_repeatable=is_repeatable)

    def _past_the_offer(self) -> None:
        self.navigator.drop_offer()
        self.ask()

    def _tapped(self, uid: str, at: float) -> Result:
        # Another process may have imported tags in the meantime.
        if self.navigator.has_offer or self._tags_when_asked is not self._session.store.tags.all():
            self._past_the_offer()
        after, has_room = self._pace.since_last_step(at), self.keypad.has_room(self.page)
        return veiling.answered(
            self.prompt, lambda prompt: answer_tap(self._session, prompt, uid, after, has_room)
        )

    def _typed(self, typed: Typed) -> Result:
        def answer(prompt: Prompt) -> Result:
            if prompt.on_text is None:
                raise Refusal(_("Nothing is being typed just now."))
            self._check_question(typed, is_repeatable=True)
            return prompt.on_text(typed.text, typed.whole)

        result = veiling.answered(self.prompt, answer)
        if typed.whole:
            self.questions.close(for_good=True)
        return result

    def _answered(self, answer: Answer) -> Result:
        def given(prompt: Prompt) -> Result:
            if prompt.on_number is None:
                raise Refusal(_("No number is asked for just now."))
            return prompt.on_number(answer.number)

        navigator = self.navigator
        if (
            navigator.has_offer
            and not self.prompt.on_number
            and navigator.beneath_offer.screen().on_number
        ):
            self._past_the_offer()
        return veiling.answered(self.prompt, given)

    def _pressed(self, press: Press) -> Result:
        action = self._on_offer(press.key)
        self._check_question(press, is_repeatable=bool(action and action.is_repeatable))
        if action is None and press.key in _PLACES:
            raise Refusal(_("Key {place} does nothing just now.").format(place=press.key))
        if action is None and press.question is not None:
            raise out_of_date()  # An id would mean nothing to a player.
        if action is None:
            raise Refusal(_("The key “{key}” is not on offer just now.").format(key=press.key[:40]))
        return self._guarded(press, action.shown)

    def _on_offer(self, key: str) -> Action | None:
        keys = self.keypad.keys(self.page)
        if key in _PLACES:
            return keys[_PLACES[key]]
        if (shown := _among(keys, key)) or self.navigator.top is self.navigator.beneath_offer:
            return shown or self.keypad.find(key)
        layer = self.navigator.beneath_offer
        beneath, own = _keypad(layer.screen(), layer), self.keypad.find(key)
        found = _among(beneath.keys(layer.page), key)
        if found := found or (None if own else beneath.find(key)):
            self._past_the_offer()
        return found or own

    def _do(self, key_id: str, prompt: Prompt) -> Result:
        keypad = self.keypad if prompt is self.prompt else _keypad(prompt, self.navigator.top)
        action = _among(keypad.keys(self.page), key_id) or keypad.find(key_id)
        assert action is not None, "what is on offer must not depend on a secret"
        return action.then()

    def _guarded(self, press: Press, key: Key) -> Result:
        at, place = press.at, _PLACES.get(press.key)
        if not self.navigator.has_side_screen:
            self._pace.check_count_in(at)
        is_double = self.guard.is_double(place, key, at, press.is_same_spot)
        if key.id in self.guard.resting(at) or (is_double and key.primary):
            raise too_soon()
        result = veiling.answered(self.prompt, partial(self._do, key.id))
        # Only now is it known to be a step. Menus can be hurried through.
        if is_double and isinstance(result, Outcome):
            raise too_soon()
        self.guard.note(place, key, at)
        self._is_repeating = key.is_repeatable
        return result


def _offered(prompt: Prompt, keypad: Keypad) -> set[Key]:
    faces = prompt.picker.faces if prompt.picker else ()
    cards = {Key(face.key, "") for face in faces if face.key}
    return cards | {action.shown for action in (*keypad.answers, *keypad.actions)}


def _keypad(prompt: Prompt, layer: Layer) -> Keypad:
    return Keypad(prompt, searched(prompt, layer))


def _among(keys: list[Action | None], key_id: str) -> Action | None:
    return next((action for action in keys if action and action.key.id == key_id), None)
