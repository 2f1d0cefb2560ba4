import pytest

from tests.support.tworld import tworld_accepts
from tilecade.chips import Ruleset, SolutionSet
from tilecade.chips.builtin import builtin_pack
from tilecade.chips.verify import verify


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
