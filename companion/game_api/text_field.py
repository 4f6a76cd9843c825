"""Typing a name: on a keyboard, on a phone, by touch, or with the six keys alone."""

import unicodedata
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from companion.errors import Refusal
from companion.game_api.prompt import Action, Go, OneOf, Prompt, Result
from companion.game_api.screens import back
from companion.text.names import JOINERS, LONGEST_NAME, clean_name
from companion.text.translation import _, language
from companion.view.keys import Key
from companion.view.panels import TextBox, row
from companion.view.view import Look

_LATIN = ("ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ -'.", "0123456789")
_HIRAGANA = (
    "あいうえおかきくけこさしすせ",
    "そたちつてとなにぬねのはひふ",
    "へほまみむめもやゆよらりるれ",
    "ろわをんゃゅょっぁぃぇー゛゜",
)
_KATAKANA = tuple(
    "".join(chr(ord(c) + 0x60) if "ぁ" <= c <= "ゖ" else c for c in line) for line in _HIRAGANA
)
_ALPHABETS = {"ABC": _LATIN, "かな": _HIRAGANA, "カナ": _KATAKANA}
_VOICING = {"゛": "\u3099", "゜": "\u309a"}
_FIRST_GROUPS = 3
_LATER_GROUPS = 5


class TextField:
    """A side screen that hands the finished text to `done`."""

    def __init__(
        self,
        question: str,
        done: Callable[[str], Result],
        text: str = "",
        look: Look | None = None,
        *,
        longest: int = LONGEST_NAME,
        may_guests_type: bool = False,
    ) -> None:
        self._question = question
        self._done = done
        self._text = text
        self._look = look
        self._longest = longest
        self._may_guests_type = may_guests_type
        self._alphabet = "かな" if language() == "ja" else "ABC"
        self._narrowed = ""
        """The letters that the keys are choosing among."""

    def prompt(self) -> Prompt:
        groups = self._split("".join(self._letters()), _FIRST_GROUPS)
        if self._narrowed:
            groups = self._split(self._narrowed, _LATER_GROUPS)
        widen = Action(Key("cancel", _("Cancel")), partial(self._narrow, ""), "cancel")
        actions = [widen] if self._narrowed else self._actions()
        # Once a letter is in, the six keys leave Back's work to Undo. A browser keeps its button.
        leave = back()
        if self._text or self._narrowed:
            leave = replace(leave, key=leave.shown, role="unkeyed")
        return Prompt(
            question=self._question,
            hint=_("Type, touch the letters, or narrow them down with the keys"),
            look=self._look,
            rows=[row(TextBox(self._text, self._letters()))],
            ask=OneOf([_stopgap(group) for group in groups]),
            actions=[*(_stopgap(action) for action in actions if action), leave],
            on_text=self._typed,
            may_guests_type=self._may_guests_type,
        )

    def _letters(self) -> tuple[str, ...]:
        """Capitals only for a word's first letter."""
        lines = _ALPHABETS[self._alphabet]
        return tuple(line.lower() for line in lines) if self._text[-1:].isalpha() else lines

    def _actions(self) -> list[Action | None]:
        names = list(_ALPHABETS)
        other = names[(names.index(self._alphabet) + 1) % len(names)]
        erase = Action(Key("erase", _("Erase")), partial(self._typed, "\b", False))
        return [
            Action(Key("alphabet", other), partial(self._switch, other)),
            erase.only_if(self._text),
            Action(Key("done", _("Done")), self._accept, "confirm").only_if(self._text),
        ]

    def _split(self, letters: str, groups: int) -> list[Action]:
        groups = min(groups, len(letters))
        cuts = [len(letters) * index // groups for index in range(groups + 1)]
        parts = [letters[start:end] for start, end in pairwise(cuts)]
        return [
            Action(Key(f"letters-{index + 1}", _label(part)), partial(self._narrow, part))
            for index, part in enumerate(parts)
        ]

    def _switch(self, alphabet: str) -> Go:
        self._alphabet = alphabet
        return Go.STAY

    def _narrow(self, letters: str) -> Result:
        if len(letters) == 1:
            return self._typed(letters, False)
        self._narrowed = letters
        return Go.STAY

    def _typed(self, characters: str, whole: bool) -> Result:
        text = "" if whole else self._text
        for character in characters.partition("\n")[0]:
            text = text[:-1] if character == "\b" else _extended(text, character)
        if len(text) > self._longest:
            raise Refusal(_("There is room for {count} letters.").format(count=self._longest))
        if whole or "\n" in characters:
            # The field stays as it was. A whole text is one phone's own, and a move may yet be
            # refused, which would leave the field that is shown behind its twin.
            return self._finish(text)
        self._narrowed, self._text = "", text
        return Go.STAY

    def _accept(self) -> Result:
        return self._finish(self._text)

    def _finish(self, text: str) -> Result:
        if name := clean_name(text):
            return self._done(name)
        raise Refusal(_("Type a name first."))


def _stopgap(action: Action) -> Action:
    """A browser has a keyboard of its own."""
    return replace(action, is_stopgap=True)


def _label(letters: str) -> str:
    shown = [_("Space") if letter == " " else letter for letter in letters]
    return " ".join(shown) if len(shown) <= 3 else f"{shown[0]} … {shown[-1]}"


def _extended(text: str, character: str) -> str:
    if character in _VOICING:
        voiced = unicodedata.normalize("NFC", text + _VOICING[character])
        return voiced if len(voiced) == len(text) else text
    is_kept = character.isprintable() or character.isspace() or character in JOINERS
    return text + character if is_kept else text
