"""What every tileset holds, whether it is ours or from a player's file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tilecade.chips.definitions.catalogue import CLASSIC, Definitions
from tilecade.pixels.canvas import Canvas, blank

Frames = tuple[Canvas, ...]


@dataclass(frozen=True, eq=False)
class Tileset:
    """A picture may be larger than its cell, and is then centred on it."""

    cell: tuple[int, int]  # the width and height of a tile, in pixels
    tiles: Mapping[int, Frames]  # by code: a frame for each twentieth of a second
    bursts: Mapping[str, Frames]  # by the name of the kind: played once
    # By code and the name of the pose: played over one step. A pose that is left out is drawn
    # as the tile.
    strides: Mapping[tuple[int, str], Frames] = field(default_factory=dict)
    # By code and the name of the pose, such as CHEERING: a frame for each twentieth of a second.
    loops: Mapping[tuple[int, str], Frames] = field(default_factory=dict)
    definitions: Definitions = CLASSIC  # whose codes these are

    def frame(self, tile: int, clock: int = 0) -> Canvas:
        frames = self.tiles[tile]
        return frames[clock % len(frames)]


TilesetLoader = Callable[[Path], Tileset]  # may raise TilesetError


class TilesetError(Exception):
    """A file is not a tileset. The message names the cause, for the player."""


def stacked(*pictures: Canvas) -> Canvas:
    """Return pictures of one size laid over each other, the first at the bottom."""
    result = blank(*pictures[0].rect.size)
    result.blit_all([(picture, (0, 0)) for picture in pictures])
    return result
