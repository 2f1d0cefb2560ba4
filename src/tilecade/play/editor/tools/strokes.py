"""What a drag with a painting tool does to a level."""

from tilecade.chips import editing
from tilecade.chips.editing import Layer
from tilecade.chips.editing.cells import Spot
from tilecade.chips.editing.shapes import joined
from tilecade.chips.model.level import Level
from tilecade.ui.views.editor import Tool


class Stroke:
    def __init__(self, level: Level, tool: Tool, tile: int | None, layer: Layer, at: Spot) -> None:
        """With no tile, it erases."""
        self._before = self._result = level
        self._tool = Tool.PENCIL if tool is Tool.PATH and tile is None else tool
        self._tile = tile
        self._layer = layer
        self._trail = [at]
        self._filled = False
        self._stale = True
        self._pencilled: set[Spot] = set()  # so that crossing a cell again erases no deeper

    def extend(self, spot: Spot, filled: bool) -> None:
        trail = self._trail
        self._stale |= (spot, filled) != (trail[-1], self._filled)
        self._filled = filled
        if self._tool is not Tool.PATH:
            trail += editing.line(trail[-1], spot)[1:]
            return
        for step in joined([trail[-1], spot])[1:]:
            if trail[-2:-1] == [step]:  # going back takes the track up again
                trail.pop()
            else:
                trail.append(step)

    def result(self) -> Level:
        """Worked out when it is wanted, since a mouse moves many times in a frame."""
        if self._stale:
            self._result, self._stale = self._worked_out(), False
        return self._result

    def _worked_out(self) -> Level:
        level, first, last = self._before, self._trail[0], self._trail[-1]
        spots: list[Spot]
        match self._tool:
            case Tool.PATH if self._tile is not None:
                return editing.lay_path(level, self._trail, self._tile, self._layer)
            case Tool.LINE:
                spots = [*editing.line(first, last)]
            case Tool.BOX:
                spots = [*editing.box(first, last, self._filled)]
            case Tool.FILL:
                spots = [*editing.flood(level, first)]
            case _:
                level, spots = self._result, [s for s in self._trail if s not in self._pencilled]
                self._pencilled.update(spots)
                self._trail = [last]
        if self._tile is None:
            return editing.erase(level, spots, self._layer)
        return editing.paint(level, spots, self._tile, self._layer)
