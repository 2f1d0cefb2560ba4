"""The board before the first tick."""

from tilecade.chips.engine.codes import BLOCK, CELLS, PLAYER, TELEPORT, TOGGLE_CLOSED, TOGGLE_OPEN
from tilecade.chips.engine.ms.machines import is_held, open_trap
from tilecade.chips.engine.ms.state import MsState, Record
from tilecade.chips.engine.ms.tables import (
    IS_CLONE_BLOCK,
    IS_CREATURE,
    IS_MACHINE,
    IS_MONSTER,
    KIND,
    MARK,
)
from tilecade.chips.engine.ms.wiring import cells_of


def set_up(board: MsState) -> None:
    board.top = bytearray(board.setting.top)
    board.bottom = bytearray(board.setting.bottom)
    _break_buried_tiles(board)
    _list_monsters(board)
    _find_player(board)
    _open_traps(board)


def _break_buried_tiles(board: MsState) -> None:
    """A teleport or toggle wall that starts under anything but a monster never works."""
    for cell in board.wiring.teleports + board.wiring.toggle_walls:
        buried = board.bottom[cell] in (TELEPORT, TOGGLE_CLOSED, TOGGLE_OPEN)
        if buried and not IS_MONSTER[board.top[cell]]:
            board.bottom[cell] |= MARK


def _list_monsters(board: MsState) -> None:
    """Only listed monsters ever move. The player may start hidden under one."""
    for cell in board.setting.monsters:
        if cell >= CELLS:
            continue
        tile, beneath = board.top[cell], board.bottom[cell]
        if not IS_CREATURE[tile] or IS_CLONE_BLOCK[tile] or IS_MACHINE[beneath]:
            continue
        if IS_MONSTER[tile]:
            board.monsters.append(Record(tile & KIND, cell, tile & 3))
        if beneath & KIND == PLAYER:
            board.player.cell = cell


def _find_player(board: MsState) -> None:
    """He is the last player tile that is not listed as a monster. The others never move."""
    setting = board.setting
    cells = [cell for facing in range(4) for cell in cells_of(setting.top, PLAYER + facing)]
    starts = set(cells).difference(setting.monsters)
    if starts:
        board.player.cell = max(starts)


def _open_traps(board: MsState) -> None:
    """The player or a block that starts in a wired trap starts freed."""
    for button, trap in board.setting.trap_wires:
        holds_block = trap < CELLS and board.top[trap] == BLOCK
        if holds_block or trap == board.player.cell or is_held(board, button):
            open_trap(board, button)
