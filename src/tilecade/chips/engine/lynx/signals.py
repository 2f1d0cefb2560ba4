"""The signal phase: tiles and then creatures answer signals and the clock, one rule each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine.lynx.actions import follow
from tilecade.chips.engine.lynx.state import Creature, State
from tilecade.chips.engine.lynx.tables import Rule

if TYPE_CHECKING:
    from mypy_extensions import i64


def signal_all(game: State) -> None:
    """What is sent in this phase is heard in the next tick."""
    heard: i64 = game.signals
    game.signals = 0
    if not heard and not _is_any_period_due(game):
        return
    tiles = game.tables.tiles
    for cell in game.fixtures.listeners:
        rules = tiles[game.terrain[cell]].on_signal
        if rules:
            _answer(game, rules, heard, cell, game.occupant(cell))
    if game.tables.creatures_listen:
        for creature in reversed(game.creatures):
            if creature.alive and creature.species.on_signal:
                _answer(game, creature.species.on_signal, heard, creature.cell, creature)


def _is_any_period_due(game: State) -> bool:
    return any((game.tick + 1) % period == 0 for period in game.tables.periods)


def _answer(game: State, rules: list[Rule], heard: i64, cell: i64, mover: Creature | None) -> None:
    words: i64 = 0 if mover is None else mover.words
    for rule in rules:
        is_due = (game.tick + 1) % rule.period == 0 if rule.period else rule.signal & heard != 0
        if is_due and rule.fits(words):
            follow(game, rule, cell, mover)
            return
