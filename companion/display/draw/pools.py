"""Keeps what is slow to draw, within a fixed amount of memory."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any

from cachetools import LRUCache

from companion.sdl import pygame


class Pool(LRUCache[Any, pygame.Surface]):
    """`pool[make, 1, 2]` is `make(1, 2)`, which is made again only once newer ones crowd it out."""

    def __init__(self, pixels: float) -> None:
        super().__init__(pixels, getsizeof=_pixels)

    def __missing__(self, key: tuple[Any, ...]) -> pygame.Surface:
        return self.keep(key, key[0](*key[1:]))

    def kept(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        """For a picture that is known by another key than how it is made."""
        return self[key] if key in self else self.keep(key, make())

    def keep(self, key: Hashable, picture: pygame.Surface) -> pygame.Surface:
        with suppress(ValueError):  # It is larger than the whole pool.
            self[key] = picture
        return picture


def _pixels(picture: pygame.Surface) -> int:
    """With some for its upkeep, so that very small pictures are bounded too."""
    width, height = picture.get_size()
    return width * height + 200


class Sprites:
    """A pool for each kind, so that a few large pictures cannot push out the many small ones."""

    def __init__(self, scale: float) -> None:
        self.shapes = Pool(500_000 * scale**2)
        self.words = Pool(350_000 * scale**2)
        self.pictures = Pool(500_000 * scale**2)
        self.cut_texts: set[str] = set()
        self.has_japanese = False
