"""Finding a way to win a level, on the real engines (docs/solver.md)."""

from tilecade.chips.solver.driver import Answer, Result, solve, solve_from

__all__ = ["Answer", "Result", "solve", "solve_from"]
