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
    # So that a crowd with no way out does not take time by the square of its number.
    is_shut: dict[tuple[int, int], bool] = {}  # by words and facing, once such a mover has failed
    claims: list[int] = []  # once any has failed, no other teleports are claimed
    for creature in reversed(game.creatures):
        if creature.behind or creature.dormant or creature.free:
            continue
        if game.footing_at(creature.cell) != TELEPORT:
            continue
        game.teleports_pending = True
        if creature.slot == 0 and creature.alive:
            _teleport_player(game, creature)
            continue
        mover = (creature.words, creature.facing)
        if is_shut and is_shut.get(mover):
            while claims:
                game.claimed[claims.pop()] = 0
        elif not _teleport_other(game, creature) and mover not in is_shut:
            is_shut[mover] = not _has_way_out(game, creature)
        game.claimed[creature.cell] = 1
        if is_shut:
            claims.append(creature.cell)


def _has_way_out(game: State, creature: Creature) -> bool:
    """Asked while no teleport is claimed. Only those claims change in this phase, so a no holds."""
    for cell in game.fixtures.teleports:
        is_teleport = game.footing_at(cell) == TELEPORT
        if is_teleport and way_for(game, creature.words, cell, creature.facing, False) >= 0:
            return True
    return False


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


def _teleport_other(game: State, creature: Creature) -> bool:
    """Claim erasure: a monster or block wipes the claim of each teleport that it passes over.

    Whoever is there stays, but no longer keeps others out. An animation travels as a monster does,
    and leaves its mark behind. Return whether it found a way out.
    """
    game.claimed[creature.cell] = 0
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
            return True
        game.claimed[cell] = 0
    return False
