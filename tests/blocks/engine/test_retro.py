"""The 1989 console game, frame by frame."""

from collections import Counter
from itertools import pairwise

import pytest

from tests.support.blocks import RETRO, frames_until, game_with, lock_of, put, spots, tap, wait
from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import (
    DOWN,
    DROP,
    HALF_TURN,
    HOLD,
    LEFT,
    RELEASE,
    RIGHT,
    ROTATE,
)
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.levels import level_after_clear
from tilecade.blocks.engine.pieces import EAST, LETTERS

FRAMES_A_ROW = [48, 43, 38, 33, 28, 23, 18, 13, 8, 6, *[5] * 3, *[4] * 3, *[3] * 3, *[2] * 10, 1, 1]


def retro(pieces, picture="", level=0):
    """The first piece's long wait is over."""
    game = game_with("O" + pieces, picture, RETRO, level)
    game.tally.pieces, game.piece, game._delay = 1, None, 1
    game.step()
    return game


def frames_of(kind, game, count, *first_inputs):
    steps = [game.step(first_inputs), *(game.step() for _ in range(count))]
    return [frame for frame, happened in enumerate(steps) if kind in [e.kind for e in happened]]


def clear(game, rows):
    game.board.place(tuple((x, y, 1) for x in range(9) for y in range(rows)))
    put(game, 7, 0, EAST)
    return lock_of(wait(game, FRAMES_A_ROW[game.level]))


def test_there_is_one_preview_and_no_hold_ghost_hard_drop_or_half_turn():
    game = retro("T")
    before = game.piece_cells()
    tap(game, HOLD, DROP, HALF_TURN)
    assert (game.piece_cells(), RETRO.previews, RETRO.ghost_below) == (before, 1, 0)


@pytest.mark.parametrize("letter", "IOTSZJL")
def test_pieces_appear_in_the_top_row(letter):
    piece = retro(letter).piece
    assert (piece.x, piece.y) == (3 if letter == "I" else 4, 18)


@pytest.mark.parametrize(("level", "frames"), list(enumerate(FRAMES_A_ROW)))
def test_gravity(level, frames):
    game = retro("T", level=level)
    assert frames_until(game, lambda: game.piece.y == 15) == 3 * frames


def test_the_first_piece_hangs_for_96_frames_unless_down_is_pressed():
    game = game_with("T", rules=RETRO, level=29)
    assert frames_until(game, lambda: game.piece.y < 18) == 96 + 1
    game = game_with("T", rules=RETRO, level=29)
    tap(game, DOWN)
    assert game.piece.y == 17


def test_a_frame_is_shift_then_turn_then_fall():
    game = retro("T", level=29)
    game.step([LEFT])
    wait(game, 15)
    assert [each.kind for each in game.step([ROTATE])][:2] == [events.SHIFTED, events.TURNED]


def test_das_is_16_frames_and_then_6():
    assert frames_of(events.SHIFTED, retro("T"), 30, LEFT) == [0, 16, 22, 28]


def test_a_blocked_shift_charges_fully():
    game = retro("I")
    put(game, -2, 10, EAST)
    game.step([LEFT])
    put(game, 3, 10, EAST)
    assert frames_of(events.SHIFTED, game, 7) == [0, 6]


@pytest.mark.parametrize("repress", [[], [LEFT + RELEASE, RIGHT]])
def test_the_charge_waits_out_the_entry_delay_whatever_is_pressed_in_it(repress):
    game = retro("OT", level=29)
    put(game, 4, 9)
    game.step([LEFT])
    assert frames_until(game, lambda: not game.piece) == 9
    game.step(repress)
    frames_until(game, lambda: game.piece)
    assert frames_until(game, lambda: game.piece.x != 4) == 16 - 9


def test_down_blocks_shifting():
    game = retro("T")
    game.step([DOWN])
    assert frames_of(events.SHIFTED, game, 20, LEFT) == []


def test_soft_drop_is_a_row_every_two_frames_from_two_after_the_press():
    assert frames_of(events.SOFT_DROPPED, retro("T"), 7, DOWN) == [2, 4, 6]


def test_gravity_goes_on_during_a_soft_drop():
    assert frames_of(events.SOFT_DROPPED, retro("T", level=29), 3, DOWN) == [0, 1, 2, 3]


def test_a_sideways_key_ends_a_soft_drop_and_each_piece_needs_a_new_press():
    game = retro("OO")
    game.step([DOWN])
    tap(game, LEFT)
    wait(game, 20)
    assert game.piece.y == 18
    game.step([DOWN + RELEASE, DOWN])
    frames_until(game, lambda: game.tally.pieces == 2 and game.piece)
    wait(game, 20)
    assert game.piece.y == 18


def test_only_the_unbroken_drop_that_ends_in_the_lock_earns_points():
    game = retro("OO")
    game.step([DOWN])
    frames_until(game, lambda: game.piece.y == 5)
    game.step([DOWN + RELEASE])
    game.step([DOWN])
    frames_until(game, lambda: not game.piece)
    assert game.tally.score == 5
    frames_until(game, lambda: game.piece)
    game.step([DOWN + RELEASE, DOWN])
    frames_until(game, lambda: game.piece.y == 2)
    game.step([DOWN + RELEASE])
    frames_until(game, lambda: not game.piece)
    assert game.tally.score == 5


@pytest.mark.parametrize(
    ("y", "delay"), [(0, 10), (1, 12), (4, 12), (5, 14), (8, 14), (9, 16), (12, 16), (13, 18)]
)
def test_the_entry_delay_grows_with_the_height_of_the_lock(y, delay):
    game = retro("OO", "#......... " * y, level=29)
    put(game, 0, y)
    assert lock_of(game.step())
    assert frames_until(game, lambda: game.piece) == delay


def test_a_clear_adds_17_to_20_frames_by_a_running_count():
    delays = set()
    for phase in range(4):
        game = retro("IO", level=29)
        wait(game, phase)
        clear(game, 1)
        delays.add(frames_until(game, lambda game=game: game.piece) - 10)
    assert delays == {17, 18, 19, 20}


@pytest.mark.parametrize(("rows", "points"), [(1, 40), (2, 100), (3, 300), (4, 1200)])
def test_points_go_by_the_level_after_the_clear(rows, points):
    assert clear(retro("I", level=5), rows).points == 6 * points
    game = retro("I")
    game.tally.lines = 9
    assert clear(game, rows).points == 2 * points


@pytest.mark.parametrize("start", range(20))
def test_the_first_rise_in_level_comes_late_and_then_every_ten_rows(start):
    first = min(10 * start + 10, max(100, 10 * start - 50))
    rows = (first - 1, first, first + 9, first + 10)
    assert [level_after_clear(RETRO, start, start, each, 1) - start for each in rows] == [
        0,
        1,
        1,
        2,
    ]
    assert start in RETRO.start_levels


def test_a_piece_with_no_room_loses_only_if_it_locks_there():
    tower = "....#..... " * 20
    game = retro("O", tower)
    assert frames_until(game, lambda: game.ending) == 48
    game = retro("O", tower)
    tap(game, RIGHT)
    frames_until(game, lambda: not game.piece)
    assert not game.ending


def test_cells_above_the_field_are_free_and_vanish():
    game = retro("I", "#......... " * 18)
    tap(game, ROTATE)
    assert spots(game.piece_cells()) == [(5, y) for y in (18, 19, 20, 21)]
    put(game, -2, 18, EAST)
    frames_until(game, lambda: not game.piece)
    assert (game.ending, game.board.stack_height) == ("", 20)


def test_the_randomiser_s_odds_after_each_piece():
    order, bias = "TJZOSLI", dict(zip("TJZOSLI", (2, 7, 8, 10, 11, 14, 18), strict=True))
    drawn = [LETTERS[kind] for kind in Game(RETRO, 7).queue.peek(70_000)]
    pairs, lasts = Counter(pairwise(drawn)), Counter(drawn[:-1])
    for last in order:
        second = Counter(order[(number + bias[last]) % 7] for number in range(8))
        for piece in order:
            odds = (piece != last) / 8 + 2 / 8 * second[piece] / 8
            assert pairs[last, piece] / lasts[last] == pytest.approx(odds, abs=0.012)
