"""The novelty test of width-based search.

A state is new if the player or a block is on a cell where none was in any earlier state that had
come as far. It is half new if only a monster is.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import CELLS, TOGGLE_OPEN
from tilecade.chips.solver.planner.state import AbstractState
from tilecade.chips.solver.signatures import mix

if TYPE_CHECKING:
    from mypy_extensions import i64

# A cell has a bit for each. The player has two, as a toggle wall is open or shut.
_BLOCK: Final = 1
_MONSTER: Final = 2
_PLAYER: Final = 4


class Novelty:
    def __init__(self) -> None:
        self._facts: dict[int, bytearray] = {}

    def staleness(self, state: AbstractState, obstacles: i64) -> i64:
        """Return 0 if it is new, 1 if it is half new, and else 2."""
        stage = mix(mix(state.inventory_signature(), len(state.blocks)), obstacles)
        facts = self._facts.get(stage)
        if facts is None:
            facts = self._facts[stage] = bytearray(CELLS)
        toggle = state.level.first_toggle
        is_toggled = toggle >= 0 and state.tiles[toggle] == TOGGLE_OPEN
        has_moved = _note(facts, [state.player], 2 * _PLAYER if is_toggled else _PLAYER)
        has_pushed = _note(facts, state.blocks, _BLOCK)
        has_led = _note(facts, state.monsters, _MONSTER)
        return 0 if has_moved or has_pushed else 1 if has_led else 2


def _note(facts: bytearray, cells: list[int], bit: i64) -> bool:
    is_new = False
    for cell in cells:
        if not facts[cell] & bit:
            facts[cell] |= bit
            is_new = True
    return is_new
