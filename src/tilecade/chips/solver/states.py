"""Lynx games as a search of whole states sees them: told apart exactly, and stored small."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import CELLS, NO_DIRECTION
from tilecade.chips.engine.lynx.state import HEAD, Creature, State
from tilecade.chips.engine.lynx.tables import FIRM
from tilecade.chips.solver.signatures import mix

if TYPE_CHECKING:
    from mypy_extensions import i64

_HALF: Final = 30  # of the bits of a large number, as `mix` would lose the highest


class StateKeys:
    """Hashes all that bears on how a game goes on, but the time: earlier is never worse."""

    def __init__(self, game: State, changing_tiles: set[int], periods: list[int]) -> None:
        """`periods` are those, in ticks, of all in the level that goes by the clock."""
        self._periods = periods
        self._may_change = [tile in changing_tiles for tile in game.terrain]
        self._changing = [
            (cell, game.terrain[cell]) for cell in range(CELLS) if self._may_change[cell]
        ]

    def changes(self, game: State) -> list[int]:
        """Return CELLS * code + cell for each changed tile, and for each block."""
        terrain = game.terrain
        found = [
            CELLS * terrain[cell] + cell for cell, tile in self._changing if terrain[cell] != tile
        ]
        blocks = [int(CELLS * each.kind + each.cell) for each in game.creatures if each.is_block]
        return found + sorted(blocks)

    def key(self, game: State, changes: list[int]) -> i64:
        key = mix(layout_of(game, changes), game.time_limit)
        for period in self._periods:
            key = mix(key, game.tick % period)
        for each in game.creatures:
            if not each.free and not (each.is_block and self._is_inert(game, each)):
                key = mix(key, self._posture(game, each))
                key = mix(mix(key, each.kind), 2 * each.cell + game.claimed[each.cell])
        has_just_stepped = game.player_stepped == game.tick - 1  # a mimic would follow
        key = mix(key, game.player.heading if has_just_stepped else NO_DIRECTION)
        key = mix(mix(key, game.signals >> _HALF), game.signals & ((1 << _HALF) - 1))
        key = mix(mix(key, game.random), 256 * game.walker_high + game.walker_low)
        key = mix(key, 2 * game.force_direction + int(game.toggle_pending))
        return mix(key, 2 * int(game.may_override) + int(game.stuck))

    def _posture(self, game: State, creature: Creature) -> i64:
        is_idle = creature.slot == 0 and self._is_inert(game, creature)
        posture = 5 * creature.timer + (NO_DIRECTION if is_idle else creature.facing)
        posture = 5 * (9 * posture + creature.behind) + (creature.speed if creature.behind else 0)
        return 4 * posture + 2 * int(creature.just_teleported) + int(creature.turn_pending)

    def _is_inert(self, game: State, mover: Creature) -> bool:
        """Whether the way that a block or the player faces can make no difference."""
        if mover.behind or mover.species.on_signal:
            return False
        return self.is_firm(game, mover.cell)

    def is_firm(self, game: State, cell: i64) -> bool:
        """Whether a cell is firm, and will stay so."""
        return not self._may_change[cell] and game.footing_at(cell) == FIRM


def inventory_of(game: State) -> i64:
    """Return a hash of what the player is, holds and still needs."""
    signature = mix(game.player.kind, game.chips_needed)
    for count in game.items:
        signature = mix(signature, count)
    return signature


def layout_of(game: State, changes: list[int]) -> i64:
    """Return a hash of the player, the tiles and the blocks."""
    signature = mix(inventory_of(game), game.player.cell)
    for change in changes:
        signature = mix(mix(signature, change >> 10), change & (CELLS - 1))
    return signature


class StoredGame:
    """A game without its largest part, which can be worked out again."""

    def __init__(self, game: State) -> None:
        """It takes the game apart."""
        game.census = []
        self._rest = game

    def restored(self) -> State:
        game = self._rest.copy()
        assert isinstance(game, State)
        game.census = [0] * CELLS
        for each in game.creatures:
            if each.alive and each.slot:
                game.census[each.cell] += HEAD + each.slot
        return game
