"""What every tileset holds, whether it is ours or from a player's file."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pygame import Surface

Frames = tuple[Surface, ...]


@dataclass(frozen=True, eq=False)
class Tileset:
    """A picture may be larger than its cell, and is then centred on it."""

    cell: tuple[int, int]  # the width and height of a tile, in pixels
    tiles: Mapping[int, Frames]  # by code: a frame for each twentieth of a second
    bursts: Mapping[str, Frames]  # by the name of the kind: played once
    # By code and the name of the pose: played over one step. A pose that is left out is drawn
    # as the tile.
    strides: Mapping[tuple[int, str], Frames] = field(default_factory=dict)
    cheering: Frames = ()  # the player in the exit: a frame for each twentieth of a second

    def frame(self, tile: int, clock: int = 0) -> Surface:
        frames = self.tiles[tile]
        return frames[clock % len(frames)]


def cut(strip: Surface, width: int) -> Frames:
    """Return the frames that stand side by side in a strip."""
    return tuple(strip.subsurface(x, 0, width, strip.height) for x in range(0, strip.width, width))


def stacked(*pictures: Surface) -> Surface:
    """Return pictures of one size laid over each other, the first at the bottom."""
    result = pictures[0].copy()
    result.fblits([(picture, (0, 0)) for picture in pictures[1:]])
    return result
