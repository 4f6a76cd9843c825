"""The top of a screen: where we are, the question, and the buttons that every screen has."""

from msgspec import Struct

from companion.display.draw.canvas import Canvas
from companion.display.draw.geometry import Box
from companion.display.frame import clocks
from companion.display.input.folding import folded
from companion.display.panels.parts import MARGIN, RADIUS, Frame, Spot, badge, on_offer
from companion.display.panels.victory import draw_victory
from companion.display.text.lettering import text_width
from companion.text.translation import _
from companion.view.inputs import HELP, MENU, UNDO
from companion.view.palette import BAD, DARK, WHITE
from companion.view.panels import ScoreSheet, Victory
from companion.view.view import View
from companion.view.widgets import Grid

HEIGHT = 78
REVEALS_HEIGHT = 26
HINT_HEIGHT = 18


class Button(Struct, frozen=True):
    emblem: str
    label: str
    key: str = ""
    """Without one, it folds the widget."""
    is_lit: bool = False
    width: float = 50


def height_over(sheet: ScoreSheet | None) -> float:
    """Winners that stand here, over their sheet, get what room its rows can spare."""
    return min(max(176 - 9 * len(sheet.rows), 86), 104) if sheet else HEIGHT


def buttons_of(view: View, is_folded: bool) -> tuple[Button, ...]:
    """From right to left, so that Menu and Undo never move."""
    buttons = [Button("menu", _("Menu"), MENU, width=59), Button("undo", _("Undo"), UNDO, width=59)]
    if on_offer(view, HELP):
        buttons.append(Button("question", _("Help"), HELP))
    if view.rows and folded(view.widget) != view.widget:
        label = _("Cards") if isinstance(view.widget, Grid) else _("Pad")
        buttons.append(Button("pad", label, is_lit=not is_folded))
    return tuple(buttons)


def width_of(buttons: tuple[Button, ...]) -> float:
    return sum(button.width for button in buttons) + MARGIN


def _paint_button(button: Button, canvas: Canvas, box: Box) -> None:
    canvas.rect(box, canvas.look.surface, RADIUS)
    icon, words = box.inset(2, 5).rows([1.7, 1])
    canvas.emblem(
        button.emblem, icon.inset(2), canvas.look.accent if button.is_lit else canvas.muted
    )
    canvas.text(button.label, words, 13, canvas.muted, weight="regular", least=12)


def _alarm(frame: Frame, box: Box) -> None:
    """The top of the screen stays red for as long as time-up is the latest news."""
    if frame.view.is_time_up:
        frame.canvas.rect(box.inset(-1, 0).cut_top(box.h - 2)[0], BAD)


def draw_buttons(buttons: tuple[Button, ...], frame: Frame, box: Box) -> None:
    _alarm(frame, box)
    box = box.cut_right(MARGIN)[1]
    for button in buttons:
        cell, box = box.cut_right(button.width)
        cap = Box(cell.x + 5, cell.y + 11, cell.w - 5, 56)
        _paint_button(button, frame.canvas, cap)
        frame.spots.append(Spot(cell, button.key, folds=not button.key))


def draw_heading(has_timer: bool, winners: Victory | None, frame: Frame, box: Box) -> None:
    """From the top: where we are and what has just happened, the question, and what to do."""
    canvas, view = frame.canvas, frame.view
    _alarm(frame, box)
    top, line = Box(box.x + MARGIN, box.y + 4, box.w - MARGIN, box.h - 6).cut_top(20, gap=2)
    if view.timer and has_timer:
        clock, line = line.cut_right(104, gap=6)
        clocks.draw_small_timer(frame, view.timer, clock.cut_top(41)[0])
    icon, top = top.cut_left(20, gap=6)
    canvas.emblem(view.look.emblem, icon)
    ink = WHITE if view.is_time_up else canvas.look.accent
    title = f"{view.title} · {view.question}" if winners else view.title
    used = canvas.text(title, top, 15, ink, align="left")
    beside = top.cut_left(used, gap=14 * bool(used))[1].cut_right(4)[1]
    if view.remark:
        tab = beside.cut_left(min(text_width(view.remark, 15) + 22, beside.w))[0]
        canvas.rect(tab, canvas.look.ink, RADIUS)
        canvas.text(view.remark, tab.inset(8, 0), 15, DARK, least=12)
    if view.asked and not winners:
        icon, line = line.cut_left(36, gap=9)
        badge(canvas, view.asked.seat, icon)
    if view.hint:
        # Winners need their height, so they leave the hint on the top line while that is free.
        is_on_top = winners and not view.remark
        hint, line = (beside, line) if is_on_top else line.cut_bottom(HINT_HEIGHT)
        soft = WHITE if view.is_time_up else canvas.muted
        canvas.text(view.hint, hint, 15, soft, weight="regular", align="left", least=12)
    if winners:
        draw_victory(frame, winners, line.cut_right(2)[1])
    else:
        size = 28 if view.hint else 32
        canvas.text(
            view.question, line, size, weight=canvas.heading, align="left", least=14, lines=2
        )


def draw_reveals(notice: str, frame: Frame, box: Box) -> None:
    """It stands for the rest of the game, so it is slimmer and quieter than a trouble."""
    canvas, strip = frame.canvas, box.inset(MARGIN, 1)
    canvas.rect(strip, canvas.look.surface, 8)
    icon, words = strip.inset(8, 0).cut_left(16, gap=8)
    canvas.emblem("back", icon, canvas.look.accent)
    canvas.text(notice, words, 15, weight="regular", align="left", least=12)
