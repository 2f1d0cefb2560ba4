"""How far each strength looks, and how fast it plays."""

from typing import NamedTuple


class Strength(NamedTuple):
    depth: int  # pieces that it looks at; with none, it chooses at random
    width: int  # lines of play that it keeps
    holds: bool
    mistakes: int  # percent of pieces for which it takes its second choice
    speed: float  # pieces a second, unless another is chosen


STRENGTHS = (
    Strength(depth=0, width=1, holds=False, mistakes=0, speed=4),
    Strength(depth=1, width=1, holds=False, mistakes=12, speed=0.6),
    Strength(depth=1, width=1, holds=True, mistakes=3, speed=0.9),
    Strength(depth=2, width=3, holds=True, mistakes=0, speed=1.3),
    Strength(depth=3, width=4, holds=True, mistakes=0, speed=1.7),
    Strength(depth=5, width=6, holds=True, mistakes=0, speed=2.2),
    Strength(depth=7, width=48, holds=True, mistakes=0, speed=2.5),
)
STRONGEST = len(STRENGTHS) - 1
DEFAULT_STRENGTH = 3  # as an opponent
QUICK_STRENGTH = 5  # the best that takes only milliseconds a move
SLOWEST, FASTEST = 0.2, 6  # pieces a second
