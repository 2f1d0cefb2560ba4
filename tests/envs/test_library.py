"""What learners need of the games themselves."""

import copy
import pickle
import random

import numpy as np
import pytest

from tilecade import blocks, chips
from tilecade.blocks import Key

CLONES = [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


@pytest.mark.parametrize("clone", CLONES)
def test_a_cloned_game_of_blocks_keeps_its_past_and_its_future(clone):
    game = blocks.Game(seed=5)
    start = str(game)
    game.receive(3)
    game.push(game.suggest())
    game.step(Key.LEFT, Key.DOWN)
    twin = clone(game)
    for each in (game, twin):
        for _ in range(10):
            each.play(each.suggest(depth=1))
    assert (str(twin), twin.score) == (str(game), game.score)
    twin.pop()
    assert str(twin) == start != str(game)


@pytest.mark.parametrize("clone", CLONES)
@pytest.mark.parametrize("ruleset", list(chips.Ruleset))
def test_a_game_of_chips_cloned_at_any_tick_ends_the_same(clone, ruleset):
    pack = chips.open_pack("builtin")
    run = next(run for run in pack.solutions if (run.level_number, run.ruleset) == (8, ruleset))
    game = chips.Game(pack.level(8), ruleset, seed=run.seed, step=run.step)
    for tick, move in enumerate(run.inputs):
        game.push(move)
        if tick % 37 == 0:
            game = clone(game)
    twin = clone(game)
    assert twin.outcome() is chips.Outcome.WON and twin.solution().moves == run.moves
    twin.pop()
    assert twin.tick == game.tick - 1


@pytest.mark.parametrize("rules", ["modern", "hades", "butterfly", "matrix"])
def test_the_suggestion_is_legal_wherever_the_piece_has_got_to(rules):
    game, chance = blocks.Game(rules, 1), random.Random(1)
    for _ in range(30):
        game.step(*chance.choices([Key.LEFT, Key.RIGHT, Key.ROTATE, Key.HOLD], k=2))
        placement = game.suggest(depth=2)
        assert placement in game.legal_placements()
        game.play(placement)
        if game.over:
            break
    assert game.lines >= 3


def test_a_placement_may_be_spelled_with_strings_and_arrays_in_any_order():
    game = blocks.Game(queue="O")
    cells = tuple(map(tuple, np.array([(9, 1), (8, 0), (9, 0), (8, 1)])))
    assert not game.is_legal(blocks.Placement("O", cells[:3], "none"))
    assert not game.is_legal(blocks.Placement("O", cells, "full"))
    game.play(blocks.Placement("O", cells, "none"))
    assert str(game.board) == "........OO\n........OO"


def test_a_game_that_is_over_has_no_suggestion():
    game = blocks.Game()
    while not game.over:
        game.step(Key.DROP)
    with pytest.raises(ValueError, match="no piece"):
        game.suggest()


def test_check_and_solve_take_a_level_and_a_rulesets_name():
    level = chips.decode_text(b'[[level]]\npassword = "ABCD"\nmap = "@.X"').level(1)
    assert chips.check(level, "lynx") == []
    assert chips.solve(level, "lynx").solution.ruleset is chips.Ruleset.LYNX
    assert chips.Severity.ERROR in [finding.severity for finding in chips.check(chips.Level())]
