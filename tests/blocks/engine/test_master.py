"""The first Grand Master, frame by frame."""

from math import ceil

import pytest

from tests.support.blocks import MASTER, frames_until, game_with, lock_of, put, tap, wait
from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import (
    DOWN,
    DROP,
    HALF_TURN,
    HOLD,
    LEFT,
    RELEASE,
    ROTATE,
    ROTATE_BACK,
)
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.levels import grade_of, level_after_piece
from tilecade.blocks.engine.pieces import EAST, I_PIECE, LETTERS, NORTH, WEST
from tilecade.blocks.engine.rules import FRAME
from tilecade.blocks.engine.scoring import Tally

GRAVITY = {0: 4, 30: 6, 35: 8, 40: 10, 50: 12, 60: 16, 70: 32, 80: 48, 90: 64, 100: 80, 120: 96}
GRAVITY |= {140: 112, 160: 128, 170: 144, 200: 4, 220: 32, 230: 64, 233: 96, 236: 128, 239: 160}
GRAVITY |= {243: 192, 247: 224, 251: 256, 300: 512, 330: 768, 360: 1024, 400: 1280, 420: 1024}
GRAVITY |= {450: 768}


def master(pieces, picture="", level=0):
    return game_with(pieces, picture, MASTER, level)


def clear(game, rows, bravo=False):
    """Lock an upright I in the last column, beside `rows` that it fills."""
    frames_until(game, lambda: game.piece)
    game.board.rows[:] = [0] * MASTER.height
    game.board.place(tuple((x, y, 1) for x in range(9) for y in range(rows)))
    game.board.place(() if bravo else ((0, rows, 1),))
    game.piece.kind = I_PIECE
    put(game, 7, 0, EAST)
    return lock_of(tap(game, DOWN))


def test_there_is_one_preview_no_hold_hard_drop_or_half_turn_and_a_ghost_below_100():
    game = master("T")
    before = game.piece_cells()
    tap(game, HOLD, DROP, HALF_TURN)
    assert (game.piece_cells(), MASTER.previews, MASTER.ghost_below) == (before, 1, 100)
    assert (MASTER.visible, MASTER.height) == (20, 21)


@pytest.mark.parametrize("letter", "IOTSZJL")
def test_where_pieces_appear(letter):
    piece = master(letter).piece
    assert (piece.x, piece.y) == {"I": (3, 17), "O": (4, 18)}.get(letter, (3, 18))


def test_gravity_holds_from_each_level_to_the_next():
    for level in range(500):
        parts = GRAVITY[max(start for start in GRAVITY if start <= level)]
        assert MASTER.row_time(level) == FRAME * 256 // parts


@pytest.mark.parametrize("level", GRAVITY)
def test_gravity_accumulates_in_256ths(level):
    game = master("O", level=level)
    for frame in range(1, 15 * 256 // GRAVITY[level]):
        game.step()
        assert 18 - game.piece.y == frame * GRAVITY[level] // 256


def test_from_level_500_a_piece_lands_as_it_appears():
    assert master("O", level=500).piece.y == 0


def test_the_lock_delay_is_30_frames_and_only_a_fall_restarts_it():
    game = master("O", level=500)
    wait(game, 20)
    tap(game, LEFT, ROTATE)
    assert frames_until(game, lambda: not game.piece) == 30 - 21
    game = master("O", ".....#....", level=500)
    wait(game, 20)
    tap(game, LEFT)
    assert frames_until(game, lambda: not game.piece) == 30 - 1


@pytest.mark.parametrize(("picture", "delay"), [("", 30), ("####..####", 30 + 41)])
def test_entry_takes_30_frames_and_a_clear_41_more(picture, delay):
    game = master("OO", picture, level=500)
    frames_until(game, lambda: not game.piece)
    assert frames_until(game, lambda: game.piece) == delay


def test_the_delay_is_as_long_after_a_lock_by_key():
    game = master("OO", level=500)
    assert lock_of(tap(game, DOWN))
    assert frames_until(game, lambda: game.piece) == 30


def test_das_is_15_frames_and_then_one():
    game = master("O")
    game.step([LEFT])
    assert game.piece.x == 3
    assert [frames_until(game, lambda x=x: game.piece.x == x) for x in (2, 1, 0)] == [15, 1, 1]


def test_das_charges_during_the_entry_delay():
    game = master("OO", level=500)
    tap(game, DOWN)
    game.step([LEFT])
    frames_until(game, lambda: game.piece)
    assert frames_until(game, lambda: game.piece.x == 0) == 4


def test_a_frame_is_turn_then_shift_then_fall():
    game = master("T")
    game.step([LEFT])
    wait(game, 14)
    assert [each.kind for each in game.step([ROTATE])] == [events.TURNED, events.SHIFTED]


def test_at_20g_a_turn_and_a_repeat_in_one_frame_both_come_before_the_fall():
    game = master("I", "..#....... " * 2, level=500)
    game.step([LEFT])
    wait(game, 14)
    put(game, 3, 0, EAST)
    game.step([ROTATE])
    assert (game.piece.orientation, game.piece.x, game.piece.y) == (NORTH, 2, 0)


def test_soft_drop_is_a_row_a_frame_and_locks_at_once():
    game = master("O")
    game.step([DOWN])
    assert frames_until(game, lambda: game.piece.y == 0) == 17
    assert frames_until(game, lambda: not game.piece) == 1


def test_soft_drop_adds_nothing_to_faster_gravity():
    game = master("O", level=330)
    game.step([DOWN])
    wait(game, 2)
    assert game.piece.y == 18 - 3 * 3


@pytest.mark.parametrize(("key", "orientation"), [(ROTATE, EAST), (ROTATE_BACK, WEST)])
def test_a_held_key_turns_the_next_piece_once(key, orientation):
    game = master("OT", level=500)
    tap(game, DOWN)
    game.step([key])
    frames_until(game, lambda: game.piece)
    wait(game, 5)
    assert game.piece.orientation == orientation


def test_an_initial_turn_that_does_not_fit_is_not_kicked():
    game = master("OI")
    put(game, 0, 0)
    tap(game, DOWN)
    game.board.place(((5, 18, 1),))
    game.step([ROTATE])
    frames_until(game, lambda: game.piece)
    assert (game.piece.orientation, game.piece.x) == (NORTH, 3)


def test_each_piece_after_the_first_is_a_level_except_at_the_stops():
    stops = [level for level in range(999) if level_after_piece(MASTER, level) == level]
    assert stops == [*range(99, 900, 100), 998]
    game = master("OO", level=500)
    assert game.level == 500
    tap(game, DOWN)
    frames_until(game, lambda: game.piece)
    assert game.level == 501


@pytest.mark.parametrize(("level", "after", "ending"), [(99, 101, ""), (998, 999, events.GOAL)])
def test_rows_pass_a_stop_and_999_ends_the_game(level, after, ending):
    game = master("I", level=level)
    clear(game, 2)
    assert (game.level, game.ending) == (after, ending)


def test_the_score_of_a_chain_of_clears():
    game, combo = master("I", level=41), 1
    for rows in (2, 1, 4, 3, 0, 2):
        frames_until(game, lambda: game.piece)
        level, combo = game.level, combo + 2 * rows - 2 if rows else 1
        assert clear(game, rows).points == ceil((level + rows) / 4) * rows * combo


def test_soft_dropped_rows_count_and_an_empty_field_earns_four_times():
    game = master("I", "###....###")
    game.step([DOWN])
    frames_until(game, lambda: not game.piece)
    game.step([DOWN + RELEASE])
    assert game.tally.score == (1 + 19) * 4


def test_grades_by_score():
    scores = [400, 800, 1400, 2000, 3500, 5500, 8000, 12000]
    scores += [1000 * each for each in (16, 22, 30, 40, 52, 66, 82, 100, 120)]
    names = [*"987654321", *(f"S{n}" for n in range(1, 10))]
    tally = Tally()
    for passed, score in enumerate(scores):
        for tally.score in (score - 1, score):
            assert grade_of(MASTER, tally) == names[passed + (tally.score == score)]


@pytest.mark.parametrize("failed", [None, 0, 1, 2])
@pytest.mark.parametrize("by", ["score", "time"])
def test_gm_needs_all_three_checks(failed, by):
    game = master("I")
    checks = [(300, 12000, 255), (500, 40000, 450), (999, 126000, 810)]
    for at, (level, score, seconds) in enumerate(checks):
        frames_until(game, lambda: game.piece)
        game.level, game.tally.multiplier = level - 1, 1
        game.tally.score = score - ceil(level / 4) - (at == failed and by == "score")
        game.frames = 60 * seconds + (at == failed and by == "time")
        clear(game, 1)
    assert grade_of(MASTER, game.tally) == ("GM" if failed is None else "S9")


def test_the_first_piece_makes_no_overhang_and_z_is_remembered_at_first():
    starts = [[LETTERS[k] for k in [g.piece.kind, *g.queue.peek(1)]] for g in games(3000)]
    assert {first for first, _ in starts} == set("IJLT")
    z_share = sum(second == "Z" for _, second in starts) / len(starts)
    assert z_share == pytest.approx((2 / 7) ** 3 / 7, abs=0.004)


def games(count):
    return (Game(MASTER, seed) for seed in range(count))


def test_a_remembered_piece_comes_only_as_the_fourth_draw():
    drawn = Game(MASTER, 1).queue.peek(40_000)
    histories = [(drawn[at], set(drawn[at - 4 : at])) for at in range(4, len(drawn))]
    repeats = sum(kind in history for kind, history in histories)
    expected = sum((len(history) / 7) ** 4 for _, history in histories)
    assert repeats == pytest.approx(expected, rel=0.05)
