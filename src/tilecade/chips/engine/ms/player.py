"""The player's step, whether chosen or forced on him."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import BLOCK, BLUE_KEY, FLOOR, NO_DIRECTION, TELEPORT, UNHARMED
from tilecade.chips.engine.geometry import OFFSETS
from tilecade.chips.engine.ms.machines import enter_trap, forget_pending, take_pending
from tilecade.chips.engine.ms.pushing import player_may_leave_teleport, player_may_step
from tilecade.chips.engine.ms.sliding import bounce_direction, start_player_slide
from tilecade.chips.engine.ms.state import AT_ONCE, NO_GOAL, SLIDING, MsState
from tilecade.chips.engine.ms.stepping import press_button
from tilecade.chips.engine.ms.tables import (
    IS_BUTTON,
    IS_CREATURE,
    IS_DOOR,
    IS_FORCE_FLOOR,
    IS_ICE,
    IS_ITEM,
    IS_TELEPORT,
    IS_TRAP,
)
from tilecade.chips.engine.ms.teleports import next_teleport

if TYPE_CHECKING:
    from mypy_extensions import i64


def attempt_player(board: MsState, direction: i64, speed: i64) -> bool:
    board.idle_count = 0
    if not player_may_step(board, direction, speed):
        _bump(board, direction)
        return False
    _take_step(board, direction, speed)
    if board.pending:
        _press_pending(board)
    return True


def slide_player(board: MsState) -> None:
    """After a slide step he may step again in the same tick, which players call boosting."""
    player = board.player
    if player.slide == NO_DIRECTION:
        board.top[player.cell] = codes.PLAYER
        return
    slide = player.slide
    if _slide_step(board, slide):
        return
    beneath = board.bottom[player.cell]
    if IS_FORCE_FLOOR[beneath]:
        board.has_stepped = False
    elif IS_ICE[beneath]:
        _slide_step(board, bounce_direction(beneath, slide))
    elif IS_TELEPORT[beneath] or beneath == BLOCK:
        _slide_step(board, slide ^ 2)
    if player.sliding:
        start_player_slide(board, board.bottom[player.cell])


def _slide_step(board: MsState, direction: i64) -> bool:
    board.last_slide = direction
    beneath = board.bottom[board.player.cell]
    if not attempt_player(board, direction, SLIDING):
        return False
    board.has_stepped = False
    if IS_ICE[beneath]:
        board.report(codes.SKATED, board.player.cell)
    elif IS_FORCE_FLOOR[beneath]:
        board.report(codes.FORCED, board.player.cell)
    return True


def _bump(board: MsState, direction: i64) -> None:
    if board.player.facing != NO_DIRECTION:
        board.player.facing = direction
    board.draw_player()
    board.goal = NO_GOAL
    forget_pending(board)
    board.report(codes.BUMPED, board.player.cell)


def _take_step(board: MsState, direction: i64, speed: i64) -> None:
    player = board.player
    origin = player.cell
    target = landing = origin + OFFSETS[direction]
    player.freed = False
    player.facing = direction
    met = board.top[target]
    if met == FLOOR:
        board.remove_top(target)
    else:
        _meet(board, met, target)
    board.remove_top(origin)
    if met == TELEPORT:
        landing = _teleport(board, target, direction)
    board.put_on_top(landing, board.player_tile(board.top[landing]))
    player.note_step(board.tick, direction, speed if landing == target else AT_ONCE)
    if IS_BUTTON[met]:
        press_button(board, met, landing, player)
    player.cell = landing
    if IS_TRAP[met] or IS_TRAP[board.bottom[landing]]:
        enter_trap(board, player, origin, met)
    if landing == board.goal:
        board.goal = NO_GOAL
    if board.pending_death > UNHARMED:
        return
    if board.bottom[target] == codes.EXIT:
        board.reached_exit = True
    elif _slides_on(board, met):
        start_player_slide(board, met)
    else:
        player.sliding = False


def _slides_on(board: MsState, tile: i64) -> bool:
    if IS_ICE[tile]:
        return not board.has(codes.SKATES)
    if IS_FORCE_FLOOR[tile]:
        return not board.has(codes.SUCTION_BOOTS)
    return IS_TELEPORT[tile] != 0


def _meet(board: MsState, tile: i64, cell: i64) -> None:
    """Only the upper tile has an effect: what is buried under it is harmless on this visit."""
    if tile in (codes.DIRT, codes.FAKE_BLUE_WALL):
        _clear(board, cell, codes.CLEARED_TILE)
    elif tile == codes.CHIP:
        if board.chips_needed != 0:
            board.chips_needed -= 1
        _clear(board, cell, codes.TOOK_CHIP)
    elif tile == codes.SOCKET:
        _clear(board, cell, codes.OPENED_SOCKET)
    elif IS_DOOR[tile]:
        if tile != codes.GREEN_DOOR:
            board.items[tile - codes.BLUE_DOOR] -= 1
        _clear(board, cell, codes.OPENED_DOOR)
    elif IS_ITEM[tile]:
        board.items[tile - BLUE_KEY] += 1
        if IS_CREATURE[board.bottom[cell]]:
            _die(board, cell, codes.COLLIDED, codes.PERISHED)
        _clear(board, cell, codes.TOOK_ITEM)
    elif tile == codes.THIEF:
        board.items[codes.FLIPPERS - BLUE_KEY :] = [0, 0, 0, 0]
        board.report(codes.ROBBED, cell)
    elif tile == codes.RECESSED_WALL:
        board.top[cell] = codes.WALL
        board.report(codes.RAISED_WALL, cell)
    elif tile == codes.WATER and not board.has(codes.FLIPPERS):
        _die(board, cell, codes.DROWNED, codes.SPLASHED)
    elif tile == codes.FIRE and not board.has(codes.FIRE_BOOTS):
        _die(board, cell, codes.BURNED, codes.PERISHED)
    elif tile == codes.BOMB:
        _die(board, cell, codes.BOMBED, codes.EXPLODED)
    elif IS_CREATURE[tile]:
        _die(board, cell, codes.COLLIDED, codes.PERISHED)


def _clear(board: MsState, cell: i64, event: i64) -> None:
    board.remove_top(cell)
    board.report(event, cell)


def _die(board: MsState, cell: i64, cause: i64, event: i64) -> None:
    board.pending_death = cause
    board.report(event, cell)


def _teleport(board: MsState, entered: i64, direction: i64) -> i64:
    """Return the teleport that he comes out of.

    Convergence glitch: trying each exit can push blocks. If one of them ends up on this teleport,
    he lands on top of it, facing the way that he last slid.
    """
    player = board.player
    origin = player.cell
    player.cell = next_teleport(board, entered, entered)
    while player.cell != entered and not player_may_leave_teleport(board, direction):
        player.cell = next_teleport(board, player.cell, entered)
    landing, player.cell = player.cell, origin
    if board.terrain(landing) == BLOCK:
        player.facing = board.last_slide
    board.report(codes.TELEPORTED, landing)
    return landing


def _press_pending(board: MsState) -> None:
    """Buttons under pushed blocks act in reading order, after any that he has pressed himself."""
    cells = sorted(set(board.pending))
    board.pending.clear()
    for cell in cells:
        if take_pending(board.top, cell):
            board.pending.append(cell)  # the lower tile may be pending too, and must wait
            press_button(board, board.top[cell], cell, board.player)
        elif take_pending(board.bottom, cell):
            press_button(board, board.bottom[cell], cell, board.player)
