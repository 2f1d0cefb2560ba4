"""Where a step leads, after any slide over ice, force floors and teleports.

This only approximates the rules: whatever it suggests is then played on an engine.
A *way* is `4 * cell + direction`: a cell, and the direction in which it is left or entered.
So `way >> 2` is the cell, `way & 3` the direction, and `direction ^ 2` its opposite.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import BLUE_DOOR, BLUE_KEY, FLOOR, TELEPORT, YELLOW_DOOR
from tilecade.chips.engine.geometry import ARROWS, CORNER_WALLS, ICES, THIN_WALLS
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
BLOCK_NOW: Final = 3

# What a flood fill has to do at a cell.
PLAIN: Final = 0  # enter it, and go on every way
SHUT: Final = 1  # nothing: it is a wall, or has been entered
OTHER: Final = 2  # ask the rules

_TILES: Final = range(256)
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
IS_SLIDE: Final = bytes(IS_ICE[tile] or IS_ARROW[tile] or tile == TELEPORT for tile in _TILES)
_PLAINS: Final = (FLOOR, codes.GRAVEL, codes.HINT, codes.TOGGLE_OPEN)
_GROUND: Final = bytes(
    PLAIN if tile in _PLAINS else OTHER if _PLAYER_WAYS[tile] else SHUT for tile in _TILES
)
IS_LEFT_FREELY: Final = bytes(not (_FENCES[tile] or IS_SLIDE[tile]) for tile in _TILES)


def neighbour(cell: i64, direction: i64) -> i64:
    if direction == codes.NORTH:
        return cell - 32 if cell >= 32 else NO_WAY
    if direction == codes.WEST:
        return cell - 1 if cell & 31 else NO_WAY
    if direction == codes.SOUTH:
        return cell + 32 if cell < 992 else NO_WAY
    return cell + 1 if cell & 31 != 31 else NO_WAY


def ground_of(state: AbstractState) -> bytearray:
    """Return PLAIN, SHUT or OTHER for each cell."""
    ground = bytearray(state.tiles.translate(_GROUND))
    for cell in state.blocks:
        ground[cell] = OTHER
    return ground


def step(state: AbstractState, cell: i64, direction: i64, mover: i64) -> i64:
    """Return the next cell, if the mover may enter it."""
    beyond = neighbour(cell, direction)
    if beyond < 0:
        return NO_WAY
    here: i64 = state.tiles[cell]
    tile: i64 = state.tiles[beyond]
    ways: i64 = _BLOCK_WAYS[tile] if mover >= BLOCK_EVER else _PLAYER_WAYS[tile]
    fences: i64 = _FENCES[here]
    if not ((ways & ~fences) >> direction) & 1:
        return NO_WAY
    if mover == PLAYER_NOW:
        if tile != FLOOR and is_locked(state, tile):
            return NO_WAY
        if state.has_block[beyond] and not may_push(state, beyond, direction):
            return NO_WAY
    elif mover == BLOCK_NOW and (state.has_block[beyond] or not BLOCK_WAYS_IN[tile]):
        return NO_WAY
    return beyond


def may_stand(state: AbstractState, cell: i64) -> bool:
    return _PLAYER_WAYS[state.tiles[cell]] != 0


def is_locked(state: AbstractState, tile: i64) -> bool:
    if BLUE_DOOR <= tile <= YELLOW_DOOR:
        return not state.has(tile - BLUE_DOOR + BLUE_KEY)
    return tile == codes.TOGGLE_CLOSED or (tile == codes.SOCKET and state.chips_needed > 0)


def may_push(state: AbstractState, block: i64, direction: i64) -> bool:
    return step(state, block, direction, BLOCK_NOW) >= 0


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
    if not IS_SLIDE[tile]:
        return 4 * beyond + direction
    return _slide(state, beyond, direction, mover, is_forced)


def _slide(state: AbstractState, cell: i64, direction: i64, mover: i64, may_override: bool) -> i64:
    is_block = mover >= BLOCK_EVER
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
    place: i64 = teleports.index(entered) if entered in teleports else 0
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
    if trap in state.level.passable_traps:
        return True
    buttons = state.level.buttons_of_trap.get(trap)
    return buttons is not None and any(state.has_block[button] > 0 for button in buttons)
