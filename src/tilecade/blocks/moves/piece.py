"""What a rule set says of each kind of piece, put in terms of bitboards (see bitboard.py)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, TypeVar

from tilecade.blocks.engine.controls import HALF_TURN, QUARTERS, ROTATE, ROTATE_BACK
from tilecade.blocks.engine.pieces import KINDS, NORTH, T_PIECE
from tilecade.blocks.engine.rotation import (
    CENTRE_COLUMN,
    IN_PLACE,
    LATE_KICK,
    NO_SPIN,
    is_late_kick,
)
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.moves.bitboard import Grid, bits_in
from tilecade.blocks.moves.placement import Placement

if TYPE_CHECKING:
    from tilecade.blocks.engine.pieces import Cells, Offsets

RULE_SETS_CACHED: Final = 32

_TURN_KEYS: Final = (ROTATE, ROTATE_BACK, HALF_TURN)
_FURTHEST_IN_A_BOX: Final = 3
_Kept = TypeVar("_Kept")


class _Extent:
    """The part of its box that a piece takes up."""

    def __init__(self, shape: Cells) -> None:
        self.left = min([x for x, _, _ in shape])
        self.bottom = min([y for _, y, _ in shape])
        self.top = max([y for _, y, _ in shape])
        self.width = max([x for x, _, _ in shape]) + 1 - self.left

    def distance_to(self, x: int, y: int, stride: int) -> int:
        """Return how many bits a cell of the box is from the piece's spot."""
        return (y - self.bottom) * stride + x - self.left


class Turn:
    def __init__(
        self, rules: Rules, kind: int, key: int, before: int, count: int, stride: int
    ) -> None:
        self.key = key
        self.before = before
        self.after = after = (before + QUARTERS[key]) % count
        shapes = rules.shapes[kind]
        old, new = _Extent(shapes[before]), _Extent(shapes[after])
        self.offsets = _kicks(rules, kind, before, after)
        self.kicks = [
            old.distance_to(new.left + dx, new.bottom + dy, stride) for dx, dy in self.offsets
        ]
        has_late_kick = len(self.kicks) > LATE_KICK
        self.has_late_kick = has_late_kick and is_late_kick(rules, before, after, LATE_KICK)
        # For the centre-column rule: the turned cells in reading order, and which are central.
        read = sorted([(-y, x) for x, y, _ in shapes[after]]) if kind in rules.centre_column else []
        self.watched = [(old.distance_to(x, -y, stride), x == CENTRE_COLUMN) for y, x in read]
        # Whether a kick off a wall, with nothing else near, leaves the box at its height.
        self.keeps_level = True
        for x in range(-old.left, rules.width - old.left - old.width + 1):
            last = rules.width - new.width
            rises = [dy for dx, dy in self.offsets if 0 <= x + dx + new.left <= last]
            if rises and rises[0]:
                self.keeps_level = False


class Piece:
    """What never changes about one kind of piece under one rule set."""

    def __init__(self, rules: Rules, kind: int, grid: Grid) -> None:
        self.rules = rules
        self.kind = kind
        self.grid = grid
        self.spawn_x, self.spawn_y = rules.spawns[kind]
        shapes, stride = rules.shapes[kind], grid.stride
        count = 1 if len(set(shapes)) == 1 else len(shapes)  # an O turns into itself
        self._extents = extents = [_Extent(shape) for shape in shapes[:count]]
        self.offsets = [
            [extents[each].distance_to(x, y, stride) for x, y, _ in shapes[each]]
            for each in range(count)
        ]
        self.masks = [sum([1 << bit for bit in bits]) for bits in self.offsets]
        # An I, S or Z looks the same after a half turn. It then counts as the first such one.
        self.canonical = [self.masks.index(mask) for mask in self.masks]

        self.immobile_spin = rules.immobile_spins[kind] if rules.has_spins else NO_SPIN
        self.corners = [
            [extents[each].distance_to(x, y, stride) for x, y in rules.t_corners[each]]
            for each in range(count if rules.has_spins and kind == T_PIECE else 0)
        ]
        self.spins = self.immobile_spin != NO_SPIN or len(self.corners) > 0

        keys = [key for key in _TURN_KEYS if key in rules.actions]
        useful = [key for key in keys if QUARTERS[key] % count or self.spins]
        self.turns = [
            [Turn(rules, kind, key, before, count, stride) for key in useful]
            for before in range(count)
        ]
        self.quarter_turns = [[t for t in turns if t.key != HALF_TURN] for turns in self.turns]
        every_turn = [turn for turns in self.turns for turn in turns]
        self.turns_into = [[t for t in every_turn if t.after == each] for each in range(count)]
        self.keeps_level = all([turn.keeps_level for turn in every_turn])  # noqa: C419
        self.faces_every_way = count == 1 or ROTATE in keys or ROTATE_BACK in keys
        deepest_kick = max([1] + [-dy for turn in every_turn for _, dy in turn.offsets])
        self._clearance = deepest_kick - min([extent.bottom for extent in extents])
        self._highest = rules.height - 1 - max([extent.top for extent in extents])

        x, y = self.spawn_x, self.spawn_y
        falls = rules.falls_on_spawn and y + extents[NORTH].bottom > 0
        self._appeared = Placement(kind, NORTH, x, y, NO_SPIN)
        self._fallen = Placement(kind, NORTH, x, y - 1, NO_SPIN) if falls else self._appeared
        cells = self.masks[NORTH] * self.spot(NORTH, x, y)
        self._fall_needs = cells >> stride if rules.spawns_blindly else cells | cells >> stride

    def roams(self, y: int, stack_height: int) -> bool:
        """Say whether, with its box at that height, it gets to every column and orientation.

        It is then so far up that no kick from still higher, where it may be unable to go, could
        touch the stack. So every spot under the open sky can be taken as reached.
        """
        return self.faces_every_way and stack_height + self._clearance <= y <= self._highest

    def fits(self, field: int) -> list[int]:
        """Return the spots where it fits, by orientation.

        Shifting the free cells back by the offset of one of the piece's cells gives the spots
        where that cell is free. The piece fits where all four are. For a piece of two cells:

            free         .xxx.xx.
            free >> 1    xxx.xx..
            both         .xx..x..
        """
        free = self.grid.area ^ field
        return [
            (free >> at[0]) & (free >> at[1]) & (free >> at[2]) & (free >> at[3])
            for at in self.offsets
        ]

    def spawned(self, field: int) -> Placement:
        return self._appeared if field & self._fall_needs else self._fallen

    def spot(self, orientation: int, x: int, y: int) -> int:
        """Return the set of the one spot with its box there, or an empty one outside the field."""
        extent, grid = self._extents[orientation], self.grid
        column, row = x + extent.left, y + extent.bottom
        if 0 <= column <= grid.width - extent.width and row >= 0 and y + extent.top < grid.height:
            return 1 << (row * grid.stride + column)
        return 0

    def placement(self, orientation: int, bit: int, spin: int) -> Placement:
        extent, stride = self._extents[orientation], self.grid.stride
        x, y = bit % stride - extent.left, bit // stride - extent.bottom
        return Placement(self.kind, orientation, x, y, spin)

    def placements(self, orientation: int, spots: int, spin: int) -> list[Placement]:
        """Return `placement` for each of the spots, the lowest first."""
        return [self.placement(orientation, bit, spin) for bit in bits_in(spots)]


_PIECES: Final[dict[str, dict[int, Piece]]] = {}


def grid_of(rules: Rules) -> Grid:
    return pieces_of(rules)[T_PIECE].grid


def piece_of(rules: Rules, kind: int) -> Piece:
    if not 1 <= kind <= KINDS:
        raise ValueError(f"a kind of piece must be from 1 to {KINDS}, not {kind}")
    return (_PIECES.get(rules.digest) or pieces_of(rules))[kind]


def pieces_of(rules: Rules) -> dict[int, Piece]:
    return _PIECES.get(rules.digest) or kept(_PIECES, rules, _new_pieces(rules))


def kept(cache: dict[str, _Kept], rules: Rules, value: _Kept) -> _Kept:
    """Add to a cache by digest, which is read in a fraction of the time of an `lru_cache`."""
    if len(cache) >= RULE_SETS_CACHED:
        cache.clear()
    cache[rules.digest] = value
    return value


def _new_pieces(rules: Rules) -> dict[int, Piece]:
    grid = Grid(rules.width, rules.height, _wall_thickness(rules))
    return {kind: Piece(rules, kind, grid) for kind in range(1, KINDS + 1)}


def _kicks(rules: Rules, kind: int, before: int, after: int) -> Offsets:
    return rules.kicks[kind][4 * before + after] if rules.has_kicks else IN_PLACE


def _wall_thickness(rules: Rules) -> int:
    """A turn must never carry a whole piece, or a cell that it looks at, beyond the wall."""
    thickness = _FURTHEST_IN_A_BOX if rules.centre_column else 1
    for kind in range(1, KINDS + 1):
        extents = [_Extent(shape) for shape in rules.shapes[kind]]
        for before, old in enumerate(extents):
            for after, new in enumerate(extents):
                for dx, _ in _kicks(rules, kind, before, after):
                    right = dx + new.left - old.left
                    thickness = max(thickness, right - old.width + 1, -right - new.width + 1)
    return thickness
