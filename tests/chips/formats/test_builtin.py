from pathlib import Path

import pytest

from tests.support.tworld import tworld_accepts
from tilecade.chips import Ruleset, SolutionSet, Tile, open_pack
from tilecade.chips.definitions.reach import Reach
from tilecade.chips.editing import box, count_chips, paint, tile_at
from tilecade.chips.formats.builtin import builtin_pack
from tilecade.chips.runs.start import setting_of
from tilecade.chips.runs.verify import verify

FIRST_BANK_SHOT = Path(__file__).parents[2] / "fixtures" / "bank-shot-first.toml"


def runs_under(ruleset):
    return tuple(run for run in builtin_pack().solutions if run.ruleset is ruleset)


def test_at_least_24_levels_are_numbered_from_one_and_open_from_the_start():
    pack = builtin_pack()
    assert [level.number for level in pack.levels] == list(range(1, len(pack.levels) + 1))
    assert (pack.name, pack.use_passwords) == ("builtin", False)
    assert len(pack.levels) >= 24


def test_each_level_has_a_title_and_a_four_letter_password_of_its_own():
    levels = builtin_pack().levels
    assert all(level.title and len(level.password) == 4 for level in levels)
    assert len({level.password for level in levels}) == len(levels)
    assert len({level.title for level in levels}) == len(levels)


@pytest.mark.parametrize("ruleset", list(Ruleset))
def test_every_level_has_a_run_and_every_run_wins(ruleset):
    pack, runs = builtin_pack(), runs_under(ruleset)
    assert {run.level_number for run in runs} == {level.number for level in pack.levels}
    assert [
        run.level_number for run in runs if not verify(pack.level(run.level_number), run).won
    ] == []


@pytest.mark.parametrize("ruleset", list(Ruleset))
def test_tile_world_accepts_every_run(ruleset):
    runs = SolutionSet(ruleset=ruleset, solutions=runs_under(ruleset))
    assert tworld_accepts(builtin_pack(), runs)


def may_win(level, *, with_all_chips):
    return Reach(setting_of(level), level.definitions).may_win(with_all_chips=with_all_chips)


def spots_of(level, *tiles):
    return [spot for spot in box((0, 0), (31, 31), filled=True) if tile_at(level, spot) in tiles]


def test_every_exit_is_behind_a_socket_that_needs_every_chip():
    """Water counts as a way round only where a block can bridge it or there are flippers."""
    for level in builtin_pack().levels:
        if not spots_of(level, Tile.BLOCK, Tile.CLONE_BLOCK_WEST, Tile.FLIPPERS):
            level = paint(level, spots_of(level, Tile.WATER), Tile.WALL)
        assert level.chips_needed == count_chips(level) > 0, level.label
        assert not may_win(level, with_all_chips=False), level.label


def test_the_short_cuts_of_the_first_bank_shot_no_longer_win():
    first, level = open_pack(FIRST_BANK_SHOT), builtin_pack().level(19)
    assert len(first.solutions) == 4
    for run in first.solutions:
        assert verify(first.levels[0], run).won
        assert not verify(level, run).won


def test_each_prize_of_bank_shot_is_behind_a_bomb_that_no_block_can_be_pushed_into():
    level = builtin_pack().level(19)
    bombs = spots_of(level, Tile.BOMB)
    assert len(bombs) == 3
    for x, y in bombs:
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            block, pusher = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
            if tile_at(level, block) in (Tile.FLOOR, Tile.WATER):
                assert tile_at(level, pusher) == Tile.WALL
    sealed = paint(level, bombs, Tile.WALL)
    for prize in spots_of(level, Tile.CHIP, Tile.SOCKET):
        assert not may_win(paint(sealed, [prize], Tile.EXIT), with_all_chips=True)
