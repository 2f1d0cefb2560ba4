"""Buttons and what they work: toggle walls, tanks, clone machines and traps."""

from tilecade.chips.engine.codes import (
    BLOCK,
    BLUE_BUTTON,
    BROWN_BUTTON,
    CELLS,
    CLONE_MACHINE,
    GREEN_BUTTON,
    PRESSED_BUTTON,
    TANK,
    TOGGLE_CLOSED,
    TOGGLE_OPEN,
    TRAPPED,
)
from tilecade.chips.engine.geometry import NEIGHBOURS, OFF_BOARD
from tilecade.chips.engine.ms.permission import may_enter, may_leave
from tilecade.chips.engine.ms.state import MsState, Record
from tilecade.chips.engine.ms.tables import (
    BUSY_MACHINE,
    IS_BUTTON,
    IS_CLONE_BLOCK,
    IS_CREATURE,
    IS_MONSTER,
    IS_PLAYER,
    IS_TRAP,
    KIND,
    MARK,
    MUTANT_TRAP,
    UNMARKED,
)


def press(board: MsState, button: int, cell: int, presser: Record, cause: Record) -> Record | None:
    """Work a button, and return the block that it clones, if any, for the caller to move.

    When cloned blocks press buttons in a chain, `cause` is whoever pressed the first button.
    Otherwise it is `presser`.
    """
    button &= UNMARKED
    if button == GREEN_BUTTON:
        _toggle_walls(board)
        return None
    board.report(PRESSED_BUTTON, cell)
    if button == BLUE_BUTTON:
        _reverse_tanks(board, presser, cause)
    elif button == BROWN_BUTTON:
        open_trap(board, cell)
    elif cell in board.wiring.machine_of:
        return _clone(board, board.wiring.machine_of[cell])
    return None


def press_later(board: MsState, cell: int) -> None:
    """The button under a pushed block is pending until the player's step is over."""
    if board.bottom[cell] & UNMARKED != GREEN_BUTTON:
        board.report(PRESSED_BUTTON, cell)
    board.bottom[cell] |= MARK
    board.pending.append(cell)


def take_pending(layer: bytearray, cell: int) -> bool:
    """Take the mark off a pending button, and say whether there was one."""
    tile = layer[cell]
    if IS_BUTTON[tile] and tile & MARK:
        layer[cell] = tile & UNMARKED
        return True
    return False


def forget_pending(board: MsState) -> None:
    for cell in board.pending:
        take_pending(board.top, cell)
        take_pending(board.bottom, cell)
    board.pending.clear()


def _toggle_walls(board: MsState) -> None:
    _toggle_layer(board.top, board.wiring.toggle_walls)
    _toggle_layer(board.bottom, board.wiring.toggle_walls)


def _toggle_layer(layer: bytearray, cells: list[int]) -> None:
    for cell in cells:
        tile = layer[cell]
        if tile == TOGGLE_OPEN:
            layer[cell] = TOGGLE_CLOSED
        elif tile == TOGGLE_CLOSED:
            layer[cell] = TOGGLE_OPEN


def _reverse_tanks(board: MsState, presser: Record, cause: Record) -> None:
    for tank in board.monsters:
        if tank.kind != TANK or tank.dead:
            continue
        tank.facing ^= 2
        tank.turning = tank.stalled = board.has_turning_tanks = True
        if tank is presser:
            _tank_top_glitch(board, tank)
        elif board.top[tank.cell] & KIND == TANK:
            board.draw(tank)
        elif tank is cause:
            _duplicate_tank(board, tank)


def _tank_top_glitch(board: MsState, tank: Record) -> None:
    """Tank top glitch: on its first slide step, a tank reverses the facing that it had before."""
    if tank.sliding and not tank.has_slid:
        tank.facing = board.facing_before_slide ^ 2


def _duplicate_tank(board: MsState, tank: Record) -> None:
    """Spontaneous generation glitch.

    A tank steps on a red button, which clones a block onto a blue button. The tank's record is
    still in the cell that it left, so reversing it draws a second tank there, which never moves.
    """
    board.top[tank.cell] = TANK + tank.facing
    tank.facing ^= 2


def finish_turning(board: MsState, tank: Record) -> None:
    tank.turning = tank.stalled = False
    board.draw(tank)


def _clone(board: MsState, cell: int) -> Record | None:
    """A new monster has no tile of its own until it steps. The template needs no machine."""
    template = board.top[cell]
    if IS_CLONE_BLOCK[template]:
        return board.block_at(cell)
    if IS_MONSTER[template] and board.bottom[cell] != BUSY_MACHINE:
        clone = Record(template & KIND, cell, template & 3)
        if _has_room(board, clone):
            board.monsters.append(clone)
            if board.bottom[cell] == CLONE_MACHINE:
                board.bottom[cell] = BUSY_MACHINE
    return None


def _has_room(board: MsState, clone: Record) -> bool:
    """A monster in the way is no obstacle if its record or its tile faces the same way."""
    target = NEIGHBOURS[4 * clone.cell + clone.facing]
    if target == OFF_BOARD or not may_leave(board, clone, clone.facing):
        return False
    tile = board.top[target]
    if not IS_CREATURE[tile] or IS_PLAYER[tile]:
        return may_enter(board, clone, clone.ways_in, target, clone.facing)
    occupant = board.monster_at(target)
    if occupant is None:
        return tile == clone.tile()
    return occupant.facing == clone.facing or (tile == clone.tile() and not occupant.turning)


def release_machine(board: MsState, cell: int) -> None:
    if board.bottom[cell] == BUSY_MACHINE:
        board.bottom[cell] = CLONE_MACHINE


def open_trap(board: MsState, button: int) -> None:
    """A trap has no state of its own: the button frees whoever is at the end of its wire."""
    if button not in board.wiring.trap_of:
        return
    trap = board.wiring.trap_of[button]
    if board.top[trap] == BLOCK or board.bottom[trap] == MUTANT_TRAP:
        board.block_at(trap).freed = True
    elif IS_CREATURE[board.top[trap]]:
        occupant = board.player if board.player.cell == trap else board.monster_at(trap)
        if occupant is not None:
            occupant.freed = True


def is_held(board: MsState, button: int) -> bool:
    """A wire counts as held down whenever no brown button shows at its start."""
    return button < CELLS and board.top[button] & UNMARKED != BROWN_BUTTON


def enter_trap(board: MsState, mover: Record, origin: int, met: int) -> None:
    """Free whoever lands on a trap if a button is held, or the trap is wired and buried."""
    for button in board.wiring.buttons_of_trap.get(mover.cell, []):
        if not IS_TRAP[met] or (button != origin and is_held(board, button)):
            mover.freed = True
    if not mover.freed:
        board.report(TRAPPED, mover.cell)
