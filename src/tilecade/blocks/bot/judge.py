"""How good a field is. Each feature is a few operations on the whole field (moves/bitboard.py)."""

from __future__ import annotations

from typing import Final

from tilecade.blocks.bot.weights import Weights
from tilecade.blocks.engine.pieces import SOUTH, T_PIECE
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.moves.bitboard import GRIDS, MASKS, ROW, skyline

_T_POINTING_DOWN: Final = MASKS[T_PIECE][SOUTH]
_QUAD: Final = 4


class Judge:
    def __init__(self, rules: Rules, weights: Weights) -> None:
        self._weights = weights
        self._spins = rules.modern
        self._half = rules.visible // 2
        self._three_quarters = rules.visible * 3 // 4
        self._grid = grid = GRIDS[rules.name]
        self._columns = [grid.first_column << x for x in range(rules.width)]
        self._with_right_neighbour = grid.area ^ self._columns[-1]
        self._slot_corners = self._with_right_neighbour ^ self._columns[-2]
        self._walls = grid.first_column * ((1 << ROW) - 1) ^ grid.area
        # A narrow field takes as many from each end of the list as it has room for.
        side = rules.width // 2
        self._well_columns = weights.well_columns[:side] + weights.well_columns[-side:]

    def value(self, field: int, incoming: int) -> int:
        weights, grid = self._weights, self._grid
        height = (field.bit_length() + ROW - 1) // ROW
        value = weights.height * height
        height += incoming
        if height > self._half:
            value += weights.upper_half * (height - self._half)
            if height > self._three_quarters:
                value += weights.top_quarter * (height - self._three_quarters)
        outline = skyline(field)
        holes = outline ^ field
        if holes and self._spins and (slot := self._t_slot(field, outline, holes)):
            # The field is judged as the T will leave it, or the slot's roof would be a fault.
            field |= slot
            full_rows = grid.full_rows(field)
            value += weights.slots[full_rows.bit_count()]
            field = grid.without(field, full_rows)
            outline = skyline(field)
            holes = outline ^ field
        sky = grid.area ^ outline
        if holes:
            above = holes << ROW
            above |= above << ROW
            above |= above << 2 * ROW
            count = holes.bit_count()
            value += (
                weights.holes * count
                + weights.sealed_holes * (count - (holes & (sky << 1 | sky >> 1)).bit_count())
                + weights.rows_with_holes * ((holes + grid.area) & grid.wall).bit_count()
                + weights.cover * (above & field).bit_count()
            )
        walled = field | self._walls
        value += weights.transitions * (walled ^ walled >> 1).bit_count()

        lowest = (sky ^ (sky - 1)).bit_length() - 1
        x = lowest % ROW
        well = self._columns[x]
        if ready := ((field | well) + grid.first_column & grid.wall) >> lowest:
            value += weights.well_rows * min(ready.bit_count(), _QUAD) + self._well_columns[x]
            outline |= (outline << 1 if x else outline >> 1) & well
        bumps = (outline ^ outline >> 1) & self._with_right_neighbour
        value += weights.bumps * bumps.bit_count()
        if steps := bumps & bumps >> ROW:
            value += weights.steps * steps.bit_count()
            value += weights.cliffs * (steps & steps >> ROW).bit_count()
        return value

    def _t_slot(self, field: int, outline: int, holes: int) -> int:
        """Return the cells of the lowest slot that a T can spin into, pointing down, or 0."""
        sky = self._grid.area ^ outline
        notches = field & field >> 2 & sky >> 1 & self._slot_corners
        if not notches:
            return 0
        under_roof = holes >> ROW & field >> 2 * ROW
        slots = notches & (under_roof & sky >> (ROW + 2) | under_roof >> 2 & sky >> ROW)
        return (slots & -slots) * _T_POINTING_DOWN
