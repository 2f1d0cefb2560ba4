"""A recorded run of a level."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tilecade.chips.engine.codes import NO_MOVE
from tilecade.chips.level import Ruleset


@dataclass(frozen=True, kw_only=True)
class Solution:
    """All that is needed to play a run again. It need not be a win."""

    level_number: int
    password: str
    ruleset: Ruleset
    ticks: int  # the time on the clock at its end
    moves: tuple[tuple[int, int], ...] = field(repr=False)  # (tick, move), in order
    seed: int = 0
    step: int = 0  # 0 is even and 4 odd; Lynx has all of 0 to 7
    force_direction: int = 0  # Lynx: where random force floors last pointed (0-3: N, W, S, E)

    @property
    def last_tick(self) -> int:
        """The tick after which Tile World gives up on a run that is still undecided."""
        return max(self.ticks + 1, self.moves[-1][0] if self.moves else 0)

    @property
    def inputs(self) -> Iterator[int]:
        """The move to push on each tick."""
        moves = dict(self.moves)
        return (moves.get(tick, NO_MOVE) for tick in range(self.last_tick + 1))
