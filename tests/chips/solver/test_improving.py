import random
from dataclasses import replace

import pytest

from tests.support.chips import level_from_picture
from tests.support.command import tilecade
from tests.support.corpus import MIXED, corpus, levels_in, levels_of
from tests.support.packs import pack_of
from tests.support.tworld import tworld_accepts
from tilecade import chips
from tilecade.chips import Origin, Result, Ruleset, SolutionSet
from tilecade.chips.checks.short_cuts import skips_of
from tilecade.chips.model.route import Start
from tilecade.chips.routes.draft import Draft
from tilecade.chips.routes.notation import read_turns, write_turns
from tilecade.chips.solver import improve
from tilecade.cli.chips.searching import Failure, search_each

both = pytest.mark.parametrize("ruleset", list(Ruleset))
ROOMS = "...#...#X. .r.R.@.... ...#r..#.."


def run_of(level, ruleset, moves):
    draft = Draft(level, Start(ruleset), read_turns(moves, ruleset))
    while draft.forward():
        pass
    assert draft.is_won
    return draft.timeline.solution()


def improved(level, run, wanted, **limits):
    """More time is given until it has what is wanted, so a slow machine is no failure."""
    for seconds in (0.05, 0.4, 3, 20):
        faster = improve(level, run, seconds=seconds, **limits)
        if (moves := write_turns(Draft.of(level, faster).turns, run.ruleset)) == wanted:
            break
    assert moves == wanted
    return faster


@both
@pytest.mark.parametrize(
    ("picture", "slow", "fast"),
    [
        ("@...X .....", "R [3] DU RLR [1] 2R", "4R"),
        ("$.$@.$.$SX", "L 3R 5L 9R", "3L 9R"),
        ("@B.... .###X#", "D U [2] 2R [1] 2R D", "4R D"),
    ],
)
def test_waits_loops_and_a_bad_order_go(ruleset, picture, slow, fast):
    level = level_from_picture(picture, chips_needed=picture.count("$"))
    faster = improved(level, run_of(level, ruleset, slow), fast)
    assert faster.origin is Origin.SOLVER
    runs = SolutionSet(ruleset=ruleset, solutions=(faster,))
    assert tworld_accepts(chips.Pack(levels=(level,)), runs)


@both
def test_only_a_stretch_changes(ruleset):
    level = level_from_picture("@......X")
    run = run_of(level, ruleset, "R [1] 2R [1] 2R [1] 2R")
    improved(level, run, "R [1] 4R [1] 2R", first_tick=12, last_tick=24)


@both
def test_the_fastest_run_comes_back_as_it_is_and_a_loss_is_refused(ruleset):
    level = level_from_picture("@..X")
    run = run_of(level, ruleset, "3R")
    assert chips.improve(level, run, seconds=0.02) is run
    with pytest.raises(ValueError, match="does not win"):
        chips.improve(level, replace(run, moves=run.moves[:1]))


def test_the_command_may_write_over_its_input(tmp_path):
    pack, dat, tws = pack_of("@..X", "@.X"), tmp_path / "a.dat", tmp_path / "a.tws"
    slow = run_of(pack.levels[0], Ruleset.MS, "[5] 3R")
    loss = replace(run_of(pack.levels[1], Ruleset.MS, "2R"), moves=((0, 8),))
    dat.write_bytes(chips.encode_dat(pack))
    tws.write_bytes(chips.encode_tws(SolutionSet(ruleset=Ruleset.MS, solutions=(slow, loss))))
    run = tilecade("chips", "improve", dat, tws, "--seconds", 1, "--out", tws)
    assert run.returncode == 1 and "does not win" in run.stderr
    first, second = chips.read_solutions(tws).solutions
    assert (first.ticks, second) == (slow.ticks - 20, loss)


def test_a_short_cut_names_what_it_leaves():
    level = level_from_picture(ROOMS)
    own, win = (run_of(level, Ruleset.MS, moves) for moves in ("LDU 3L 7R U", "3R U"))
    assert [(skip.message, skip.cells) for skip in skips_of(level, own, win)] == [
        ("it leaves 2 keys unused", ((1, 1), (4, 2))),
        ("it never enters 1 room", ((1, 1),)),
    ]
    assert not skips_of(level, own, own)


def test_check_solve_shows_a_short_cut(tmp_path):
    level = level_from_picture(ROOMS)
    pack = chips.Pack(levels=(level,), solutions=(run_of(level, Ruleset.MS, "LDU 3L [30] 7R U"),))
    (path := tmp_path / "a.toml").write_bytes(chips.encode_text(pack))
    run = tilecade("chips", "check", path, "--solve", "--seconds", 2, "--out", tmp_path / "a.tws")
    assert all(words in run.stdout for words in ("2 keys unused", "1 room", "against", "3R U"))
    assert chips.read_solutions(tmp_path / "a.tws").solutions[0].ticks == 12


def test_one_failure_costs_no_other_level():
    results = list(search_each(lambda number: 6 // number, [1, 0, 2], 1, ""))
    assert (results[::2], type(results[1])) == ([6, 3], Failure)


def answer_and_improve(level, ruleset, seconds):
    try:
        answer = chips.solve(level, ruleset, seconds=seconds)
    except chips.UnplayableError:
        return None
    if answer.solution:
        assert chips.improve(level, answer.solution, seconds=seconds).ticks <= answer.solution.ticks
    return answer.result


@both
def test_generated_levels_are_all_answered(ruleset):
    levels = list(levels_in(next(MIXED.glob("*.dat"))).values())
    results = {
        answer_and_improve(each, ruleset, 0.01) for each in random.Random(0).sample(levels, 60)
    }
    assert Result.SOLVED in results


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["CCLP1", "CCLP2", "CCLP3", "CCLXP2"])
@both
def test_no_corpus_level_fails_and_none_with_a_solution_is_called_unsolvable(name, ruleset):
    has_solutions = (corpus("solutions") / f"{name}-{ruleset.label}.tws").exists()
    for level in levels_of(name).values():
        assert (
            answer_and_improve(level, ruleset, 0.02) is not Result.UNSOLVABLE or not has_solutions
        )
