"""How a monster picks its way. One that finds none still picks, and goes if it clears."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import EAST, NO_DIRECTION, NORTH, SOUTH, WEST
from tilecade.chips.engine.geometry import towards
from tilecade.chips.engine.lynx.permission import monster_tries
from tilecade.chips.engine.lynx.state import Creature, State
from tilecade.chips.engine.lynx.tables import CHASE, FLEE, RANDOM, WANDER

if TYPE_CHECKING:
    from mypy_extensions import i64

_CLOCKWISE: Final = [NORTH, EAST, SOUTH, WEST]


def choose(game: State, monster: Creature) -> i64:
    """Odd and even step: teeth rest for four ticks in eight, and the stepping says which."""
    species = monster.species
    if species.rests and (game.tick + game.stepping) & 4:
        return NO_DIRECTION
    choice: i64 = NO_DIRECTION
    for each in species.moves:
        candidate: i64 = each
        if candidate < WANDER:
            direction = (monster.facing + candidate) & 3
        elif candidate in (CHASE, FLEE):
            direction = _by_the_player(game, monster, 2 if candidate == FLEE else 0)
        else:
            direction = _unsteered(game, monster, candidate)
        if direction != NO_DIRECTION:
            if monster_tries(game, monster, direction):
                return direction
            choice = direction
    return choice


def _by_the_player(game: State, monster: Creature, turn: i64) -> i64:
    """Return the first of the two ways, unless only the second is open."""
    first, second = towards(monster.cell, game.player.cell)
    if first == NO_DIRECTION:
        return NO_DIRECTION
    if second == NO_DIRECTION or monster_tries(game, monster, first ^ turn):
        return first ^ turn
    return second ^ turn if monster_tries(game, monster, second ^ turn) else first ^ turn


def _unsteered(game: State, monster: Creature, candidate: i64) -> i64:
    if candidate == WANDER:
        return (monster.facing - _draw_for_walker(game)) & 3
    if candidate == RANDOM:
        return _CLOCKWISE[game.draw_random() >> 29]
    return game.player.heading if game.player_stepped == game.tick - 1 else NO_DIRECTION


def _draw_for_walker(game: State) -> i64:
    """Walkers ignore the seed: their two shift registers start every level at 0."""
    high, low = game.walker_high, game.walker_low
    feedback = ~(high ^ high >> 1 ^ high >> 2) & 1
    game.walker_high = high >> 1 | low & 0x80
    game.walker_low = (low << 1 | feedback) & 0xFF
    return game.walker_high ^ game.walker_low
