"""The fewest keys that take a piece to a placement: a breadth-first search over sets of spots."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from tilecade.blocks.engine.controls import DOWN, LEFT, RIGHT
from tilecade.blocks.engine.rotation import NO_SPIN
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.moves.piece import Turn, piece_of
from tilecade.blocks.moves.placement import Placement
from tilecade.blocks.moves.reach import ANY_WAY, AT_20G, Reach

SINK: Final = -1  # beside the engine's actions: go down until the piece lands, without locking


class _Move:
    """One key, pressed in one orientation."""

    def __init__(self, reach: Reach, key: int, before: int, turn: Turn | None = None) -> None:
        self._reach = reach
        self.key = key
        self.before = before
        self.after = turn.after if turn else before
        self.turn = turn

    def before_gravity(self, spots: int) -> int:
        """Return the spots that the key leads to from `spots`."""
        reach = self._reach
        if self.turn:
            return reach.turned(self.turn, spots)
        if self.key == SINK:
            return reach.landed(self.before, (spots >> reach.stride) & reach.fits[self.before])
        if self.key == LEFT:
            moved = spots >> 1
        elif self.key == RIGHT:
            moved = spots << 1
        else:
            moved = spots >> reach.stride
        return moved & reach.fits[self.before]

    def after_gravity(self, spots: int) -> int:
        return self._reach.landed(self.after, spots) if self._reach.way == AT_20G else spots

    def leads_to(self, spots: int, spin: int | None) -> int:
        """Return where it leads; given a spin, only where a drop would then earn that."""
        moved = self.before_gravity(spots)
        if spin is None:
            return self.after_gravity(moved)
        if not self.turn:
            return moved if spin == NO_SPIN else 0
        by_spin = self._reach.spun(self.turn, spots)
        airborne = moved ^ self._reach.grounded(self.after, moved)
        return (by_spin[spin] | airborne) if spin == NO_SPIN else by_spin[spin]

    def source(self, spots: int, targets: int, spin: int | None) -> int:
        """Return one of `spots` from which it leads to one of `targets`, found by halving."""
        while spots & (spots - 1):  # more than one is left
            lowest = spots & -spots
            middle = (spots.bit_length() + lowest.bit_length()) // 2
            upper = (spots >> middle) << middle
            spots = upper if self.leads_to(upper, spin) & targets else spots ^ upper
        return spots


def key_path(
    rules: Rules,
    rows: Sequence[int],
    start: Placement,
    goal: Placement,
    way: int = ANY_WAY,
    *,
    half_turns: bool = True,
) -> list[int] | None:
    """Return the fewest keys after which a drop locks the piece as `goal`, or None if none do.

    DOWN is one row. Under rules with no such key, DOWN and SINK mean waiting for gravity.
    A path ignores the lock delay, and its limit of moves on the ground.
    """
    if start.kind != goal.kind:
        return None
    piece = piece_of(rules, start.kind)
    reach = Reach(piece, piece.grid.pack(rows), way, half_turns)
    count = len(reach.fits)
    targets = _drops_to(reach, goal)
    first = start.orientation % count
    spot = reach.start_spot(start)
    spin = start.spin if reach.grounded(first, spot) else NO_SPIN
    dropped = reach.landed(first, spot)
    if dropped & targets[first] and spin == goal.spin:
        return []
    layer = [0] * count
    layer[first] = reach.landed(first, spot) if way == AT_20G else spot
    moves = _moves(reach)
    layers: list[list[int]] = []
    seen = layer[:]
    while any(layer):
        following = [0] * count
        for move in moves:
            if spots := layer[move.before]:
                moved, wanted = move.before_gravity(spots), targets[move.after]
                if moved & wanted and move.leads_to(spots, goal.spin) & wanted:
                    return _traced(moves, layers, move, move.source(spots, wanted, goal.spin))
                following[move.after] |= move.after_gravity(moved)
        layers.append(layer)
        layer = [following[each] & ~seen[each] for each in range(count)]
        seen = [seen[each] | layer[each] for each in range(count)]
    return None


def _moves(reach: Reach) -> list[_Move]:
    """Of equally short paths, the one whose last key comes first here is taken."""
    orientations = range(len(reach.fits))
    shifts = [_Move(reach, key, each) for key in (LEFT, RIGHT) for each in orientations]
    turns = [
        _Move(reach, turn.key, each, turn) for each in orientations for turn in reach.turns[each]
    ]
    if reach.way != ANY_WAY:
        return shifts + turns
    return (
        [_Move(reach, key, each) for key in (SINK, DOWN) for each in orientations] + shifts + turns
    )


def _drops_to(reach: Reach, goal: Placement) -> list[int]:
    """Return the spots, by orientation, from which a drop ends on the goal's cells."""
    piece = reach.piece
    facing = goal.orientation % len(reach.fits)
    targets = []
    for orientation, room in enumerate(reach.fits):
        column = 0
        if piece.canonical[orientation] == piece.canonical[facing]:
            spot = reach.grounded(orientation, piece.spot(facing, goal.x, goal.y) & room)
            while spot:
                column |= spot
                spot = (spot << reach.stride) & room
        targets.append(column)
    return targets


def _traced(moves: list[_Move], layers: list[list[int]], last: _Move, spot: int) -> list[int]:
    """Walk back through the layers from the spot where the last move is made."""
    keys, orientation = [last.key], last.before
    for layer in reversed(layers):
        for move in moves:
            spots = layer[move.before]
            if spots and move.after == orientation and move.leads_to(spots, None) & spot:
                keys.append(move.key)
                spot, orientation = move.source(spots, spot, None), move.before
                break
    return keys[::-1]
