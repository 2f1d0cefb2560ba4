"""The four rule sets, as data. docs/blocks-rules.md says the same in words."""

from __future__ import annotations

from typing import Final

from .controls import DOWN, DROP, HALF_TURN, HOLD, LEFT, RIGHT, ROTATE, ROTATE_BACK
from .pieces import BOTTOMS, BOX_SIZES, I_PIECE, NORTH, O_PIECE, S_PIECE, Z_PIECE
from .queue import NO_REPEAT, SEVEN_BAG, UNIFORM

AT_ONCE: Final = 0  # as a time to fall one row

# Microseconds a row from level 1, to level 18. Beyond it the speed exceeds 20 rows a frame.
_MODERN_GRAVITY: Final = (
    1000000, 793000, 617796, 472729, 355197, 262004, 189677, 134735, 93882,
    64152, 42976, 28218, 18153, 11439, 7059, 4264, 2520, 1457,
)  # fmt: skip
_CLASSIC_GRAVITY: Final = 800000
_CLASSIC_PERCENT_A_LEVEL: Final = 87


class Rules:
    def __init__(
        self,
        name: str,
        *,
        actions: tuple[int, ...],
        randomiser: int,
        previews: int,
        modern: bool = False,
        width: int = 10,
        height: int = 20,
        visible: int = 20,
        lines_a_level: int = 10,
        blink_frames: int = 0,
        distinct_orientations: bool = False,
        top_row_loses: bool = False,
    ) -> None:
        self.name = name
        self.actions = actions
        self.randomiser = randomiser
        self.previews = previews
        # Kicks, ghost, lock delay, spins, combos, drop points and cancelling come as one.
        self.modern = modern
        self.width = width
        self.height = height
        self.visible = visible
        self.first_level = 1 if modern else 0
        self.lines_a_level = lines_a_level
        self.blink_frames = blink_frames
        self.distinct_orientations = distinct_orientations
        self.top_row_loses = top_row_loses

    def microseconds_a_row(self, level: int) -> int:
        if self.modern:
            return _MODERN_GRAVITY[level - 1] if level <= len(_MODERN_GRAVITY) else AT_ONCE
        time = _CLASSIC_GRAVITY
        for _ in range(level):
            time = max(1, time * _CLASSIC_PERCENT_A_LEVEL // 100)
        return time

    def spawn(self, kind: int) -> tuple[int, int]:
        """Return where a piece's box appears: just above the visible rows, or else at the top."""
        size = BOX_SIZES[kind]
        x = (self.width - size) // 2
        if self.height == self.visible:
            return x, self.height - size
        return x, self.visible - BOTTOMS[kind][NORTH]

    def orientations(self, kind: int) -> int:
        if not self.distinct_orientations:
            return 4
        return 1 if kind == O_PIECE else 2 if kind in (I_PIECE, S_PIECE, Z_PIECE) else 4


MODERN: Final = Rules(
    "modern",
    actions=(LEFT, RIGHT, DOWN, DROP, ROTATE, ROTATE_BACK, HALF_TURN, HOLD),
    randomiser=SEVEN_BAG,
    previews=5,
    modern=True,
    height=40,
)
HADES: Final = Rules(
    "hades",
    actions=(LEFT, RIGHT, ROTATE, DROP),
    randomiser=UNIFORM,
    previews=1,
    blink_frames=24,
)
BUTTERFLY: Final = Rules(
    "butterfly",
    actions=(LEFT, RIGHT, ROTATE, DOWN),
    randomiser=NO_REPEAT,
    previews=1,
    blink_frames=16,
)
MATRIX: Final = Rules(
    "matrix",
    actions=(LEFT, RIGHT, ROTATE, DROP),
    randomiser=UNIFORM,
    previews=0,
    width=8,
    height=12,
    visible=8,
    lines_a_level=4,
    blink_frames=24,
    distinct_orientations=True,
    top_row_loses=True,
)
RULE_SETS: Final = (MODERN, HADES, BUTTERFLY, MATRIX)
