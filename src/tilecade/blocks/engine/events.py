"""What a frame reports, for sound, effects and matches; and the ways a game can end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from .scoring import Lock

SHIFTED: Final = 0
TURNED: Final = 1  # amount: the spin it would earn
SOFT_DROPPED: Final = 2
HARD_DROPPED: Final = 3  # amount: rows fallen
HELD: Final = 4
LOCKED: Final = 5  # with the lock's report
CLEARED: Final = 6  # the full rows have now gone
LEVELLED_UP: Final = 7
SENT: Final = 8  # amount: grey rows, after cancelling
RECEIVED: Final = 9  # amount: grey rows
RAISED: Final = 10  # amount: grey rows
UNDONE: Final = 11  # or redone; amount: the pieces that have now locked

# Endings.
PLAYING: Final = ""
BLOCK_OUT: Final = "block_out"  # a new piece did not fit
LOCK_OUT: Final = "lock_out"  # a piece locked wholly above the visible field
PUSH_OUT: Final = "push_out"  # grey rows pushed a cell out of the top
TOP_ROW: Final = "top_row"  # a cell settled in the top visible row, or above
GAVE_UP: Final = "gave_up"
GOAL: Final = "goal"
TIME_UP: Final = "time_up"
OUT_OF_PIECES: Final = "out_of_pieces"
COMBO_BROKEN: Final = "combo_broken"
NO_PERFECT: Final = "no_perfect"  # a perfect clear did not come in time
LAST_LEVEL: Final = "last_level"  # the rules ended the game before the mode's goal
SURVIVED: Final = "survived"
CUT_OFF: Final = "cut_off"  # the host of a network match went away
TOP_OUTS: Final[tuple[str, ...]] = (BLOCK_OUT, LOCK_OUT, PUSH_OUT, TOP_ROW)
MISSES: Final[tuple[str, ...]] = (OUT_OF_PIECES, COMBO_BROKEN, NO_PERFECT)
LOSSES: Final[tuple[str, ...]] = (BLOCK_OUT, LOCK_OUT, PUSH_OUT, TOP_ROW, GAVE_UP)


class Event:
    def __init__(self, kind: int, amount: int = 0, lock: Lock | None = None) -> None:
        self.kind = kind
        self.amount = amount
        self.lock = lock
