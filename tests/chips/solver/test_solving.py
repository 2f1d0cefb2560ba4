import pytest

from tests.support.chips import MOVES, level_from_picture
from tests.support.corpus import levels_of
from tests.support.tworld import tworld_accepts
from tilecade.chips import Pack, Ruleset, SolutionSet, Tile, UnplayableError
from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.runs.verify import verify
from tilecade.chips.solver import Result, solve, solve_from

AMPLE = 60  # CPU seconds; a search ends as soon as it wins

pytestmark = pytest.mark.parametrize("ruleset", Ruleset)

PUZZLES = {
    "chips before the socket": level_from_picture("$.@.$ ##S## ##X##", chips_needed=2),
    "one key and a wrong door": level_from_picture("$Rr@..Rr.RX"),
    "boots for each hazard": level_from_picture("w@~~f&&s--m<<<X"),
    "a bridge of two blocks": level_from_picture("......#### .B.B@.~~.X ......####"),
    "a block on a bomb": level_from_picture("....### @.B..*X ....###"),
    "a block on a button": level_from_picture("@B.t# .#### .T..X", traps=[((3, 0), (1, 2))]),
    "cloned blocks": level_from_picture(
        "#C### c..## ..### ..... @..~X",
        {"C": (Tile.CLONE_BLOCK_SOUTH, Tile.CLONE_MACHINE)},
        clones=[((0, 1), (1, 0))],
    ),
    "a toggle wall": level_from_picture("+..@.|X"),
    "a teleport": level_from_picture("@.O#O.X"),
    "a slide with no input": level_from_picture(
        "@>>>X", {"@": (Tile.PLAYER_SOUTH, Tile.FORCE_EAST)}
    ),
    "a ball to dodge": level_from_picture("#.#.# #.#P# @...X #P#.# #.#.#"),
    "the one-way door last": level_from_picture("$..@o$SX", chips_needed=2),
}


@pytest.mark.parametrize("name", PUZZLES)
def test_it_wins(ruleset, name):
    answer = solve(PUZZLES[name], ruleset, seconds=AMPLE)
    assert answer.result is Result.SOLVED
    assert verify(PUZZLES[name], answer.solution).won
    assert (answer.solution.seed, answer.solution.step) == (0, 0)


def test_tile_world_accepts_its_runs_of_real_levels(ruleset):
    levels = tuple(levels_of("CCLP1")[number] for number in (1, 2, 3))
    runs = tuple(solve(level, ruleset, seconds=AMPLE).solution for level in levels)
    assert tworld_accepts(Pack(levels=levels), SolutionSet(ruleset=ruleset, solutions=runs))


def test_it_wins_with_room_for_hardly_any_games(ruleset):
    answer = solve(PUZZLES["a bridge of two blocks"], ruleset, seconds=AMPLE, megabytes=1)
    assert answer.result is Result.SOLVED


def test_what_it_cannot_prove_it_gives_up_on_and_reports_its_progress(ruleset):
    shares = []
    answer = solve(level_from_picture("r@RRX"), ruleset, seconds=0.2, progress=shares.append)
    assert (answer.result, answer.solution) == (Result.GAVE_UP, None)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] < 1


@pytest.mark.parametrize("ticks", range(1, 7))
def test_from_a_position_it_returns_the_whole_run_and_leaves_the_game_alone(ruleset, ticks):
    level = level_from_picture("$--.@.SX", chips_needed=1)
    timeline = Timeline(level, ruleset, seed=7, step=4)
    for tick in range(ticks):
        timeline.push(MOVES["R"] if tick == 0 else MOVES["L"] if tick == 2 else 0)
    before = timeline.solution()
    solution = solve_from(timeline, seconds=AMPLE).solution
    assert verify(level, solution).won
    assert solution.moves[: len(before.moves)] == before.moves
    assert (solution.seed, solution.step) == (7, 4)
    assert timeline.solution() == before


@pytest.mark.parametrize(("key", "result"), [("L", Result.UNSOLVABLE), ("R", Result.SOLVED)])
def test_a_game_that_has_ended_needs_no_search(ruleset, key, result):
    timeline = Timeline(level_from_picture("~@X"), ruleset)
    timeline.push(MOVES[key])
    timeline.seek(8)
    assert solve_from(timeline, seconds=0).result is result


def test_a_level_that_cannot_be_played_is_refused(ruleset):
    with pytest.raises(UnplayableError, match="number is 0"):
        solve(level_from_picture("@X", number=0), ruleset)
