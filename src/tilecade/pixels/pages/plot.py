"""A plot of results: a dot for each, and a line for the best so far."""

from itertools import pairwise

from tilecade.pixels import font
from tilecade.pixels.canvas import Canvas
from tilecade.pixels.palette import CYAN, NIGHT, SLATE, YELLOW
from tilecade.pixels.rect import Rect
from tilecade.ui.views.plot import Plot

WIDTH = 400
HEIGHT = 140
_GAP = 5


def draw_plot(canvas: Canvas, plot: Plot, area: Rect) -> None:
    labels = max(map(font.PLAIN.width, (plot.top, plot.bottom)))
    left = labels + _GAP
    paper = Rect(area.x + left, area.y + _GAP, area.width - left, area.height - font.HEIGHT - 13)
    canvas.fill(NIGHT.shadow, paper)
    for label, y in ((plot.top, paper.y), (plot.bottom, paper.bottom - font.HEIGHT)):
        font.write(canvas, label, Rect(area.x, y, labels, font.HEIGHT), SLATE.light, align=1)
    dates = Rect(paper.x, paper.bottom + 2, paper.width, font.HEIGHT)
    font.write(canvas, plot.first, dates, SLATE.base)
    font.write(canvas, plot.last, dates, SLATE.base, align=1)
    grid = paper.inflate(-2 * _GAP, -2 * _GAP)
    points = plot.placed(grid.width, grid.height)
    for (x, _, best), (next_x, _, next_best) in pairwise(points):
        corners = ((x, best), (next_x, best), (next_x, next_best))
        canvas.lines(YELLOW.base, [(grid.x + dx, grid.y + dy) for dx, dy in corners])
    for x, y, _ in points:
        canvas.fill(CYAN.light, (grid.x + x - 1, grid.y + y - 1, 3, 3))
