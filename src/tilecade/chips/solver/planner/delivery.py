"""The pushes that bring one block to one cell, while all else stays where it is."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import CELLS
from tilecade.chips.solver.planner.macros import Errands
from tilecade.chips.solver.planner.movement import (
    BLOCK_NOW,
    FAR,
    NO_WAY,
    arrival,
    is_deadly,
    is_held_open,
)
from tilecade.chips.solver.planner.state import AbstractState

if TYPE_CHECKING:
    from mypy_extensions import i64

_FEWEST_POSITIONS: Final = 12  # that are tried, with more for each push that it must take
_MOST_POSITIONS: Final = 120
_CLEARABLE: Final = (codes.DIRT, codes.CHIP, codes.FAKE_BLUE_WALL)
_KEEPS_A_BLOCK: Final = (codes.WATER, codes.BOMB, codes.TRAP, codes.EXIT)


class Push:
    """The latest of a row of pushes."""

    def __init__(self, before: Push | None, cell: i64, direction: i64, end: i64) -> None:
        self.before = before
        self.cell = cell  # the block's before it, and the player's after it
        self.direction = direction
        self.end = end
        self.count: i64 = 0 if before is None else before.count + 1


def pushes_to(state: AbstractState, block: i64, target: i64, distances: list[int]) -> list[Push]:
    """Return none if no way is found. It takes the state apart.

    What the player can clear away beforehand is no obstacle.
    """
    _clear(state)
    state.blocks.remove(block)
    state.has_block[block] = 0
    queue: list[tuple[int, int, Push]] = [(0, 0, Push(None, state.player, NO_WAY, block))]
    is_tried = bytearray(4 * CELLS)
    count = 0
    for _ in range(min(_FEWEST_POSITIONS + 3 * distances[block], _MOST_POSITIONS)):
        if not queue:
            break
        for push in _pushes_after(state, heappop(queue)[2], target, distances, is_tried):
            if push.end == target:
                return _in_order(push)
            count += 1
            heappush(queue, (push.count + 2 * distances[push.end], -count, push))
    return []


def _clear(state: AbstractState) -> None:
    errands, tiles = Errands(state, state.player), bytearray(state.tiles)
    while (macro := errands.next()) is not None:
        if not macro.is_push and tiles[macro.goal] in _CLEARABLE:
            tiles[macro.goal] = codes.FLOOR
            errands.cross(macro)
    state.tiles = bytes(tiles)


def _pushes_after(
    state: AbstractState, last: Push, target: i64, distances: list[int], is_tried: bytearray
) -> list[Push]:
    block = last.end
    wanted: dict[int, Push] = {}
    if is_deadly(state, state.tiles[block]):
        return []
    for direction in range(4):
        way = (
            NO_WAY
            if is_tried[4 * block + direction]
            else arrival(state, block, direction, BLOCK_NOW)
        )
        end = way >> 2
        if way >= 0 and distances[end] < FAR and (end == target or not _is_kept(state, end)):
            wanted[direction] = Push(last, block, direction, end)
    found: list[Push] = []
    state.blocks.append(block)
    state.has_block[block] = 1
    errands = Errands(state, last.cell)
    while wanted and (macro := errands.next()) is not None:
        if macro.goal == block and macro.heading in wanted:
            is_tried[4 * block + macro.heading] = 1
            found.append(wanted.pop(macro.heading))
        elif is_harmless(state.tiles[macro.goal]):
            errands.cross(macro)
    state.blocks.pop()
    state.has_block[block] = 0
    return found


def _is_kept(state: AbstractState, cell: i64) -> bool:
    tile: i64 = state.tiles[cell]
    return tile in _KEEPS_A_BLOCK and not (tile == codes.TRAP and is_held_open(state, cell))


def is_harmless(tile: i64) -> bool:
    """Say whether he may cross it on the way to a push."""
    return tile == codes.CHIP or codes.BLUE_KEY <= tile <= codes.YELLOW_KEY


def _in_order(last: Push) -> list[Push]:
    pushes = []
    while last.before is not None:
        pushes.append(last)
        last = last.before
    return pushes[::-1]
