import pytest

from tests.support.chips import level_from_picture
from tests.support.tworld import tworld_accepts
from tilecade.chips.errors import UnplayableError
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution, SolutionSet
from tilecade.chips.model.vocabulary import Death, Move, Outcome
from tilecade.chips.runs.verify import verify

TWO_STEPS = ((0, Move.EAST), (4, Move.EAST))
both_rulesets = pytest.mark.parametrize("ruleset", Ruleset)


def run(ruleset, ticks, moves=TWO_STEPS):
    return Solution(level_number=1, password="TEST", ruleset=ruleset, ticks=ticks, moves=moves)


@pytest.mark.parametrize(("ruleset", "tick"), [(Ruleset.MS, 4), (Ruleset.LYNX, 7)])
def test_a_win_is_timed_by_the_game_and_not_by_what_the_run_claims(ruleset, tick):
    level = level_from_picture("@$X", time_limit=10, chips_needed=3)
    assert verify(level, run(ruleset, 100)).as_json() == {
        "level": 1,
        "outcome": "won",
        "decided_tick": tick,
        "seconds_left": 10,
        "player_cell": 2,
        "chips_needed": 2,
    }


@both_rulesets
def test_a_death_has_its_cause_and_an_untimed_level_no_seconds(ruleset):
    verdict = verify(level_from_picture("@.~"), run(ruleset, 10))
    assert (verdict.outcome, verdict.death) == (Outcome.DIED, Death.DROWNED)
    assert verdict.seconds_left is None


@both_rulesets
def test_an_undecided_run_is_given_up_a_tick_after_its_time(ruleset):
    verdict = verify(level_from_picture("@..", time_limit=10), run(ruleset, 39))
    assert (verdict.outcome, verdict.decided_tick, verdict.seconds_left) == (None, None, 8)


@both_rulesets
def test_a_time_out_leaves_no_seconds(ruleset):
    verdict = verify(level_from_picture("@..", time_limit=2), run(ruleset, 40))
    assert verdict.outcome is Outcome.TIMED_OUT
    assert (verdict.decided_tick, verdict.seconds_left) == (40, 0)


def test_an_ms_time_out_leaves_the_player_where_he_was_a_tick_before():
    level = level_from_picture("@" + "-" * 30, time_limit=1)
    sliding, timed_out = (
        verify(level, run(Ruleset.MS, ticks, TWO_STEPS[:1])) for ticks in (18, 20)
    )
    assert (sliding.outcome, timed_out.outcome) == (None, Outcome.TIMED_OUT)
    assert timed_out.player_cell == sliding.player_cell == 10


LATE_WINS = pytest.mark.parametrize(
    ("solution", "counts"),
    [
        (run(Ruleset.LYNX, 8), True),
        (run(Ruleset.LYNX, 7), False),
        (run(Ruleset.LYNX, 6), False),
        (run(Ruleset.LYNX, 7, (*TWO_STEPS, (19, Move.EAST))), False),
        (run(Ruleset.LYNX, 7, (*TWO_STEPS, (20, Move.EAST))), True),
    ],
)


@LATE_WINS
def test_a_lynx_win_must_come_by_the_recorded_time_unless_moves_outlast_it(solution, counts):
    verdict = verify(level_from_picture("@.X"), solution)
    assert (verdict.won, verdict.too_late) == (counts, not counts)


@LATE_WINS
def test_tile_world_agrees_on_late_wins(solution, counts):
    runs = SolutionSet(ruleset=Ruleset.LYNX, solutions=(solution,))
    assert tworld_accepts(Pack(levels=(level_from_picture("@.X"),)), runs) == counts


@both_rulesets
def test_any_move_that_a_file_can_hold_is_played(ruleset):
    moves = tuple((4 * move, move) for move in range(512))
    level = level_from_picture("... .@. ...")
    assert verify(level, run(ruleset, 2050, moves)).ticks == 2051


@pytest.mark.parametrize("fields", [{"number": 0}, {"damage": "its map is lost"}])
def test_a_level_that_tile_world_refuses_is_unplayable(fields):
    with pytest.raises(UnplayableError):
        verify(level_from_picture("@.X", **fields), run(Ruleset.MS, 10))
