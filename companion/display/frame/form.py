"""The blanks of a form, and the cards of a grid."""

from companion.display.draw.canvas import Canvas
from companion.display.draw.geometry import Box
from companion.display.panels.parts import Frame, Spot
from companion.display.text.lettering import text_width
from companion.view.palette import DARK, PAPER, WHITE, mix
from companion.view.panels import Face
from companion.view.widgets import Blank

_RADIUS = 10
_MINUS_WIDTH = 30


def _draw_minus(frame: Frame, key: str, cell: Box) -> None:
    frame.canvas.rect(cell.inset(3, 3), frame.canvas.look.ground, 7)
    frame.canvas.rect(cell.centred(11, 2.5), frame.canvas.look.ink)
    frame.spots.append(Spot(cell.inset(-2.5), key))


def draw_blank(blank: Blank, is_resting: bool, frame: Frame, cell: Box) -> None:
    """A field is a slip of paper to write on, and a tally a button."""
    canvas, box, is_given = frame.canvas, cell.inset(2.5), not blank.is_suggestion
    if blank.is_tally:
        ground, ink = mix(canvas.raised, canvas.look.accent, 0.25 * is_given), canvas.look.ink
        text, soft = blank.text if is_given else "+", canvas.muted
    else:
        ground, ink = PAPER if blank.is_in_focus else mix(PAPER, canvas.look.surface, 0.22), DARK
        text, soft = blank.text or "?", mix(DARK, ground, 0.55)
    if blank.is_in_focus:
        canvas.rect(cell, canvas.look.accent, _RADIUS + 2)
    canvas.rect(box.inset(1.5 * blank.is_in_focus), ground, _RADIUS - blank.is_in_focus)
    inner = box.inset(3 if box.w > 90 else 1, min(box.h * 0.06, 5))
    label, top = inner.cut_bottom(min(box.h * 0.32, 24))
    canvas.text(blank.label, label, 17 if box.w > 100 else 14, ink, least=12)
    if blank.less:
        minus, top = top.moved(-2, -1).cut_left(min(_MINUS_WIDTH, top.w / 3))
        _draw_minus(frame, blank.less, minus)
    side = min(top.h, top.w * 0.42, 44) * bool(blank.emblem)
    width = max(text_width(text, 32) + 2, 46)
    icon, number = top.centred(min(top.w, side * 1.1 + width), top.h).cut_left(side, gap=side / 10)
    canvas.emblem(blank.emblem, icon, ink)
    canvas.text(text, number, 32, ink if is_given and blank.text else soft, least=12, lines=2)
    if is_resting:
        canvas.dim(cell)
    frame.spots.append(Spot(cell, blank.key))


def _paint_choice(face: Face, canvas: Canvas, box: Box) -> None:
    """A card lies on its side here, since a finger is no narrower than it is tall."""
    colour, is_lit = face.colour or canvas.raised, face.key and not face.faded
    canvas.rect(box, mix(colour, canvas.look.ground, 0.16 if is_lit else 0.86), 7)
    words, inner = face.number or face.title, box.inset(3, 2)
    if is_lit and face.emblem and (inner.w >= 44 or not words):
        side = min(inner.h - 4, inner.w * 0.36, 30) if words else min(inner.h, inner.w)
        icon, inner = inner.cut_right(side + 8 * (inner.w > 80), 3) if words else (inner, inner)
        canvas.disc(icon.centred(side, side), PAPER)
        canvas.emblem(face.emblem, icon.centred(side * 0.78, side * 0.78))
    ink = WHITE if is_lit else mix(colour, canvas.look.ground, 0.55)
    canvas.text(words, inner, 24 if box.w > 64 else 21, ink, least=12, lines=2)


def draw_choice(face: Face, is_resting: bool, frame: Frame, cell: Box) -> None:
    if not face.empty:
        _paint_choice(face, frame.canvas, cell.inset(2))
    if is_resting:
        frame.canvas.dim(cell)
    if face.key:
        frame.spots.append(Spot(cell, face.key))
