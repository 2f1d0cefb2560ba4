"""Whether walls alone make a level impossible. A set of cells is the bits of one number."""

from collections.abc import Callable, Collection

from tilecade.chips.definitions.catalogue import Definitions
from tilecade.chips.definitions.prospects import Prospects
from tilecade.chips.definitions.thing import ALL_CHIPS, DIRECTIONS, Kind, Thing
from tilecade.chips.engine.base import Setting
from tilecade.chips.engine.codes import CELLS, SIZE, VOID
from tilecade.chips.engine.geometry import OFFSETS

_MAP = (1 << CELLS) - 1
_WEST_EDGE = sum(1 << cell for cell in range(0, CELLS, SIZE))
_EDGES = (0, _WEST_EDGE, 0, _WEST_EDGE << (SIZE - 1))  # where a shift would wrap, by direction


class Reach:
    def __init__(self, setting: Setting, definitions: Definitions) -> None:
        self._top, self._bottom = setting.top, setting.bottom
        self._definitions = definitions
        self._codes = set(self._top + self._bottom)
        self.prospects = Prospects(definitions, self._top + self._bottom)

    def may_win(self, *, with_all_chips: bool) -> bool:
        """Flood-fill past all but walls. So False is certain, and True only means perhaps."""
        if self._definitions and self.prospects.can_be_won_from_afar():
            return True
        exits = self._in_either_layer(lambda tile: tile.named_by("win"))
        teleports = self._in_either_layer(lambda tile: tile.footing == "teleport")
        if self._definitions:
            steps = [self._step(direction, with_all_chips) for direction in range(4)]
        else:
            walls = {code for code in self._codes if self._stops_under_both(code, with_all_chips)}
            passable = _MAP & ~_cells(self._top, walls)
            steps = [(~edge, passable) for edge in _EDGES]
        things = {code: self._definitions[code] for code in self._codes}
        players = {code for code, thing in things.items() if thing.kind is Kind.PLAYER}
        reached, before = _cells(self._top, players) | _cells(self._bottom, players), 0
        while reached != before and not reached & exits:
            before = reached
            for offset, (origins, goals) in zip(OFFSETS, steps, strict=True):
                leaving = reached & origins
                reached |= (leaving << offset if offset > 0 else leaving >> -offset) & goals
            if reached & teleports:
                reached |= teleports
        return bool(reached & exits)

    def _step(self, direction: int, with_all_chips: bool) -> tuple[int, int]:
        """Return the cells that he may leave in a direction, and those that he may enter."""
        way, back = DIRECTIONS[direction], DIRECTIONS[direction ^ 2]

        def is_open(tile: Thing) -> bool:
            admits = self.prospects.admits_player(tile, with_all_chips=with_all_chips)
            is_goal = bool(tile.named_by("win"))  # a bump may be enough
            return (admits or is_goal) and way in tile.ways and back not in tile.walls

        entered = _cells(self._top, self.prospects.tiles_that_may_at_first(is_open))
        entered |= _cells(self._bottom, self.prospects.tiles_that_may(is_open)) & self._covered()
        unwalled = self.prospects.tiles_that_may(lambda tile: way not in tile.walls)
        left = _cells(self._top, unwalled) | (_cells(self._bottom, unwalled) & self._covered())
        return left & ~_EDGES[direction], entered

    def _stops_under_both(self, code: int, with_all_chips: bool) -> bool:
        """Under MS, glitches can erase all but a plain wall or a socket."""
        tile = self._definitions[code]
        if self._definitions.is_oddity(code):
            return code == VOID
        is_wall = tile.admits == () and tile.footing == "firm" and not tile.toggles
        return is_wall or (tile.admits == (ALL_CHIPS,) and not with_all_chips)

    def _covered(self) -> int:
        """Return the cells whose tile is in the lower layer, under a creature."""
        return _cells(
            self._top, {code for code in self._codes if self._definitions[code].is_creature}
        )

    def _in_either_layer(self, test: Callable[[Thing], object]) -> int:
        tiles = self.prospects.tiles_that_may(test)
        return _cells(self._top, tiles) | _cells(self._bottom, tiles)


def _cells(layer: bytes, tiles: Collection[int]) -> int:
    """Return the cells that hold one of the tiles, by reading the layer as binary digits."""
    digits = bytearray(b"0" * 256)
    for tile in tiles:
        digits[tile] = ord("1")
    return int(layer.translate(digits)[::-1], 2)
