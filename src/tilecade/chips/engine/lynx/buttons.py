"""Green, blue and red buttons, which act once, on arrival. Brown ones are in `moving.py`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine.codes import (
    BLUE_BUTTON,
    CLONE_MACHINE,
    GREEN_BUTTON,
    PRESSED_BUTTON,
    RED_BUTTON,
    TANK,
)
from tilecade.chips.engine.lynx.state import MOST_SLOTS, Creature, State
from tilecade.chips.engine.lynx.steps import release
from tilecade.chips.engine.lynx.terrain import FOOTING, ICY, TOGGLED

if TYPE_CHECKING:
    from mypy_extensions import i64


def press(game: State, button: i64, cell: i64) -> None:
    if button == GREEN_BUTTON:
        game.toggle_pending = not game.toggle_pending
    elif button == BLUE_BUTTON:
        _signal_tanks(game)
    elif button == RED_BUTTON and not _clone(game, cell):
        return
    game.report(PRESSED_BUTTON, cell)


def toggle_walls(game: State) -> None:
    game.toggle_pending = False
    for cell in game.fixtures.toggle_walls:
        game.terrain[cell] = TOGGLED[game.terrain[cell]]


def _signal_tanks(game: State) -> None:
    for creature in game.creatures:
        if creature.kind == TANK:
            tile = game.terrain[creature.cell]
            if FOOTING[tile] != ICY and tile != CLONE_MACHINE:
                creature.turn_pending = not creature.turn_pending
                game.tanks_pending = True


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
    if machine is None:
        return False
    original = game.occupant(machine)
    if original is None:
        return False
    slot = _first_free_slot(game)  # before the release, which may free a lower one
    if not release(game, original):
        return False
    if slot < MOST_SLOTS and original is not game.player:
        game.seat(Creature(slot, original.kind, machine, original.facing))
    return True


def _first_free_slot(game: State) -> i64:
    for creature in game.creatures:
        if creature.free and creature.slot > 0:
            return creature.slot
    return len(game.creatures)
