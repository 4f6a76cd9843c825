"""Names as they are shown. Records and summaries keep theirs as they were stored."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from companion.text.translation import N_, _

LONGEST_NAME = 40

JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling of Persian, Hindi and many emoji."""

_IDLE_JOINERS = re.compile(f"(?<![^ -~])[{JOINERS}]+|[{JOINERS}]+(?![^ -~])")
_INVISIBLE = re.compile(f"[{JOINERS}\u034f\u115f\u1160\u2800\u3164\ufe00-\ufe0f\uffa0]")


_DEFAULT_NAMES = (
    N_("Fox"),
    N_("Bee"),
    N_("Turtle"),
    N_("Koi"),
    N_("Owl"),
    N_("Crane"),
    N_("Rabbit"),
    N_("Bear"),
    N_("Frog"),
    N_("Whale"),
    N_("Cat"),
    N_("Crab"),
)


def default_name(seat: int) -> str:
    """Past the last, they begin again as "Fox 2"."""
    lap, index = divmod(seat, len(_DEFAULT_NAMES))
    return f"{_(_DEFAULT_NAMES[index])} {lap + 1}" if lap else _(_DEFAULT_NAMES[index])


def clean_name(text: str) -> str:
    """Printable, composed and single-spaced, so that equal names compare equal."""
    kept = "".join(c for c in text if c.isprintable() or c.isspace() or c in JOINERS)
    words = _IDLE_JOINERS.sub("", " ".join(kept.split())).split()
    name = unicodedata.normalize("NFC", " ".join(words))
    return name if likeness(name) else ""


@lru_cache(maxsize=256)
def likeness(name: str) -> str:
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", name).casefold()).strip()


def is_same_name(one: str, other: str) -> bool:
    """Case, width and invisible characters do not tell two people apart."""
    return likeness(one) == likeness(other)


@lru_cache(maxsize=256)
def shown_name(stored: str) -> str:
    """Any text, as a name that could have been typed. Empty if nothing in it can be seen."""
    return _cut(clean_name(stored), LONGEST_NAME)


def _cut(name: str, longest: int) -> str:
    return name if len(name) <= longest else f"{name[: longest - 1].rstrip()}…"


def seat_names(stored: Sequence[str | None]) -> tuple[str, ...]:
    """A different name for every seat. A seat without one takes its default.

    Of two seats with one name, the later is numbered, as in "Bee 2". A default always gives way.
    """
    given = [shown_name(name or "") for name in stored]
    names: dict[str, int] = {}
    taken: set[str] = set()
    wishes = [(seat, name) for seat, name in enumerate(given) if name]
    wishes += [(seat, default_name(seat)) for seat, name in enumerate(given) if not name]
    wished = {likeness(name) for _seat, name in wishes}
    for seat, name in wishes:
        if likeness(name) in taken:
            numbered = (f"{_cut(name, LONGEST_NAME - 3)} {number}" for number in count(2))
            name = next(each for each in numbered if likeness(each) not in taken | wished)
        taken.add(likeness(name))
        names[name] = seat
    return tuple(sorted(names, key=names.__getitem__))
