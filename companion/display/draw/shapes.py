"""Discs, rings and emblems as pictures with smooth edges, in pixels."""

import io
import math
import re
from functools import lru_cache

from companion.sdl import pygame
from companion.view.art import emblem_source

_VIEW_BOX = re.compile(r'viewBox="([^"]*)"([^>]*>)')
_BLACKS = [bytes((0, 0, 0, opacity)) for opacity in range(256)]
_SMALL_RADIUS = 32


def _black_disc(radius: int) -> pygame.Surface:
    """Only the pixels of its edge are worked out, where SVG would visit them all."""
    lines = []
    for line in range(radius):
        y = line + 0.5
        solid = int(math.sqrt(max((radius - 0.5) ** 2 - y * y, 0)))
        end = min(math.ceil(math.sqrt((radius + 0.5) ** 2 - y * y)), radius)
        shares = (radius + 0.5 - math.hypot(x + 0.5, y) for x in range(solid, end))
        edge = [_BLACKS[min(max(int(share * 255), 0), 255)] for share in shares]
        clear, middle = _BLACKS[0] * (radius - end), _BLACKS[255] * (2 * solid)
        lines.append(b"".join((clear, *reversed(edge), middle, *edge, clear)))
    picture = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    picture.get_buffer().write(b"".join((*reversed(lines), *lines)))
    return picture


_small_black_disc = lru_cache(maxsize=_SMALL_RADIUS)(_black_disc)


def _black(radius: int) -> pygame.Surface:
    """Small discs come in many colours."""
    return (_small_black_disc if radius <= _SMALL_RADIUS else _black_disc)(radius)


def disc(radius: int, hole: int, colour: str) -> pygame.Surface:
    picture = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    picture.fill(f"{colour}00")
    picture.blit(_black(radius), (0, 0), None, pygame.BLEND_RGBA_MAX)
    if hole > 0:
        picture.blit(_black(hole), (radius - hole, radius - hole), None, pygame.BLEND_RGBA_SUB)
    return picture


def emblem(name: str, side: int, ink: str) -> pygame.Surface:
    svg = emblem_source(name).replace("currentColor", ink)
    # We do the scaling, since the SDL_image in pygame's wheel for Windows misreads a viewBox.
    start, view_box, rest_of_tag, body = _VIEW_BOX.split(svg, maxsplit=1)
    x, y, w, h = map(float, view_box.split())
    fit = f"scale({side / w:f} {side / h:f}) translate({-x:f} {-y:f})"
    sized = f'{start}width="{side}" height="{side}"{rest_of_tag}<g transform="{fit}">{body}'
    loaded = pygame.image.load(io.BytesIO(sized.replace("</svg>", "</g></svg>").encode()), "a.svg")
    # In the screen's own order of channels, a blit is several times quicker.
    picture = pygame.Surface(loaded.get_size(), pygame.SRCALPHA)
    loaded.set_alpha(None)  # So that it is copied, and not blended.
    picture.blit(loaded, (0, 0))
    return picture
