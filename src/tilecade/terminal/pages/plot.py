"""A plot of results: a dot for each, and a line for the best so far."""

from itertools import pairwise

from tilecade.terminal import colours
from tilecade.terminal.canvas import Glyph, Style, glyphs
from tilecade.text import align, width
from tilecade.ui.views.plot import MOST_POINTS, Plot

WIDTH = MOST_POINTS + 10
LINES = 10  # with the dates


def plot_lines(plot: Plot, room: int) -> list[list[Glyph]]:
    quiet = Style(colours.MUTED, colours.GROUND)
    left = min(max(width(plot.top), width(plot.bottom)), room // 2)
    columns, rows = room - left - 1, LINES - 1
    grid = [glyphs(" " * columns, quiet) for _ in range(rows)]
    points = plot.placed(columns, rows)
    for (x, _, best), (next_x, _, _) in pairwise(points):
        grid[best][x : next_x + 1] = glyphs(
            "─" * (next_x + 1 - x), quiet._replace(ink=colours.GOLD)
        )
    for x, y, best in points:
        grid[best][x] = ("─", quiet._replace(ink=colours.GOLD))
        grid[y][x] = ("•", quiet._replace(ink=colours.ACCENT))
    labels = [plot.top, *[""] * (rows - 2), plot.bottom]
    lines = [
        glyphs(align(label, left, right=True) + "│", quiet) + row
        for label, row in zip(labels, grid, strict=True)
    ]
    dates = " " * (left + 1) + plot.first + plot.last.rjust(columns - width(plot.first))
    return [*lines, glyphs(align(dates, room), quiet)]
