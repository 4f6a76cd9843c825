"""A whole View as a picture: the question, its panels, and the keys."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any

from msgspec.structs import replace

from companion.display.draw.canvas import Canvas
from companion.display.draw.geometry import DESIGN_SIZE, Box
from companion.display.draw.motion import Motion
from companion.display.draw.pools import Sprites
from companion.display.frame import clocks, form, header, keys
from companion.display.frame import pad as number_pad
from companion.display.frame.arrangement import Arrangement, arrange, grid_in, seats_in, strips
from companion.display.frame.bands import Bands
from companion.display.frame.fallback import plain_view
from companion.display.input.folding import folded
from companion.display.panels import board, cards, figures, plot, prose, seats, sheet, victory
from companion.display.panels.parts import MARGIN, RADIUS, Frame, Mode, Spot, on_offer, pad_in
from companion.display.panels.round_table import draw_round_table
from companion.display.panels.score_grid import Viewport, parts_of
from companion.display.text.fonts import find_font
from companion.sdl import pygame
from companion.system import SYSTEM
from companion.view import panels
from companion.view.inputs import MENU
from companion.view.keys import KEY_COUNT, Key
from companion.view.palette import AMBER, BAD, DARK, WHITE
from companion.view.timings import REST_SECONDS
from companion.view.view import View
from companion.view.widgets import Blanks, Grid, Widget

NOTICE_HEIGHT = 30
REFUSAL_HEIGHT = 46
GAP = 6
REFUSAL_SECONDS = 8
NO_JAPANESE_FONT = f"Japanese needs a font: {SYSTEM.japanese_font}"
_UNFOLDED = Mode()


def _draw_grid(frame: Frame, grid: panels.ScoreGrid, box: Box) -> None:
    for _content, place, draw in parts_of(grid, Viewport(), box):
        draw(frame, place)


_PAINTERS: dict[type, Callable[[Frame, Any, Box], None]] = {
    panels.Cards: cards.draw_cards,
    panels.Seats: seats.draw_seats,
    panels.RoundTable: draw_round_table,
    panels.Board: board.draw_board,
    panels.Dial: clocks.draw_dial,
    panels.Lines: prose.draw_lines,
    panels.Banner: prose.draw_banner,
    panels.Tiles: prose.draw_tiles,
    panels.ScoreSheet: sheet.draw_sheet,
    panels.ScoreGrid: _draw_grid,
    panels.Victory: victory.draw_victory,
    panels.Plot: plot.draw_plot,
    panels.Code: figures.draw_code,
    panels.TextBox: figures.draw_field,
}


class Picture:
    """Draws one View after another on a surface, and moves what differs between them."""

    def __init__(self, surface: pygame.Surface) -> None:
        self._surface = surface
        width, height = (max(side, 1) for side in surface.get_size())
        self.scale = min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])
        self._box = Box(0, 0, width / self.scale, height / self.scale)
        self.sprites = Sprites(self.scale)
        self.motion = Motion()
        self._bands = Bands(self.scale)
        self._viewport = Viewport()
        self._had_alarm = False
        self._body_rests_until = -math.inf

    @property
    def spots(self) -> Iterator[Spot]:
        return self._bands.spots

    def draw(
        self,
        view: View,
        now: float,
        shown_for: float = 0,
        mode: Mode = _UNFOLDED,
        *,
        afresh: bool = False,
    ) -> None:
        """`afresh` is for when something else has drawn on the surface."""
        self._bands.begin(afresh=afresh)
        canvas = Canvas(self._surface, self.scale, self.sprites, view.look)
        frame = Frame(canvas, self.motion, view, [])
        self.motion.begin(now)
        refusal_left = math.inf if view.is_offer else REFUSAL_SECONDS - shown_for
        if view.count_in:
            refusal_left = view.count_in.play_begins - now
        if is_refusing := bool(view.refusal) and refusal_left > 0:
            self.motion.wake_in(refusal_left)
        first = view.rows[0].panels[0] if view.rows else None
        if isinstance(first, panels.Code) and first.is_large:
            self._bands.show(frame, view, self._box, partial(_draw_large_code, first))
        else:
            self._draw_bands(frame, mode, is_refusing)
        self.motion.end()

    def draw_plain(self, view: View, now: float, shown_for: float) -> None:
        """For a View that `draw` failed on. At worst it is blank, with its keys in place."""
        self.motion = Motion()
        try:
            self.draw(plain_view(view), now, shown_for, afresh=True)
        except Exception:
            self._surface.fill(DARK)
            self.motion = Motion()
            cells = self._box.cut_bottom(keys.HEIGHT + GAP)[0].columns([1] * KEY_COUNT)
            spots = [Spot(cell, str(place)) for place, cell in enumerate(cells, 1)]
            self._bands.only_touch(spots)

    def _draw_bands(self, frame: Frame, mode: Mode, is_refusing: bool) -> None:
        view = frame.view
        winners, its_sheet = victory.over_its_sheet(view, self._box.w) or (None, None)
        rows = (panels.row(its_sheet),) if its_sheet else view.rows
        top, body = self._box.cut_top(header.height_over(its_sheet))
        key_row, body = body.cut_bottom(keys.HEIGHT + GAP)
        self._header_bands(frame, mode, winners, top)
        resting = self._resting(view)
        for place, key, cell in _key_cells(view, key_row):
            state = key, place, key is not None and key.id in resting
            self._bands.show(frame, state, cell, partial(keys.draw_key, *state), is_control=True)
        notices = view.notices
        if view.has_reveals:
            notices, told = notices[:-1], notices[-1]
            strip, body = body.cut_top(header.REVEALS_HEIGHT)
            self._bands.show(frame, told, strip, partial(header.draw_reveals, told))
        if self.sprites.has_japanese and find_font("japanese") is None:
            notices = (NO_JAPANESE_FONT, *notices)
        if notices:
            strip, body = body.cut_top(NOTICE_HEIGHT)
            # Menu is where a phone is let in, and where the kit is tested.
            way = on_offer(view, "allow") or MENU
            self._bands.show(frame, (notices, way), strip, partial(_draw_notices, notices, way))
        widget = folded(view.widget) if mode.is_folded and rows else view.widget
        # A refusal takes the seats' place, rather than move a widget from under the finger.
        is_over_seats = is_refusing and bool(widget and rows and seats_in(rows[-1]))
        is_over_grid = is_refusing and bool(rows and grid_in(rows[-1]))
        if is_refusing and not (is_over_seats or is_over_grid):
            strip, body = body.cut_bottom(REFUSAL_HEIGHT)
            self._bands.show(frame, view.refusal, strip, _draw_refusal)
        pulse = clocks.alarm_pulse(frame)
        self._rest_after_alarm(pulse is not None, body)
        if pulse is not None:
            self._bands.show(frame, pulse, body, partial(clocks.draw_alarm, pulse))
        elif view.count_in or not (rows or widget):
            self._bands.show(frame, view, body, _draw_under_count_in)
        else:
            layout = arrange(rows, widget, body, is_folded=mode.is_folded)
            if is_over_seats:
                self._bands.show(frame, view.refusal, layout.rows.pop()[1], _draw_refusal)
            elif is_over_grid:
                row, strip = layout.rows.pop()
                below, strip = strip.cut_bottom(REFUSAL_HEIGHT)
                layout.rows.append((row, strip))
                self._bands.show(frame, view.refusal, below, _draw_refusal)
            self._row_bands(frame, layout)
            self._widget_bands(frame, widget, mode.is_typing, resting, layout)

    def _resting(self, view: View) -> tuple[str, ...]:
        left = (view.rest_ends or 0) - self.motion.now
        if left <= 0 or not view.resting:
            return ()
        self.motion.wake_in(left)
        return view.resting

    def _rest_after_alarm(self, is_alarm: bool, body: Box) -> None:
        """A finger may be on its way to the alarm when that goes."""
        now = self.motion.now
        if self._had_alarm and not is_alarm:
            self._body_rests_until = now + REST_SECONDS
        self._had_alarm = is_alarm
        if now < self._body_rests_until and not is_alarm:
            self._bands.resting = body
            self.motion.wake_in(self._body_rests_until - now)

    def _header_bands(
        self, frame: Frame, mode: Mode, winners: panels.Victory | None, box: Box
    ) -> None:
        view = frame.view
        buttons = header.buttons_of(view, mode.is_folded)
        corner, box = box.cut_right(header.width_of(buttons))
        draw = partial(header.draw_buttons, buttons)
        self._bands.show(frame, (buttons, view.is_time_up), corner, draw, is_control=True)
        timer = None if any(map(_has_dial, view.rows)) else view.timer
        words = view.title, view.hint, view.remark, view.question, view.asked, view.is_time_up
        winners = winners if winners and victory.is_revealed(frame) else None
        heading = words, timer, clocks.timer_key(view), winners
        self._bands.show(
            frame, heading, box, partial(header.draw_heading, timer is not None, winners)
        )

    def _row_bands(self, frame: Frame, layout: Arrangement) -> None:
        view = frame.view
        for box in layout.bare:
            self._bands.show(frame, None, box, _draw_nothing)
        for row, strip in layout.rows:
            if panel := seats_in(row):
                self._seat_bands(frame, panel, strip)
            elif grid := grid_in(row):
                for part in parts_of(grid, self._viewport, strip):
                    self._bands.show(frame, *part)
            else:
                timer = _has_dial(row) and (view.timer, clocks.timer_key(view))
                self._bands.show(frame, (row, timer), strip, partial(_draw_row, row))

    def _widget_bands(
        self,
        frame: Frame,
        widget: Widget | None,
        is_typing: bool,
        resting: tuple[str, ...],
        layout: Arrangement,
    ) -> None:
        show = partial(self._bands.show, frame)
        if (pad := pad_in(widget)) and layout.pad:
            readout, buttons = number_pad.parts_of(pad, frame.view.keys, layout.pad)
            written = replace(pad, lines=()), is_typing
            show(written, readout, partial(number_pad.draw_readout, *written))
            for key, cell in buttons:
                is_lit = key is not None and not pad.has_digits and key.label == pad.text
                button = key, key is not None and key.id in resting, is_lit
                show(button, cell, partial(number_pad.draw_button, *button), is_control=True)
        if isinstance(widget, Grid):
            for face, cell in zip(widget.faces, layout.cells, strict=False):
                choice = face, face.key in resting
                show(choice, cell, partial(form.draw_choice, *choice), is_control=True)
        elif isinstance(widget, Blanks):
            for blank, cell in zip(widget.blanks, layout.cells, strict=False):
                slip = blank, blank.key in resting
                show(slip, cell, partial(form.draw_blank, *slip))

    def _seat_bands(self, frame: Frame, panel: panels.Seats, strip: Box) -> None:
        """An input changes one or two seats, so each is a band of its own."""
        cells = seats.seat_cells(panel, strip.inset(MARGIN - 4, 0))
        left = strip.cut_left(cells[0].x)[0]
        for margin in (left, strip.cut_right(strip.right - cells[-1].right)[0]):
            self._bands.show(frame, None, margin, _draw_nothing)
        for seat, cell in zip(panel.boxes, cells, strict=True):
            shown = seats.counted(frame, seat)
            self._bands.show(frame, shown, cell, partial(seats.draw_seat, shown))


def _has_dial(row: panels.Row) -> bool:
    return any(isinstance(panel, panels.Dial) for panel in row.panels)


def _draw_nothing(frame: Frame, box: Box) -> None:
    """The backdrop is all that shows there."""


def _draw_row(row: panels.Row, frame: Frame, strip: Box) -> None:
    cells = strip.inset(MARGIN, GAP / 2).columns([panel.width for panel in row.panels], gap=14)
    for panel, cell in zip(row.panels, cells, strict=True):
        _PAINTERS[type(panel)](frame, panel, cell)


def _draw_under_count_in(frame: Frame, body: Box) -> None:
    for row, strip in strips(frame.view.rows, body):
        _draw_row(row, frame, strip)
    if frame.view.count_in:
        clocks.draw_count_in(frame, frame.view.count_in, body.inset(MARGIN, GAP / 2))


def _key_cells(view: View, box: Box) -> Iterator[tuple[int, Key | None, Box]]:
    return zip(count(1), view.keys, box.columns([1] * len(view.keys)))


def _draw_large_code(code: panels.Code, frame: Frame, screen: Box) -> None:
    key_row = screen.cut_bottom(keys.HEIGHT + GAP)[0]
    square, rest = screen.cut_left(min(screen.h, screen.w * 0.6))
    top, body = rest.cut_bottom(key_row.h)[1].cut_top(header.HEIGHT)
    buttons = header.buttons_of(frame.view, is_folded=True)
    corner, top = top.cut_right(header.width_of(buttons))
    for place, key, cell in _key_cells(frame.view, key_row):
        keys.draw_key(key, place, False, frame, cell)
    figures.draw_code(frame, code, square)
    header.draw_buttons(buttons, frame, corner)
    header.draw_heading(False, None, frame, top)
    for row, strip in strips(frame.view.rows[1:], body):
        _draw_row(row, frame, strip)


def _draw_notices(notices: Sequence[str], key: str, frame: Frame, box: Box) -> None:
    strip = box.inset(MARGIN, GAP / 2)
    frame.canvas.rect(strip, AMBER, 8)
    frame.canvas.text("  ·  ".join(notices), strip.inset(8, 0), 17, DARK)
    frame.spots.append(Spot(box, key))


def _draw_refusal(frame: Frame, strip: Box) -> None:
    canvas, box = frame.canvas, strip.inset(MARGIN, GAP / 2)
    canvas.rect(box, BAD, RADIUS)
    icon, words = box.inset(14, 0).cut_left(24, gap=12)
    canvas.emblem("cross", icon, WHITE)
    canvas.text(frame.view.refusal, words, 24, WHITE, align="left", lines=2)


def render(
    view: View, size: tuple[int, int] = DESIGN_SIZE, mode: Mode = _UNFOLDED
) -> tuple[pygame.Surface, set[str]]:
    """The View at rest, and the texts that had to be cut short."""
    surface = pygame.Surface(size, 0, 32)
    picture = Picture(surface)
    deadline = view.timer and view.timer.deadline
    now = deadline - view.timer.left if view.timer and deadline else 0
    view = replace(view, resting=())
    picture.draw(view, view.count_in.start if view.count_in else now, mode=mode)
    return surface, picture.sprites.cut_texts
