"""Which of the owner's tags a tap is, whichever reader spelt its id."""

from collections import deque

from companion.store.store import Store
from companion.tags.same_tag import KnownTags

REMEMBERED_TAPS = 8


class Identities:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._indexed: tuple[str, ...] = ()
        self._known = KnownTags(())
        self._new_ids: deque[str] = deque(maxlen=REMEMBERED_TAPS)

    def of_tap(self, uid: str) -> str:
        """The id under which the tag is stored, or its own if it is new."""
        matches = self.index().matching(uid)
        if not matches:
            self._new_ids.append(uid)
            return uid
        tags = self._store.tags.last_read
        if len(matches) == 1 or (card := tags.get(matches[0])) is None:
            return matches[0]
        # A card that was tagged on two readers has two rows, but is one card.
        return min(match for match in matches if tags.get(match) == card)

    def may_be_a_phone(self, uid: str) -> bool:
        """A phone never gives the same id twice, so a second tap clears a real card."""
        is_new = self._new_ids.count(uid) < 2
        return is_new and self.index().may_be_a_phone(uid)

    def index(self) -> KnownTags:
        uids = (*self._store.tags.all(), *filter(None, self._store.regulars.all().values()))
        if uids != self._indexed:
            self._indexed, self._known = uids, KnownTags(uids)
        return self._known
