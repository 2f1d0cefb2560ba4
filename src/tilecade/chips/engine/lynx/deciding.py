"""The decision phase: all at rest learn where they are forced, and choose where to go."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import EAST, NO_DIRECTION, NO_MOVE, NORTH, SOUTH, WEST
from tilecade.chips.engine.geometry import OFFSETS
from tilecade.chips.engine.lynx.animations import age
from tilecade.chips.engine.lynx.monsters import choose
from tilecade.chips.engine.lynx.permission import player_tries
from tilecade.chips.engine.lynx.state import Creature, State
from tilecade.chips.engine.lynx.tables import CLONE_MACHINE, FIRM, FORCE, ICE, TRAP

if TYPE_CHECKING:
    from mypy_extensions import i64

# The vertical and the horizontal part of each move that Lynx takes. It ignores clicks.
_VERTICALS: Final = {NO_MOVE: NO_DIRECTION, 1 << NORTH: NORTH, 1 << SOUTH: SOUTH}
_HORIZONTALS: Final = {NO_MOVE: NO_DIRECTION, 1 << WEST: WEST, 1 << EAST: EAST}
_PARTS: Final = {
    one | other: (vertical, horizontal)
    for one, vertical in _VERTICALS.items()
    for other, horizontal in _HORIZONTALS.items()
    if one | other != NO_MOVE
}


def decide_all(game: State) -> None:
    terrain, floor = game.terrain, game.plain_floor
    for creature in reversed(game.creatures):
        if creature.dormant:
            continue
        if not creature.alive:
            age(game, creature)
        elif not creature.behind:
            creature.speed = 0
            tile: i64 = terrain[creature.cell]
            footing: i64 = FIRM if tile == floor else game.footing_of(creature)
            if not creature.slot:
                _decide_for_player(game, creature, footing)
            elif footing == FIRM and not creature.is_block:
                creature.chosen = choose(game, creature)
            else:
                _decide_for_other(game, creature, footing)


def _decide_for_other(game: State, creature: Creature, footing: i64) -> None:
    if footing in (FIRM, TRAP, CLONE_MACHINE):
        creature.dormant = True  # until it is pushed or released, or it or its tile changes
        return
    creature.forced = _forced_direction(game, creature, footing)
    if creature.forced == NO_DIRECTION and not creature.is_block:
        creature.chosen = choose(game, creature)


def _forced_direction(game: State, creature: Creature, footing: i64) -> i64:
    """Nothing is forced on the first tick, so whoever starts on ice may walk off it."""
    if game.tick == 0:
        return NO_DIRECTION
    if footing == FORCE:
        arrow = game.tables.tiles[game.terrain[creature.cell]].arrow
        if arrow != NO_DIRECTION:
            return arrow
        game.force_direction = (game.force_direction - 1) & 3  # not random at all: clockwise
        return game.force_direction
    if footing == ICE or creature.just_teleported:
        creature.just_teleported = False
        return creature.facing
    return NO_DIRECTION


def _decide_for_player(game: State, player: Creature, footing: i64) -> None:
    move = game.waiting
    game.waiting = NO_MOVE
    if footing != FIRM and not (footing == ICE and game.stuck):
        player.forced = _forced_direction(game, player, footing)
    is_free = player.forced == NO_DIRECTION or (footing == FORCE and game.may_override)
    if move != NO_MOVE and is_free and not game.stuck and move in _PARTS:
        game.move_mattered = True
        vertical, horizontal = _PARTS[move]
        player.chosen = _steer(game, vertical, horizontal)
        game.target_cell = player.cell + OFFSETS[player.chosen]
    elif player.forced == NO_DIRECTION:
        game.bump_muted = False


def _steer(game: State, vertical: i64, horizontal: i64) -> i64:
    if vertical == NO_DIRECTION or horizontal == NO_DIRECTION:
        direction = horizontal if vertical == NO_DIRECTION else vertical
        player_tries(game, direction)
        return direction
    if game.player.facing == vertical:
        return _slap(game, vertical, horizontal)
    if game.player.facing == horizontal:
        return _slap(game, horizontal, vertical)
    return horizontal if player_tries(game, horizontal) else vertical


def _slap(game: State, ahead: i64, aside: i64) -> i64:
    """Block slapping: both ways are always tried, so he pushes a block aside as he walks past."""
    may_go_ahead = player_tries(game, ahead)
    may_go_aside = player_tries(game, aside)
    return aside if may_go_aside and not may_go_ahead else ahead
