"""Recorded runs of levels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum

from tilecade.chips.engine.codes import NO_MOVE
from tilecade.chips.model.level import Level, Ruleset
from tilecade.integers import integer, integer_pairs, make_fields_plain


class Origin(Enum):
    """How a run was made. Of two equally fast, the one whose origin comes first counts."""

    UNAIDED = "unaided"
    ASSISTED = "assisted"  # with rewind, turns or advice, or from a replay taken over
    SOLVER = "solver"
    UNKNOWN = "unknown"  # its file does not say

    @property
    def rank(self) -> int:
        return list(Origin).index(self)

    @property
    def is_aided(self) -> bool:
        return self in (Origin.ASSISTED, Origin.SOLVER)

    @property
    def label(self) -> str:
        """The word that goes with a win, if it needs one."""
        return {Origin.UNAIDED: "", Origin.UNKNOWN: "imported"}.get(self, self.value)

    @property
    def mark(self) -> str:
        """What follows a time, where there is no room for the label."""
        return {Origin.ASSISTED: "*", Origin.SOLVER: "#", Origin.UNKNOWN: "+"}.get(self, "")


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
    origin: Origin = field(default=Origin.UNKNOWN, compare=False)

    def __post_init__(self) -> None:
        make_fields_plain(self, "level_number", "ticks", "seed", "step", "force_direction")
        object.__setattr__(self, "moves", integer_pairs(self.moves, "a move or its tick"))

    @property
    def last_tick(self) -> int:
        """The tick after which Tile World gives up on a run that is still undecided."""
        return max(self.ticks + 1, self.moves[-1][0] if self.moves else 0)

    @property
    def inputs(self) -> Iterator[int]:
        """The move to push on each tick."""
        moves = dict(self.moves)
        return (moves.get(tick, NO_MOVE) for tick in range(self.last_tick + 1))


@dataclass(frozen=True, kw_only=True)
class SolutionSet:
    """What a TWS file holds: runs of one pack under one ruleset."""

    ruleset: Ruleset
    solutions: tuple[Solution, ...] = field(default=(), repr=False)
    name: str = ""  # of the DAC or DAT; Tile World 1.3 ignores the runs if it is another's
    reached: tuple[tuple[int, str], ...] = field(default=(), repr=False)  # (number, password)
    flags: int = field(default=0, repr=False)
    extra_header: bytes = field(default=b"", repr=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        make_fields_plain(self, "flags")
        reached = ((integer(number, "a level's number"), word) for number, word in self.reached)
        object.__setattr__(self, "reached", tuple(reached))

    def match(self, levels: Sequence[Level]) -> tuple[list[tuple[Level, Solution]], list[Solution]]:
        """Return each level that has a run, with that run, and then the runs of no level.

        As in Tile World, a run belongs to the level with its number and password, or else to the
        only level with its password. Of two runs of one level the later counts.
        """
        exact: dict[tuple[int, str], int] = {}
        by_password: dict[str, list[int]] = {}
        for index, level in enumerate(levels):
            exact.setdefault((level.number, level.password), index)
            by_password.setdefault(level.password, []).append(index)
        runs: dict[int, Solution] = {}
        strays = []
        for solution in self.solutions:
            if (key := (solution.level_number, solution.password)) in exact:
                runs[exact[key]] = solution
            elif len(namesakes := by_password.get(solution.password, [])) == 1:
                runs[namesakes[0]] = solution
            else:
                strays.append(solution)
        return [(levels[index], runs[index]) for index in sorted(runs)], strays
