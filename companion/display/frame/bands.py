"""The screen is tiled with bands. Only those that show something new are drawn."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import partial

from cachetools import LRUCache
from msgspec import Struct

from companion.display.draw.geometry import Box
from companion.display.draw.motion import Stillness
from companion.display.frame.backdrop import draw_backdrop
from companion.display.panels.parts import Frame, Spot
from companion.sdl import pygame

_Draw = Callable[[Frame, Box], None]

_KEPT_PIXELS = 500_000
"""Of keys and buttons, at 800x480. That is some forty keys."""


class _Band(Struct, frozen=True):
    stillness: Stillness
    spots: list[Spot]


class _Control(Struct, frozen=True):
    band: _Band
    picture: pygame.Surface


def _pixels(control: _Control) -> int:
    return math.prod(control.picture.get_size())


class Bands:
    def __init__(self, scale: float) -> None:
        self._controls = LRUCache[Hashable, _Control](_KEPT_PIXELS * scale**2, _pixels)
        self._shown: dict[Hashable, _Band] = {}
        self._earlier: dict[Hashable, _Band] = {}
        self.resting: Box | None = None
        """The bands in this area are dim, and take no touch."""

    @property
    def spots(self) -> Iterator[Spot]:
        return (spot for band in self._shown.values() for spot in band.spots)

    def begin(self, *, afresh: bool) -> None:
        self._earlier, self._shown = {} if afresh else self._shown, {}
        self.resting = None

    def only_touch(self, spots: list[Spot]) -> None:
        self._shown = {None: _Band(Stillness(math.inf, set()), spots)}

    def show(
        self, frame: Frame, content: Hashable, box: Box, draw: _Draw, *, is_control: bool = False
    ) -> None:
        """`content` is all that `draw` depends on.

        A key or a button `is_control`: it never moves and often comes back, so its pixels are kept.
        """
        is_resting = self.resting is not None and self.resting.holds(box.cx, box.cy)
        key = content, box, frame.view.look, frame.view.language, is_resting
        band = self._earlier.get(key)
        if band is None or frame.motion.now >= band.stillness.until:
            draw = partial(_at_rest, draw) if is_resting else draw
            band = self._control(key, frame, box, draw) if is_control else _drawn(frame, box, draw)
        frame.motion.keep(band.stillness)
        self._shown[key] = band

    def _control(self, key: Hashable, frame: Frame, box: Box, draw: _Draw) -> _Band:
        surface, area = frame.canvas.surface, _area(frame, box)
        if kept := self._controls.get(key):
            surface.blit(kept.picture, area)
            return kept.band
        band = _drawn(frame, box, draw)
        with suppress(ValueError):  # A tiny window has no room for it.
            self._controls[key] = _Control(band, surface.subsurface(area).copy())
        return band


def _at_rest(draw: _Draw, frame: Frame, box: Box) -> None:
    draw(frame, box)
    frame.canvas.dim(box.inset(-1))
    frame.spots.clear()


def _area(frame: Frame, box: Box) -> pygame.Rect:
    """Neighbours share their edges to the pixel."""
    scale = frame.canvas.scale
    x, y, right, bottom = (
        round(edge * scale + 1e-6) for edge in (box.x, box.y, box.right, box.bottom)
    )
    return pygame.Rect(x, y, right - x, bottom - y).clip(frame.canvas.surface.get_rect())


def _drawn(frame: Frame, box: Box, draw: _Draw) -> _Band:
    own = Frame(frame.canvas, frame.motion, frame.view, [])
    frame.canvas.surface.set_clip(_area(frame, box))
    try:
        draw_backdrop(frame.canvas)
        return _Band(frame.motion.part(partial(draw, own, box)), own.spots)
    finally:
        frame.canvas.surface.set_clip(None)
