"""A map as it is seen. Places are in cells, x to the east and y to the south."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING

from tilecade.chips.engine.codes import SIZE

if TYPE_CHECKING:
    from tilecade.chips.definitions.catalogue import Definitions

VIEW_CELLS = 9

Spot = tuple[int, int]


def _classic() -> "Definitions":
    # Imported late: it would add 15 ms to the start of the blocks game.
    from tilecade.chips.definitions.catalogue import CLASSIC

    return CLASSIC


class Pose(Enum):
    STANDING = auto()
    WALKING = auto()
    SLIDING = auto()
    PUSHING = auto()  # the player, at a block or a wall
    CHEERING = auto()  # the player, in the exit
    DROWNED = auto()
    BURNED = auto()
    CHARRED = auto()  # by a bomb


@dataclass(frozen=True, slots=True)
class Sprite:
    """The player, a block or a monster, perhaps between two cells."""

    tile: int  # with its facing
    x: float
    y: float
    pose: Pose = Pose.STANDING
    stride: float = 0.0  # how much of its step is done, from 0 to 1


class BurstKind(Enum):
    SPLASH = auto()
    BLAST = auto()  # a bomb
    PUFF = auto()  # a burn or a collision
    SPARKLE = auto()  # something taken or opened, or a teleport


@dataclass(frozen=True, slots=True)
class Burst:
    kind: BurstKind
    x: int
    y: int
    age: float  # from 0 to 1


@dataclass(frozen=True, slots=True)
class MapView:
    """The tiles of each cell in reading order, with the sprites on top.

    In play, hidden things are already disguised: both blue walls are REAL_BLUE_WALL, and
    invisible walls are FLOOR. Creatures that cannot move may be among the tiles.
    """

    top: bytes
    bottom: bytes  # shows through where the top tile is a creature or an item
    sprites: tuple[Sprite, ...] = ()
    bursts: tuple[Burst, ...] = ()
    clock: int = 0  # in twentieths of a second, for tiles that are animated
    definitions: "Definitions" = field(default_factory=_classic)  # what the codes stand for


@dataclass(frozen=True, slots=True)
class Overlay:
    """What is drawn over a map in play."""

    way: tuple[Spot, ...] = ()  # to go, from where the player is
    trail: tuple[Spot, ...] = ()  # that he has walked
    trap_wires: tuple[tuple[Spot, Spot], ...] = ()
    clone_wires: tuple[tuple[Spot, Spot], ...] = ()
    monsters: tuple[Spot, ...] = ()  # to be numbered in this order
    sliders: tuple[Spot, ...] = ()


def spots(cells: Iterable[int]) -> tuple[Spot, ...]:
    return tuple((cell % SIZE, cell // SIZE) for cell in cells)


def camera_corner(focus: tuple[float, float], columns: float, rows: float) -> tuple[float, float]:
    """Return the top left of a view of that size. The camera stops at the map's edges."""
    x, y = focus
    return (
        max(0.0, min(x - (columns - 1) / 2, SIZE - columns)),
        max(0.0, min(y - (rows - 1) / 2, SIZE - rows)),
    )
