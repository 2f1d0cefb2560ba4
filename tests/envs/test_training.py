import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from tests.support.chips import level_from_picture
from tilecade import chips
from tilecade.blocks.formats import replay_file
from tilecade.envs import (
    BlocksAfterstatesEnv,
    BlocksKeysEnv,
    BlocksPlacementsEnv,
    BlocksPlacementsVectorEnv,
    ChipsEnv,
    VersusEnv,
)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("BlocksAfterstates", {}),
        ("BlocksAfterstates", {"afterstates": "boards", "rules": "matrix", "garbage": 0.5}),
        ("BlocksPlacements", {"opponent": 1, "reward": "win"}),
        ("BlocksKeys", {"opponent": 2}),
        ("Chips", {"view": "player", "level": [1, 2, 3]}),
    ],
)
def test_the_checker_passes_and_the_masks_are_within_reach(name, options):
    env = gymnasium.make(f"tilecade/{name}-v0", **options)
    check_env(env)
    assert env.action_masks().shape == (env.action_space.n,)


def test_an_afterstate_is_what_the_placement_leaves():
    env = BlocksAfterstatesEnv(afterstates="boards")
    start = {"board": "GGGG...... GGG...GGGG GGGG.GGGGG", "queue": "TI"}
    seen, info = env.reset(seed=1, options=start)
    placements = env.game.legal_placements()
    assert info["action_mask"].sum() == len(placements)
    for action, placement in enumerate(placements):
        env.reset(seed=1, options=start)
        assert (env.action_of(placement), env.placement_of(action)) == (action, placement)
        after, *_, info = env.step(action)
        assert np.array_equal(seen["afterstates"][action], after["board"] == 1)
        assert (
            info["attack"] == 4 * (placement.spin == "full" and info["lines"] == 2)
            or info["lines"] == 1
        )


def test_the_features_are_the_standard_ones():
    env = BlocksAfterstatesEnv("matrix")
    seen, _ = env.reset(options={"board": "G.G..... G.G..... .GGGGGGG GGGGGG..", "queue": "O"})
    action = env.action_of(("O", ((6, 2), (6, 3), (7, 2), (7, 3)), "none"))
    assert dict(zip(env.features, seen["afterstates"][action], strict=True)) == {
        "landing_height": 2,
        "eroded_cells": 0,
        "row_transitions": 12,
        "column_transitions": 14,
        "holes": 3,
        "wells": 3,
        "hole_depth": 8,
        "rows_with_holes": 2,
        "lines": 0,
        "total_height": 24,
        "bumpiness": 8,
        "height": 4,
        "spin": 0,
        "hold": 0,
    }


def test_a_stream_of_garbage_comes_at_its_rate():
    env = BlocksPlacementsEnv(garbage=0.25)
    env.reset(seed=1)
    for _ in range(5):
        env.step(env.action_of(env.game.suggest(depth=1)))
    assert str(env.game.board).count("G") == 9


@pytest.mark.parametrize("kind", [BlocksPlacementsEnv, BlocksKeysEnv])
def test_an_episode_against_the_bot_is_lost_and_saved(kind, tmp_path):
    env = kind(opponent=2, reward="win")
    env.reset(seed=1)
    while not (step := env.step(4 * (env.np_random.random() < 0.1)))[2]:
        pass
    env.save_replay(tmp_path / "a.json")
    replay = replay_file.decode((tmp_path / "a.json").read_bytes())
    assert step[1] == -1 and replay.audit() == (replay.results, [])
    assert [result.ending == "survived" for result in replay.results] == [False, True]


def test_a_versus_episode_is_saved(tmp_path):
    env = VersusEnv(players=3)
    _, infos = env.reset(seed=1)
    while env.agents:
        infos = env.step(
            {a: env.action_space(a).sample(infos[a]["action_mask"]) for a in env.agents}
        )[4]
    env.save_replay(tmp_path / "a.json")
    results = replay_file.decode((tmp_path / "a.json").read_bytes()).results
    assert [each.ending != "survived" for each in results] == [g.over for g in env.games.values()]


def test_the_vector_environment_plays_as_gymnasiums_own_does():
    ours = BlocksPlacementsVectorEnv(3, reward="points", max_episode_steps=20)
    theirs = gymnasium.make_vec(
        "tilecade/BlocksPlacements-v0", 3, reward="points", max_episode_steps=20
    )
    np.testing.assert_equal(first := ours.reset(seed=5), theirs.reset(seed=5))
    masks, chance = first[1]["action_mask"], np.random.default_rng(1)
    for _ in range(70):
        actions = np.array([chance.choice([0, *mask.nonzero()[0]]) for mask in masks])
        np.testing.assert_equal(step := ours.step(actions), theirs.step(actions))
        assert step[0] in ours.observation_space
        masks = ours.action_masks()


@pytest.mark.parametrize("ruleset", chips.Ruleset)
def test_the_players_view_hides_what_is_far_or_under_a_block(ruleset):
    def seen(hidden):
        level = level_from_picture("@.B......" + ("$" if hidden else ".") + "X")
        bottom = bytearray(level.bottom)
        bottom[2] = chips.Tile.FIRE if hidden else chips.Tile.FLOOR
        level = chips.Level(top=level.top, bottom=bytes(bottom), chips_needed=0)
        return ChipsEnv(level=level, ruleset=ruleset, view="player").reset()[0]

    np.testing.assert_equal(seen(True), seen(False))
    assert seen(True)["map"].shape == (2, 9, 9) and seen(True)["map"][0, 0, 2] == chips.Tile.BLOCK


def test_each_reset_draws_a_level_from_the_list():
    env = ChipsEnv(level=[2, 5, 7])
    assert {env.reset(seed=seed) and env.game.level.number for seed in range(20)} == {2, 5, 7}


@pytest.mark.parametrize("ruleset", chips.Ruleset)
def test_two_ways_to_one_chips_position_are_equal(ruleset):
    def after(ways):
        game = chips.Game(level_from_picture("@... .... $..X", chips_needed=1), ruleset)
        for way in ways:
            for tick in range(4):
                game.push(
                    chips.Move.NONE if tick else {"R": chips.Move.EAST, "D": chips.Move.SOUTH}[way]
                )
        return game.position()

    assert len({after("RDDR"), after("DRDR"), after("DDRR")}) == 2
