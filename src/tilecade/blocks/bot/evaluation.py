"""How good a field is: a weighted sum of its features, which weights.py lists.

Each feature is a few operations on the whole field (see moves/bitboard.py), starting from these:

    field    outline    holes    sky
    .##.      .##.      ....     x..x
    ##..      ###.      ..x.     ...x

Waiting grey rows count as height, so the bot digs when it is attacked. A slot for a T-spin is
judged as the T will leave it, so the bot builds roofs on purpose.
"""

from __future__ import annotations

from typing import Final

from tilecade.blocks.bot.weights import Weights
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.moves.piece import grid_of

_QUAD: Final = 4


class Evaluator:
    def __init__(self, rules: Rules, weights: Weights, at_20g: bool = False) -> None:
        self._weights = weights
        self._barriers = weights.barriers if at_20g else 0
        self._spins = any(weights.slots)
        self._half = rules.visible // 2
        self._three_quarters = rules.visible * 3 // 4
        self._grid = grid = grid_of(rules)
        self._columns = [grid.first_column << x for x in range(rules.width)]
        self._with_right_neighbour = grid.area ^ self._columns[-1]
        self._slot_corners = self._with_right_neighbour ^ self._columns[-2]
        middle_column = (rules.width - 1) // 2
        self._left_side = sum(self._columns[:middle_column])
        self._right_side = sum(self._columns[middle_column + 1 :])
        self._walls = (grid.first_column * ((1 << grid.stride) - 1)) ^ grid.area
        self._t_pointing_down = 0b111 << grid.stride | 0b010
        middle = len(weights.well_columns) - 1
        self._well_columns = [
            weights.well_columns[min(x, rules.width - 1 - x, middle)] for x in range(rules.width)
        ]

    def value(self, field: int, incoming: int) -> int:
        weights, grid = self._weights, self._grid
        stride = grid.stride
        height = (field.bit_length() + stride - 1) // stride
        value = weights.height * height
        value += self.danger(height + incoming)
        outline = grid.skyline(field)
        holes = outline ^ field
        if holes and self._spins and (slot := self._t_slot(field, outline, holes)):
            # The field is judged as the T will leave it, or the slot's roof would be a fault.
            field |= slot
            full_rows = grid.full_rows(field)
            value += weights.slots[full_rows.bit_count()]
            field = grid.without(field, full_rows)
            outline = grid.skyline(field)
            holes = outline ^ field
        sky = grid.area ^ outline
        if holes:
            above = holes << stride
            above |= above << stride
            above |= above << (2 * stride)
            count = holes.bit_count()
            open_at_a_side = holes & ((sky << 1) | (sky >> 1))
            # Adding a full row to any row but an empty one carries into the wall.
            rows_with_holes = (holes + grid.area) & grid.wall
            value += (
                weights.holes * count
                + weights.sealed_holes * (count - open_at_a_side.bit_count())
                + weights.rows_with_holes * rows_with_holes.bit_count()
                + weights.cover * (above & field).bit_count()
            )
        if self._barriers:
            climbs = (self._left_side & (sky >> 1)) | (self._right_side & (sky << 1))
            value += self._barriers * (outline & climbs).bit_count()
        # A row XOR itself moved by one has a bit at each change:  ##..#  ->  .x.x.
        walled = field | self._walls
        value += weights.transitions * (walled ^ (walled >> 1)).bit_count()

        # The well is the column of the lowest open cell. Rows that lack only it are ready to clear.
        lowest = (sky ^ (sky - 1)).bit_length() - 1
        x = lowest % stride
        well = self._columns[x]
        full_with_well = ((field | well) + grid.first_column) & grid.wall
        if ready := full_with_well >> lowest:
            value += weights.well_rows * min(ready.bit_count(), _QUAD) + self._well_columns[x]
            # Fill the well to its neighbour's height, so that its sides are not counted as bumps.
            outline |= (outline << 1 if x else outline >> 1) & well
        # outline    bumps    steps: bumps with another above them
        #   #..       x..      ...
        #   #..       x..      x..
        #   ##.       .x.      ...
        bumps = (outline ^ (outline >> 1)) & self._with_right_neighbour
        value += weights.bumps * bumps.bit_count()
        if steps := bumps & (bumps >> stride):
            value += weights.steps * steps.bit_count()
            value += weights.cliffs * (steps & (steps >> stride)).bit_count()
        return value

    def danger(self, height: int) -> int:
        if height <= self._half:
            return 0
        top = self._weights.top_quarter * max(0, height - self._three_quarters)
        return top + self._weights.upper_half * (height - self._half)

    def _t_slot(self, field: int, outline: int, holes: int) -> int:
        """Return the cells of the lowest slot that a T can spin into, pointing down, or 0.

        A slot is known by the bottom-left corner of the T's box. It has a roof on one side:

            #..      ..#
            ...  or  ...
            #.#      #.#   <- the notch
        """
        sky, stride = self._grid.area ^ outline, self._grid.stride
        notches = field & (field >> 2) & (sky >> 1) & self._slot_corners
        if not notches:
            return 0
        under_roof = (holes >> stride) & (field >> (2 * stride))
        roof_on_left = under_roof & (sky >> (stride + 2))
        roof_on_right = (under_roof >> 2) & (sky >> stride)
        slots = notches & (roof_on_left | roof_on_right)
        lowest = slots & -slots
        return lowest * self._t_pointing_down  # multiplying by one bit shifts the T there
