"""Playing a recorded run again, to see how it ends."""

from dataclasses import dataclass

from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Engine
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Solution
from tilecade.chips.model.vocabulary import Death, Outcome
from tilecade.chips.runs.clock import seconds_left
from tilecade.chips.runs.start import start_engine


@dataclass(frozen=True, kw_only=True)
class Verdict:
    level: int
    outcome: Outcome | None  # None if the run ends with the game still going
    death: Death | None
    too_late: bool  # it reaches the exit, but after its recorded time, which does not count
    decided_tick: int | None
    ticks: int  # on the clock at the end
    seconds_left: int | None  # None if the level is untimed
    player_cell: int
    chips_needed: int

    @property
    def won(self) -> bool:
        return self.outcome is Outcome.WON

    def as_json(self) -> dict[str, object]:
        return {
            "level": self.level,
            "outcome": self.outcome.name.lower() if self.outcome else "running",
            "decided_tick": self.decided_tick,
            "seconds_left": self.seconds_left,
            "player_cell": self.player_cell,
            "chips_needed": self.chips_needed,
        }


def verify(level: Level, solution: Solution) -> Verdict:
    """Judge a run as Tile World does. May raise UnplayableError."""
    engine = _played(level, solution, solution.last_tick)
    too_late = is_late_win(engine, solution)
    outcome = None if too_late or engine.outcome == codes.RUNNING else Outcome(engine.outcome)
    clock = engine.time if outcome else solution.last_tick
    left = seconds_left(engine.time_limit, clock)
    return Verdict(
        level=level.number,
        outcome=outcome,
        death=Death(engine.cause) if outcome is Outcome.DIED else None,
        too_late=too_late,
        decided_tick=engine.decided_tick if outcome else None,
        ticks=clock,
        seconds_left=0 if left and outcome is Outcome.TIMED_OUT else left,
        player_cell=_last_cell(engine, level, solution),
        chips_needed=engine.chips_needed,
    )


def _played(level: Level, solution: Solution, last_tick: int) -> Engine:
    engine = start_engine(
        level, solution.ruleset, solution.seed, solution.step, solution.force_direction
    )
    ticks, moves = [tick for tick, _ in solution.moves], [move for _, move in solution.moves]
    engine.run(ticks, moves, last_tick)
    return engine


def _last_cell(engine: Engine, level: Level, solution: Solution) -> int:
    """Under MS, Tile World does not report a slide on the very tick that time runs out."""
    if solution.ruleset is Ruleset.MS and engine.outcome == codes.TIMED_OUT:
        engine = _played(level, solution, engine.decided_tick - 1)
    return engine.player_cell()


def is_late_win(engine: Engine, solution: Solution) -> bool:
    """Tile World gives up on a run with no moves left once the clock passes its recorded time.

    Under Lynx it does so even while the ending of a win is being shown.
    """
    return (
        solution.ruleset is Ruleset.LYNX
        and engine.outcome == codes.WON
        and engine.time > solution.ticks
        and all(tick < engine.tick - 1 for tick, _ in solution.moves)
    )
