import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.random_rules import random_rules_text
from tilecade import blocks
from tilecade.blocks import Key, Piece, Placement, Spin
from tilecade.envs import BlocksKeysEnv, BlocksPlacementsEnv

SETUPS = [("modern", 1), ("modern", 20), ("hades", 0), ("butterfly", 0), ("matrix", 0)]


@settings(max_examples=15, deadline=None)
@given(st.sampled_from(SETUPS), st.integers(0, 2**32), st.lists(st.integers(0, 999), max_size=40))
def test_the_mask_is_exactly_the_legal_placements(setup, seed, picks):
    env = BlocksPlacementsEnv(setup[0], level=setup[1])
    _, info = env.reset(seed=seed)
    game = blocks.Game(setup[0], seed, level=setup[1])
    for pick in picks:
        actions = info["action_mask"].nonzero()[0]
        assert sorted(map(env.placement_of, actions)) == sorted(game.legal_placements())
        assert sorted(map(env.action_of, game.legal_placements())) == list(actions)
        assert np.array_equal(env.action_masks(), info["action_mask"])
        if game.over:
            break
        action = actions[pick % len(actions)]
        game.play(env.placement_of(action))
        *_, info = env.step(action)
        assert str(env.game) == str(game) and not info["masked"]
    named = [action for action in range(env.action_space.n) if env.placement_of(action)]
    assert named == list(env.action_masks().nonzero()[0])


def test_the_bot_holds_and_spins_through_the_action_space():
    env, attack, spins = BlocksPlacementsEnv(reward="attack"), 0, set()
    env.reset(seed=1)
    for _ in range(60):
        placement = env.game.suggest(depth=3)
        action = env.action_of(placement)
        hold, spin, _, row, column = np.unravel_index(action, env.action_shape)
        assert (hold, list(Spin)[spin]) == (placement.piece != env.game.piece, placement.spin)
        assert (column, row) == tuple(map(min, zip(*placement.cells, strict=True)))
        attack += env.step(action)[1]
        spins.add(placement.spin)
    assert Spin.FULL in spins and env.game.hold and attack > 10


def test_a_masked_action_drops_the_piece_straight_down():
    env, game = BlocksPlacementsEnv(), blocks.Game(seed=4)
    env.reset(seed=4)
    while not game.over:
        *_, over, _, info = env.step(env.action_space.n - 1)
        game.step(Key.DROP)
        assert info["masked"] and (env.game.board, over) == (game.board, game.over)
    assert not info["action_mask"].any()


def test_an_illegal_placement_has_no_action():
    with pytest.raises(blocks.IllegalPlacementError):
        BlocksPlacementsEnv().action_of(Placement(Piece.O, ((0, 5), (0, 6), (1, 5), (1, 6))))


def test_keys_play_the_game_that_is_observed():
    env, game = BlocksKeysEnv(), blocks.Game(seed=2)
    env.reset(seed=2)
    for key in (Key.LEFT, Key.ROTATE, Key.DROP, Key.HOLD):
        seen, *_ = env.step(env.keys.index(key))
        game.step(key)
    settled = {(x, y) for x in range(10) for y in range(4) if game.board[x, y]}
    assert {(x, y) for y, x in np.argwhere(seen["board"] == 1)} == settled != set()
    assert {(x, y) for y, x in np.argwhere(seen["board"] == 2)} == set(game.piece_cells)
    assert [".IOTSZJL"[kind] for kind in seen["pieces"]] == [game.piece, game.hold, *game.queue]
    assert list(seen["status"]) == [0, 0, 0, 0, 1]


@pytest.mark.parametrize("seed", range(12))
def test_the_spaces_masks_and_pictures_fit_any_rules_file(seed, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(random_rules_text(seed))
    env = BlocksPlacementsEnv(path, render_mode="rgb_array")
    keys = BlocksKeysEnv(str(path))
    path.unlink()
    observation, info = env.reset(seed=seed)
    size, chance = env.render().shape, np.random.default_rng(seed)
    for _ in range(8):
        assert observation in env.observation_space
        actions = np.flatnonzero(info["action_mask"])
        assert sorted(map(env.placement_of, actions)) == sorted(env.game.legal_placements())
        anything = chance.integers(env.action_space.n)
        action = chance.choice(actions) if len(actions) and chance.random() < 0.7 else anything
        observation, *_, info = env.step(action)
    assert env.render().shape == size
    keys.reset(seed=seed)
    for _ in range(50):
        assert keys.step(chance.integers(keys.action_space.n))[0] in keys.observation_space
