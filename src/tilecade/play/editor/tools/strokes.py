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
        self._path = [at]
        self._filled = False
        self._stale = True
        self._pencilled: set[Spot] = set()  # so that crossing a cell again erases no deeper

    def extend(self, spot: Spot, filled: bool) -> None:
        path = self._path
        self._stale |= (spot, filled) != (path[-1], self._filled)
        self._filled = filled
        if self._tool is not Tool.PATH:
            path += editing.line(path[-1], spot)[1:]
            return
        for step in joined([path[-1], spot])[1:]:
            if path[-2:-1] == [step]:  # dragging backwards removes the last cell
                path.pop()
            else:
                path.append(step)

    def result(self) -> Level:
        """Computed only on demand, since a mouse moves many times in a frame."""
        if self._stale:
            self._result, self._stale = self._compute(), False
        return self._result

    def _compute(self) -> Level:
        level, first, last = self._before, self._path[0], self._path[-1]
        spots: list[Spot]
        match self._tool:
            case Tool.PATH if self._tile is not None:
                return editing.lay_path(level, self._path, self._tile, self._layer)
            case Tool.LINE:
                spots = [*editing.line(first, last)]
            case Tool.BOX:
                spots = [*editing.box(first, last, self._filled)]
            case Tool.FILL:
                spots = [*editing.flood(level, first)]
            case _:
                level, spots = self._result, [s for s in self._path if s not in self._pencilled]
                self._pencilled.update(spots)
                self._path = [last]
        if self._tile is None:
            return editing.erase(level, spots, self._layer)
        return editing.paint(level, spots, self._tile, self._layer)
