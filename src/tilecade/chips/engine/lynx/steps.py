"""Starting a step, which is when pushes and all three kinds of collision happen.

A step covers part of its distance as it starts, but never all. So nothing here leads to an
arrival, and only a straight row of pushes can nest.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import BUMPED, FORCED, NO_DIRECTION, PUSHED_BLOCK, SKATED
from tilecade.chips.engine.lynx.actions import follow_first
from tilecade.chips.engine.lynx.animations import collide, cut_short
from tilecade.chips.engine.lynx.permission import (
    admits_player,
    obstacle_in,
    order_push,
    terrain_ahead,
    way_for,
    way_for_player,
)
from tilecade.chips.engine.lynx.state import NOBODY, NOWHERE, WHOLE_STEP, Creature, State
from tilecade.chips.engine.lynx.tables import FORCE, HARMLESS, ICE, SUCTION

if TYPE_CHECKING:
    from mypy_extensions import i64

_WALKING_SPEED: Final = 2
_SLIDING_SPEED: Final = 4


def release(game: State, creature: Creature) -> bool:
    """Start it out of a trap or clone machine, out of turn. Return whether it got away."""
    if creature.slot == 0:
        return start_player(game, creature.facing, True)
    return start_other(game, creature, creature.facing, True)


def start_other(game: State, creature: Creature, direction: i64, released: bool) -> bool:
    """Return whether the monster or block is on its way."""
    creature.facing = direction
    origin = creature.cell
    goal = way_for(game, creature.words, origin, direction, released)
    if goal >= 0 and game.claimed[goal]:
        goal = _push_ahead(game, creature, goal, released)
    if goal < 0:
        _bounce(game, creature)
        return False
    if game.marked[goal]:
        cut_short(game, goal)
    if creature.is_block:
        if creature.chosen != NO_DIRECTION:
            game.report(PUSHED_BLOCK, goal)
    elif origin == game.target_cell and not creature.words & HARMLESS:
        game.leaver = creature.slot
    game.relocate(creature, goal)
    creature.heading = direction
    creature.chosen = NO_DIRECTION
    creature.dormant = False
    if goal == game.player.cell and not game.player.free:
        creature.behind = WHOLE_STEP
        collide(game, creature)
        return False
    speed: i64 = _SLIDING_SPEED if game.footing_of(creature) in (ICE, FORCE) else _WALKING_SPEED
    if creature.species.is_slow:
        speed >>= 1
    creature.speed = speed
    creature.behind = WHOLE_STEP - speed
    if game.tables.has_leave_rules:
        _leave(game, creature, origin)
    return True


def _push_ahead(game: State, pusher: Creature, goal: i64, released: bool) -> i64:
    """The block starts first, and the pusher is tested again: a `leave` rule may have barred it."""
    block = game.occupant(goal)
    assert block is not None
    start_other(game, block, pusher.facing, False)
    if game.claimed[goal]:
        return NOWHERE
    return way_for(game, pusher.words, pusher.cell, pusher.facing, released)


def start_player(game: State, direction: i64, released: bool) -> bool:
    """Return whether he is on his way."""
    player = game.player
    player.facing = direction
    origin = player.cell
    _update_override(game, game.footing_of(player))
    goal = _clear_the_way(game, direction, released)
    if not player.alive:  # a rule has ended the game
        return False
    if goal < 0:
        if not game.bump_muted:
            game.bump_muted = True
            game.report(BUMPED, origin)
        _bounce(game, player)
        return False
    if game.leaver != NOBODY:
        _catch_leaver(game)
        return False
    player.cell = goal
    player.heading = direction
    player.behind = WHOLE_STEP
    player.chosen = NO_DIRECTION
    game.player_stepped = game.tick
    game.bump_muted = False
    other = game.other_occupant(goal)
    if other is not None:
        collide(game, other)
        return False
    footing = game.footing_of(player)
    speed: i64 = _WALKING_SPEED
    if footing in (ICE, FORCE):
        game.report(SKATED if footing == ICE else FORCED, goal)
        speed = _SLIDING_SPEED
    player.speed = 0 if game.stuck else speed
    player.behind -= player.speed
    if game.tables.has_leave_rules:
        _leave(game, player, origin)
    return True


def _update_override(game: State, footing: i64) -> None:
    """Force floor override: each forced move earns one free move, which keeps across ice."""
    if footing != ICE and not game.player.words & SUCTION:
        game.may_override = footing == FORCE and game.player.chosen == NO_DIRECTION


def _clear_the_way(game: State, direction: i64, released: bool) -> i64:
    """Push any block, and bump any tile. Return the cell that he may enter, or NOWHERE."""
    goal = way_for_player(game, game.player.cell, direction, released)
    if goal < 0:
        return NOWHERE
    is_admitted = admits_player(game, goal)
    obstacle = obstacle_in(game, goal)
    if obstacle is not None:
        may_change = len(game.tables.tiles[game.terrain[goal]].on_leave) > 0
        if not _push(game, obstacle, direction):
            return NOWHERE
        if may_change:  # the block's `leave` rule may have barred or filled the cell
            is_admitted = admits_player(game, goal)
            is_barred = way_for_player(game, game.player.cell, direction, released) < 0
            if is_barred or obstacle_in(game, goal) is not None:
                return NOWHERE
    if not is_admitted:
        follow_first(game, terrain_ahead(game, goal).on_bump, goal, game.player)
        return NOWHERE
    return goal


def _push(game: State, block: Creature, direction: i64) -> bool:
    """Return whether the block has gone, and left nothing harmless in its place."""
    origin = block.cell
    if not order_push(game, block, direction):
        return False
    start_other(game, block, direction, False)
    block.chosen = NO_DIRECTION
    other = game.other_occupant(origin)
    return other is None or (other is not block and not other.words & HARMLESS)


def _catch_leaver(game: State) -> None:
    """Walking into a cell on the tick that a monster leaves it is fatal. Sliding in is safe."""
    leaver = game.creatures[game.leaver]
    leaver.behind = WHOLE_STEP
    collide(game, leaver)


def _bounce(game: State, creature: Creature) -> None:
    if game.footing_of(creature) == ICE:
        creature.facing = game.tables.tiles[game.terrain[creature.cell]].bends[creature.facing ^ 2]


def _leave(game: State, creature: Creature, origin: i64) -> None:
    follow_first(game, game.tables.tiles[game.terrain[origin]].on_leave, origin, creature)
