"""How far each strength looks, and how fast it plays."""

from typing import NamedTuple


class Strength(NamedTuple):
    depth: int  # pieces that it looks at; with none, it chooses at random
    width: int  # lines of play that it keeps
    holds: bool
    mistakes: int  # percent of pieces for which it takes its second choice
    # The fewest frames from a new piece to its first key, between keys, and to its drop.
    first_key: int
    next_key: int
    drop: int


STRENGTHS = (
    Strength(depth=0, width=1, holds=False, mistakes=0, first_key=4, next_key=2, drop=14),
    Strength(depth=1, width=1, holds=False, mistakes=12, first_key=45, next_key=14, drop=90),
    Strength(depth=1, width=1, holds=True, mistakes=3, first_key=28, next_key=9, drop=58),
    Strength(depth=2, width=3, holds=True, mistakes=0, first_key=18, next_key=6, drop=40),
    Strength(depth=3, width=4, holds=True, mistakes=0, first_key=12, next_key=4, drop=29),
    Strength(depth=5, width=6, holds=True, mistakes=0, first_key=6, next_key=2, drop=18),
)
STRONGEST = len(STRENGTHS) - 1
DEFAULT_STRENGTH = 3  # as an opponent
