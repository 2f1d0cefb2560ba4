"""Carrying out rules. Only `press` can start a step, so it is left to `arrival.py`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import DIED, RUNNING, WON
from tilecade.chips.engine.lynx.animations import destroy, lose
from tilecade.chips.engine.lynx.state import MOST_SLOTS, Creature, State
from tilecade.chips.engine.lynx.tables import (
    BECOME,
    CHANGE_TIME,
    COUNT_CHIP,
    DESTROY,
    FACE,
    GIVE,
    SEND,
    SOUND,
    SPAWN,
    TAKE,
    TAKE_ALL,
    TURN,
    WIN,
    Action,
    Rule,
)

if TYPE_CHECKING:
    from mypy_extensions import i64

_MOST_SECONDS: Final = 65535


def follow_first(game: State, rules: list[Rule], cell: i64, mover: Creature) -> None:
    for rule in rules:
        if rule.fits(mover.words):
            follow(game, rule, cell, mover)
            return


def follow(game: State, rule: Rule, cell: i64, mover: Creature | None) -> None:
    for action in rule.actions:
        act(game, action, cell, mover)


def act(game: State, action: Action, cell: i64, mover: Creature | None) -> None:
    verb = action.verb
    if verb == BECOME:
        game.replace_tile(cell, action.subject)
    elif verb == SOUND:
        game.report(action.subject, cell)
    elif verb in (GIVE, TAKE, TAKE_ALL):
        _change_items(game, action)
    elif verb == SEND:
        game.signals |= action.subject
    elif verb == SPAWN:
        _spawn(game, action.subject, cell, action.detail)
    elif verb in (COUNT_CHIP, WIN, CHANGE_TIME):
        if game.outcome == RUNNING:
            _act_on_goal(game, action)
    elif mover is not None and mover.alive:
        _act_on_mover(game, action, mover)


def _change_items(game: State, action: Action) -> None:
    """A count is one byte, so the 256th key of a colour loses them all."""
    items, subject = game.items, action.subject
    has_lost = False
    if action.verb == GIVE:
        items[subject] = (items[subject] + 1) & 0xFF if action.detail else 1
        has_lost = items[subject] == 0
        if game.player.alive:
            game.player.words |= game.tables.item_words[subject]
    elif action.verb == TAKE:
        has_lost = items[subject] == 1
        items[subject] = max(0, items[subject] - 1)
    else:
        for index, count in enumerate(items):
            if count and game.tables.item_words[index] & subject:
                items[index] = 0
                has_lost = True
    if has_lost:
        game.update_player_words()


def _spawn(game: State, code: i64, cell: i64, facing: i64) -> None:
    if game.occupant(cell) is not None:
        return
    slot = game.first_free_slot()
    if slot < MOST_SLOTS:
        game.seat(Creature(slot, game.tables.species_of(code), cell, facing))
        game.claimed[cell] = 1
        game.teleports_pending = True


def _act_on_goal(game: State, action: Action) -> None:
    if action.verb == COUNT_CHIP:
        if game.chips_needed != 0:
            game.chips_needed -= 1
            if game.chips_needed == 0:
                game.update_player_words()
    elif action.verb == WIN:
        game.outcome = WON
        game.decided_tick = game.tick
        game.player.alive = False
        game.player.free = game.player.dormant = True
    elif game.time_limit:
        game.time_limit = max(1, min(game.time_limit + int(action.subject), _MOST_SECONDS))


def _act_on_mover(game: State, action: Action, mover: Creature) -> None:
    if action.verb == DESTROY:
        if mover.slot:
            destroy(game, mover, action.subject)
        else:
            lose(game, DIED, action.detail, action.subject)
    elif action.verb == TURN:
        mover.facing = (mover.facing + action.subject) & 3
    elif action.verb == FACE:
        mover.facing = action.subject
    else:
        species = game.tables.species_of(action.subject)
        if species.is_player == mover.species.is_player:
            game.hear_presses(mover)
            mover.morph(species)
            if species.is_player:
                game.update_player_words()
