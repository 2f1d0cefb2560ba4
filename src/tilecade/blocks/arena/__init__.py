"""Matches between bots, piece for piece, with no screen and no clock (docs/arena.md).

What is named here is public; the submodules are not.
"""

from tilecade.blocks.arena.bout import MatchResult
from tilecade.blocks.arena.report import Report, Standing
from tilecade.blocks.arena.tournament import play

__all__ = ["MatchResult", "Report", "Standing", "play"]
