"""Pieces, keys and placements, as the Python API names them."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from tilecade.blocks.engine import controls


class Piece(StrEnum):
    I = "I"  # noqa: E741
    O = "O"  # noqa: E741
    T = "T"
    S = "S"
    Z = "Z"
    J = "J"
    L = "L"


class Spin(StrEnum):
    NONE = "none"
    MINI = "mini"
    FULL = "full"


class Key(IntEnum):
    LEFT = controls.LEFT
    RIGHT = controls.RIGHT
    DOWN = controls.DOWN
    DROP = controls.DROP
    ROTATE = controls.ROTATE
    ROTATE_BACK = controls.ROTATE_BACK
    HALF_TURN = controls.HALF_TURN
    HOLD = controls.HOLD


class Placement(NamedTuple):
    """Where a piece locks. If it is not the piece in play, it comes by way of hold."""

    piece: Piece
    cells: tuple[tuple[int, int], ...]  # four (x, y), sorted; y grows upward
    spin: Spin = Spin.NONE


class Clear(NamedTuple):
    """What a placement earned."""

    lines: int
    points: int
    attack: int  # before cancelling
    sent: int  # what was left of it for an opponent
    perfect: bool


class IllegalPlacementError(ValueError):
    """The piece cannot get there."""


# By the engine's numbers.
PIECES = dict(enumerate(Piece, 1))
KINDS = {piece: kind for kind, piece in PIECES.items()}
SPINS = tuple(Spin)
