"""Moves, outcomes and events, as the Python API names them."""

from enum import Enum, IntEnum
from typing import NamedTuple

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import CLICK_REACH, CLICK_SPAN, FIRST_CLICK
from tilecade.chips.model.level import Point
from tilecade.integers import integer


class Move(IntEnum):
    """Diagonals belong to Lynx; MS takes their vertical part."""

    NONE = codes.NO_MOVE
    NORTH = 1 << codes.NORTH
    WEST = 1 << codes.WEST
    SOUTH = 1 << codes.SOUTH
    EAST = 1 << codes.EAST
    NORTH_WEST = NORTH + WEST
    SOUTH_WEST = SOUTH + WEST
    NORTH_EAST = NORTH + EAST
    SOUTH_EAST = SOUTH + EAST


def click(dx: int, dy: int) -> int:
    """Return the move for a mouse click (MS only), so many cells east and south of the player."""
    dx, dy = integer(dx, "dx"), integer(dy, "dy")
    if max(abs(dx), abs(dy)) > CLICK_REACH:
        raise ValueError(f"a click reaches {CLICK_REACH} cells each way, not ({dx}, {dy})")
    return FIRST_CLICK + CLICK_SPAN * (dy + CLICK_REACH) + dx + CLICK_REACH


class Outcome(Enum):
    WON = codes.WON
    DIED = codes.DIED
    TIMED_OUT = codes.TIMED_OUT


class Death(Enum):
    COLLIDED = codes.COLLIDED
    DROWNED = codes.DROWNED
    BURNED = codes.BURNED
    BOMBED = codes.BOMBED
    SQUISHED = codes.SQUISHED  # MS: by a block as it is cloned


class EventKind(Enum):
    BUMPED = codes.BUMPED
    TOOK_CHIP = codes.TOOK_CHIP
    TOOK_ITEM = codes.TOOK_ITEM
    OPENED_DOOR = codes.OPENED_DOOR
    OPENED_SOCKET = codes.OPENED_SOCKET
    ROBBED = codes.ROBBED
    TELEPORTED = codes.TELEPORTED
    PRESSED_BUTTON = codes.PRESSED_BUTTON
    PUSHED_BLOCK = codes.PUSHED_BLOCK
    CLEARED_TILE = codes.CLEARED_TILE  # dirt or a fake blue wall
    RAISED_WALL = codes.RAISED_WALL
    TRAPPED = codes.TRAPPED
    SKATED = codes.SKATED
    FORCED = codes.FORCED
    SPLASHED = codes.SPLASHED
    EXPLODED = codes.EXPLODED  # a bomb
    PERISHED = codes.PERISHED  # anything burned or in a collision


class Event(NamedTuple):
    kind: EventKind
    at: Point
