"""What is fixed for a whole game, looked up once so that play never scans the board."""

from tilecade.chips.engine.base import Setting
from tilecade.chips.engine.codes import CELLS, TELEPORT, TOGGLE_CLOSED, TOGGLE_OPEN


class Wiring:
    def __init__(self, setting: Setting) -> None:
        self.teleports = _cells_holding(setting, [TELEPORT])
        self.teleport_places = {cell: place for place, cell in enumerate(self.teleports)}
        self.toggle_walls = _cells_holding(setting, [TOGGLE_CLOSED, TOGGLE_OPEN])
        self.trap_of = _first_targets(setting.trap_wires)
        self.machine_of = _first_targets(setting.clone_wires)
        self.buttons_of_trap: dict[int, list[int]] = {}
        for button, trap in setting.trap_wires:
            self.buttons_of_trap.setdefault(trap, []).append(button)


def cells_of(layer: bytes, tile: int) -> list[int]:
    cells = []
    cell = layer.find(tile)
    while cell >= 0:
        cells.append(cell)
        cell = layer.find(tile, cell + 1)
    return cells


def _cells_holding(setting: Setting, tiles: list[int]) -> list[int]:
    layers = (setting.top, setting.bottom)
    return sorted({cell for layer in layers for tile in tiles for cell in cells_of(layer, tile)})


def _first_targets(wires: list[tuple[int, int]]) -> dict[int, int]:
    """A button uses only its first wire, and is idle if that leads off the board."""
    first = dict(reversed(wires))
    return {button: target for button, target in first.items() if target < CELLS}
