"""How each monster picks its way. One that finds none still picks, and goes if it clears."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import (
    BLOB,
    EAST,
    NO_DIRECTION,
    NORTH,
    SOUTH,
    TEETH,
    TILE_COUNT,
    WALKER,
    WEST,
)
from tilecade.chips.engine.geometry import PREFERENCES, towards
from tilecade.chips.engine.lynx.permission import monster_tries
from tilecade.chips.engine.lynx.state import Creature, State

if TYPE_CHECKING:
    from mypy_extensions import i64

_TURNS: Final = [PREFERENCES.get(kind, []) for kind in range(TILE_COUNT)]
_CLOCKWISE: Final = [NORTH, EAST, SOUTH, WEST]


def choose(game: State, monster: Creature) -> i64:
    kind = monster.kind
    if kind == WALKER:
        return _walk(game, monster)
    if kind == BLOB:
        return _ooze(game, monster)
    if kind == TEETH:
        return _chase(game, monster)
    direction: i64 = NO_DIRECTION  # a swimmer has no preferences, and only ever drifts
    for turn in _TURNS[kind]:
        direction = (monster.facing + turn) & 3
        if monster_tries(game, monster, direction):
            break
    return direction


def _walk(game: State, walker: Creature) -> i64:
    if monster_tries(game, walker, walker.facing):
        return walker.facing
    direction = (walker.facing - _draw_for_walker(game)) & 3
    monster_tries(game, walker, direction)
    return direction


def _draw_for_walker(game: State) -> i64:
    """Walkers ignore the seed: their two shift registers start every level at 0."""
    high, low = game.walker_high, game.walker_low
    feedback = ~(high ^ high >> 1 ^ high >> 2) & 1
    game.walker_high = high >> 1 | low & 0x80
    game.walker_low = (low << 1 | feedback) & 0xFF
    return game.walker_high ^ game.walker_low


def _ooze(game: State, blob: Creature) -> i64:
    direction: i64 = _CLOCKWISE[game.draw_random() >> 29]
    monster_tries(game, blob, direction)
    return direction


def _chase(game: State, teeth: Creature) -> i64:
    """Odd and even step: teeth rest for four ticks in eight, and the stepping says which."""
    if (game.tick + game.stepping) & 4:
        return NO_DIRECTION
    first, second = towards(teeth.cell, game.player.cell)
    if first == NO_DIRECTION or monster_tries(game, teeth, first):
        return first
    return second if second != NO_DIRECTION and monster_tries(game, teeth, second) else first
