"""The step of a block or monster, and the chain of clones that any step may set off."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine.codes import (
    BLOCK,
    BOMB,
    COLLIDED,
    DIRT,
    EXPLODED,
    FIRE,
    FIREBALL,
    FLOOR,
    GLIDER,
    NO_DIRECTION,
    PERISHED,
    PLAYER,
    SPLASHED,
    TELEPORT,
    TRAP,
    WATER,
)
from tilecade.chips.engine.geometry import OFFSETS
from tilecade.chips.engine.ms.machines import enter_trap, press, press_later, release_machine
from tilecade.chips.engine.ms.permission import may_step
from tilecade.chips.engine.ms.sliding import end_slide, slide_direction, start_slide
from tilecade.chips.engine.ms.state import AT_ONCE, UNDER_BLOCK, WALKING, MsState, Record
from tilecade.chips.engine.ms.tables import (
    IS_BUTTON,
    IS_CREATURE,
    IS_MACHINE,
    IS_PLAYER,
    IS_SLIPPERY,
    IS_TRAP,
    IS_TRAP_OR_MACHINE,
    KIND,
    MUTANT_TRAP,
)
from tilecade.chips.engine.ms.teleports import exit_for

if TYPE_CHECKING:
    from mypy_extensions import i64


class Step:
    """A step half taken: the mover's tile has landed, but its record is still at the origin."""

    def __init__(self, mover: Record, origin: i64, target: i64, landing: i64, met: i64) -> None:
        self.mover = mover
        self.origin = origin
        self.target = target
        self.landing = landing  # the target, or a teleport's exit
        self.met = met  # the tile that it found at the target


def attempt(
    board: MsState, mover: Record, direction: i64, speed: i64, pushed: bool = False
) -> bool:
    if not may_step(board, mover, direction):
        turn_in_place(board, mover, direction)
        return False
    take_step(board, mover, direction, speed, pushed)
    return True


def turn_in_place(board: MsState, mover: Record, direction: i64) -> None:
    """A blocked mover still turns, unless it is sliding, or in a trap or clone machine."""
    if not mover.sliding and not IS_TRAP_OR_MACHINE[board.bottom[mover.cell]]:
        mover.facing = direction
        board.draw(mover)


def take_step(
    board: MsState, mover: Record, direction: i64, speed: i64, pushed: bool = False
) -> None:
    """Take a step that is permitted. A block that is `pushed` leaves a button pending."""
    step = _begin(board, mover, direction, speed)
    if step is None:
        return
    if IS_BUTTON[step.met]:
        if pushed:
            press_later(board, step.landing)
        else:
            press_button(board, step.met, step.landing, mover)
    _finish(board, step)


def press_button(board: MsState, button: i64, cell: i64, presser: Record) -> None:
    """Do all that a button does.

    A cloned block steps at once, and may press a button in the middle of its own step. Such a
    chain can be as long as the board is large, so it is a loop and not a recursion.
    """
    block = press(board, button, cell, presser, presser)
    if block is None:
        return
    chain: list[Step] = []
    while block is not None and block.facing != NO_DIRECTION:
        if not may_step(board, block, block.facing):
            turn_in_place(board, block, block.facing)
            break
        step = _begin(board, block, block.facing, WALKING)
        if step is None:
            break
        chain.append(step)
        if not IS_BUTTON[step.met]:
            break
        block = press(board, step.met, step.landing, block, presser)
    while chain:
        _finish(board, chain.pop())


def _begin(board: MsState, mover: Record, direction: i64, speed: i64) -> Step | None:
    """Move the tile. Return None if the mover is destroyed."""
    origin = mover.cell
    target = landing = origin + OFFSETS[direction]
    mover.freed = False
    mover.facing = direction
    met = board.top[target]
    if mover.kind == BLOCK:
        _mutate(board, mover)
        survives = _block_meets(board, met, target)
    else:
        if IS_CREATURE[met]:
            met = board.bottom[target]
        survives = _monster_meets(board, met, origin, target)
    if met == TELEPORT:
        landing = exit_for(board, mover, target, direction)
    if not IS_MACHINE[board.bottom[origin]]:  # a clone machine keeps its template
        board.remove_top(origin)
    if not survives:
        board.destroy(mover)
        release_machine(board, origin)
        return None
    board.put_on_top(landing, mover.tile())
    mover.note_step(board.tick, direction, speed if landing == target else AT_ONCE)
    return Step(mover, origin, target, landing, met)


def _mutate(board: MsState, block: Record) -> None:
    """Mutant blocks: one that steps out from under a player tile looks like him for good."""
    if block.mutant and board.bottom[block.cell] == MUTANT_TRAP:
        board.bottom[block.cell] = TRAP
    if board.top[block.cell] & KIND == PLAYER:
        block.mutant = True


def _block_meets(board: MsState, met: i64, target: i64) -> bool:
    """Return whether it survives."""
    if met == FLOOR:
        board.remove_top(target)
    elif met == WATER:
        board.top[target] = DIRT
        board.report(SPLASHED, target)
        return False
    elif met == BOMB:
        board.top[target] = FLOOR
        board.report(EXPLODED, target)
        return False
    return True


def _monster_meets(board: MsState, met: i64, origin: i64, target: i64) -> bool:
    """Return whether it survives, which goes by the tile that it leaves and not by its record."""
    if met == WATER and board.top[origin] & KIND != GLIDER:
        board.report(SPLASHED, target)
    elif met == FIRE and board.top[origin] & KIND != FIREBALL:
        board.report(PERISHED, target)
    elif met == BOMB:
        board.top[target] = FLOOR
        board.report(EXPLODED, target)
    else:
        return True
    return False


def _finish(board: MsState, step: Step) -> None:
    mover, met = step.mover, step.met
    mover.cell = step.landing
    release_machine(board, step.origin)
    if IS_TRAP[met] or IS_TRAP[board.bottom[step.landing]]:
        enter_trap(board, mover, step.origin, met)
    if IS_PLAYER[board.bottom[step.target]]:
        _hit_player(board, step)
    elif IS_SLIPPERY[met]:
        direction = slide_direction(board, met, mover.facing)
        if not mover.sliding:
            board.controller = direction
        start_slide(board, mover, direction)
    elif mover.sliding and mover.kind == BLOCK and IS_TRAP[met]:
        start_slide(board, mover, mover.facing)
        if mover.mutant:
            board.bottom[step.landing] = MUTANT_TRAP
    else:
        end_slide(board, mover)


def _hit_player(board: MsState, step: Step) -> None:
    """Hitting any player tile kills him, even a spare one. A new clone block kills later."""
    just_cloned = IS_MACHINE[board.bottom[step.origin]] != 0 and board.top[step.origin] != BLOCK
    board.pending_death = UNDER_BLOCK if step.mover.kind == BLOCK and just_cloned else COLLIDED
    board.report(PERISHED, step.target)
