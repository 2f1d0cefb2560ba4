"""Starting a step, which is when pushes and all three kinds of collision happen.

A step covers part of its distance as it starts, but never all. So nothing here leads to an
arrival, and no chain of clones or pushes can nest.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import (
    BLOB,
    BLOCK,
    BUMPED,
    FORCED,
    NO_DIRECTION,
    PUSHED_BLOCK,
    SKATED,
    SUCTION_BOOTS,
    WALL,
)
from tilecade.chips.engine.lynx.animations import collide, cut_short
from tilecade.chips.engine.lynx.permission import (
    block_in,
    footing_for_player,
    is_hidden_wall,
    order_push,
    way_for,
    way_for_player,
)
from tilecade.chips.engine.lynx.state import NOBODY, NOWHERE, WHOLE_STEP, Creature, State
from tilecade.chips.engine.lynx.terrain import BENT, FOOTING, FORCING, ICY

if TYPE_CHECKING:
    from mypy_extensions import i64

# By the footing of the cell being entered. Blobs go at half of it.
_SPEEDS: Final = [4 if footing in (ICY, FORCING) else 2 for footing in range(max(FOOTING) + 1)]


def release(game: State, creature: Creature) -> bool:
    """Start it out of a trap or clone machine, out of turn. Return whether it got away."""
    if creature.slot == 0:
        return start_player(game, creature.facing, True)
    return start_other(game, creature, creature.facing, True)


def start_other(game: State, creature: Creature, direction: i64, released: bool) -> bool:
    """Return whether the monster or block is on its way."""
    creature.facing = direction
    goal = way_for(game, creature.mover, creature.cell, direction, released)
    if goal < 0:
        if FOOTING[game.terrain[creature.cell]] == ICY:
            _bounce(game, creature)
        return False
    if game.marked[goal]:
        cut_short(game, goal)
    if creature.kind == BLOCK:
        if creature.chosen != NO_DIRECTION:
            game.report(PUSHED_BLOCK, goal)
    elif creature.cell == game.target_cell:
        game.leaver = creature.slot
    game.relocate(creature, goal)
    creature.chosen = NO_DIRECTION
    creature.dormant = False
    if goal == game.player.cell and not game.player.free:
        creature.behind = WHOLE_STEP
        collide(game, creature)
        return False
    speed: i64 = _SPEEDS[FOOTING[game.terrain[goal]]]
    if creature.kind == BLOB:
        speed >>= 1
    creature.speed = speed
    creature.behind = WHOLE_STEP - speed
    return True


def start_player(game: State, direction: i64, released: bool) -> bool:
    """Return whether he is on his way."""
    player = game.player
    player.facing = direction
    footing = footing_for_player(game, FOOTING[game.terrain[player.cell]])
    _update_override(game, footing)
    goal = _clear_the_way(game, direction, released)
    if goal < 0:
        if not game.bump_muted:
            game.bump_muted = True
            game.report(BUMPED, player.cell)
        if footing == ICY:
            _bounce(game, player)
        return False
    if game.leaver != NOBODY:
        _catch_leaver(game)
        return False
    player.cell = goal
    player.behind = WHOLE_STEP
    player.chosen = NO_DIRECTION
    game.bump_muted = False
    other = game.other_occupant(goal)
    if other is not None:
        collide(game, other)
        return False
    footing = footing_for_player(game, FOOTING[game.terrain[goal]])
    if footing in (ICY, FORCING):
        game.report(SKATED if footing == ICY else FORCED, goal)
    player.speed = 0 if game.stuck else _SPEEDS[footing]
    player.behind -= player.speed
    return True


def _update_override(game: State, footing: i64) -> None:
    """Force floor override: each forced move earns one free move, which keeps across ice."""
    if footing != ICY and not game.has(SUCTION_BOOTS):
        game.may_override = footing == FORCING and game.player.chosen == NO_DIRECTION


def _clear_the_way(game: State, direction: i64, released: bool) -> i64:
    """Push any block and reveal any wall. Return the cell that he may enter, or NOWHERE."""
    goal = way_for_player(game, game.player.cell, direction, released)
    if goal < 0:
        return NOWHERE
    block = block_in(game, goal)
    if block is not None:
        if not order_push(game, block, direction):
            return NOWHERE
        start_other(game, block, direction, False)
    if is_hidden_wall(game.terrain[goal]):
        game.terrain[goal] = WALL
        return NOWHERE
    return goal


def _catch_leaver(game: State) -> None:
    """Walking into a cell on the tick that a monster leaves it is fatal. Sliding in is safe."""
    leaver = game.creatures[game.leaver]
    leaver.behind = WHOLE_STEP
    collide(game, leaver)


def _bounce(game: State, creature: Creature) -> None:
    creature.facing = BENT[4 * game.terrain[creature.cell] + (creature.facing ^ 2)]
