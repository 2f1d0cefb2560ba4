"""Macro moves: walking to one thing that changes the game, such as a chip, a door or a push."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import CELLS, FLOOR
from tilecade.chips.engine.ms.tables import IS_BUTTON, IS_DOOR, IS_ITEM
from tilecade.chips.solver.planner.movement import (
    IS_ARROW,
    IS_ICE,
    IS_LEFT_FREELY,
    IS_SLIDE,
    NO_WAY,
    PLAIN,
    PLAYER_EVER,
    PLAYER_NOW,
    SHUT,
    arrival,
    ground_of,
    is_deadly,
    is_held_open,
    neighbour,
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
    for tile in range(256)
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
        self.wanders = False  # in those actions he walks at random instead
        self.block: i64 = NO_WAY  # for a delivery, which has no walk: the one to push to the goal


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


class Errands:
    """The macro moves that the player can make now, found one by one, the nearest first."""

    def __init__(self, state: AbstractState, start: i64, slides: bool = True) -> None:
        """Without `slides` he keeps to firm ground, on which he can always walk back."""
        self._state = state
        self._slides = slides
        self._ground = ground_of(state)
        self._is_seen = bytearray(CELLS)
        self._walks = [Walk(None, codes.NO_DIRECTION, start)]
        self._done: i64 = 0
        self._found: list[MacroMove] = []
        self._mark_seen(start)

    def next(self) -> MacroMove | None:
        tiles, ground, walks = self._state.tiles, self._ground, self._walks
        while not self._found and self._done < len(walks):
            walk = walks[self._done]
            self._done += 1
            is_free = IS_LEFT_FREELY[tiles[walk.end]] != 0
            direction: i64
            for direction in range(4):
                beyond = neighbour(walk.end, direction)
                kind: i64 = SHUT if beyond < 0 else ground[beyond]
                if kind == PLAIN and is_free:
                    ground[beyond], self._is_seen[beyond] = SHUT, 1
                    walks.append(Walk(walk, direction, beyond))
                elif kind != SHUT:
                    self._try_step(walk, direction, beyond)
        return self._found.pop() if self._found else None

    def cross(self, macro: MacroMove) -> None:
        """Let later walks go on through a goal that would end them."""
        if not macro.is_push and _role(self._state, macro.goal) == _END:
            self._walks.append(macro.walk)

    def _try_step(self, walk: Walk, direction: i64, beyond: i64) -> None:
        state = self._state
        if not self._slides and is_slippery(state, state.tiles[beyond]):
            return
        way = safe_arrival(state, walk.end, direction)
        end = way >> 2
        if way < 0 or self._is_seen[end]:
            return
        longer = Walk(walk, direction, end)
        if state.has_block[end]:
            self._found.append(MacroMove(longer, end, way & 3, True))
            return
        self._mark_seen(end)
        role = _role(state, end)
        if role != _PLAIN:
            self._found.append(MacroMove(longer, end, way & 3, False))
        if role != _END:
            self._walks.append(longer)

    def _mark_seen(self, cell: i64) -> None:
        self._is_seen[cell] = 1
        if not IS_SLIDE[self._state.tiles[cell]]:
            self._ground[cell] = SHUT


def macros_in(state: AbstractState) -> list[MacroMove]:
    errands, macros = Errands(state, state.player), []
    while (macro := errands.next()) is not None:
        macros.append(macro)
    return macros


def free_find(state: AbstractState) -> MacroMove | None:
    """Return the nearest thing that costs nothing to take, and from which he can walk back."""
    if is_slippery(state, state.tiles[state.player]):
        return None
    if not (state.items_lying or state.chips_needed > 0):
        return None
    errands = Errands(state, state.player, slides=False)
    while (macro := errands.next()) is not None:
        tile: i64 = state.tiles[macro.goal]
        if macro.is_push:
            continue
        if tile == codes.CHIP:
            if state.chips_needed > 0 and state.level.has_socket:
                return macro
            errands.cross(macro)
        elif codes.BLUE_KEY <= tile <= codes.YELLOW_KEY or (
            tile in (codes.FLIPPERS, codes.FIRE_BOOTS) and not state.level.has_thief
        ):
            return macro
    return None


def is_slippery(state: AbstractState, tile: i64) -> bool:
    if IS_ICE[tile]:
        return state.slides_on_ice
    return state.slides_on_force if IS_ARROW[tile] else tile == codes.TELEPORT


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
