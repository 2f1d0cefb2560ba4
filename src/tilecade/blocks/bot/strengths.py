"""How far each strength looks, and how fast it plays."""

from typing import NamedTuple


class Strength(NamedTuple):
    depth: int  # pieces that it looks at; with none, it chooses at random
    width: int  # lines of play that it keeps
    holds: bool
    slips: int  # percent of pieces for which it takes its second choice
    first_key: int  # frames from a new piece to the first key, at least
    next_key: int  # frames between keys


STRENGTHS = (
    Strength(depth=0, width=1, holds=False, slips=0, first_key=9, next_key=2),
    Strength(depth=1, width=1, holds=False, slips=12, first_key=50, next_key=14),
    Strength(depth=1, width=1, holds=True, slips=3, first_key=30, next_key=9),
    Strength(depth=2, width=4, holds=True, slips=0, first_key=19, next_key=6),
    Strength(depth=3, width=5, holds=True, slips=0, first_key=12, next_key=4),
    Strength(depth=4, width=6, holds=True, slips=0, first_key=6, next_key=2),
)
