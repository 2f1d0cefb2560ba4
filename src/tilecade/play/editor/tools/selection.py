"""Cells that have been selected, or are being pasted."""

from dataclasses import dataclass, replace
from functools import cached_property

from tilecade.chips import editing
from tilecade.chips.editing import Clip
from tilecade.chips.editing.cells import Spot
from tilecade.chips.engine.codes import SIZE
from tilecade.chips.model.level import Level
from tilecade.ui.views.editor import Corners


@dataclass(frozen=True)
class Selection:
    """It floats above the unchanged level, so moving it on restores the cells that it covered."""

    ground: Level
    clip: Clip
    corner: Spot
    pasted: bool = False  # if not, it was lifted from the level

    @classmethod
    def of(cls, level: Level, one: Spot, other: Spot) -> "Selection":
        corner = min(one[0], other[0]), min(one[1], other[1])
        return cls(level, editing.copy(level, one, other), corner)

    @property
    def corners(self) -> Corners:
        x, y = self.corner
        return (x, y), (x + self.clip.width - 1, y + self.clip.height - 1)

    @cached_property
    def result(self) -> Level:
        put = editing.paste if self.pasted else editing.move
        return put(self.ground, self.clip, self.corner)

    def holds(self, spot: Spot) -> bool:
        (left, top), (right, bottom) = self.corners
        return left <= spot[0] <= right and top <= spot[1] <= bottom

    def at(self, x: int, y: int) -> "Selection":
        """It stops at the map's edges, so that nothing falls off."""
        corner = max(0, min(x, SIZE - self.clip.width)), max(0, min(y, SIZE - self.clip.height))
        return self if corner == self.corner else replace(self, corner=corner)

    def centred_on(self, spot: Spot) -> "Selection":
        return self.at(spot[0] - self.clip.width // 2, spot[1] - self.clip.height // 2)

    def turned(self, clip: Clip) -> "Selection":
        middle = self.corner[0] + self.clip.width // 2, self.corner[1] + self.clip.height // 2
        return replace(self, clip=clip).centred_on(middle)
