"""Whether walls alone make a level impossible. A set of cells is the bits of one number."""

from collections.abc import Collection
from functools import cache
from operator import attrgetter

from tilecade.chips.definitions.catalogue import CLASSIC, Definitions
from tilecade.chips.definitions.prospects import Prospects
from tilecade.chips.definitions.roles import (
    is_exit,
    is_player,
    is_socket,
    is_teleport,
    marks,
    marks_ever,
)
from tilecade.chips.definitions.thing import DIRECTIONS, Thing
from tilecade.chips.engine.base import Setting
from tilecade.chips.engine.codes import CELLS, SIZE, VOID
from tilecade.chips.engine.geometry import OFFSETS

_DIGITS = bytes.maketrans(b"\0\1", b"01")
_is_creature = attrgetter("is_creature")
_MAP = (1 << CELLS) - 1
_WEST_EDGE = sum(1 << cell for cell in range(0, CELLS, SIZE))
_EDGES = (0, _WEST_EDGE, 0, _WEST_EDGE << (SIZE - 1))  # where a shift would wrap, by direction


class Reach:
    def __init__(self, setting: Setting, definitions: Definitions) -> None:
        self._top, self._bottom = setting.top, setting.bottom
        self._definitions = definitions
        self.prospects = Prospects(definitions, self._top + self._bottom)

    def may_win(self, *, with_all_chips: bool) -> bool:
        """Flood-fill past all but walls. So False is certain, and True only means perhaps."""
        if self._definitions and self.prospects.can_be_won_from_afar():
            return True
        exits = self._in_either_layer(marks_ever(self._definitions, is_exit))
        teleports = self._in_either_layer(marks_ever(self._definitions, is_teleport))
        if self._definitions:
            steps = [self._step(direction, with_all_chips) for direction in range(4)]
        else:
            passable = _MAP & ~_marked(self._top, _classic_walls(with_all_chips))
            steps = [(~edge, passable) for edge in _EDGES]
        reached, before = self._in_either_layer(marks(self._definitions, is_player)), 0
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
            # To win, a bump may be enough.
            return (admits or is_exit(tile)) and way in tile.ways and back not in tile.walls

        entered = _cells(self._top, self.prospects.tiles_that_may_at_first(is_open))
        entered |= _cells(self._bottom, self.prospects.tiles_that_may(is_open)) & self._covered()
        unwalled = self.prospects.tiles_that_may(lambda tile: way not in tile.walls)
        left = _cells(self._top, unwalled) | (_cells(self._bottom, unwalled) & self._covered())
        return left & ~_EDGES[direction], entered

    def _covered(self) -> int:
        """Return the cells whose tile is in the lower layer, under a creature."""
        return _marked(self._top, marks(self._definitions, _is_creature))

    def _in_either_layer(self, table: bytes) -> int:
        return _marked(self._top, table) | _marked(self._bottom, table)


@cache
def _classic_walls(with_all_chips: bool) -> bytes:
    """Under MS, glitches can erase all but a plain wall or a socket."""

    def stops(code: int) -> bool:
        if CLASSIC.is_oddity(code):
            return code == VOID
        tile = CLASSIC[code]
        is_wall = tile.admits == () and tile.footing == "firm" and not tile.toggles
        return is_wall or (is_socket(tile) and not with_all_chips)

    return bytes(map(stops, range(256)))


def _cells(layer: bytes, tiles: Collection[int]) -> int:
    return _marked(layer, bytes(code in tiles for code in range(256)))


def _marked(layer: bytes, table: bytes) -> int:
    """Return the cells that a table marks, by reading the layer as binary digits."""
    return int(layer.translate(table.translate(_DIGITS))[::-1], 2)
