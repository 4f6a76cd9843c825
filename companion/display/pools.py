"""Keeps what is slow to draw, within a fixed amount of memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, Protocol, TypeVar

import pygame


class _Sized(Protocol):
    def get_size(self) -> tuple[int, int]: ...


_Kept = TypeVar("_Kept", bound=_Sized)


class Pool(Generic[_Kept]):
    """The pictures used most recently, up to a number of pixels."""

    def __init__(self, pixels: float) -> None:
        self._kept: OrderedDict[Hashable, _Kept] = OrderedDict()
        self._room = pixels

    def find(self, key: Hashable) -> _Kept | None:
        if (picture := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
        return picture

    def get(self, key: Hashable, make: Callable[[], _Kept]) -> _Kept:
        if (picture := self.find(key)) is not None:
            return picture
        picture = self._kept[key] = make()
        self._room -= _pixels(picture)
        while self._room < 0:
            self._room += _pixels(self._kept.popitem(last=False)[1])
        return picture


def _pixels(picture: _Sized) -> int:
    """With some for its upkeep, so that very small pictures are bounded too."""
    width, height = picture.get_size()
    return width * height + 200


class Sprites:
    """A pool for each kind, so that a few large pictures cannot push out the many small ones."""

    def __init__(self, scale: float) -> None:
        self.shapes = Pool[pygame.Surface](700_000 * scale**2)
        self.words = Pool[pygame.Surface](350_000 * scale**2)
        self.pictures = Pool[pygame.Surface](500_000 * scale**2)
        self.cut_texts: set[str] = set()
        self.has_japanese = False
