"""Proving that a game cannot be won, by granting the player more than any glitch could.

A flood fill ignores time, monsters and slides, and never uses up a key. Under MS, odd stacks
of tiles and stray blocks or monsters can erase tiles. So a cell with two tiles is no obstacle, and
if anything else can move, nor is any tile that it could enter.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Final

from tilecade.chips.definitions.reach import Reach
from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import BLUE_DOOR, BLUE_KEY, CELLS, FLOOR, TELEPORT
from tilecade.chips.engine.geometry import NEIGHBOURS, OFF_BOARD, THIN_WALLS
from tilecade.chips.engine.lynx.state import State
from tilecade.chips.engine.ms.state import MsState
from tilecade.chips.engine.ms.tables import IS_CREATURE, UNMARKED
from tilecade.chips.model.level import Level
from tilecade.chips.runs.start import setting_of

_WALLS: Final = (codes.WALL, codes.INVISIBLE_WALL, codes.REAL_BLUE_WALL, codes.APPEARING_WALL)
_KEY_FOR: Final = {BLUE_DOOR + colour: BLUE_KEY + colour for colour in range(4)}
_BOOTS_FOR: Final = {codes.WATER: codes.FLIPPERS, codes.FIRE: codes.FIRE_BOOTS}


@dataclass(frozen=True)
class _Map:
    contents: list[tuple[int, ...]]  # all that he might find in each cell
    obstacles: list[int]  # the tile that surely stands in each cell, or else FLOOR
    is_alone: bool  # nothing but the player can move


def is_unsolvable(engine: Engine) -> bool:
    land = _ms_map(engine) if isinstance(engine, MsState) else _lynx_map(engine)
    found = Counter({BLUE_KEY + index: 1 for index, count in enumerate(engine.items) if count})
    reached: set[int] = set()
    frontier = {engine.player_cell()}
    barred: set[int] = set()
    while frontier:
        reached |= frontier
        for cell in frontier:
            found.update(land.contents[cell])
            barred.update(_beside(land, cell))
        barred -= reached
        frontier = {cell for cell in barred if _may_enter(land, cell, found, engine.chips_needed)}
    return not found[codes.EXIT]


def is_hopeless(level: Level) -> bool:
    """For a level with things of its own. What is out of reach at the start always is."""
    setting = setting_of(level)
    reach = Reach(setting, level.definitions)
    return not reach.may_win(with_all_chips=reach.prospects.most_chips() >= setting.chips_needed)


def _beside(land: _Map, cell: int) -> list[int]:
    cells = []
    for direction in range(4):
        beyond = NEIGHBOURS[4 * cell + direction]
        if beyond != OFF_BOARD and not (
            _is_fenced(land, cell, direction) or _is_fenced(land, beyond, direction ^ 2)
        ):
            cells.append(beyond)
    if TELEPORT in land.contents[cell]:
        cells += [other for other in range(CELLS) if TELEPORT in land.contents[other]]
    return cells


def _is_fenced(land: _Map, cell: int, side: int) -> bool:
    return land.is_alone and side in THIN_WALLS.get(land.obstacles[cell], [])


def _may_enter(land: _Map, cell: int, found: Counter[int], chips_needed: int) -> bool:
    tile = land.obstacles[cell]
    if tile in _KEY_FOR:
        return found[_KEY_FOR[tile]] > 0
    if tile in _BOOTS_FOR:
        return found[_BOOTS_FOR[tile]] > 0 or not land.is_alone
    if tile == codes.SOCKET:
        return found[codes.CHIP] >= chips_needed
    if tile == codes.BOMB:
        return not land.is_alone
    return tile not in _WALLS


def _ms_map(board: MsState) -> _Map:
    layers = zip(board.top, board.bottom, strict=True)
    contents: list[tuple[int, ...]] = [(top & UNMARKED, low & UNMARKED) for top, low in layers]
    obstacles = [tiles[0] if tiles[1] == FLOOR else FLOOR for tiles in contents]
    others = board.monsters + board.blocks
    for record in [board.player, *others]:
        obstacles[record.cell] = FLOOR
    movers = sum(IS_CREATURE[tile] or tile == codes.BLOCK for tiles in contents for tile in tiles)
    shows_himself = board.top[board.player.cell] & ~3 in (codes.PLAYER, codes.SWIMMER)
    return _Map(contents, obstacles, movers == 1 and shows_himself and not others)


def _lynx_map(engine: Engine) -> _Map:
    assert isinstance(engine, State)
    return _Map(
        [(tile,) for tile in engine.terrain], list(engine.terrain), len(engine.creatures) == 1
    )
