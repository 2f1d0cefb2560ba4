"""Finding a way to win a level, on the real engines (docs/solver.md).

`driver` first asks `proof` whether the level is plainly impossible, and then shares the time
between two searches: `planner`, which reasons about tiles, and `random_walks`, which does not.
"""

from tilecade.chips.solver.driver import Answer, Progress, Result, solve, solve_after, solve_from

__all__ = ["Answer", "Progress", "Result", "solve", "solve_after", "solve_from"]
