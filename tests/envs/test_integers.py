"""NumPy's integers are as good as Python's, and floats are refused, pure or compiled."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from tilecade import blocks, chips
from tilecade.chips import editing
from tilecade.chips.solver import solve
from tilecade.envs import BlocksKeysEnv, BlocksPlacementsEnv, ChipsEnv, VersusEnv

LEVEL = chips.open_pack("builtin").level(1)
BROWN, TRAP = chips.Tile.BROWN_BUTTON, chips.Tile.TRAP
WIRED = editing.paint(editing.paint(LEVEL, [(20, 20)], BROWN), [(25, 25)], TRAP)
CLIP = editing.copy(WIRED, (20, 20), (25, 25))
FLAT_I = ((0, 0), (1, 0), (2, 0), (3, 0))


def spots(n, *pairs):
    return [(n(x), n(y)) for x, y in pairs]


def placement(n):
    return blocks.Placement(blocks.Piece.I, tuple(spots(n, *FLAT_I)))


def after(thing, work):
    return work(thing), thing


def run(n):
    numbers = {"level_number": n(1), "ticks": n(9), "seed": n(3), "step": n(4)}
    moves = tuple(spots(n, (0, 8), (4, 8)))
    return chips.Solution(password="", ruleset=chips.Ruleset.LYNX, moves=moves, **numbers)


def played(level):
    game = chips.Game(level, "ms")
    game.push(chips.Move.EAST)
    return level, str(game), chips.encode_dat(chips.Pack(levels=(level,)))


def reset(env, **choices):
    env.reset(**choices)
    return env.games if isinstance(env, VersusEnv) else env.game


def moved_to(index):
    document = editing.Document(chips.open_pack("builtin"))
    document.move_to(index)
    return document.index, document.level


CALLS = {
    "seed": lambda n: blocks.Game(seed=n(3)),
    "level": lambda n: blocks.Game(level=n(3), levels_rise=np.True_),
    "receive": lambda n: after(blocks.Game(), lambda game: game.receive(n(3))),
    "suggest": lambda n: blocks.Game().suggest(depth=n(2), width=n(2)),
    "step": lambda n: after(blocks.Game(), lambda game: game.step(n(3))),
    "push": lambda n: after(blocks.Game(queue="I"), lambda game: game.push(placement(n))),
    "keys_for": lambda n: blocks.Game(queue="I").keys_for(placement(n)),
    "board": lambda n: blocks.Game(board="G......... " * 15).board[n(0), n(14)],
    "page": lambda n: blocks.Game.from_fumen("v115@vhAAgH", n(0)),
    "fumen": lambda n: blocks.encode_fumen([blocks.FumenPage("", placement(n))] * 2),
    "chips seed": lambda n: chips.Game(LEVEL, "lynx", seed=n(3), step=n(1), force_direction=n(2)),
    "move": lambda n: after(chips.Game(LEVEL, "ms"), lambda game: game.push(n(8))),
    "click": lambda n: chips.click(n(9), n(9)),
    "tile_at": lambda n: chips.Game(WIRED, "ms").tile_at(n(25), n(25)),
    "numbers": lambda n: played(replace(LEVEL, number=n(2), time_limit=n(99), chips_needed=n(1))),
    "layer": lambda n: played(replace(LEVEL, top=np.array([n(tile) for tile in LEVEL.top]))),
    "monsters": lambda n: played(replace(LEVEL, monsters=(chips.Point(n(20), n(20)),))),
    "wires": lambda n: played(replace(WIRED, trap_wires=[spots(n, (20, 20), (25, 25))])),
    "run": lambda n: (run(n), chips.Game.replay(LEVEL, run(n))),
    "runs": lambda n: chips.SolutionSet(ruleset=chips.Ruleset.MS, reached=((n(1), "ABCD"),)),
    "pack": lambda n: chips.Pack(levels=(LEVEL,), last_level=n(1)),
    "pack.level": lambda n: chips.Pack(levels=(LEVEL,)).level(n(1)),
    "solve": lambda n: solve(LEVEL, chips.Ruleset.MS, seconds=0, megabytes=n(100)),
    "paint": lambda n: editing.paint(LEVEL, spots(n, (20, 20)), n(64)),
    "erase": lambda n: editing.erase(WIRED, spots(n, (20, 20))),
    "editing.tile_at": lambda n: editing.tile_at(WIRED, (n(20), n(20))),
    "lay_path": lambda n: editing.lay_path(LEVEL, spots(n, (25, 25), (20, 20)), n(12)),
    "line": lambda n: editing.line(*spots(n, (30, 30), (1, 2))),
    "box": lambda n: editing.box(*spots(n, (30, 30), (1, 2))),
    "flood": lambda n: editing.flood(WIRED, (n(20), n(20))),
    "connect": lambda n: editing.connect(WIRED, *spots(n, (20, 20), (25, 25))),
    "disconnect": lambda n: editing.disconnect(WIRED, (n(20), n(20))),
    "list_monster": lambda n: editing.list_monster(LEVEL, (n(20), n(20)), n(0)),
    "cut": lambda n: editing.cut(WIRED, *spots(n, (20, 20), (25, 25))),
    "paste": lambda n: editing.paste(LEVEL, CLIP, (n(10), n(10))),
    "editing.move": lambda n: editing.move(WIRED, CLIP, (n(10), n(10))),
    "move_to": lambda n: moved_to(n(2)),
    "keys env": lambda n: reset(BlocksKeysEnv(level=n(2)), seed=n(3)),
    "chips env": lambda n: reset(ChipsEnv(level=n(2), ticks=n(2)), seed=n(3)),
    "versus env": lambda n: reset(VersusEnv(players=n(3), max_steps=n(9)), seed=n(3)),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@pytest.mark.parametrize("kind", [np.int64, np.int8, np.uint8])
def test_numpy_integers_give_the_same_and_none_is_kept(call, kind):
    result = pickle.dumps(call(kind))
    assert b"numpy" not in result
    assert result == pickle.dumps(call(int))


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_floats_are_refused_by_name(call):
    call(int)
    with pytest.raises(TypeError, match="must be an integer, not"):
        call(float)


def test_a_placement_may_have_its_cells_in_an_array():
    env = BlocksPlacementsEnv()
    env.reset(seed=1)
    plain = env.game.suggest(depth=1)
    assert env.action_of(plain._replace(cells=np.array(plain.cells))) == env.action_of(plain)


@pytest.mark.parametrize("kind", [BlocksKeysEnv, BlocksPlacementsEnv, ChipsEnv, VersusEnv])
def test_reset_refuses_an_unknown_option(kind):
    with pytest.raises(ValueError, match=r"no option 'levle'; it takes level"):
        kind().reset(options={"levle": 2})


@pytest.mark.parametrize("kind", [BlocksKeysEnv, BlocksPlacementsEnv, VersusEnv])
def test_a_level_given_to_reset_stays_unless_it_is_refused(kind):
    env = kind()
    env.reset(options={"level": 7})
    with pytest.raises(ValueError, match="first level"):
        env.reset(options={"level": -1})
    games = reset(env)
    assert (games["player_1"] if kind is VersusEnv else games).level == 7
