from collections import Counter

import pytest

from tests.support.blocks import MODERN, game_with, lock_of, picture_of, put, spots, tap, wait
from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import (
    DOWN,
    DROP,
    HALF_TURN,
    HOLD,
    LEFT,
    RIGHT,
    ROTATE,
    ROTATE_BACK,
)
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import EAST, LETTERS, NORTH, SOUTH
from tilecade.blocks.engine.rotation import FULL_SPIN, MINI_SPIN, NO_SPIN
from tilecade.blocks.engine.rules import MICROSECOND
from tilecade.blocks.engine.scoring import Lock, Tally

T_SLOT = """
    ####......
    ###...####
    ####.#####"""


def tower(height, row="...####..."):
    return f"{row} " * height


def land(game):
    while not game.piece.is_grounded():
        tap(game, DOWN)


@pytest.mark.parametrize(
    ("piece", "cells"),
    [
        ("I", [(3, 19), (4, 19), (5, 19), (6, 19)]),
        ("O", [(4, 19), (4, 20), (5, 19), (5, 20)]),
        ("J", [(3, 19), (3, 20), (4, 19), (5, 19)]),
    ],
)
def test_a_piece_spawns_above_the_field_and_drops_a_row_for_no_points(piece, cells):
    game = game_with(piece)
    assert (spots(game.piece_cells()), game.tally.score) == (cells, 0)


def test_every_bag_holds_each_piece_once_in_any_order():
    pieces = Game(MODERN, 5, countdown=1).queue.peek(7 * 700)
    bags = [pieces[start : start + 7] for start in range(0, len(pieces), 7)]
    assert all(sorted(bag) == [1, 2, 3, 4, 5, 6, 7] for bag in bags)
    places = Counter((place, kind) for bag in bags for place, kind in enumerate(bag))
    assert len(places) == 49 and 65 < min(places.values()) <= max(places.values()) < 135


def test_a_seed_gives_the_pieces_that_stored_replays_rely_on():
    pieces = Game(MODERN, 2026, countdown=1).queue.peek(14)
    assert "".join(LETTERS[kind] for kind in pieces) == "JITOSLZTOSJLZI"


def test_a_half_turn_is_one_action_with_its_own_kicks():
    game = game_with("T")
    land(game)
    tap(game, HALF_TURN)
    assert spots(game.piece_cells()) == [(3, 1), (4, 0), (4, 1), (5, 1)]


def test_hold_works_once_a_piece_and_spawns_afresh():
    game = game_with("TIO")
    tap(game, ROTATE, LEFT, HOLD, HOLD)
    assert (LETTERS[game.held], LETTERS[game.piece.kind]) == ("T", "I")
    tap(game, DROP, HOLD)
    assert (LETTERS[game.held], game.piece.orientation, game.piece.x) == ("O", NORTH, 3)


@pytest.mark.parametrize(("level", "frames", "rows"), [(1, 59, 0), (1, 60, 1), (15, 3, 7)])
def test_gravity(level, frames, rows):
    game = game_with("T", level=level)
    start = game.piece.y
    wait(game, frames)
    assert start - game.piece.y == rows


def test_gravity_follows_the_published_formula():
    for level in range(1, 19):
        seconds = (0.8 - 0.007 * (level - 1)) ** (level - 1)
        assert MODERN.row_time(level) == round(seconds * 1e6) * MICROSECOND


def test_from_level_19_a_piece_lands_after_every_single_shift():
    game = game_with("O", "#..####### " * 2, level=19)
    tap(game, LEFT, LEFT, LEFT, LEFT)
    assert spots(game.piece_cells())[0] == (1, 0)


def test_drops_earn_one_and_two_points_a_row():
    game = game_with("O", level=3)
    tap(game, DOWN, DOWN, DROP)
    assert game.tally.score == 2 + 2 * 17


def test_a_grounded_piece_locks_after_half_a_second_even_with_soft_drop_held():
    game = game_with("T")
    put(game, 3, -1)
    game.step([DOWN])
    wait(game, 28)
    assert game.tally.pieces == 0
    game.step()
    assert game.tally.pieces == 1


def test_fifteen_moves_on_the_ground_use_up_the_resets():
    game = game_with("O")
    land(game)
    for move in range(14):
        tap(game, move % 2)
        wait(game, 25)
    assert game.tally.pieces == 0
    tap(game, LEFT)
    assert game.tally.pieces == 1


def test_refused_moves_reset_nothing():
    game = game_with("O")
    put(game, 0, 0)
    for _ in range(30):
        tap(game, LEFT)
    assert game.tally.pieces == 1


def test_a_new_lowest_row_gives_the_resets_back():
    game = game_with("O", "....######")
    land(game)
    tap(game, *[RIGHT, LEFT] * 6, LEFT, LEFT, DOWN, *[LEFT, RIGHT] * 7)
    assert game.tally.pieces == 0


def test_a_piece_out_of_resets_locks_as_it_lands_on_no_new_row():
    game = game_with("I")
    put(game, 3, -2)
    tap(game, *[LEFT, RIGHT] * 7)
    game.piece.y += 1  # as a kick would lift it
    tap(game, LEFT)
    assert game.tally.pieces == 0
    tap(game, DOWN)
    assert game.tally.pieces == 1


def test_block_out():
    assert game_with("T", tower(21)).ending == events.BLOCK_OUT


def test_lock_out():
    game = game_with("I", tower(20))
    tap(game, DROP)
    assert game.ending == events.LOCK_OUT


def test_locking_partly_above_the_field_keeps_the_cells():
    game = game_with("OO", tower(19, "##........"))
    tap(game, *[LEFT] * 4, DROP)
    assert (game.ending, game.board.stack_height) == (events.PLAYING, 21)


def test_push_out():
    game = game_with("O", tower(40, "#........."))
    game.receive(1)
    wait(game, 30)
    tap(game, DROP)
    assert game.ending == events.PUSH_OUT


def test_t_spin_double():
    game = game_with("T", T_SLOT)
    put(game, 3, 0, EAST)
    lock = lock_of(tap(game, ROTATE, DROP))
    assert (lock.spin, lock.points, lock.attack) == (FULL_SPIN, 1200, 4)
    assert picture_of(game) == ["####......"]


def test_a_fall_after_the_turn_cancels_the_spin():
    game = game_with("T", T_SLOT)
    put(game, 3, 3, SOUTH)
    assert lock_of(tap(game, ROTATE_BACK, DROP)).spin == NO_SPIN


def count(tally, lines, spin=NO_SPIN, level=1, perfect=False):
    lock = Lock((), list(range(lines)), spin, perfect)
    tally.count(MODERN, lock, level)
    return lock.points, lock.attack


@pytest.mark.parametrize(
    ("spin", "worth"),
    [
        (NO_SPIN, [(0, 0), (100, 0), (300, 1), (500, 2), (800, 4)]),
        (MINI_SPIN, [(100, 0), (200, 0), (400, 1)]),
        (FULL_SPIN, [(400, 0), (800, 2), (1200, 4), (1600, 6)]),
    ],
)
def test_points_and_attack(spin, worth):
    assert [count(Tally(), lines, spin) for lines in range(len(worth))] == worth


def test_back_to_back_multiplies_the_clear_but_not_the_combo():
    tally = Tally()
    count(tally, 1)
    count(tally, 4)
    assert count(tally, 2, FULL_SPIN, level=3) == (5700, 6)


def test_a_perfect_clear_adds_points_and_sends_exactly_ten():
    tally = Tally()
    assert count(tally, 4, perfect=True) == (2800, 10)
    assert count(tally, 4, perfect=True) == (4450, 10)


def test_only_an_easy_clear_breaks_back_to_back():
    tally = Tally()
    worth = [count(tally, lines)[0] for lines in (4, 0, 4, 0, 1, 0, 4)]
    assert worth == [800, 0, 1200, 0, 100, 0, 800]


def test_combo_attack():
    tally = Tally()
    assert [count(tally, 1)[1] for _ in range(13)] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]


def test_a_clear_is_paid_at_the_level_before_it():
    game = game_with("I", "###....###")
    game.tally.lines = 9
    lock = lock_of(tap(game, DROP))
    assert (lock.perfect, lock.points, game.level) == (True, 900, 2)


def test_an_attack_cancels_waiting_rows_and_sends_the_rest():
    game = game_with("T", T_SLOT)
    game.receive(3)
    put(game, 3, 0, EAST)
    sent = [event.amount for event in tap(game, ROTATE, DROP) if event.kind == events.SENT]
    assert (sent, game.garbage.waiting()) == ([1], 0)


def test_rows_rise_once_half_a_second_old_and_ten_at_a_time():
    game = game_with("II")
    game.receive(12)
    wait(game, 29)
    tap(game, DROP)
    assert game.garbage.waiting() == 12
    tap(game, DROP)
    assert game.garbage.waiting() == 2
    tap(game, DROP)
    assert len(set(picture_of(game)[-12:])) == 1


def test_no_rows_rise_after_a_clear():
    game = game_with("I", "#......... ###....###")
    game.receive(2)
    wait(game, 30)
    tap(game, DROP)
    assert picture_of(game) == ["#........."]


@pytest.mark.parametrize(("messiness", "rows"), [(0, 1), (100, 250)])
def test_the_hole_moves_for_each_attack_or_by_messiness(messiness, rows):
    garbage = Game(MODERN, 3, messiness=messiness).garbage
    for _ in range(250 // rows):
        garbage.add(rows, 0)
    holes = [garbage.take_row() for _ in range(250)]
    assert set(holes) == set(range(10))
    assert all(holes[row] != holes[row + 1] for row in range(249))


def test_entry_and_clear_delays():
    game = game_with("IO", "###....###", entry_delay=100, clear_delay=200)
    tap(game, DROP)
    wait(game, 10)
    assert picture_of(game) == ["##########"]
    wait(game, 6)
    assert (picture_of(game), game.piece) == ([], None)
    game.step()
    assert game.piece
