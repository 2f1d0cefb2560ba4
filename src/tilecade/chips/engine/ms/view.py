"""The two layers, split into ground and actors so that instant steps can be drawn smoothly."""

from typing import Final

from tilecade.chips.engine.base import Actor
from tilecade.chips.engine.codes import BURNED_PLAYER, DIED, DROWNED_PLAYER, FLOOR, SOUTH
from tilecade.chips.engine.ms.state import MsState, Record
from tilecade.chips.engine.ms.tables import IS_PLAYER, KIND, UNMARKED

_EIGHTHS: Final = 8
_UNMARK: Final = bytes(tile & UNMARKED for tile in range(256))


class View:
    """The board as it is between two ticks."""

    def __init__(self, board: MsState) -> None:
        self.tick = board.tick
        self.actors: list[Actor] = []
        self._top = board.top
        self._bottom = board.bottom
        self._actor_tiles: dict[int, int] = {}  # how many of a cell's tiles are actors

        home = board.player.cell
        is_on_top = _shows_player(board.top[home])
        is_covered = not is_on_top and _shows_player(board.bottom[home])
        if is_on_top:
            self._actor_tiles[home] = 1  # the tile is the player's, even if a monster is there too
        elif is_covered:
            self.actors.append(_actor(board, board.player, board.bottom[home]))
        for block in board.blocks:
            if board.top[block.cell] == block.tile() and _speed(board, block):
                self._add(board, block)
        for monster in board.monsters:
            if board.top[monster.cell] & KIND == monster.kind:
                self._add(board, monster)
        if is_on_top:
            self.actors.append(_actor(board, board.player, board.top[home]))
        elif is_covered:
            if home not in self._actor_tiles:  # whatever covers him must be drawn after him
                self.actors.append(Actor(board.top[home] & UNMARKED, home, SOUTH, 0, 0, False))
            self._actor_tiles[home] = 2

    def ground(self) -> tuple[bytes, bytes]:
        top, bottom = self._top[:], self._bottom[:]
        for cell, count in self._actor_tiles.items():
            top[cell], bottom[cell] = (bottom[cell] if count == 1 else FLOOR), FLOOR
        return bytes(top).translate(_UNMARK), bytes(bottom).translate(_UNMARK)

    def _add(self, board: MsState, record: Record) -> None:
        if not record.dead and record.cell not in self._actor_tiles:
            self._actor_tiles[record.cell] = 1
            self.actors.append(_actor(board, record, board.top[record.cell]))


def _shows_player(tile: int) -> bool:
    return IS_PLAYER[tile] != 0 or tile in (DROWNED_PLAYER, BURNED_PLAYER)


def _speed(board: MsState, record: Record) -> int:
    """A death shows at once where it happened, but the step into the exit is animated."""
    travelled = record.speed * (board.tick - record.stepped_at)
    return 0 if board.outcome == DIED or travelled > _EIGHTHS else record.speed


def _actor(board: MsState, record: Record, tile: int) -> Actor:
    speed = _speed(board, record)
    behind = _EIGHTHS - speed * (board.tick - record.stepped_at) if speed else 0
    return Actor(tile, record.cell, record.heading, behind, speed, record is board.player)
