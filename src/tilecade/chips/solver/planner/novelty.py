"""The novelty test of width-based search.

A state is new if the player or a block is on a cell where none was in any earlier state with the
same inventory and number of blocks.
"""

from __future__ import annotations

from tilecade.chips.engine.codes import CELLS
from tilecade.chips.solver.planner.state import AbstractState
from tilecade.chips.solver.signatures import mix


class Novelty:
    def __init__(self) -> None:
        self._facts: dict[int, set[int]] = {}  # the cells of blocks, and CELLS + the player's

    def is_new(self, state: AbstractState) -> bool:
        facts = self._facts.setdefault(mix(state.inventory_signature(), len(state.blocks)), set())
        known = len(facts)
        facts.update(state.blocks)
        facts.add(CELLS + state.player)
        return len(facts) > known
