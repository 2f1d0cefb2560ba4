"""Who may step where. Merely asking can turn a block, order a push or end an animation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine.geometry import NEIGHBOURS
from tilecade.chips.engine.lynx.animations import cut_short
from tilecade.chips.engine.lynx.state import NOWHERE, Creature, State
from tilecade.chips.engine.lynx.tables import (
    HARMLESS,
    HELD,
    OPEN,
    RANDOM_ARROW,
    SUCTION,
    WALLED,
    Terrain,
)

if TYPE_CHECKING:
    from mypy_extensions import i64


def may_leave(game: State, words: i64, tile: i64, direction: i64, released: bool) -> bool:
    """A random force floor bars the way against the shared direction as it is just now."""
    bar: i64 = game.tables.bars[4 * tile + direction]
    if bar == OPEN:
        return True
    if bar in (WALLED, HELD):
        return bar == HELD and released
    return words & SUCTION != 0 or (bar == RANDOM_ARROW and direction != game.force_direction ^ 2)


def way_for(game: State, words: i64, cell: i64, direction: i64, released: bool) -> i64:
    """Return the cell that a monster or block may step into, or NOWHERE. This changes nothing.

    The cell is still claimed if there is a block to push. Toggle walls count as changed from the
    moment that a green button is pressed.
    """
    goal: i64 = NEIGHBOURS[4 * cell + direction]
    if goal < 0:
        return NOWHERE
    if game.claimed[goal] and not (
        words & game.tables.pushers and _gives_way(game, words, goal, direction)
    ):
        return NOWHERE
    floor = game.plain_floor
    tile: i64 = game.terrain[goal]
    if tile != floor:
        if game.toggle_pending:
            tile = game.tables.tiles[tile].toggled
        admitted: i64 = game.tables.admitted[4 * tile + direction]
        if not admitted & words:
            return NOWHERE
    if words & HARMLESS and goal == game.player.cell and not game.player.free:
        return NOWHERE
    tile = game.terrain[cell]
    return goal if tile == floor or may_leave(game, words, tile, direction, released) else NOWHERE


def _gives_way(game: State, words: i64, cell: i64, direction: i64) -> bool:
    block = game.occupant(cell)
    return block is not None and may_push(game, words, block, direction)


def may_push(game: State, words: i64, block: Creature, direction: i64) -> bool:
    """Nothing pushes a monster or the player, as they have no pushers."""
    if block.behind or not words & block.species.pushers:
        return False
    return way_for(game, block.words, block.cell, direction, False) >= 0


def monster_tries(game: State, monster: Creature, direction: i64) -> bool:
    goal = way_for(game, monster.words, monster.cell, direction, False)
    if goal < 0:
        return False
    if game.marked[goal]:
        cut_short(game, goal)
    return True


def terrain_ahead(game: State, cell: i64) -> Terrain:
    """Return a cell's tile as it is for whoever would enter it."""
    terrain = game.tables.tiles[game.terrain[cell]]
    return game.tables.tiles[terrain.toggled] if game.toggle_pending else terrain


def admits_player(game: State, cell: i64) -> bool:
    return terrain_ahead(game, cell).admits & game.player.words != 0


def way_for_player(game: State, cell: i64, direction: i64, released: bool) -> i64:
    """Return the cell that he may step into or bump, but for what is in it, or NOWHERE.

    A tile with a `bump` rule stops him only after he has pushed any block off it.
    """
    goal: i64 = NEIGHBOURS[4 * cell + direction]
    if goal < 0 or game.marked[goal]:
        return NOWHERE
    words = game.player.words
    if not may_leave(game, words, game.terrain[cell], direction, released):
        return NOWHERE
    terrain = terrain_ahead(game, goal)
    admitted: i64 = game.tables.admitted[4 * terrain.code + direction]
    if admitted & words:
        return goal
    return goal if terrain.on_bump and terrain.is_open_towards(direction) else NOWHERE


def obstacle_in(game: State, cell: i64) -> Creature | None:
    """Return the block or harmless monster that stands in the player's way."""
    other = game.other_occupant(cell)
    return other if other is not None and (other.is_block or other.words & HARMLESS) else None


def order_push(game: State, block: Creature, direction: i64) -> bool:
    """Block turning: even a push that fails turns the block, and so the way it leaves a trap."""
    words = game.player.words
    if block.behind == 0 and words & block.species.pushers:
        block.facing = direction
    if not may_push(game, words, block, direction):
        return False
    block.chosen = direction
    block.dormant = False
    return True


def player_tries(game: State, direction: i64) -> bool:
    """A block that could give way sets off on its own turn, whatever the player then does."""
    goal = way_for_player(game, game.player.cell, direction, False)
    if goal < 0:
        return False
    obstacle = obstacle_in(game, goal)
    if obstacle is not None and not order_push(game, obstacle, direction):
        return False
    return admits_player(game, goal)


def player_could_step(game: State, cell: i64, direction: i64) -> bool:
    """As `player_tries`, but from any cell, and it changes nothing."""
    goal = way_for_player(game, cell, direction, False)
    if goal < 0 or not admits_player(game, goal):
        return False
    obstacle = obstacle_in(game, goal)
    return obstacle is None or may_push(game, game.player.words, obstacle, direction)
