import pickle

import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test

from tilecade.envs import VersusEnv

pytestmark = pytest.mark.filterwarnings("error")

MASKED = 9599


def bot_actions(env):
    return {agent: env.action_of(agent, env.games[agent].suggest(depth=2)) for agent in env.agents}


@pytest.mark.parametrize(
    "choices", [{}, {"players": 3}, {"actions": "keys"}, {"rules": "matrix"}, {"max_steps": 3}]
)
def test_the_checkers_have_nothing_to_say(choices):
    parallel_api_test(VersusEnv(**choices), num_cycles=300)
    parallel_seed_test(lambda: VersusEnv(**choices))


def test_the_last_one_standing_wins():
    env = VersusEnv()
    env.reset(seed=1)
    while env.agents:
        seen, rewards, ended, _, _ = env.step(bot_actions(env) | {"player_1": MASKED})
        assert all(seen[agent] in env.observation_space(agent) for agent in seen)
    assert rewards == {"player_0": 1, "player_1": -1} and all(ended.values())
    assert (seen["player_0"]["opponent"] == seen["player_1"]["board"]).all()


def test_attacks_arrive_and_a_pickle_goes_on_identically():
    env = VersusEnv(render_mode="ansi")
    env.reset(seed=1)
    for _ in range(80):
        env.step(bot_actions(env))
        if env.games["player_1"].incoming:
            break
    assert env.games["player_1"].incoming == env.games["player_0"].incoming > 0
    twin = pickle.loads(pickle.dumps(env))
    for _ in range(3):
        actions = dict.fromkeys(env.agents, MASKED)
        assert data_equivalence(env.step(actions), twin.step(actions), exact=True)
    assert twin.render() == env.render() and env.render().count("hold") == 2 and "G" in env.render()


def test_a_bad_step_moves_nobody():
    env = VersusEnv(render_mode="rgb_array")
    env.reset(seed=1)
    before = env.render()
    with pytest.raises(ValueError, match="no action for player_1"):
        env.step({"player_0": 0})
    assert before.shape == (384, 512, 3) and (env.render() == before).all()
