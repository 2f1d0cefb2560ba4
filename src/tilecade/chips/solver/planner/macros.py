"""Macro moves: walking to one thing that changes the game, such as a chip, a door or a push."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import CELLS, FLOOR
from tilecade.chips.engine.ms.tables import IS_BUTTON, IS_DOOR, IS_ITEM
from tilecade.chips.solver.planner.movement import (
    NO_WAY,
    PLAYER_EVER,
    PLAYER_NOW,
    arrival,
    is_deadly,
    is_held_open,
)
from tilecade.chips.solver.planner.state import AbstractState

if TYPE_CHECKING:
    from mypy_extensions import i64

# What a tile means for a walk.
_PLAIN: Final = 0  # it is only crossed
_ON_THE_WAY: Final = 1  # a goal, which longer walks may also cross
_END: Final = 2  # a goal that ends the walk, since it changes what the player can do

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


class MacroMove:
    def __init__(self, walk: Walk, goal: i64, heading: i64, is_push: bool) -> None:
        self.walk = walk
        self.goal = goal
        self.heading = heading  # the direction in which the player enters the goal
        self.is_push = is_push
        self.rank: i64 = 0  # the lowest is tried first
        self.tries: i64 = 0
        self.waits: i64 = 0  # for a pause, which has no goal: the actions to stand still


class Walk:
    """A shortest walk, as a linked list from its last step back."""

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


def macros_in(state: AbstractState) -> list[MacroMove]:
    """Return every macro move that the player can make now, the nearest first."""
    macros: list[MacroMove] = []
    is_seen = [False] * CELLS
    is_seen[state.player] = True
    walks = [Walk(None, codes.NO_DIRECTION, state.player)]
    for walk in walks:
        for direction in range(4):
            way = safe_arrival(state, walk.end, direction)
            end = way >> 2
            if way < 0 or is_seen[end]:
                continue
            longer = Walk(walk, direction, end)
            if state.has_block[end]:
                macros.append(MacroMove(longer, end, way & 3, True))
                continue
            is_seen[end] = True
            role = _role(state, end)
            if role != _PLAIN:
                macros.append(MacroMove(longer, end, way & 3, False))
            if role != _END:
                walks.append(longer)
    return macros


def safe_arrival(state: AbstractState, cell: i64, direction: i64) -> i64:
    """Return the way in to where a step ends, or NO_WAY if it is barred or deadly.

    Where monsters may press a green button, a closed toggle wall counts as open: he can wait.
    """
    way = arrival(state, cell, direction, PLAYER_NOW)
    if state.level.has_green_button and state.level.has_monsters and (way < 0 or way >> 2 == cell):
        way = arrival(state, cell, direction, PLAYER_EVER)
        return way if way >= 0 and state.tiles[way >> 2] == codes.TOGGLE_CLOSED else NO_WAY
    return NO_WAY if way < 0 or is_deadly(state, state.tiles[way >> 2]) else way


def _role(state: AbstractState, cell: i64) -> i64:
    tile: i64 = state.tiles[cell]
    if tile == FLOOR or (tile == codes.TRAP and is_held_open(state, cell)):
        return _PLAIN
    return _ROLES[tile]
