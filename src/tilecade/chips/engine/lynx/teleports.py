"""The teleport phase: whatever rests on a teleport is sent on, on every tick that it is there."""

from __future__ import annotations

from bisect import bisect_left
from typing import TYPE_CHECKING

from tilecade.chips.engine.codes import TELEPORTED
from tilecade.chips.engine.lynx.permission import player_could_step, way_for
from tilecade.chips.engine.lynx.state import Creature, State
from tilecade.chips.engine.lynx.tables import TELEPORT

if TYPE_CHECKING:
    from mypy_extensions import i64


def teleport_all(game: State) -> None:
    game.teleports_pending = False
    if not game.fixtures.teleports:
        return
    for creature in reversed(game.creatures):
        if creature.behind or creature.dormant or creature.free:
            continue
        if game.footing_at(creature.cell) != TELEPORT:
            continue
        game.teleports_pending = True
        if creature.slot == 0 and creature.alive:
            _teleport_player(game, creature)
        else:
            _teleport_other(game, creature)


def _candidate(teleports: list[int], own: i64, tried: i64) -> i64:
    """They go in reverse reading order, wrapping round to end with the `own` index."""
    cell: i64 = teleports[own - 1 - tried]
    return cell


def _teleport_player(game: State, player: Creature) -> None:
    """Stuck in a teleport: once he finds no way out, he never moves freely again."""
    teleports = game.fixtures.teleports
    own: i64 = bisect_left(teleports, player.cell)
    for tried in range(len(teleports)):
        cell = _candidate(teleports, own, tried)
        if game.footing_at(cell) != TELEPORT:
            continue
        if not game.claimed[cell] and player_could_step(game, cell, player.facing):
            player.cell = cell
            player.just_teleported = True
            game.report(TELEPORTED, cell)
            return
    game.stuck = True


def _teleport_other(game: State, creature: Creature) -> None:
    """Claim erasure: a monster or block wipes the claim of each teleport that it passes over.

    Whoever is there stays, but no longer keeps others out. An animation travels as a monster does,
    and leaves its mark behind.
    """
    game.claimed[creature.cell] = False
    teleports = game.fixtures.teleports
    own: i64 = bisect_left(teleports, creature.cell)
    for tried in range(len(teleports)):
        cell = _candidate(teleports, own, tried)
        if game.footing_at(cell) != TELEPORT:
            continue
        if (
            not game.claimed[cell]
            and way_for(game, creature.words, cell, creature.facing, False) >= 0
        ):
            if creature.alive:
                game.relocate(creature, cell)
                creature.just_teleported = True
            else:
                creature.cell = cell
            break
        game.claimed[cell] = False
    game.claimed[creature.cell] = True
