"""The search for a teleport's exit."""

from tilecade.chips.engine.codes import BLOCK, TELEPORT
from tilecade.chips.engine.geometry import NEIGHBOURS, OFF_BOARD
from tilecade.chips.engine.ms.permission import may_enter
from tilecade.chips.engine.ms.state import MsState, Record
from tilecade.chips.engine.ms.tables import BLOCK_WAYS_IN, MONSTER_WAYS_IN


def next_teleport(board: MsState, after: int, entered: int) -> int:
    """Go backwards in reading order to a working, uncovered teleport, or to `entered`."""
    teleports = board.wiring.teleports
    place = board.wiring.teleport_places[after]
    while True:
        place -= 1  # below 0 it wraps round to the end
        cell = teleports[place]
        if cell == entered or board.top[cell] == TELEPORT:
            return cell


def exit_for(board: MsState, mover: Record, entered: int, direction: int) -> int:
    """Return where a block or monster comes out. Here bugs and walkers accept fire."""
    ways_in = BLOCK_WAYS_IN if mover.kind == BLOCK else MONSTER_WAYS_IN
    cell = next_teleport(board, entered, entered)
    while cell != entered:
        beyond = NEIGHBOURS[4 * cell + direction]
        if beyond != OFF_BOARD and may_enter(board, mover, ways_in, beyond, direction):
            break
        cell = next_teleport(board, cell, entered)
    return cell
