"""What a tile does to whoever finishes a step onto it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine.lynx.actions import act
from tilecade.chips.engine.lynx.buttons import press
from tilecade.chips.engine.lynx.state import Creature, State
from tilecade.chips.engine.lynx.tables import ICE, PRESS, SKATES, TELEPORT, Rule

if TYPE_CHECKING:
    from mypy_extensions import i64


def arrive(game: State, creature: Creature, tile: i64) -> None:
    terrain = game.tables.tiles[tile]
    if terrain.footing == ICE:
        if not creature.words & SKATES:
            creature.facing = terrain.bends[creature.facing]
    elif terrain.footing == TELEPORT:
        game.teleports_pending = True
    for rule in terrain.on_enter:
        if rule.fits(creature.words):
            _follow(game, rule, creature.cell, creature)
            return


def _follow(game: State, rule: Rule, cell: i64, mover: Creature) -> None:
    for action in rule.actions:
        if action.verb == PRESS:
            press(game, action.subject, cell)
        else:
            act(game, action, cell, mover)
