"""The Python API, under both rulesets."""

import pytest

from tests.support.chips import level_from_picture
from tilecade import chips
from tilecade.chips import Move, Tile

pytestmark = pytest.mark.parametrize("ruleset", list(chips.Ruleset))


def walk(game, *moves):
    return [event for move in moves for held in (move, 0, 0, 0) for event in game.push(held)]


def test_a_level_is_played_read_and_printed(ruleset):
    game = chips.Game(level_from_picture("@r$SX", chips_needed=1, time_limit=9), ruleset)
    events = walk(game, Move.EAST, Move.EAST)
    assert events == [(chips.EventKind.TOOK_ITEM, (1, 0)), (chips.EventKind.TOOK_CHIP, (2, 0))]
    assert (game.player, game.inventory, game.chips_needed) == ((2, 0), {Tile.RED_KEY: 1}, 0)
    assert str(game).splitlines()[0].startswith("..@SX#")
    assert (game.tile_at(3, 0), game.outcome(), game.seconds_left) == (Tile.SOCKET, None, 9)
    walk(game, Move.EAST, Move.EAST)
    assert game.outcome() is chips.Outcome.WON


def test_the_tiles_follow_push_pop_and_restore(ruleset):
    game = chips.Game(level_from_picture("@."), ruleset)
    seen = [game.tile_at(1, 0)]
    game.push(Move.EAST)
    moved = game.snapshot()
    seen.append(game.tile_at(1, 0))
    game.pop()
    seen.append(game.tile_at(1, 0))
    game.restore(moved)
    seen.append(game.tile_at(1, 0))
    assert seen == [Tile.FLOOR, Tile.PLAYER_EAST] * 2


def test_a_death_names_its_cause_and_can_be_popped(ruleset):
    game = chips.Game(level_from_picture("@~"), ruleset)
    while not game.outcome():
        game.push(Move.EAST)
    assert game.death is chips.Death.DROWNED
    while game.tick:
        game.pop()
    assert (game.outcome(), game.death, game.player) == (None, None, (0, 0))
    with pytest.raises(IndexError):
        game.pop()


def test_a_snapshot_restores_any_number_of_times(ruleset):
    game = chips.Game(level_from_picture("u@r"), ruleset)
    start = game.snapshot()
    for move, key in [(Move.EAST, Tile.RED_KEY), (Move.WEST, Tile.BLUE_KEY)] * 2:
        game.restore(start)
        walk(game, move)
        assert (game.inventory, game.solution().moves) == ({key: 1}, ((0, move),))


def test_a_run_becomes_a_solution_that_replays(ruleset):
    level = level_from_picture("@.X")
    game = chips.Game(level, ruleset.value, seed=5, step=4)
    walk(game, Move.EAST, Move.EAST)
    solution = game.solution()
    assert (solution.seed, solution.step) == (5, 4)
    assert solution.ticks == {"ms": 4, "lynx": 8}[ruleset.value]
    assert chips.Game.replay(level, solution).outcome() is chips.Outcome.WON


def test_an_impossible_move_is_refused_and_changes_nothing(ruleset):
    game = chips.Game(level_from_picture("@."), ruleset)
    with pytest.raises(ValueError, match="neither a Move nor a click"):
        game.push(Move.NORTH + Move.SOUTH)
    with pytest.raises(ValueError, match="reaches 9 cells"):
        chips.click(10, 0)
    assert game.tick == 0
