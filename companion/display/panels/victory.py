"""Who won: their animals, crowned. It waits until the sheet has been revealed."""

import math
from collections.abc import Sequence

from companion.display.draw.canvas import Canvas
from companion.display.draw.geometry import Box, around
from companion.display.panels.parts import MARGIN, RADIUS, Frame, badge, panels_of
from companion.display.panels.sheet import needed_width, stages_shown
from companion.display.text.lettering import text_width
from companion.view.palette import PAPER, mix
from companion.view.panels import ScoreSheet, Victory, Who
from companion.view.view import SEAT_COLOURS, View

_RAYS = 16


def over_its_sheet(view: View, width: float) -> tuple[Victory, ScoreSheet] | None:
    """A sheet that needs the whole width has its winners above it, in the question's place."""
    match view.rows[0].panels if len(view.rows) == 1 and not view.asked else ():
        case (Victory() as victory, ScoreSheet() as sheet):
            room = (width - 3 * MARGIN) * sheet.width / (sheet.width + victory.width)
            return (victory, sheet) if needed_width(sheet) > room else None
    return None


def is_revealed(frame: Frame) -> bool:
    return all(stages_shown(frame, sheet) is None for sheet in panels_of(frame.view, ScoreSheet))


def _rays(canvas: Canvas, box: Box, colour: str) -> None:
    def tip(turn: float) -> tuple[float, float]:
        angle = math.tau * turn / _RAYS
        return box.cx + box.w / 2 * math.sin(angle), box.cy - box.w / 2 * math.cos(angle)

    for ray in range(_RAYS):
        canvas.polygon([(box.cx, box.cy), tip(ray - 0.22), tip(ray + 0.22)], colour)


def _crowned(frame: Frame, who: Who, box: Box) -> None:
    """The crown takes the top third of the box, and drops into place."""
    canvas, side = frame.canvas, min(box.w, box.h / 1.36)
    head = box.centred(side, side * 1.36).cut_bottom(side)[0]
    canvas.disc(head, PAPER)
    badge(canvas, who.seat, head.inset(side * 0.04))
    drop = (1 - frame.motion.arrival(("crown", who))) * side * 0.3
    canvas.emblem("crown", around(head.cx, head.y - side * 0.13 - drop, side * 0.62))


def _draw_winners(frame: Frame, winners: Sequence[Who], box: Box) -> None:
    def side(columns: int) -> float:
        return min(box.w / columns, box.h / -(-len(winners) // columns) / 1.36)

    columns = max(range(1, len(winners) + 1), key=side, default=1)
    lines = [winners[start : start + columns] for start in range(0, len(winners), columns)]
    for line, strip in zip(lines, box.rows([1] * len(lines)), strict=True):
        cells = strip.centred(side(columns) * len(line), strip.h).columns([1] * len(line))
        for who, cell in zip(line, cells, strict=True):
            _crowned(frame, who, cell.inset(2))


def draw_victory(frame: Frame, panel: Victory, box: Box) -> None:
    canvas, look = frame.canvas, frame.canvas.look
    if not is_revealed(frame):
        canvas.rect(box, canvas.sunken, RADIUS)
        canvas.text("?", box, 110, canvas.faint, weight=canvas.heading)
        return
    glow = SEAT_COLOURS[panel.winners[0].seat] if len(panel.winners) == 1 else look.accent
    canvas.rect(box, mix(look.surface, glow, 0.12), RADIUS)
    inner = box.inset(8, 4)
    if box.w > box.h * 1.6:
        heads = min(inner.h * (0.3 + 0.7 * len(panel.winners)), inner.w * 0.45)
        width = text_width(panel.text, 60 if inner.h >= 60 else 46, canvas.heading)
        is_low = box.h < 110
        detail_width = min(text_width(panel.detail, 21) + 20, inner.w * 0.25) * is_low
        art, words = inner.centred(
            min(inner.w, heads + width + detail_width + 14), inner.h
        ).cut_left(heads, gap=10)
        detail, words = words.cut_right(detail_width) if is_low else words.cut_bottom(words.h * 0.3)
        winners = art
    else:
        art, words = inner.cut_top(min(inner.h * 0.62, inner.w))
        detail, words = words.inset(0, 4).cut_bottom(26, gap=6)
        winners = art.inset(art.w * 0.14, art.h * 0.1).moved(0, -art.h * 0.07)
        winners = winners if len(panel.winners) == 1 else art.inset(4)
        _rays(canvas, art.centred(art.h, art.h).moved(0, 3), mix(look.surface, glow, 0.36))
    canvas.rect(box, glow, RADIUS, line=2)
    _draw_winners(frame, panel.winners, winners)
    canvas.text(panel.text, words, 60, weight=canvas.heading, lines=4)
    canvas.text(panel.detail, detail, 21, look.accent, least=12, lines=2)
