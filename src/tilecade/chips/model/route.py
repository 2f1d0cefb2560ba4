"""A run as route makers keep it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.solution import Solution
from tilecade.chips.model.vocabulary import Move

KEYS = {
    "-": Move.NONE,
    "u": Move.NORTH,
    "l": Move.WEST,
    "d": Move.SOUTH,
    "r": Move.EAST,
    "↖": Move.NORTH_WEST,
    "↗": Move.NORTH_EAST,
    "↘": Move.SOUTH_EAST,
    "↙": Move.SOUTH_WEST,
}
VIEW_SIDE = 9
# One for each cell of the player's view, in reading order.
CLICKS = "".join(chr(0xFF - cell) for cell in range(VIEW_SIDE**2))
FIRST_FORCES = ("right", "up", "left", "down")  # where it sends its rider, by force direction
STEPPINGS = ("even", "even1", "even2", "even3", "odd", "odd1", "odd2", "odd3")


class Start(NamedTuple):
    """All but the moves that decides how a level goes, in the order that `Timeline` takes it."""

    ruleset: Ruleset
    seed: int = 0
    step: int = 0
    force_direction: int = 0

    @classmethod
    def of(cls, run: Solution) -> "Start":
        return cls(run.ruleset, run.seed, run.step, run.force_direction)


@dataclass(frozen=True)
class Route:
    start: Start
    # One of KEYS or CLICKS for each unit of time: two ticks under MS, and one under Lynx.
    moves: str = field(repr=False)
