"""Redo, and switching gravity off."""

import pytest

from tests.support.blocks import BUILT_IN, MODERN, frames_until, picture_of, tap, wait
from tilecade.blocks.engine.controls import DOWN, DROP, FLOAT, HOLD, LEFT, REDO, RELEASE, UNDO
from tilecade.blocks.engine.game import Game

every_rule_set = pytest.mark.parametrize("rules", BUILT_IN, ids=lambda rules: rules.name)


def position(game):
    return picture_of(game), game.piece.kind, game.held, game.queue.peek(5), game.tally.score


def place(game):
    pieces = game.tally.pieces
    game.step([DROP, DROP + RELEASE] if DROP in game.rules.actions else [DOWN])
    frames_until(game, lambda: game.tally.pieces > pieces)
    game.step([DOWN + RELEASE])
    frames_until(game, lambda: game.piece)
    return position(game)


@every_rule_set
def test_redo_retraces_each_undo_and_then_does_nothing(rules):
    game = Game(rules, 3, undoable=True)
    positions = [position(game), place(game), place(game)]
    for key, at in [
        (UNDO, 1),
        (UNDO, 0),
        (UNDO, 0),
        (REDO, 1),
        (UNDO, 0),
        (REDO, 1),
        (REDO, 2),
        (REDO, 2),
    ]:
        game.step([key])
        assert position(game) == positions[at]


def test_placing_a_piece_forgets_what_was_undone():
    game = Game(MODERN, 3, undoable=True)
    place(game)
    game.step([UNDO])
    tap(game, HOLD, LEFT)
    after = place(game)
    game.step([REDO])
    assert position(game) == after


@every_rule_set
def test_a_floating_piece_neither_falls_nor_locks_until_gravity_is_back(rules):
    game = Game(rules, 3, undoable=True)
    game.step([FLOAT])
    cells = game.piece_cells()
    wait(game, 300)
    assert game.piece_cells() == cells
    game.step([DOWN if DOWN in rules.actions else FLOAT])
    frames_until(game, lambda: game.piece_cells() != cells)


def test_at_20g_the_next_piece_floats_and_lands_when_gravity_is_back():
    game = Game(MODERN, 3, level=20, undoable=True)
    game.step([FLOAT])
    wait(game, 100)
    assert game.tally.pieces == 0
    tap(game, DROP)
    assert not game.piece.is_grounded()
    game.step([FLOAT])
    assert game.piece.is_grounded()


def test_the_aids_are_only_for_practice():
    game = Game(MODERN, 3)
    after = place(game)
    game.step([UNDO, FLOAT])
    assert position(game) == after and not game.floating
