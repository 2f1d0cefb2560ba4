"""Deaths, and the splashes and explosions that take over the slots of the dead."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import (
    CELLS,
    COLLIDED,
    DIED,
    NO_DIRECTION,
    PERISHED,
    RUNNING,
)
from tilecade.chips.engine.geometry import OFFSETS
from tilecade.chips.engine.lynx.state import HEAD, WHOLE_STEP, Creature, State
from tilecade.chips.engine.lynx.tables import ANIMATION

if TYPE_CHECKING:
    from mypy_extensions import i64

ENDING_TICKS: Final = 13
_SHORTER_TIMER: Final = 10


def destroy(game: State, creature: Creature, animation: i64) -> None:
    """Splash delay: the animation bars the player from its cell for 11 or 12 ticks, by parity.

    `animation` is SPLASHED, EXPLODED or PERISHED.
    """
    if creature.slot > 0:
        game.claimed[creature.cell] = 0
        if creature.alive:
            game.census[creature.cell] -= HEAD + creature.slot
    if creature.behind == WHOLE_STEP:
        creature.behind = 0
        origin = creature.cell - OFFSETS[creature.facing]
        if 0 <= origin < CELLS:
            creature.cell = origin
    creature.morph(ANIMATION)
    creature.kind = animation
    creature.alive = creature.just_teleported = creature.turn_pending = False
    creature.free = False
    creature.chosen = creature.forced = NO_DIRECTION
    creature.speed = 0
    creature.timer = _SHORTER_TIMER + ((game.tick + game.stepping) & 1)
    game.marked[creature.cell] = 1
    game.teleports_pending = True
    game.report(animation, creature.cell)


def lose(game: State, outcome: i64, cause: i64, animation: i64) -> None:
    """The world runs on a little. A dead player who is struck again only prolongs that."""
    if game.outcome == RUNNING:
        game.outcome = outcome
        game.cause = cause
        game.decided_tick = game.tick
    game.countdown = ENDING_TICKS
    destroy(game, game.player, animation)


def collide(game: State, other: Creature) -> None:
    lose(game, DIED, COLLIDED, PERISHED)
    destroy(game, other, PERISHED)


def age(game: State, animation: Creature) -> None:
    animation.timer -= 1
    if animation.timer < 0:
        _end(game, animation)


def cut_short(game: State, cell: i64) -> None:
    """A monster or block that heads for an animation ends it early."""
    for creature in game.creatures:
        if creature.cell == cell and not creature.alive and not creature.free:
            _end(game, creature)
            return


def _end(game: State, animation: Creature) -> None:
    game.marked[animation.cell] = 0
    game.vacate(animation)
