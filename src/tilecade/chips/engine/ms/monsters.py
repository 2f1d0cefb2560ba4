"""The monster phase: each monster chooses a way and takes it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import (
    BLOB,
    BUG,
    FLOOR,
    NO_DIRECTION,
    PARAMECIUM,
    SQUISHED,
    SWIMMER,
    TANK,
    TEETH,
    TILE_COUNT,
    WALKER,
)
from tilecade.chips.engine.geometry import OFFSETS, PREFERENCES, towards
from tilecade.chips.engine.ms.machines import finish_turning
from tilecade.chips.engine.ms.permission import may_step
from tilecade.chips.engine.ms.state import UNDER_BLOCK, WALKING, MsState, Record
from tilecade.chips.engine.ms.stepping import attempt, take_step, turn_in_place
from tilecade.chips.engine.ms.tables import (
    IS_CREATURE,
    IS_INERT,
    IS_MACHINE,
    IS_PLAYER,
    IS_TRAP,
    IS_TRAP_OR_MACHINE,
    MONSTER_WAYS_IN,
)

if TYPE_CHECKING:
    from mypy_extensions import i64


def _shuffled(turns: list[int], *places: int) -> bytes:
    """Swap place 1 with the first of `places`, place 2 with the second, and so on."""
    for place, other in enumerate(places, 1):
        turns[place], turns[other] = turns[other], turns[place]
    return bytes(turns)


# Quarter turns to the left, in the order that they are tried.
_AHEAD: Final = bytes([0])
_TURNS: Final = [bytes(PREFERENCES.get(kind, _AHEAD)) for kind in range(TILE_COUNT)]
_WALKER_TURNS: Final = [_AHEAD + _shuffled([1, 2, 3], a, b) for a in range(2) for b in range(3)]
_BLOB_TURNS: Final = [
    _shuffled([0, 1, 2, 3], a, b, c) for a in range(2) for b in range(3) for c in range(4)
]


def move_monsters(board: MsState) -> None:
    """Monsters go on moving after one has killed the player. New clones wait for the next phase."""
    board.controller = NO_DIRECTION
    slow_ones_rest = (board.tick + board.stepping) & 4 != 0
    monsters = board.monsters
    count = len(monsters)
    for place in range(count):
        monster = monsters[place]
        if monster.dead:
            continue
        if board.pending_death == UNDER_BLOCK:
            board.pending_death = SQUISHED
        if monster.sliding or (slow_ones_rest and monster.kind in (TEETH, BLOB)):
            continue
        if monster.turning:
            finish_turning(board, monster)
        if monster.stalled:
            _stay_stalled(board, monster)
        else:
            _take_turn(board, monster)
    if board.pending_death == UNDER_BLOCK and len(monsters) > count:
        board.pending_death = SQUISHED


def _take_turn(board: MsState, monster: Record) -> None:
    kind = monster.kind
    confined = IS_TRAP_OR_MACHINE[board.terrain(monster.cell)]
    if kind == SWIMMER:
        attempt(board, monster, monster.facing, WALKING)
    elif kind == BLOB:
        _try_turns(board, monster, _blob_turns(board.draw_random()))
    elif confined:
        if kind in (BUG, PARAMECIUM, TEETH):
            _follow_controller(board, monster)
        else:
            _try_turns(board, monster, _AHEAD)
    elif kind == WALKER:
        _try_turns(board, monster, _walker_turns(board.draw_random()))
    elif kind == TEETH:
        _chase(board, monster)
    else:
        _try_turns(board, monster, _TURNS[kind])


def _walker_turns(random: i64) -> bytes:
    return _WALKER_TURNS[3 * (random >> 30) + (3 * (random & 0x3FFFFFFF) >> 30)]


def _blob_turns(random: i64) -> bytes:
    first, second, third = random >> 30, 3 * (random & 0xFFFFFFF) >> 28, random >> 28 & 3
    return _BLOB_TURNS[12 * first + 4 * second + third]


def _try_turns(board: MsState, monster: Record, turns: bytes) -> None:
    for turn in turns:
        board.controller = direction = monster.facing + turn & 3
        if may_step(board, monster, direction):
            _walk(board, monster, direction)
            return
    if monster.kind == TANK:
        monster.stalled = monster.freed or not IS_TRAP[board.terrain(monster.cell)]
    else:
        turn_in_place(board, monster, monster.facing)


def _chase(board: MsState, teeth: Record) -> None:
    first, second = towards(teeth.cell, board.player.cell)
    if first == NO_DIRECTION:
        return
    board.controller = first
    if may_step(board, teeth, first):
        _walk(board, teeth, first)
    elif second != NO_DIRECTION and may_step(board, teeth, second):
        board.controller = second
        _walk(board, teeth, second)
    else:
        turn_in_place(board, teeth, first)


def _follow_controller(board: MsState, monster: Record) -> None:
    """Controller and monster glitch.

    In a trap or on a clone machine, a bug, paramecium or teeth (the boss) does not choose a way.
    It takes the one that the monster before it (the controller) last tried.
    """
    if board.controller != NO_DIRECTION:
        attempt(board, monster, board.controller, WALKING)


def _stay_stalled(board: MsState, tank: Record) -> None:
    """A stalled tank whose tile has been moved away by another monster is removed."""
    board.controller = NO_DIRECTION
    tile = board.top[tank.cell]
    if IS_PLAYER[tile]:
        tile = board.bottom[tank.cell]
    if not IS_CREATURE[tile] and MONSTER_WAYS_IN[tile]:
        board.destroy(tank)


def _walk(board: MsState, monster: Record, direction: i64) -> None:
    """The same as `take_step`, with a fast path for the many steps that trigger nothing."""
    top, bottom, origin = board.top, board.bottom, monster.cell
    target = origin + OFFSETS[direction]
    met, beneath = top[target], bottom[origin]
    if not IS_INERT[met] or IS_MACHINE[beneath]:
        take_step(board, monster, direction, WALKING)
        return
    top[origin], bottom[origin] = beneath, FLOOR
    top[target], bottom[target] = monster.kind + direction, met
    monster.cell = target
    monster.facing = direction
    monster.freed = False
    monster.note_step(board.tick, direction, WALKING)
