"""Where a step leads, after any slide over ice, force floors and teleports.

This only approximates the rules: whatever it suggests is then played on an engine.
A *way* is `4 * cell + direction`: a cell, and the direction in which it is left or entered.
So `way >> 2` is the cell, `way & 3` the direction, and `direction ^ 2` its opposite.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import BLUE_DOOR, BLUE_KEY, FLOOR, TELEPORT, YELLOW_DOOR
from tilecade.chips.engine.geometry import ARROWS, CORNER_WALLS, ICES, NEIGHBOURS, THIN_WALLS
from tilecade.chips.engine.ms.tables import BENDS, BLOCK_WAYS_IN, PLAYER_WAYS_IN
from tilecade.chips.solver.planner.state import AbstractState

if TYPE_CHECKING:
    from mypy_extensions import i64

NO_WAY: Final = -1
FAR: Final = 1_000_000
_LONGEST_SLIDE: Final = 300

# Who is moving, and what stops him.
PLAYER_NOW: Final = 0  # all that bars him at present
PLAYER_EVER: Final = 1  # only what can never give way
BLOCK_EVER: Final = 2

_TILES: Final = range(128)
_HIDDEN_WALLS: Final = (codes.REAL_BLUE_WALL, codes.APPEARING_WALL)
_NEVER_FLOOR: Final = (*_HIDDEN_WALLS, codes.RECESSED_WALL, codes.THIEF)
_PLAYER_WAYS: Final = bytes(
    15 if tile == codes.TOGGLE_CLOSED else 0 if tile in _HIDDEN_WALLS else PLAYER_WAYS_IN[tile]
    for tile in _TILES
)
_BLOCK_WAYS: Final = bytes(0 if tile in _NEVER_FLOOR else _PLAYER_WAYS[tile] for tile in _TILES)
_FENCES: Final = bytes(
    sum(1 << side for side in (THIN_WALLS | CORNER_WALLS).get(tile, [])) for tile in _TILES
)
_ARROW: Final = bytes(ARROWS.get(tile, codes.NO_DIRECTION) for tile in _TILES)
IS_ICE: Final = bytes(tile in ICES for tile in _TILES)
IS_ARROW: Final = bytes(tile in ARROWS for tile in _TILES)


def step(state: AbstractState, cell: i64, direction: i64, mover: i64) -> i64:
    """Return the next cell, if the mover may enter it."""
    beyond: i64 = NEIGHBOURS[4 * cell + direction]
    if beyond < 0:
        return NO_WAY
    here: i64 = state.tiles[cell]
    tile: i64 = state.tiles[beyond]
    ways: i64 = _BLOCK_WAYS[tile] if mover == BLOCK_EVER else _PLAYER_WAYS[tile]
    fences: i64 = _FENCES[here]
    if not ((ways & ~fences) >> direction) & 1:
        return NO_WAY
    if mover == PLAYER_NOW:
        if tile != FLOOR and is_locked(state, tile):
            return NO_WAY
        if state.has_block[beyond] and not may_push(state, beyond, direction):
            return NO_WAY
    return beyond


def may_stand(state: AbstractState, cell: i64) -> bool:
    return _PLAYER_WAYS[state.tiles[cell]] != 0


def is_locked(state: AbstractState, tile: i64) -> bool:
    if BLUE_DOOR <= tile <= YELLOW_DOOR:
        return not state.has(tile - BLUE_DOOR + BLUE_KEY)
    return tile == codes.TOGGLE_CLOSED or (tile == codes.SOCKET and state.chips_needed > 0)


def may_push(state: AbstractState, block: i64, direction: i64) -> bool:
    beyond = step(state, block, direction, BLOCK_EVER)
    if beyond < 0 or state.has_block[beyond]:
        return False
    return BLOCK_WAYS_IN[state.tiles[beyond]] != 0


def arrival(state: AbstractState, cell: i64, direction: i64, mover: i64) -> i64:
    """Return the way in to the cell where a block stops, or the player next has a choice."""
    beyond = step(state, cell, direction, mover)
    if beyond < 0:
        return NO_WAY
    is_forced = False
    here: i64 = state.tiles[cell]
    if IS_ARROW[here] and state.slides_on_force:
        arrow: i64 = _ARROW[here]
        if direction == arrow ^ 2 and not state.level.is_ms:
            return NO_WAY
        is_forced = direction == arrow
    tile: i64 = state.tiles[beyond]
    if tile == FLOOR:
        return 4 * beyond + direction
    return _slide(state, beyond, direction, mover, is_forced)


def _slide(state: AbstractState, cell: i64, direction: i64, mover: i64, may_override: bool) -> i64:
    is_block = mover == BLOCK_EVER
    for _ in range(_LONGEST_SLIDE):
        tile: i64 = state.tiles[cell]
        stop = 4 * cell + direction
        if state.has_block[cell] and not is_block:
            return stop
        if IS_ICE[tile] and (is_block or state.slides_on_ice):
            direction = BENDS[4 * tile + direction]
            beyond = step(state, cell, direction, mover)
            if beyond < 0:
                direction = BENDS[4 * tile + (direction ^ 2)]
                beyond = step(state, cell, direction, mover)
            may_override = may_override or state.level.is_ms
        elif IS_ARROW[tile] and (is_block or (state.slides_on_force and not may_override)):
            direction = _ARROW[tile]
            beyond = step(state, cell, direction, mover)
            if beyond < 0:
                return stop
            may_override = True
        elif tile == TELEPORT:
            beyond = _beyond_teleport(state, cell, direction, mover)
            if beyond < 0 and state.level.is_ms:
                direction ^= 2
                beyond = step(state, cell, direction, mover)
            may_override = state.level.is_ms
        else:
            return stop
        if beyond < 0:
            break
        cell = beyond
    return NO_WAY


def _beyond_teleport(state: AbstractState, entered: i64, direction: i64, mover: i64) -> i64:
    teleports = state.level.teleports
    place: i64 = teleports.index(entered)
    for _ in range(len(teleports)):
        place -= 1
        teleport: i64 = teleports[place]
        if state.tiles[teleport] == TELEPORT and not state.has_block[teleport]:
            beyond = step(state, teleport, direction, mover)
            if beyond >= 0:
                return beyond
    return NO_WAY


def is_deadly(state: AbstractState, tile: i64) -> bool:
    if tile == codes.WATER:
        return not state.has(codes.FLIPPERS)
    return tile == codes.BOMB or (tile == codes.FIRE and not state.has(codes.FIRE_BOOTS))


def is_held_open(state: AbstractState, trap: i64) -> bool:
    buttons = state.level.buttons_of_trap.get(trap)
    return buttons is not None and any(state.has_block[button] for button in buttons)


class ReverseGraph:
    """Steps between cells, listed by where they end, to find every distance to one goal."""

    def __init__(self) -> None:
        self._last = [NO_WAY] * codes.CELLS
        self._earlier: list[int] = []
        self._origins: list[int] = []
        self._costs: list[int] = []

    def add(self, origin: i64, end: i64, cost: i64) -> None:
        self._earlier.append(self._last[end])
        self._last[end] = len(self._origins)
        self._origins.append(origin)
        self._costs.append(cost)

    def distances_to(self, goal: i64) -> list[int]:
        distances = [FAR] * codes.CELLS
        distances[goal] = 0
        queue: list[int] = [goal]
        for cell in queue:
            link: i64 = self._last[cell]
            while link >= 0:
                origin = self._origins[link]
                distance = distances[cell] + self._costs[link]
                if distance < distances[origin]:
                    distances[origin] = distance
                    queue.append(origin)
                link = self._earlier[link]
        return distances
