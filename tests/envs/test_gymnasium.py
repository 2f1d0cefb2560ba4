"""What holds for every Gymnasium environment."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import tilecade.envs  # noqa: F401

pytestmark = pytest.mark.filterwarnings("error")

KEYS, PLACEMENTS, CHIPS = "BlocksKeys", "BlocksPlacements", "Chips"
CASES = [
    *[
        (name, {"rules": rules})
        for name in (KEYS, PLACEMENTS)
        for rules in ("modern", "hades", "butterfly", "matrix")
    ],
    *[(CHIPS, {"level": 8, "ruleset": ruleset}) for ruleset in ("ms", "lynx")],
]
each_case = pytest.mark.parametrize(("name", "choices"), CASES, ids=str)


def make(name, **choices):
    return gymnasium.make(f"tilecade/{name}-v0", **choices)


def wander(env, steps):
    """Return all that is seen in some random steps, masked ones and resets among them."""
    chance, seen = np.random.default_rng(0), []
    for _ in range(steps):
        seen.append(env.step(chance.integers(env.action_space.n)))
        assert seen[-1][0] in env.observation_space
        if seen[-1][2]:
            seen.append(env.reset())
    return seen


@each_case
def test_the_checker_has_nothing_to_say(name, choices):
    check_env(make(name, **choices).unwrapped)


@each_case
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_clone_from_mid_episode_goes_on_identically(name, choices, clone):
    env = make(name, **choices)
    env.reset(seed=3)
    wander(env, 7)
    twin = clone(env)
    assert data_equivalence(wander(env, 40), wander(twin, 40), exact=True)


@pytest.mark.parametrize("name", [KEYS, PLACEMENTS])
def test_a_seed_fixes_later_episodes_too(name):
    def run(seed):
        env = make(name)
        env.reset(seed=seed)
        return wander(env, 150)

    assert data_equivalence(run(1), run(1), exact=True)
    assert not data_equivalence(run(1), run(2), exact=True)


@pytest.mark.parametrize(("name", "context"), [(KEYS, None), (PLACEMENTS, "spawn"), (CHIPS, None)])
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_both_vector_environments_agree(name, context):
    def run(mode, **choices):
        envs = gymnasium.make_vec(f"tilecade/{name}-v0", 2, mode, vector_kwargs=choices)
        envs.action_space.seed(0)
        seen = [envs.reset(seed=5), *[envs.step(envs.action_space.sample()) for _ in range(30)]]
        envs.close()
        return seen

    assert data_equivalence(run("sync"), run("async", context=context), exact=True)


@pytest.mark.parametrize("name", [KEYS, PLACEMENTS, CHIPS])
@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_the_picture_follows_the_game(name, mode):
    env = make(name, render_mode=mode)
    env.reset(seed=1)
    before = env.render()
    wander(env, 5)
    assert not np.array_equal(before, env.render())


def test_pygame_is_imported_only_for_pixels():
    code = """
import sys, gymnasium, tilecade.envs
for mode in "ansi", "rgb_array":
    for name in "BlocksKeys", "Chips":
        env = gymnasium.make(f"tilecade/{name}-v0", render_mode=mode)
        env.reset(), env.step(0), env.render()
    print("pygame" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\nTrue\n"


@pytest.mark.parametrize("name", [KEYS, PLACEMENTS, CHIPS])
def test_an_action_outside_the_space_is_refused(name):
    env = make(name).unwrapped
    env.reset()
    for action in (-1, env.action_space.n):
        with pytest.raises(ValueError, match="an action is from 0 to"):
            env.step(action)


@pytest.mark.parametrize(
    ("name", "choices", "message"),
    [
        (KEYS, {"reward": "fun"}, "reward must be one of lines, points, attack"),
        (PLACEMENTS, {"rules": "nes"}, "no rule set 'nes'; give a file, or one of modern"),
        (CHIPS, {"level": 999}, "no level 999"),
        (CHIPS, {"ticks": 0}, "at least 1 tick"),
    ],
)
def test_bad_choices_are_named(name, choices, message):
    with pytest.raises((ValueError, LookupError), match=message):
        make(name, **choices)
