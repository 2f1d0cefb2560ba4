from tests.support.blocks import MODERN, game_with, lock_of, put, spots, tap, wait
from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import (
    DOWN,
    DROP,
    HOLD,
    INFINITE,
    LEFT,
    RELEASE,
    RIGHT,
    ROTATE,
    Handling,
)
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import EAST, LETTERS


def shift_frames(game, script, frames):
    return [
        frame
        for frame in range(frames)
        for event in game.step(script.get(frame, ()))
        if event.kind == events.SHIFTED
    ]


def leftmost(game):
    return spots(game.piece_cells())[0][0]


def test_a_held_key_shifts_at_once_then_after_das_then_every_arr():
    assert shift_frames(game_with("O"), {0: [LEFT]}, 30) == [0, 10, 12, 14]


def test_an_arr_below_a_frame_shifts_several_columns_a_frame():
    assert shift_frames(game_with("O", das=100, arr=8), {0: [LEFT]}, 30) == [0, 6, 6, 7]


def test_a_tap_within_a_frame_is_one_column_or_row_whatever_the_handling():
    game = game_with("O", das=0, arr=0)
    tap(game, LEFT, DOWN)
    wait(game, 5)
    assert spots(game.piece_cells())[0] == (3, 18)


def test_turning_does_not_stop_a_held_key():
    script = {0: [RIGHT], 5: [ROTATE, ROTATE + RELEASE], 11: [ROTATE]}
    assert shift_frames(game_with("T"), script, 30) == [0, 10, 12, 14]


def test_the_charge_survives_a_lock_and_a_hold():
    game = game_with("OOO", das=100, arr=0)
    game.step([LEFT])
    wait(game, 6)
    tap(game, DROP)
    assert leftmost(game) == 0
    tap(game, HOLD)
    assert leftmost(game) == 0


def test_the_charge_builds_during_the_countdown_and_das_cut_spares_the_first_piece():
    game = Game(MODERN, 1, Handling(arr=0, das_cut=100), countdown=20)
    game.step([LEFT])
    wait(game, 19)
    assert (leftmost(game), game.frames) == (0, 0)
    tap(game, DROP)
    wait(game, 5)
    assert leftmost(game) >= 3
    game.step()
    assert leftmost(game) == 0


def test_the_later_direction_rules_and_the_other_resumes_with_its_charge():
    game = game_with("O", arr=0)
    game.step([LEFT])
    game.step([RIGHT])
    wait(game, 9)
    assert leftmost(game) == 4
    game.step()
    assert leftmost(game) == 8
    game.step([RIGHT + RELEASE])
    game.step()
    assert leftmost(game) == 0


def test_a_repeat_goes_before_a_hard_drop_on_the_same_frame():
    game = game_with("O")
    game.step([LEFT])
    wait(game, 9)
    assert spots(lock_of(game.step([DROP])).cells)[0] == (2, 0)


def test_with_arr_0_the_piece_slides_into_a_gap_as_it_falls_past():
    picture = "####...... .......... .......... ####...... ####......"
    game = game_with("O", picture, das=0, arr=0, soft_drop=INFINITE)
    put(game, 4, 4)
    game.step([LEFT])
    game.step([DOWN])
    assert spots(game.piece_cells())[0] == (0, 2)


def test_soft_drop_is_gravity_times_the_factor():
    game = game_with("O")
    game.step([DOWN])
    wait(game, 29)
    assert game.tally.score == 10


def test_infinite_soft_drop_goes_straight_down_without_locking():
    game = game_with("O", soft_drop=INFINITE)
    game.step([DOWN])
    assert (spots(game.piece_cells())[0], game.tally.pieces) == ((4, 0), 0)


def test_drop_turn_and_hold_never_repeat():
    game = game_with("TTT")
    game.step([ROTATE, HOLD, DROP])
    assert wait(game, 50) == []


def test_initial_actions_hold_first_and_then_turn():
    game = game_with("OSLT", initial_actions=True, entry_delay=50)
    tap(game, DROP)
    game.step([ROTATE, HOLD])
    game.step()
    assert (LETTERS[game.held], LETTERS[game.piece.kind], game.piece.orientation) == (
        "S",
        "L",
        EAST,
    )
