"""From a level's two layers to Lynx's one layer and its list, or to the reasons why not."""

from typing import Final

from tilecade.chips.engine.base import Setting
from tilecade.chips.engine.codes import CELLS, FLOOR, SOUTH, VOID
from tilecade.chips.engine.lynx.state import NOWHERE, Creature, Fixtures, State
from tilecade.chips.engine.lynx.tables import CLONE_MACHINE, TRAP, Tables

_IS_NOT_FLOOR: Final = bytes([code != FLOOR for code in range(256)])


def refusals(setting: Setting, tables: Tables) -> list[tuple[int, str]]:
    """Return each reason why Lynx cannot play a level, with its cell, or -1 if it has none."""
    found: list[tuple[int, str]] = []
    for cell in _cells(setting.bottom, _IS_NOT_FLOOR):
        if tables.is_creature[setting.bottom[cell]]:
            found.append((cell, "a creature or block is in the lower layer"))
        elif not tables.is_creature[setting.top[cell]]:
            is_void = setting.bottom[cell] == VOID
            found.append((cell, "the lower layer is cut short" if is_void else "a tile is buried"))
    players = _cells(setting.top, tables.is_player)
    if not players:
        found.append((NOWHERE, "there is no player"))
    return found + [(cell, "there is an extra player") for cell in players[1:]]


def terrain_of(setting: Setting, tables: Tables) -> bytes:
    terrain = bytearray(setting.top)
    for cell in _cells(setting.top, tables.is_creature):
        terrain[cell] = setting.bottom[cell]
    return bytes(terrain).translate(tables.as_terrain)


def fixtures_of(setting: Setting, tables: Tables, terrain: bytes) -> Fixtures:
    footings = terrain.translate(bytes(tables.footings))
    return Fixtures(
        _connections(setting.trap_wires, footings, TRAP),
        _connections(setting.clone_wires, footings, CLONE_MACHINE),
        _cells(terrain, tables.may_teleport),
        _cells(terrain, tables.may_toggle),
        _cells(terrain, tables.may_listen),
    )


def player_of(setting: Setting, tables: Tables) -> Creature:
    cell = _cells(setting.top, tables.is_player)[0]
    return Creature(0, tables.species_of(setting.top[cell]), cell, SOUTH)


def populate(game: State, terrain: bytes) -> None:
    """Slots go in reading order, but the player trades places with whoever comes first."""
    game.terrain = bytearray(terrain)
    game.claimed = bytearray(CELLS)
    game.marked = bytearray(CELLS)
    game.census = [0] * CELLS
    top, tables = game.setting.top, game.tables
    game.items = [0] * len(tables.item_codes)
    game.update_player_words()
    cells = _cells(top, tables.is_creature)
    cells[cells.index(game.player.cell)] = cells[0]
    for slot in range(1, len(cells)):
        cell = cells[slot]
        game.seat(Creature(slot, tables.species_of(top[cell]), cell, tables.facings[top[cell]]))
        game.claimed[cell] = 1


def _connections(wires: list[tuple[int, int]], footings: bytes, footing: int) -> dict[int, int]:
    """A button works the first of its wires that leads to the right footing."""
    targets: dict[int, int] = {}
    for button, target in wires:
        if button < CELLS and target < CELLS and footings[target] == footing:
            targets.setdefault(button, target)
    return targets


def _cells(layer: bytes, is_wanted: bytes) -> list[int]:
    wanted = layer.translate(is_wanted)
    cells: list[int] = []
    cell = wanted.find(1)
    while cell >= 0:
        cells.append(cell)
        cell = wanted.find(1, cell + 1)
    return cells
