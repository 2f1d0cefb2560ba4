"""The movement phase: steps start, go on and end, and brown buttons work their traps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine.codes import BROWN_BUTTON, FLOOR, NO_DIRECTION, TRAP
from tilecade.chips.engine.lynx.arrival import arrive
from tilecade.chips.engine.lynx.state import Creature, State
from tilecade.chips.engine.lynx.steps import release, start_other, start_player

if TYPE_CHECKING:
    from mypy_extensions import i64


def move_all(game: State) -> None:
    """An animation has no speed and no direction, so all that it can do is to hold a button."""
    terrain = game.terrain
    for creature in reversed(game.creatures):
        if creature.dormant:
            continue
        if creature.behind:
            creature.forced = NO_DIRECTION
            creature.behind -= creature.speed
            if creature.behind:
                continue
            tile: i64 = terrain[creature.cell]
            if tile == FLOOR:
                continue
            arrive(game, creature, tile)
        elif _set_off(game, creature):
            continue
        if terrain[creature.cell] == BROWN_BUTTON:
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
    if trap is None:
        return
    occupant = game.occupant(trap)
    if occupant is None:
        return
    if occupant.behind == 0:
        release(game, occupant)
        return
    occupant.behind -= occupant.speed
    if occupant.behind == 0:
        arrive(game, occupant, TRAP)
