"""The movement phase: steps start, go on and end, and brown buttons work their traps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine.codes import NO_DIRECTION
from tilecade.chips.engine.lynx.arrival import arrive
from tilecade.chips.engine.lynx.state import Creature, State
from tilecade.chips.engine.lynx.steps import release, start_other, start_player
from tilecade.chips.engine.lynx.tables import BROWN_BUTTON, TRAP

if TYPE_CHECKING:
    from mypy_extensions import i64


def move_all(game: State) -> None:
    """An animation has no speed and no direction, so all that it can do is to hold a button."""
    terrain, floor = game.terrain, game.plain_floor
    footings = game.tables.footings
    for creature in reversed(game.creatures):
        if creature.dormant:
            continue
        if creature.behind:
            creature.forced = NO_DIRECTION
            creature.behind -= creature.speed
            if creature.behind:
                continue
            tile: i64 = terrain[creature.cell]
            if tile == floor:
                continue
            arrive(game, creature, tile)
            if not creature.alive:
                continue
        elif _set_off(game, creature):
            continue
        tile = terrain[creature.cell]
        if tile != floor and footings[tile] == BROWN_BUTTON:
            _work_trap(game, creature.cell)


def _set_off(game: State, creature: Creature) -> bool:
    """Return whether it left or died trying. A blocked choice never falls back on a slide."""
    direction = creature.chosen if creature.chosen != NO_DIRECTION else creature.forced
    if direction == NO_DIRECTION:
        return False
    creature.forced = NO_DIRECTION
    if creature.slot:
        has_left = start_other(game, creature, direction, False)
    else:
        has_left = start_player(game, direction, False)
    creature.chosen = NO_DIRECTION
    return has_left or not creature.alive


def _work_trap(game: State, button: i64) -> None:
    """A trap never opens: each held button gives its occupant one extra move in every tick.

    That also hurries along whatever is still on its way in.
    """
    trap = game.fixtures.traps.get(button)
    if trap is None or game.footing_at(trap) != TRAP:
        return
    occupant = game.occupant(trap)
    if occupant is None:
        return
    if occupant.behind == 0:
        release(game, occupant)
        return
    occupant.behind -= occupant.speed
    if occupant.behind == 0:
        arrive(game, occupant, game.terrain[trap])
