"""Cards, drawn as cards."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from companion.display.draw.canvas import Canvas
from companion.display.draw.geometry import Box, around
from companion.display.panels.parts import (
    RADIUS,
    Frame,
    badge,
    name_tag,
    pill,
    pill_width,
    titled,
    touchable,
)
from companion.display.panels.seats import seat_pitch
from companion.display.text.lettering import text_width
from companion.sdl import pygame
from companion.view.palette import BAD, CARD_BACK, DARK, GOOD, PAPER, WHITE, mix
from companion.view.panels import Cards, Face

ASPECT = 0.72
ROUNDNESS = 0.11
"""A corner's radius, as a share of the width."""
TALLEST = 230
LABEL_HEIGHT = 23
SMALL_WIDTH = 76
GAP = 8
DROP = 26
LOWEST_NAMED = 48
LISTED_WIDTH, LISTED_HEIGHT = 135, 40
BADGE_HEIGHT, BADGE_ROOM = 20, 14
"""A badge stands on its card's top edge, where it hides neither number nor suit."""


def _back(canvas: Canvas, box: Box, face: Face, radius: float) -> None:
    trim = mix(CARD_BACK, PAPER, 0.55)
    canvas.rect(box, trim, radius)
    canvas.rect(box.inset(box.w * 0.05), CARD_BACK, radius * 0.7)
    middle = box.centred(box.w * 0.68, box.w * 0.68)
    if face.number:
        canvas.disc(middle, PAPER)
        canvas.text(face.number, middle.inset(2), box.w * 0.52, DARK)
    else:
        canvas.disc(middle, trim, line=box.w * 0.03)
        canvas.text("?", middle, box.w * 0.45, trim)


def _shows_title(face: Face, box: Box) -> bool:
    """On a very small card, a stump of a name says less than the picture alone."""
    fits = box.w >= SMALL_WIDTH or max(text_width(face.title, 12), 36) < box.w * 0.9 - 2
    return bool(face.title) and (fits or not (face.emblem or face.number))


def _titled_front(canvas: Canvas, box: Box, face: Face, radius: float) -> None:
    inner = box.inset(box.w * 0.05)
    band, art = inner.cut_bottom(max(box.h * 0.24, 20))
    canvas.rect(band, face.colour, radius * 0.65)
    canvas.text(face.title, band.inset(2, 0), box.w * 0.19 + 2, WHITE, least=12, lines=2)
    if face.number:
        number, art = art.cut_top(art.h * 0.47)
        canvas.text(face.number, number, box.h * 0.4, mix(face.colour, DARK, 0.45))
        art = art.moved(0, -2)
    canvas.emblem(face.emblem, art.inset(box.w * 0.06, art.h * 0.03))


def _plain_front(canvas: Canvas, box: Box, face: Face, radius: float) -> None:
    inner = box.inset(box.w * 0.05)
    canvas.rect(inner, face.colour, radius * 0.65)
    art = inner
    if face.number:
        number, art = inner.cut_top(inner.h * (0.5 if face.emblem else 1))
        canvas.text(face.number, number.moved(0, 1), box.w * 0.66, WHITE)
    if face.emblem:
        side = min(art.w * 0.86, art.h * 0.92)
        canvas.disc(art.centred(side, side), PAPER)
        canvas.emblem(face.emblem, art.centred(side * 0.76, side * 0.76))


def paint_face(face: Face, canvas: Canvas, box: Box) -> None:
    radius = box.w * ROUNDNESS
    if face.empty:
        canvas.rect(box, mix(canvas.look.ground, canvas.look.surface, 0.55), radius)
        canvas.rect(box, canvas.faint, radius, line=2)
        canvas.text(face.number, box, box.w * 0.5, canvas.faint)
    elif face.down:
        _back(canvas, box, face, radius)
    else:
        canvas.rect(box, PAPER, radius)
        (_titled_front if _shows_title(face, box) else _plain_front)(canvas, box, face, radius)
    if face.faded:
        veil = canvas.surface.copy()  # A blit blends many times quicker than a fill does.
        veil.fill((255, 255, 255, 95))
        canvas.surface.blit(veil, (0, 0), None, pygame.BLEND_RGBA_MULT)


def _picture_only(face: Face) -> Face:
    return Face(
        face.title, face.number, face.emblem, face.colour, face.down, face.empty, faded=face.faded
    )


def _blit_card(
    surface: pygame.Surface, card: pygame.Surface, area: pygame.Rect, face: Face
) -> None:
    """Blending is slow, and only the lines with the corners need it, unless the card is faded."""
    end = min(round(area.h * ASPECT * ROUNDNESS) + 1, area.h // 2)
    surface.blit(card, area, (0, 0, area.w, end))
    surface.blit(card, (area.x, area.bottom - end), (0, area.h - end, area.w, end))
    middle = card.subsurface(0, end, area.w, area.h - 2 * end)
    if not face.faded:
        middle.set_alpha(None)
    surface.blit(middle, (area.x, area.y + end))


def _draw_card(frame: Frame, face: Face, box: Box) -> None:
    canvas, landed = frame.canvas, 1.0
    if face.ident:
        landed = frame.motion.arrival(("card", face.ident, face.down, face.copies))
        box = frame.motion.glide(face.ident, box)
    picture = _picture_only(face)
    sprite = canvas.sprite(picture, box, partial(paint_face, picture))
    touchable(frame, face.key, box.inset(-4), box.w * ROUNDNESS + 4, reach=0)
    if face.focus:
        canvas.rect(box.inset(-4), canvas.look.accent, box.w * ROUNDNESS + 4, line=3)
    for depth in range(min(face.copies - 1, 2), 0, -1):
        shade = mix(PAPER, canvas.look.ground, 0.25 * depth + 0.1)
        canvas.rect(box.moved(3 * depth, 3 * depth), shade, box.w * ROUNDNESS)
    if face.mark and landed < 1:  # A card from a bag turns over; any other drops into place.
        width = max(round(sprite.get_width() * (0.2 + 0.8 * landed)), 1)
        sprite = pygame.transform.scale(sprite, (width, sprite.get_height()))
    else:
        box = box.moved(0, (landed - 1) * DROP)
    _blit_card(canvas.surface, sprite, sprite.get_rect(center=canvas.pixels(box).center), face)
    corner = min(max(box.w * 0.3, 20), 36)
    if face.mark:
        spot = around(box.right - corner * 0.25, box.y + corner * 0.4, corner * 1.15)
        canvas.disc(spot, GOOD if face.mark == "true" else BAD)
        canvas.emblem("tick" if face.mark == "true" else "cross", spot.inset(corner * 0.22), WHITE)
    if face.copies > 1:
        top = box.y - corner * 0.3
        pill(canvas, f"×{face.copies}", box.right + 5, top, corner, canvas.look.accent)
    elif face.badge:
        right = box.cx + pill_width(face.badge, BADGE_HEIGHT) / 2
        pill(canvas, face.badge, right, box.y - BADGE_ROOM, BADGE_HEIGHT, canvas.look.accent)


def _grid(
    count: int, box: Box, labels: float, caption_width: float, most_lines: int
) -> tuple[int, float]:
    """The number of lines, and the cards' height. One line reads best, if it is not far smaller."""

    def height(lines: int) -> float:
        columns = -(-count // lines)
        return min(box.h / lines - labels - GAP * 1.5, (box.w / columns - GAP) / ASPECT, TALLEST)

    def merit(lines: int) -> float:
        elbow_room = min(box.w / -(-count // lines) / (caption_width + 3 * GAP), 1)
        return height(lines) * elbow_room**3 / (1 if lines == 1 else 1.4)

    lines = max(range(1, most_lines + 1), key=merit)
    return lines, max(height(lines), 8)


def _draw_low_cards(frame: Frame, faces: Sequence[Face], box: Box) -> None:
    """With no room above or below, each card has its owner's animal and its badge beside it."""
    canvas, beside = frame.canvas, 25
    height = max(min(box.h - GAP * 1.5, (box.w / len(faces) - beside - GAP - 3) / ASPECT), 8)
    width = height * ASPECT + beside
    cells = box.centred(min(box.w, (width + 22) * len(faces)), box.h).columns([1] * len(faces))
    for face, cell in zip(faces, cells, strict=True):
        # Its own ground tells which card an animal belongs to.
        canvas.rect(cell.centred(min(cell.w - 3, width + 8), height + 6), canvas.raised, 6)
        side, card = cell.centred(width + 2, height).cut_left(beside - 2, gap=4)
        _draw_card(frame, replace(face, badge=""), card)
        owner, rank = side.centred(side.w, 46).rows([1, 1])
        if face.owner:
            badge(canvas, face.owner.seat, owner)
        canvas.text(face.badge, rank.inset(-2, 0), 15, canvas.look.accent, least=12)


def _draw_listed_cards(frame: Frame, faces: Sequence[Face], box: Box, columns: int) -> None:
    """Too small to bear its name, each card has that and its caption beside it."""
    canvas, lines = frame.canvas, -(-len(faces) // columns)
    strips = box.centred(box.w, min(box.h, lines * 70)).rows([1] * lines)
    cells = [cell for strip in strips for cell in strip.columns([1] * columns, gap=4)]
    for face, cell in zip(faces, cells, strict=False):
        card, words = cell.inset(0, 3).cut_left((cell.h - 6) * ASPECT, gap=6)
        _draw_card(frame, face, card)
        title, caption = words.centred(words.w, min(words.h, 44)).rows([1, 1])
        canvas.text(face.title, title if face.caption else words, 17, align="left", least=12)
        canvas.text(face.caption, caption, 17, canvas.muted, align="left", least=12)


def draw_cards(frame: Frame, panel: Cards, box: Box) -> None:
    canvas, faces = frame.canvas, panel.faces
    if panel.title:
        canvas.rect(box, mix(canvas.look.ground, canvas.look.surface, 0.6), RADIUS)
        box = titled(canvas, panel.title, box.inset(3, 1))
    if not faces:
        return
    has_owners = any(f.owner for f in faces) and not panel.is_by_seat
    has_captions = any(f.caption for f in faces)
    above = BADGE_ROOM * any(face.badge for face in faces)
    labels = LABEL_HEIGHT * (has_owners + has_captions) + above
    caption_width = max(text_width(face.caption, 19) for face in faces)
    lines, height = _grid(len(faces), box, labels, caption_width, 1 if panel.is_by_seat else 4)
    if has_owners and not has_captions and height < LOWEST_NAMED:
        _draw_low_cards(frame, faces, box)
        return
    small, listed = Box(0, 0, height * ASPECT, height), int(box.w / LISTED_WIDTH)
    loses_names = any(face.title and not _shows_title(face, small) for face in faces)
    has_room = len(faces) <= listed * int(box.h / LISTED_HEIGHT)
    # Cards that are still being laid out must not change their manner as more come.
    if loses_names and has_room and has_captions and not has_owners and all(f.title for f in faces):
        _draw_listed_cards(frame, faces, box, listed)
        return
    columns = -(-len(faces) // lines)
    # Cards that get their owners one by one must not move as they do.
    names = [face.owner.name for face in faces if face.owner]
    name_width = max(text_width(name, 14) for name in names) + 30 if len(names) == len(faces) else 0
    pitch = min(box.w / columns, max(height * ASPECT + (110 if has_captions else 22), name_width))
    if panel.is_by_seat:
        pitch = seat_pitch(len(faces), box)
    strips = box.centred(box.w, min(box.h, lines * (height + labels + 2 * GAP))).rows([1] * lines)
    for index, face in enumerate(faces):
        line, column = divmod(index, columns)
        in_line = min(columns, len(faces) - line * columns)
        cell = strips[line].centred(pitch * in_line, height + labels + 2)
        card, rest = Box(cell.x + pitch * column, cell.y + 2 + above, pitch, cell.h).cut_top(
            height, gap=4
        )
        _draw_card(frame, face, card.centred(height * ASPECT, height))
        if has_owners:
            label, rest = rest.cut_top(LABEL_HEIGHT - 2)
            if face.owner:
                name_tag(canvas, face.owner, label.inset(2, 0), 19 if pitch > 100 else 14)
        ink = canvas.muted if face.faded else canvas.look.ink
        canvas.text(
            face.caption,
            rest.cut_top(LABEL_HEIGHT)[0].inset(9 if panel.is_by_seat else 2, 0),
            19,
            ink,
        )
