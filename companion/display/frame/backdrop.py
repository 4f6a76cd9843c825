"""The ground of a screen, with its game's faint pattern."""

from companion.display.draw.canvas import Canvas
from companion.display.draw.geometry import Box, around
from companion.sdl import pygame
from companion.view.palette import mix

TILE = 48


def _paint_tile(canvas: Canvas, box: Box) -> None:
    look, side = canvas.look, box.w
    ink = mix(look.ground, look.surface, 0.42)
    canvas.rect(box, look.ground)
    if look.pattern == "dots":
        for share in (0.25, 0.75):
            canvas.disc(around(side * share, side * share, 7), ink)
    elif look.pattern == "lattice":
        last = canvas.surface.get_width() - 1
        pygame.draw.line(canvas.surface, ink, (0, 0), (last, last))
        pygame.draw.line(canvas.surface, ink, (last, 0), (0, last))
    elif look.pattern == "waves":
        for line in range(-1, 7):
            for x in (0, side) if line % 2 else (side / 2,):
                canvas.disc(around(x, line * side / 4, side), look.ground)
                for share in (1, 0.68, 0.36):
                    canvas.disc(around(x, line * side / 4, side * share), ink, line=1)


def _strip(canvas: Canvas) -> pygame.Surface:
    """One line of tiles, in the screen's own format. A whole screen of them would cost memory."""
    width = canvas.surface.get_width()

    def make() -> pygame.Surface:
        tile = canvas.sprite("tile", Box(0, 0, TILE, TILE), _paint_tile)
        strip = pygame.Surface((width, tile.get_height()), 0, canvas.surface)
        for x in range(0, width, tile.get_width()):
            strip.blit(tile, (x, 0))
        return strip

    return canvas.sprites.pictures.kept(("backdrop", width, canvas.look), make)


def draw_backdrop(canvas: Canvas) -> None:
    strip, area = _strip(canvas), canvas.surface.get_clip()
    for y in range(area.top - area.top % strip.get_height(), area.bottom, strip.get_height()):
        canvas.surface.blit(strip, (0, y))
