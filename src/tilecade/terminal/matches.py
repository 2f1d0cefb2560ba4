"""The boards of a falling-blocks game, side by side and as large as there is room for."""

from dataclasses import dataclass

from tilecade.play.blocks.views import MatchView
from tilecade.terminal import boards, colours
from tilecade.terminal.canvas import Box, Canvas, Finish, Style
from tilecade.terminal.text import width

_WIDEST_GAP = 6


@dataclass(frozen=True, slots=True)
class Layout:
    match: MatchView
    plan: boards.Plan

    @property
    def width(self) -> int:
        return self.plan.width * len(self.match.boards)

    @property
    def height(self) -> int:
        return self.plan.height

    @property
    def expendable_rows(self) -> int:
        """hades gives up its frame and the key hints sooner than its cells of 2 x 2."""
        return 3 if self.match.boards[0].look == "hades" and self.plan.cell.rows == 2 else 0

    def draw(self, canvas: Canvas, area: Box, finish: Finish) -> Box:
        """Return the part of the area that was used."""
        count = len(self.match.boards)
        gap = min(_WIDEST_GAP, (area.width - self.width) // count)
        box = area.centred(self.width + gap * (count - 1), self.height)
        if 0 < width(self.match.caption) <= area.width and area.height > self.height:
            box = box._replace(y=max(box.y, area.y + 1))
            y = max(area.y, box.y - 2)
            canvas.centre(area, y, self.match.caption, Style(colours.MUTED))
        for index, view in enumerate(self.match.boards):
            x = box.x + index * (self.plan.width + gap)
            boards.Board(canvas, view, self.plan, finish).draw(x, box.y)
        return box


def layouts(match: MatchView, *, panels: bool = True) -> list[Layout]:
    """Return the ways to draw a match, from the best to the smallest."""
    return [Layout(match, plan) for plan in boards.plans(match.boards[0], panels=panels)]
