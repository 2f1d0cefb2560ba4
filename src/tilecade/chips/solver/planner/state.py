"""A game as a planner sees it under either ruleset: tiles, blocks and items, but no monsters."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final
from zlib import crc32

from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import BLOCK, BLUE_KEY, CELLS, CLONE_MACHINE, FLOOR, TANK, WALL
from tilecade.chips.engine.geometry import NEIGHBOURS, OFF_BOARD
from tilecade.chips.engine.lynx.permission import way_for
from tilecade.chips.engine.lynx.state import State
from tilecade.chips.engine.ms.permission import may_step
from tilecade.chips.engine.ms.state import MsState
from tilecade.chips.engine.ms.tables import (
    IS_CLONE_BLOCK,
    IS_CREATURE,
    IS_ITEM,
    IS_MONSTER,
    UNMARKED,
)
from tilecade.chips.solver.signatures import mix

if TYPE_CHECKING:
    from mypy_extensions import i64

_BARS_AN_ITEM: Final = (WALL, codes.SOCKET, *range(codes.BLUE_DOOR, codes.YELLOW_DOOR + 1))

_COVERS: Final = bytes(
    tile == BLOCK or tile > UNMARKED or IS_CREATURE[tile] or IS_ITEM[tile] for tile in range(256)
)


class LevelFacts:
    """What stays the same throughout a level."""

    def __init__(self, engine: Engine, stand_ins: bytes | None) -> None:
        """`stand_ins` gives a classic code for each code, if the level's things are not classic."""
        self.stand_ins = stand_ins
        top, bottom = (
            engine.setting.top.translate(stand_ins),
            engine.setting.bottom.translate(stand_ins),
        )
        self.is_ms = isinstance(engine, MsState)
        self.teleports = _cells_of(top, bottom, codes.TELEPORT)
        if isinstance(engine, State):
            self.teleports = engine.fixtures.teleports  # with those that are yet to appear
        self.has_green_button = bool(_cells_of(top, bottom, codes.GREEN_BUTTON))
        toggles = (
            _cells_of(top, bottom, tile) for tile in (codes.TOGGLE_OPEN, codes.TOGGLE_CLOSED)
        )
        self.first_toggle: i64 = min((cell for cells in toggles for cell in cells), default=-1)
        self.has_thief = bool(_cells_of(top, bottom, codes.THIEF))
        self.has_socket = bool(_cells_of(top, bottom, codes.SOCKET))
        self.item_cells = [
            cell for cell in range(CELLS) if IS_ITEM[top[cell]] | IS_ITEM[bottom[cell]]
        ]
        self.buttons_of_trap: dict[int, list[int]] = {}
        for button, trap in engine.setting.trap_wires:
            if button < CELLS:
                self.buttons_of_trap.setdefault(trap, []).append(button)
        # Whatever steps off a button into its trap goes on through.
        self.passable_traps = {
            trap
            for trap, buttons in self.buttons_of_trap.items()
            if trap < CELLS and any(each in NEIGHBOURS[4 * trap : 4 * trap + 4] for each in buttons)
        }
        self.block_outlets: list[int] = []  # where cloned blocks appear
        for _, machine in engine.setting.clone_wires:
            if machine < CELLS and IS_CLONE_BLOCK[top[machine]]:
                outlet = NEIGHBOURS[4 * machine + top[machine] - codes.CLONE_BLOCK]
                if outlet != OFF_BOARD and outlet not in self.block_outlets:
                    self.block_outlets.append(outlet)
        monsters = [cell for cell in range(CELLS) if IS_MONSTER[top[cell]]]
        listed = set(engine.setting.monsters)
        self.has_monsters = bool(monsters)
        # Under MS, a monster that is not on the level's list never moves.
        self.still_monsters = [cell for cell in monsters if self.is_ms and cell not in listed]


class AbstractState:
    def __init__(self, level: LevelFacts, engine: Engine) -> None:
        self.level = level
        self.player: i64 = engine.player_cell()
        self.items = engine.items[:]
        self.chips_needed: i64 = engine.chips_needed
        self.slides_on_ice = not engine.has(codes.SKATES)
        self.slides_on_force = not engine.has(codes.SUCTION_BOOTS)
        self.tiles = b""  # beneath any block or creature
        self.blocks: list[int] = []
        self.monsters: list[int] = []
        self.parked: list[int] = []  # tanks that wait for a blue button
        self.tanks: i64 = 0  # a signature of the ways that they face
        if isinstance(engine, MsState):
            self._read_ms(engine)
        elif isinstance(engine, State):
            self._read_lynx(engine)
        self.items_lying: i64 = 0
        for cell in level.item_cells:
            self.items_lying += IS_ITEM[self.tiles[cell]]
        self.has_block = bytearray(CELLS)
        for cell in self.blocks:
            self.has_block[cell] = 1

    def has(self, item: i64) -> bool:
        count: i64 = self.items[item - BLUE_KEY]
        return count > 0

    def signature(self) -> i64:
        return mix(mix(self.layout_signature(), self.tanks), self.player)

    def layout_signature(self) -> i64:
        signature: i64 = crc32(self.tiles)
        for cell in self.blocks:
            signature = mix(signature, cell)
        return mix(signature, self.inventory_signature())

    def inventory_signature(self) -> i64:
        """Return a hash of the player's items and the chips still needed."""
        signature = self.chips_needed
        for count in self.items:
            signature = mix(signature, count)
        return signature

    def _read_ms(self, board: MsState) -> None:
        tiles, top = board.top[:], bytes(board.top)
        covering = top.translate(_COVERS)
        cell: i64 = -1
        while True:
            cell = covering.find(1, cell + 1)
            if cell < 0:
                break
            tile: i64 = top[cell]
            beneath: i64 = board.bottom[cell]
            if tile == BLOCK and beneath != CLONE_MACHINE:
                self.blocks.append(cell)
                tiles[cell] = FLOOR if beneath == BLOCK else beneath & UNMARKED
            elif IS_CLONE_BLOCK[tile] or beneath == CLONE_MACHINE:
                tiles[cell] = WALL
            elif IS_CREATURE[tile] or (IS_ITEM[tile] and beneath in _BARS_AN_ITEM):
                tiles[cell] = beneath & UNMARKED
            elif tile > UNMARKED:
                tiles[cell] = tile & UNMARKED
        for still_monster in self.level.still_monsters:
            tiles[still_monster] = WALL
        self.tiles = bytes(tiles)
        for monster in board.monsters:
            self.monsters.append(monster.cell)
            if monster.kind == TANK:
                self.tanks = mix(self.tanks, monster.facing)
                if not may_step(board, monster, monster.facing):
                    self.parked.append(monster.cell)

    def _read_lynx(self, game: State) -> None:
        tiles = game.terrain[:]
        if game.toggle_pending:
            for cell in game.fixtures.toggle_walls:
                tiles[cell] = game.tables.tiles[tiles[cell]].toggled
        if self.level.stand_ins is not None:
            _stand_in(tiles, game, self.level.stand_ins)
        self.tiles = bytes(tiles)
        for creature in game.creatures:
            if not creature.alive or self.tiles[creature.cell] == CLONE_MACHINE:
                continue
            if creature.is_block:
                self.blocks.append(creature.cell)
                continue
            if creature.slot:
                self.monsters.append(creature.cell)
            if creature.kind == TANK:
                facing = creature.facing ^ (2 if creature.turn_pending else 0)
                self.tanks = mix(self.tanks, facing)
                if way_for(game, creature.words, creature.cell, facing, False) < 0:
                    self.parked.append(creature.cell)
        self.blocks.sort()


def _stand_in(tiles: bytearray, game: State, stand_ins: bytes) -> None:
    """What does not admit him now, but may, is taken for a closed toggle wall."""
    for cell in range(CELLS):
        tile: i64 = tiles[cell]
        classic: i64 = stand_ins[tile]
        if classic != tile:
            is_open = classic == WALL or game.tables.tiles[tile].admits & game.player.words != 0
            tiles[cell] = classic if is_open else codes.TOGGLE_CLOSED


def _cells_of(top: bytes, bottom: bytes, tile: int) -> list[int]:
    return [cell for cell in range(CELLS) if tile in (top[cell], bottom[cell])]
