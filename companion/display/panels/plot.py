"""A line for each seat, named at its end."""

import math
from collections.abc import Iterable
from itertools import pairwise

from companion.display.draw.canvas import Canvas
from companion.display.draw.geometry import Box, around
from companion.display.panels.parts import RADIUS, Frame, badge, titled
from companion.display.text.lettering import text_width
from companion.text.sums import signed
from companion.view.panels import Plot, Series
from companion.view.view import SEAT_COLOURS

NAMES_FROM = 460
"""A narrower plot has room only for badges and numbers."""
_LABEL_HEIGHT = 27
_MOST_DOTS = 16

_Points = list[tuple[float, float]]


def _spread(heights: list[float], pitch: float, box: Box) -> list[float]:
    """Ascending heights, moved apart so that their labels do not overlap."""
    spread, floor = [], box.y + pitch / 2
    for height in heights:
        spread.append(max(height, floor))
        floor = spread[-1] + pitch
    ceiling = box.bottom - pitch / 2
    return [min(y, ceiling - pitch * (len(spread) - 1 - i)) for i, y in enumerate(spread)]


def _draw_line(canvas: Canvas, points: _Points, label: tuple[float, float], colour: str) -> None:
    for start, end in pairwise(points):
        canvas.line(start, end, colour, 3.5)
    canvas.line(points[-1], label, colour, 1)
    for point in points:
        has_dot = len(points) <= _MOST_DOTS or point is points[-1]
        canvas.disc(around(*point, 9 if has_dot else 3.5), colour)


def _width(numbers: Iterable[int], least: float) -> float:
    return max([least, *(text_width(signed(number), 15) + 2 for number in numbers)])


def _draw_label(canvas: Canvas, series: Series, line: Box, width: float, has_name: bool) -> None:
    icon, rest = line.cut_left(_LABEL_HEIGHT, gap=5)
    badge(canvas, series.who.seat, around(icon.cx, icon.cy, line.h - 2))
    used = canvas.text(signed(series.values[-1]), rest.cut_left(width)[0], 24, align="left")
    name = rest.cut_left(max(used, 28), gap=8)[1]
    if has_name:
        canvas.text(series.who.name, name, 19, canvas.muted, align="left")


def draw_plot(frame: Frame, plot: Plot, box: Box) -> None:
    canvas = frame.canvas
    canvas.rect(box, canvas.look.surface, RADIUS)
    has_names = box.w >= NAMES_FROM and len(plot.series) > 1
    levels, area = plot.levels, titled(canvas, plot.title, box.inset(10, 5))
    left = _width(levels, 36)
    right = _width((series.values[-1] for series in plot.series if series.values), 46)
    ends, area = area.cut_right(32 + right + 84 * has_names, gap=20)
    area = area.cut_left(left - 2, gap=8)[1].cut_top(10)[1]
    axis, area = area.cut_bottom(24 if plot.labels else 12)

    def point(index: int, value: int) -> tuple[float, float]:
        share = (value - levels[0]) / (levels[-1] - levels[0])
        return area.x + area.w * index / plot.steps, area.bottom - area.h * share

    goal_y = point(0, plot.goal)[1] if plot.goal else math.inf
    for level in {*levels, plot.goal}:
        y, is_goal = point(0, level)[1], level == plot.goal != 0
        if is_goal or abs(y - goal_y) > 16:
            ink = canvas.look.accent if is_goal else ""
            canvas.rect(Box(area.x, y, area.w, 1 + is_goal), ink or canvas.faint)
            number = Box(area.x - left - 8, y - 9, left, 18)
            canvas.text(signed(level), number, 15, ink or canvas.muted, align="right", least=12)
    for index in range(0, len(plot.labels), int(len(plot.labels) * 26 / area.w) + 1):
        label = Box(point(index, 0)[0] - 15, axis.y + 7, 30, 18)
        canvas.text(plot.labels[index], label, 15, canvas.muted)
    ranked = sorted((s for s in plot.series if s.values), key=lambda s: -s.values[-1])
    lines = [[point(*step) for step in enumerate(series.values)] for series in ranked]
    pitch = min(_LABEL_HEIGHT, ends.h / max(len(ranked), 1))
    heights = _spread([line[-1][1] for line in lines], pitch, ends)
    for series, line, y in [*zip(ranked, lines, heights, strict=True)][::-1]:
        _draw_line(canvas, line, (ends.x + 4, y), SEAT_COLOURS[series.who.seat])
    for series, y in zip(ranked, heights, strict=True):
        _draw_label(canvas, series, Box(ends.x, y - pitch / 2, ends.w, pitch), right, has_names)
