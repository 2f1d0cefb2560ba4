import pytest

from tests.support.own_things import own_level
from tilecade import chips
from tilecade.chips import Move, Tile
from tilecade.envs import ChipsEnv

PACK = """
[[level]]
map = "~@$$SX"
[[level]]
time = 1
map = "@"
"""


@pytest.fixture(params=["ms", "lynx"])
def env(request, tmp_path):
    (tmp_path / "pack.toml").write_text(PACK)
    return ChipsEnv(tmp_path / "pack.toml", ruleset=request.param)


def test_a_step_walks_a_cell_and_chips_and_the_exit_pay(env):
    seen, _ = env.reset(seed=1)
    assert list(seen["map"][0, 0, [0, 2, 5]]) == [Tile.WATER, Tile.CHIP, Tile.EXIT]
    steps = [env.step(env.moves.index(Move.EAST)) for _ in range(4)]
    assert [step[1:3] for step in steps] == [(0.5, False), (0.5, False), (0, False), (1, True)]
    seen = steps[0][0]
    assert (list(seen["player"]), list(seen["status"])) == ([2, 0], [1, 0])
    assert list(seen["map"][:, 0, 2]) == [Tile.PLAYER_EAST, Tile.FLOOR]
    assert steps[-1][4]["is_success"]
    assert chips.Game.replay(env.game.level, env.game.solution()).outcome() is chips.Outcome.WON


def test_dying_costs_one(env):
    env.reset()
    assert env.step(env.moves.index(Move.WEST))[1:3] == (-1, True)


def test_a_reset_changes_the_level_and_its_clock_ends_the_episode(env):
    env.reset(options={"level": 2})
    env.reset()
    assert [env.step(0)[1:3] for _ in range(6)] == [(0, False)] * 5 + [(-1, True)]


def test_the_seed_is_the_games_own(env):
    env.reset(seed=77)
    assert env.game.solution().seed == 77


def test_a_level_with_definitions_gets_its_own_spaces_and_lynx():
    spare = "".join(f"[tile.spare{index}]\n" for index in range(20))
    level = own_level(f"{spare}[item.coin]\nrules = []", "@11X", {"1": "coin"})
    env = ChipsEnv(level=level)
    env.reset()
    seen = env.step(env.moves.index(Move.EAST))[0]
    assert env.observation_space.contains(seen) and env.game.ruleset is chips.Ruleset.LYNX
    assert seen["map"][0, 0, 2] == level.definitions.tile("coin") > 127
    assert list(seen["inventory"]) == [0] * 8 + [1]
    with pytest.raises(ValueError, match="other definitions"):
        env.reset(options={"level": 1})
