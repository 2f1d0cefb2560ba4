"""What each legal placement would leave: its field, and the features that learners usually take."""

from __future__ import annotations

from typing import Final

from tilecade.blocks.api import legal
from tilecade.blocks.engine.game import Game
from tilecade.blocks.moves.bitboard import Grid
from tilecade.blocks.moves.piece import grid_of, pieces_of
from tilecade.blocks.moves.placement import Placement

FEATURES: Final = (
    *("landing_height", "eroded_cells", "row_transitions", "column_transitions"),
    *("holes", "wells", "hole_depth", "rows_with_holes"),
    *("lines", "total_height", "bumpiness", "height", "spin", "hold"),
)


class Afterstate:
    def __init__(self, place: Placement, cells: int, full_rows: int, field: int) -> None:
        self.place = place
        self.cells = cells
        self.full_rows = full_rows
        self.field = field  # with those rows gone, and before any grey ones rise


def afterstates(game: Game) -> list[Afterstate]:
    """Return them in the order of `legal_placements`."""
    pieces, grid = pieces_of(game.rules), grid_of(game.rules)
    before, found = grid.pack(game.board.rows), []
    for kind, orientation, spin, spots in legal.rests_on_offer(game):
        piece = pieces[kind]
        for place in piece.placements(orientation, spots, spin):
            cells = piece.masks[orientation] * piece.spot(orientation, place[2], place[3])
            full_rows = grid.full_rows(before | cells)
            field = grid.without(before | cells, full_rows)
            found.append(Afterstate(place, cells, full_rows, field))
    return found


def features_of(grid: Grid, after: Afterstate, kind_in_play: int) -> list[int]:
    field, stride, lines = after.field, grid.stride, after.full_rows.bit_count()
    height = grid.stack_height(field)
    in_stack = (1 << height * stride) - 1
    area = grid.area & in_stack
    outline = grid.skyline(field)
    holes, empty = outline ^ field, area ^ field
    floor = (1 << grid.width) - 1
    wells = covering = 0
    well = (area ^ outline) & ~(empty << 1) & ~(empty >> 1)
    while well:  # one that is three deep counts 1 + 2 + 3
        wells += well.bit_count()
        well &= well >> stride
    above = holes
    while above := (above << stride) & field:
        covering += above.bit_count()
    return [
        ((after.cells & -after.cells).bit_length() - 1) // stride,
        lines * (after.cells & (after.full_rows - (after.full_rows >> grid.width))).bit_count(),
        (empty ^ (empty << 1)).bit_count(),
        (field ^ (field << stride | floor)).bit_count(),
        holes.bit_count(),
        wells,
        covering,
        ((holes + area) & grid.wall).bit_count(),
        lines,
        outline.bit_count(),
        ((outline ^ (outline >> 1)) & area & (area >> 1)).bit_count(),
        height,
        after.place[4],
        int(after.place[0] != kind_in_play),
    ]
