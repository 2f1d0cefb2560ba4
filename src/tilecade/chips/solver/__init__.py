"""Finding a way to win a level, on the real engines (docs/solver.md)."""

from tilecade.chips.solver.driver import Answer, Progress, Result, solve, solve_from

__all__ = ["Answer", "Progress", "Result", "solve", "solve_from"]
