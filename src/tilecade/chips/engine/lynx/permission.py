"""Who may step where. Merely asking can turn a block, order a push or end an animation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine.codes import (
    APPEARING_WALL,
    BLOCK,
    BLUE_DOOR,
    FLOOR,
    FORCE_RANDOM,
    REAL_BLUE_WALL,
    SKATES,
    SOCKET,
    SUCTION_BOOTS,
    YELLOW_DOOR,
)
from tilecade.chips.engine.geometry import NEIGHBOURS
from tilecade.chips.engine.lynx.animations import cut_short
from tilecade.chips.engine.lynx.state import NOWHERE, Creature, State
from tilecade.chips.engine.lynx.terrain import (
    ADMITTED,
    BARS_LEAVING,
    DOOR_TO_KEY,
    FIRM,
    FOOTING,
    FORCING,
    ICY,
    THE_PLAYER,
    TOGGLED,
)

if TYPE_CHECKING:
    from mypy_extensions import i64


def may_leave(game: State, tile: i64, direction: i64) -> bool:
    """A random force floor bars the way against the shared direction as it is just now."""
    if tile == FORCE_RANDOM:
        return direction != game.force_direction ^ 2
    return not BARS_LEAVING[4 * tile + direction]


def way_for(game: State, mover: i64, cell: i64, direction: i64, released: bool) -> i64:
    """Return the cell that a monster or block may step into, or NOWHERE. This changes nothing.

    Toggle walls count as changed from the moment that a green button is pressed.
    """
    goal: i64 = NEIGHBOURS[4 * cell + direction]
    if goal < 0 or game.claimed[goal]:
        return NOWHERE
    tile: i64 = game.terrain[goal]
    if tile != FLOOR:
        if game.toggle_pending:
            tile = TOGGLED[tile]
        if not ADMITTED[4 * tile + direction] & mover:
            return NOWHERE
    tile = game.terrain[cell]
    return goal if tile == FLOOR or released or may_leave(game, tile, direction) else NOWHERE


def monster_tries(game: State, monster: Creature, direction: i64) -> bool:
    goal = way_for(game, monster.mover, monster.cell, direction, False)
    if goal < 0:
        return False
    if game.marked[goal]:
        cut_short(game, goal)
    return True


def footing_for_player(game: State, footing: i64) -> i64:
    """Skates make ice firm, and suction boots do the same for force floors."""
    if footing == ICY and game.has(SKATES):
        return FIRM
    return FIRM if footing == FORCING and game.has(SUCTION_BOOTS) else footing


def way_for_player(game: State, cell: i64, direction: i64, released: bool) -> i64:
    """Return the cell that he may step into, but for a block or a hidden wall there, or NOWHERE."""
    goal: i64 = NEIGHBOURS[4 * cell + direction]
    if goal < 0 or game.marked[goal]:
        return NOWHERE
    tile: i64 = game.terrain[cell]
    if tile != FLOOR and not released and not may_leave(game, tile, direction):
        has_grip = FOOTING[tile] == FORCING and game.has(SUCTION_BOOTS)
        if not has_grip:
            return NOWHERE
    tile = game.terrain[goal]
    if game.toggle_pending:
        tile = TOGGLED[tile]
    if not ADMITTED[4 * tile + direction] & THE_PLAYER:
        return NOWHERE
    if BLUE_DOOR <= tile <= YELLOW_DOOR and not game.has(tile + DOOR_TO_KEY):
        return NOWHERE
    return NOWHERE if tile == SOCKET and game.chips_needed > 0 else goal


def block_in(game: State, cell: i64) -> Creature | None:
    occupant = game.other_occupant(cell)
    return occupant if occupant is not None and occupant.kind == BLOCK else None


def is_hidden_wall(tile: i64) -> bool:
    """These stop the player only after he has pushed any block off them."""
    return tile in (REAL_BLUE_WALL, APPEARING_WALL)


def may_push(game: State, block: Creature, direction: i64) -> bool:
    return block.behind == 0 and way_for(game, block.mover, block.cell, direction, False) >= 0


def order_push(game: State, block: Creature, direction: i64) -> bool:
    """Block turning: even a push that fails turns the block, and so the way it leaves a trap."""
    if block.behind == 0:
        block.facing = direction
    if not may_push(game, block, direction):
        return False
    block.chosen = direction
    block.dormant = False
    return True


def player_tries(game: State, direction: i64) -> bool:
    """A block that could give way sets off on its own turn, whatever the player then does."""
    goal = way_for_player(game, game.player.cell, direction, False)
    if goal < 0:
        return False
    block = block_in(game, goal)
    if block is not None and not order_push(game, block, direction):
        return False
    return not is_hidden_wall(game.terrain[goal])


def player_could_step(game: State, cell: i64, direction: i64) -> bool:
    """As `player_tries`, but from any cell, and it changes nothing."""
    goal = way_for_player(game, cell, direction, False)
    if goal < 0 or is_hidden_wall(game.terrain[goal]):
        return False
    block = block_in(game, goal)
    return block is None or may_push(game, block, direction)
