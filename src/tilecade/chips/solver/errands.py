"""Macro moves: each thing that the player can walk up to and change."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import CELLS, FLOOR
from tilecade.chips.engine.ms.tables import IS_BUTTON, IS_DOOR, IS_ITEM
from tilecade.chips.solver.layout import Layout
from tilecade.chips.solver.ways import (
    NO_WAY,
    PLAYER_EVER,
    PLAYER_NOW,
    arrival,
    is_deadly,
    is_held_open,
)

if TYPE_CHECKING:
    from mypy_extensions import i64

# What a tile is to someone walking about.
_PLAIN: Final = 0
_ON_THE_WAY: Final = 1  # worth a visit, and he may also just cross it
_END: Final = 2  # a walk goes no farther, since it changes what he can do

_MINOR: Final = (codes.DIRT, codes.FAKE_BLUE_WALL, codes.RED_BUTTON, codes.BROWN_BUTTON)
_MAJOR: Final = (
    codes.CHIP,
    codes.EXIT,
    codes.SOCKET,
    codes.THIEF,
    codes.RECESSED_WALL,
    codes.TRAP,
    codes.TOGGLE_CLOSED,
)
_ROLES: Final = bytes(
    _ON_THE_WAY
    if tile in _MINOR
    else _END
    if tile in _MAJOR or IS_DOOR[tile] or IS_ITEM[tile] or IS_BUTTON[tile]
    else _PLAIN
    for tile in range(128)
)


class Errand:
    def __init__(self, walk: Walk, goal: i64, heading: i64, is_push: bool) -> None:
        self.walk = walk
        self.goal = goal
        self.heading = heading  # as he enters the goal
        self.is_push = is_push
        self.rank: i64 = 0  # the lowest is tried first
        self.tries: i64 = 0
        self.waits: i64 = 0  # strides of standing still, if that is all that it is


class Walk:
    """A shortest walk, from its last step back."""

    def __init__(self, before: Walk | None, direction: i64, end: i64) -> None:
        self.before = before
        self.direction = direction
        self.end = end
        self.length: i64 = 0 if before is None else before.length + 1

    def steps(self) -> list[Walk]:
        steps = []
        walk = self
        while walk.before is not None:
            steps.append(walk)
            walk = walk.before
        return steps[::-1]


def errands_in(layout: Layout) -> list[Errand]:
    """Return them nearest first."""
    errands: list[Errand] = []
    is_seen = [False] * CELLS
    is_seen[layout.player] = True
    walks = [Walk(None, codes.NO_DIRECTION, layout.player)]
    for walk in walks:
        for direction in range(4):
            way = safe_arrival(layout, walk.end, direction)
            end = way >> 2
            if way < 0 or is_seen[end]:
                continue
            longer = Walk(walk, direction, end)
            if layout.has_block[end]:
                errands.append(Errand(longer, end, way & 3, True))
                continue
            is_seen[end] = True
            role = _role(layout, end)
            if role != _PLAIN:
                errands.append(Errand(longer, end, way & 3, False))
            if role != _END:
                walks.append(longer)
    return errands


def safe_arrival(layout: Layout, cell: i64, direction: i64) -> i64:
    """Where monsters may press a green button, a closed toggle wall is worth waiting for."""
    way = arrival(layout, cell, direction, PLAYER_NOW)
    if layout.site.has_green_button and layout.site.has_monsters and (way < 0 or way >> 2 == cell):
        way = arrival(layout, cell, direction, PLAYER_EVER)
        return way if way >= 0 and layout.tiles[way >> 2] == codes.TOGGLE_CLOSED else NO_WAY
    return NO_WAY if way < 0 or is_deadly(layout, layout.tiles[way >> 2]) else way


def _role(layout: Layout, cell: i64) -> i64:
    tile: i64 = layout.tiles[cell]
    if tile == FLOOR or (tile == codes.TRAP and is_held_open(layout, cell)):
        return _PLAIN
    return _ROLES[tile]
