"""Today's versus: spins, attacks and garbage."""

from math import log

import pytest

from tests.support.blocks import (
    LEAGUE,
    frames_until,
    game_with,
    lock_of,
    picture_of,
    put,
    tap,
    wait,
)
from tests.support.random_rules import rules_from
from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import DROP, ROTATE
from tilecade.blocks.engine.pieces import EAST, LETTERS, NORTH, SOUTH, WEST
from tilecade.blocks.engine.rotation import FULL_SPIN, MINI_SPIN, NO_SPIN, is_late_kick, spin_at
from tilecade.blocks.engine.scoring import Lock, Tally


def attacks(tally, rows, spin=NO_SPIN, perfect=False, grey_rows=0):
    lock = Lock((), list(range(rows)), spin, perfect)
    lock.grey_rows = grey_rows
    tally.count(LEAGUE, lock, 1)
    return lock.attacks


def chain_of(quads):
    """The combo is over, and the chain is not."""
    tally = Tally()
    for rows in [4] * quads + [0]:
        attacks(tally, rows)
    return tally


@pytest.mark.parametrize(
    ("spin", "table"),
    [(NO_SPIN, [0, 1, 2, 4]), (MINI_SPIN, [0, 1, 2, 4]), (FULL_SPIN, [2, 4, 6, 10])],
)
def test_the_table_of_attacks(spin, table):
    assert [sum(attacks(Tally(), rows, spin)) for rows in (1, 2, 3, 4)] == table


@pytest.mark.parametrize(
    ("rows", "spin", "chain", "expected"),
    [
        (1, NO_SPIN, 0, [0, 0, 1, 1, 1, 1, 2, 2, 2]),
        (2, NO_SPIN, 0, [1, 1, 1, 1, 2, 2, 2, 2, 3]),
        (4, NO_SPIN, 0, [4, 5, 6, 7, 8, 9, 10, 11, 12]),
        (2, FULL_SPIN, 1, [5, 6, 7, 8, 10, 11, 12, 13, 15]),
    ],
)
def test_a_combo_multiplies(rows, spin, chain, expected):
    tally = Tally()
    for attack in expected:
        tally.chain = chain
        assert attacks(tally, rows, spin) == [attack]


def test_a_combo_of_singles_grows_as_a_logarithm():
    tally = Tally()
    for combo in range(200):
        assert attacks(tally, 1) == [int(log(1 + 1.25 * combo)) if combo >= 2 else 0]


def test_four_rows_any_spin_and_a_perfect_clear_are_difficult():
    assert attacks(chain_of(1), 4) == [5]
    assert attacks(chain_of(1), 1, MINI_SPIN) == [1]
    assert attacks(chain_of(1), 2, perfect=True) == [2, 5]
    assert attacks(chain_of(1), 3) == [2]


def test_four_rows_or_a_spin_send_one_more_for_garbage():
    clears = [(4, NO_SPIN), (1, MINI_SPIN), (3, NO_SPIN)]
    assert [attacks(Tally(), *each, grey_rows=1) for each in clears] == [[5], [1], [2]]


@pytest.mark.parametrize(
    ("quads", "surge"), [(4, []), (5, [1, 1, 2]), (6, [2, 2, 1]), (7, [2, 2, 2]), (9, [3, 3, 2])]
)
def test_breaking_a_long_chain_first_sends_a_surge(quads, surge):
    assert attacks(chain_of(quads), 2) == [*surge, 1]


@pytest.mark.parametrize(
    ("spins", "of_t", "of_s"),
    [
        ("all mini+", MINI_SPIN, MINI_SPIN),
        ("all+", MINI_SPIN, FULL_SPIN),
        ("all mini", NO_SPIN, MINI_SPIN),
        ("all", NO_SPIN, FULL_SPIN),
        ("t", NO_SPIN, NO_SPIN),
    ],
)
def test_what_an_immobile_piece_earns(spins, of_t, of_s):
    rules = rules_from(f'like = "league"\nturning.spins = "{spins}"')
    assert (rules.digest == LEAGUE.digest) == (spins == "all mini+")

    def spin(letter, picture):
        board = game_with(letter, picture, rules).board
        return spin_at(rules, board, LETTERS.index(letter), NORTH, 0, 0, False)

    assert spin("T", ".#........ .......... ...#...... .#........") == of_t
    assert spin("S", ".#........ .......... ..#....... #.........") == of_s
    assert spin("S", ".......... ..#....... #.........") == NO_SPIN


def test_a_spin_needs_a_turn_as_the_last_movement():
    for keys, spin in (((ROTATE, DROP), MINI_SPIN), ((DROP,), NO_SPIN)):
        game = game_with("O", "##........ ..######## ..########", LEAGUE)
        put(game, 0, 0)
        assert lock_of(tap(game, *keys)).spin == spin


def test_the_fifth_kick_makes_a_full_spin_only_out_of_north_or_south():
    late = [each for each in (NORTH, EAST, SOUTH, WEST) if is_late_kick(LEAGUE, each, each ^ 1, 4)]
    assert late == [NORTH, SOUTH]


@pytest.mark.parametrize(("frames", "risen"), [(19, 0), (20, 3)])
def test_garbage_can_rise_after_20_frames(frames, risen):
    game = game_with("O", rules=LEAGUE)
    game.receive(3)
    wait(game, frames)
    tap(game, DROP)
    assert game.board.stack_height == 2 + risen


def test_eight_rows_rise_a_piece_and_an_attack_has_one_hole():
    game = game_with("OO", rules=LEAGUE)
    game.receive(10)
    wait(game, 20)
    raised = [e.amount for _ in range(2) for e in tap(game, DROP) if e.kind == events.RAISED]
    assert raised == [8, 2]
    assert len(set(picture_of(game)[-10:])) == 1


def test_gravity_starts_at_a_fiftieth_of_a_row_and_there_are_no_delays():
    game = game_with("OT", "####..####", LEAGUE, entry_delay=100, clear_delay=100)
    y = game.piece.y
    assert frames_until(game, lambda: game.piece.y == y - 2) == 100
    assert lock_of(tap(game, DROP)).rows and game.piece


def test_there_is_no_lock_out():
    game = game_with("OT", "#......... " * 20, LEAGUE)
    put(game, 0, 20)
    tap(game, DROP)
    assert game.piece and not game.ending
