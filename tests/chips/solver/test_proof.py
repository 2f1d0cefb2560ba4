from dataclasses import replace
from random import Random

import pytest

from tests.support.chips import level_from_picture, random_level, random_moves
from tests.support.corpus import expected_rows, run_of
from tilecade.chips import Ruleset, Tile
from tilecade.chips.engine.codes import RUNNING, WON
from tilecade.chips.runs.start import start_engine
from tilecade.chips.solver import Result, solve
from tilecade.chips.solver.proof import is_unsolvable


@pytest.mark.parametrize("ruleset", Ruleset)
@pytest.mark.parametrize(
    "picture", ["@..", "@#X", "@HX", "@RX", "@RrX", "$@SX", "$@S$X", "@~X", "w@&X", "@*X", "@[X"]
)
def test_an_exit_that_is_shut_off_is_proved_so(ruleset, picture):
    level = level_from_picture(picture, chips_needed=2)
    assert solve(level, ruleset).result is Result.UNSOLVABLE


@pytest.mark.parametrize("buried", [Tile.WATER, Tile.FIRE])
def test_a_buried_hazard_proves_nothing_under_ms(buried):
    level = level_from_picture("@1X", {"1": (Tile.CHIP, buried)})
    assert not is_unsolvable(start_engine(level, Ruleset.MS))


def test_no_level_with_a_public_solution_is_called_unsolvable():
    runs = [run_of(row) for row in expected_rows() if row["outcome"] == "won"]
    games = {(level, solution.ruleset) for level, solution in runs}
    assert len(games) > 800
    assert [game[0].label for game in games if is_unsolvable(start_engine(*game))] == []


@pytest.mark.parametrize(
    ("ruleset", "odd"), [(Ruleset.MS, False), (Ruleset.MS, True), (Ruleset.LYNX, False)]
)
def test_no_position_from_which_random_play_wins_is_called_unsolvable(ruleset, odd):
    chance, wins = Random(1), 0
    for _ in range(250):
        level = random_level(chance, odd)
        level = replace(level, top=level.top.replace(bytes([Tile.GRAVEL]), bytes([Tile.EXIT])))
        engine = start_engine(level, ruleset, seed=chance.randrange(99))
        positions = []
        for move in random_moves(chance, 100):
            if engine.outcome == RUNNING:
                positions.append(engine.copy())
                engine.waiting = move
                engine.step()
        if engine.outcome == WON:
            wins += 1
            assert not any(map(is_unsolvable, positions[::5]))
    assert wins > 5
