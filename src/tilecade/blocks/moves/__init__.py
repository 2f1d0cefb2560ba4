"""Every place where a piece can come to rest, and the keys that take it there.

Rows are bit masks, bottom first, as in the engine's `Board.rows`. Most of the work is done on
whole sets of positions at once: start with bitboard.py.
"""

from tilecade.blocks.moves.boards import board_from_rows, resting_places
from tilecade.blocks.moves.paths import SINK, key_path
from tilecade.blocks.moves.placement import Placement, position_of
from tilecade.blocks.moves.reach import ANY_WAY, AT_20G, FROM_ABOVE, placements, spawned

__all__ = [
    "ANY_WAY",
    "AT_20G",
    "FROM_ABOVE",
    "SINK",
    "Placement",
    "board_from_rows",
    "key_path",
    "placements",
    "position_of",
    "resting_places",
    "spawned",
]
