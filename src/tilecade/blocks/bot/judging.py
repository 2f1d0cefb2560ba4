"""Listing one piece's placements on a field, each with the value of the field that it leaves."""

from __future__ import annotations

from operator import itemgetter
from typing import Final

from tilecade.blocks.bot.evaluation import Evaluator
from tilecade.blocks.bot.weights import Weights
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.moves.bitboard import bits_in
from tilecade.blocks.moves.piece import Piece, grid_of
from tilecade.blocks.moves.placement import Placement
from tilecade.blocks.moves.reach import AT_20G, Reach

LOSS: Final = -1_000_000
NODES_TO_FIND_MOVES: Final = 8  # what listing one piece's placements costs, in judged fields
VALUE: Final = itemgetter(0)

Judged = tuple[int, int, int, int]  # value, orientation, the spot's bit and spin


class Placements:
    def __init__(self) -> None:
        self.quiet: list[Judged] = []  # the best first
        self.clearing: list[Judged] = []  # without what the clear earns, which depends on the past


class Judge:
    """It remembers the last search's work, since the next one meets many of the same fields."""

    def __init__(self, rules: Rules, weights: Weights, way: int) -> None:
        self.rules = rules
        self.weights = weights
        self.way = way
        self.nodes = 0  # fields judged so far
        self._grid = grid_of(rules)
        self._evaluator = Evaluator(rules, weights, way == AT_20G)
        self._ceiling = (rules.visible - rules.top_row_loses) * self._grid.stride
        self._known: dict[tuple[int, int, int], Placements] = {}
        self._known_before: dict[tuple[int, int, int], Placements] = {}

    def begin_search(self) -> None:
        self._known_before, self._known = self._known, {}

    def of_new_piece(self, piece: Piece, field: int, incoming: int) -> Placements:
        key = (field, piece.kind, incoming)
        found = self._known.get(key) or self._known_before.get(key)
        if found is None:
            found = self.of(piece, piece.spawned(field), field, incoming, self.weights.skips_gaps)
        self._known[key] = found
        self.nodes += 1
        return found

    def of(
        self, piece: Piece, start: Placement, before: int, incoming: int, skips_gaps: bool
    ) -> Placements:
        grid, found = self._grid, Placements()
        stride, first_column, wall = grid.stride, grid.first_column, grid.wall
        covered = grid.skyline(before) ^ before
        reach = Reach(piece, before, self.way, half_turns=not piece.faces_every_way)
        for orientation, spin, spots in reach.resting_spots(start):
            mask = piece.masks[orientation]
            for bit in bits_in(spots):
                cells = mask << bit
                field = before | cells
                full_rows = (field + first_column) & wall  # `Grid.full_rows`, without the call
                if full_rows:
                    field = grid.without(field, full_rows)
                elif skips_gaps and _leaves_gaps(field, cells, stride):
                    continue
                value = self._evaluator.value(field, 0 if full_rows else incoming)
                if covered and cells & covered:
                    value += self.weights.tuck
                if field.bit_length() > self._ceiling or bit >= self._ceiling:
                    value += self._top_out_cost(field, cells)
                (found.clearing if full_rows else found.quiet).append(
                    (value, orientation, bit, spin)
                )
        found.quiet.sort(key=VALUE, reverse=True)
        self.nodes += len(found.quiet) + len(found.clearing) + NODES_TO_FIND_MOVES
        return found

    def threat(self, field: int, incoming: int) -> int:
        """Return what waiting grey rows take from a field's value."""
        height = self._grid.stack_height(field)
        return self._evaluator.danger(height + incoming) - self._evaluator.danger(height)

    def _top_out_cost(self, field: int, cells: int) -> int:
        """Return the cost of a placement at the very top: nothing, or the game."""
        rules = self.rules
        if (rules.top_row_loses or rules.open_top) and field >> self._ceiling:
            return LOSS
        locked_out = rules.lock_out and (cells & -cells) >> (rules.visible * self._grid.stride)
        return LOSS if locked_out else 0


def _leaves_gaps(field: int, cells: int, stride: int) -> bool:
    """Say whether more than one cell is left empty just below it. One may be a slot's."""
    gaps = (cells >> stride) & ~field
    return gaps != 0 and (gaps & (gaps - 1) != 0 or (gaps >> stride) & ~field != 0)
