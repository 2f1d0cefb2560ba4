"""Green, blue and red buttons, which act once, on arrival. Brown ones are in `moving.py`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine.codes import BLUE_BUTTON, GREEN_BUTTON, PRESSED_BUTTON
from tilecade.chips.engine.lynx.permission import way_for
from tilecade.chips.engine.lynx.state import MOST_SLOTS, Creature, State
from tilecade.chips.engine.lynx.steps import release
from tilecade.chips.engine.lynx.tables import CLONE_MACHINE

if TYPE_CHECKING:
    from mypy_extensions import i64


def press(game: State, button: i64, cell: i64) -> None:
    if button == GREEN_BUTTON:
        game.toggle_pending = not game.toggle_pending
    elif button == BLUE_BUTTON:
        game.blue_presses += 1
        game.flip_turn(game.player)
    elif not _clone(game, cell):
        return
    game.report(PRESSED_BUTTON, cell)


def toggle_walls(game: State) -> None:
    game.toggle_pending = False
    tiles = game.tables.tiles
    for cell in game.fixtures.toggle_walls:
        game.replace_tile(cell, tiles[game.terrain[cell]].toggled)


def tell_tanks(game: State) -> None:
    for creature in game.creatures:
        game.hear_presses(creature)
        creature.presses_heard = 0
    game.blue_presses = 0


def turn_tanks(game: State) -> None:
    """A tank that is in mid-step on the tick after the press misses its turn for good."""
    game.tanks_pending = False
    for creature in game.creatures:
        if creature.turn_pending:
            creature.turn_pending = False
            if creature.behind == 0:
                creature.facing ^= 2


def _clone(game: State, button: i64) -> bool:
    """It is the original that walks off. Its copy stays behind, and claims nothing."""
    machine = game.fixtures.machines.get(button)
    if machine is None or game.footing_at(machine) != CLONE_MACHINE:
        return False
    original = game.occupant(machine)
    if original is None or original.behind:
        return False
    if original is game.player:
        return release(game, original)
    if way_for(game, original.words, machine, original.facing, True) < 0:
        return False
    slot = game.first_free_slot()  # before the release, which may free a lower one
    if slot == MOST_SLOTS:
        return release(game, original)
    copy = Creature(slot, original.species, machine, original.facing)
    game.seat(copy)
    if release(game, original):
        return True
    game.unseat(copy)
    return False
