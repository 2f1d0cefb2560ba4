"""Width-based search: a state is new if it has a fact that none with the same holdings had."""

from __future__ import annotations

from tilecade.chips.engine.codes import CELLS
from tilecade.chips.solver.layout import Layout
from tilecade.chips.solver.signatures import mix


class Novelty:
    def __init__(self) -> None:
        self._facts: dict[int, set[int]] = {}  # the cells of blocks, and CELLS + the player's

    def is_new(self, layout: Layout) -> bool:
        facts = self._facts.setdefault(mix(layout.holdings(), len(layout.blocks)), set())
        known = len(facts)
        facts.update(layout.blocks)
        facts.add(CELLS + layout.player)
        return len(facts) > known
