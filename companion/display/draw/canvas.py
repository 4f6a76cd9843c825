"""Smooth shapes, text and emblems in design units. Whatever is slow to draw is kept."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from companion.display.draw import shapes
from companion.display.draw.geometry import Box
from companion.display.draw.pools import Sprites
from companion.display.text import lettering
from companion.display.text.fonts import Weight
from companion.display.text.glyphs import is_japanese, lettered, words_of
from companion.sdl import pygame
from companion.view.art import emblem_source
from companion.view.palette import shades_of
from companion.view.view import Look

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

_Area = tuple[int, int, int, int]

_ALIGNMENT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_colour = lru_cache(maxsize=256)(pygame.Color)


def _pixels(box: Box, scale: float) -> _Area:
    w, h = round(box.w * scale), round(box.h * scale)
    return round(box.x * scale), round(box.y * scale), w if w > 0 else 1, h if h > 0 else 1


@lru_cache(maxsize=512)
def _rounded(
    box: Box, radius: float, line: float, scale: float
) -> tuple[int, int, list[tuple[tuple[int, int], _Area]], list[_Area]]:
    """A rectangle as the radius and hole of a disc, its four quarters, and the strips between."""
    x, y, w, h = _pixels(box, scale)
    r = min(round(radius * scale), w // 2, h // 2)
    t = max(round(line * scale), 1) if line else 0
    corners = [
        ((x + across * (w - r), y + down * (h - r)), (across * r, down * r, r, r))
        for across in (0, 1)
        for down in (0, 1)
    ]
    strips = (
        (x + r, y, w - 2 * r, t or r),
        (x + r, y + h - (t or r), w - 2 * r, t or r),
        (x, y + r, t or w, h - 2 * r),
        (x + w - t, y + r, t, h - 2 * r),
    )
    return r, r - t if t else 0, corners, [strip for strip in strips if strip[2] > 0 < strip[3]]


@lru_cache(maxsize=1024)
def _setting(
    text: str, box: Box, sizes: tuple[float, float], weight: Weight, most_lines: int, scale: float
) -> tuple[list[tuple[list[str], int, int]], int, int, int, bool]:
    """Each line's words, middle and any width it is squeezed to; the size; x and room; if cut."""
    fitted = lettering.fit(text, int(box.w), int(box.h), sizes, weight, most_lines)
    x, _y, room, _h = _pixels(box, scale)
    pixels, step = round(fitted.size * scale), fitted.size * lettering.LINE_HEIGHT * scale
    top = box.cy * scale - step * (len(fitted.lines) - 1) / 2
    lines = []
    for index, line in enumerate(fitted.lines):
        # Rounding adds at most half a pixel to each letter.
        is_tight = lettering.text_width(line, pixels, weight) + len(line) / 2 > room
        words = [line] if is_tight else words_of(line, pixels, weight)
        lines.append((words, round(top + step * index), room * is_tight))
    return lines, pixels, x, room, fitted.is_cut


@lru_cache(maxsize=256)
def _has_japanese(text: str) -> bool:
    return any(map(is_japanese, text[: lettering.LONGEST_TEXT]))


class Canvas:
    def __init__(self, surface: pygame.Surface, scale: float, sprites: Sprites, look: Look) -> None:
        self.surface = surface
        self.scale = scale
        self.sprites = sprites
        self.look = look

    @property
    def muted(self) -> str:
        return shades_of(self.look).muted

    @property
    def faint(self) -> str:
        return shades_of(self.look).faint

    @property
    def raised(self) -> str:
        return shades_of(self.look).raised

    @property
    def sunken(self) -> str:
        return shades_of(self.look).sunken

    @property
    def heading(self) -> Weight:
        return "serif" if self.look.serif else "bold"

    def pixels(self, box: Box) -> pygame.Rect:
        return pygame.Rect(_pixels(box, self.scale))

    def rect(self, box: Box, colour: str, radius: float = 0, line: float = 0) -> None:
        """Filled, or with `line` only outlined."""
        r, hole, corners, strips = _rounded(box, radius, line, self.scale)
        surface, ink = self.surface, _colour(colour)
        if r:
            disc = self.sprites.shapes[shapes.disc, r, hole, colour]
            surface.blits([(disc, corner, quarter) for corner, quarter in corners], False)
        for strip in strips:
            pygame.draw.rect(surface, ink, strip)

    def disc(self, box: Box, colour: str, line: float = 0) -> None:
        r = max(round(min(box.w, box.h) * self.scale / 2), 1)
        hole = r - max(round(line * self.scale), 1) if line else 0
        corner = round(box.cx * self.scale) - r, round(box.cy * self.scale) - r
        self.surface.blit(self.sprites.shapes[shapes.disc, r, hole, colour], corner)

    def polygon(self, corners: Sequence[Point], colour: str) -> None:
        points = [(x * self.scale, y * self.scale) for x, y in corners]
        pygame.draw.polygon(self.surface, _colour(colour), points)
        for start, end in pairwise([*corners, corners[0]]):
            self.line(start, end, colour, 2.5 / self.scale)  # It covers the ragged edge.

    def line(self, start: Point, end: Point, colour: str, width: float) -> None:
        """pygame's smooth lines are one pixel wide, so several are laid side by side."""
        x0, y0, x1, y1 = (each * self.scale - 0.5 for each in (*start, *end))
        gaps = max(round(2 * (width * self.scale - 1.5)), 0)
        area = pygame.Rect(min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0))
        area = area.inflate(gaps + 6, gaps + 6).clip(self.surface.get_clip())
        if not area:
            return
        # On a part of a larger surface, aaline blends with the wrong pixels.
        patch = self.surface.subsurface(area).copy()
        if core := gaps // 2:  # Or some of the ground would show through.
            ends = ((round(x - area.x), round(y - area.y)) for x, y in ((x0, y0), (x1, y1)))
            pygame.draw.line(patch, _colour(colour), next(ends), next(ends), core)
        half_pixel = 0.5 / (math.hypot(x1 - x0, y1 - y0) or 1)
        for place in range(gaps + 1):
            share = (place - gaps / 2) * half_pixel
            x, y = (y0 - y1) * share - area.x, (x1 - x0) * share - area.y
            pygame.draw.aaline(patch, _colour(colour), (x0 + x, y0 + y), (x1 + x, y1 + y))
        self.surface.blit(patch, area)

    def emblem(self, emblem: str, box: Box, ink: str = "") -> None:
        if not emblem:
            return
        scale, source = self.scale, emblem_source(emblem)
        side = max(round(min(box.w, box.h) * scale), 1)
        ink = (ink or self.look.ink) if "currentColor" in source else ""
        picture = self.sprites.shapes[shapes.emblem, emblem, side, ink]
        corner = round(box.cx * scale) - side // 2, round(box.cy * scale) - side // 2
        self.surface.blit(picture, corner)

    def dim(self, box: Box) -> None:
        """Lets what has been drawn there sink halfway into the ground."""
        area = self.pixels(box)
        veil = pygame.Surface(area.size, 0, self.surface)
        veil.fill(self.look.ground)
        veil.set_alpha(140)
        self.surface.blit(veil, area)

    def text(
        self,
        text: str,
        box: Box,
        size: float,
        colour: str = "",
        *,
        weight: Weight = "bold",
        align: Align = "centre",
        least: float = 13,
        lines: int = 1,
    ) -> float:
        """As large as fits, up to `size`, and centred in height. Returns the width used."""
        if not text:
            return 0
        setting, pixels, x, room, is_cut = _setting(
            text, box, (size, least), weight, lines, self.scale
        )
        if is_cut and len(self.sprites.cut_texts) < 100:
            self.sprites.cut_texts.add(text)
        if not (text.isascii() or self.sprites.has_japanese):
            self.sprites.has_japanese = _has_japanese(text)
        ink, widest = colour or self.look.ink, 0
        for words, y, squeezed in setting:
            placed, end = [], 0
            for word in words:
                picture = self.sprites.words[lettered, word, pixels, weight, ink, squeezed]
                width, height = picture.get_size()
                placed.append((picture, end, y - height // 2))
                end += width - 1
            left = round(x + (room - end - 1) * _ALIGNMENT[align])
            for picture, offset, top in placed:
                self.surface.blit(picture, (left + offset, top))
            widest = max(widest, end + 1)
        return widest / self.scale

    def sprite(
        self, key: Hashable, box: Box, paint: Callable[["Canvas", Box], None]
    ) -> pygame.Surface:
        """What `paint` draws in a box of this size, drawn only once for each `key`."""
        size = self.pixels(box).size

        def make() -> pygame.Surface:
            surface = pygame.Surface(size, pygame.SRCALPHA)
            own = Box(0, 0, size[0] / self.scale, size[1] / self.scale)
            paint(Canvas(surface, self.scale, self.sprites, self.look), own)
            return surface

        return self.sprites.pictures.kept((key, size, self.look), make)

    def stamp(self, key: Hashable, box: Box, paint: Callable[["Canvas", Box], None]) -> None:
        self.surface.blit(self.sprite(key, box, paint), self.pixels(box))
