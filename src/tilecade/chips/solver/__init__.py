"""Finding a way to win a level, and a faster one, on the real engines (docs/solver.md).

`driver` first asks `proof` whether the level is plainly impossible, and then shares the time
between two searches: `planner`, which reasons about tiles, and `random_walks`, which does not.
`improving` runs the `improver` on a win.
"""

from tilecade.chips.solver.clock import Progress
from tilecade.chips.solver.driver import Answer, Result, solve, solve_after, solve_from
from tilecade.chips.solver.improving import improve

__all__ = ["Answer", "Progress", "Result", "improve", "solve", "solve_after", "solve_from"]
