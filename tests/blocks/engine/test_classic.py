"""The three hobby builds, fact by fact."""

from collections import Counter
from itertools import pairwise

import pytest

from tests.support.blocks import (
    BUTTERFLY,
    HADES,
    MATRIX,
    game_with,
    lock_of,
    picture_of,
    put,
    spots,
    tap,
    wait,
)
from tilecade.blocks.engine import events, lamps
from tilecade.blocks.engine.controls import DOWN, DROP, HOLD, LEFT, RIGHT, ROTATE
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import EAST, KIND, LINK_DOWN, LINK_UP
from tilecade.blocks.engine.rules import MICROSECOND
from tilecade.blocks.engine.scoring import Lock, Tally
from tilecade.blocks.rules.shapes import SHAPES

classic = pytest.mark.parametrize("rules", [HADES, BUTTERFLY, MATRIX], ids=lambda rules: rules.name)


def sequence(rules, count=7000):
    return Game(rules, 9, countdown=1).queue.peek(count)


def lamp_picture(picture):
    return [
        bytes(picture[row : row + 8]).translate(b".GRY" * 64).decode() for row in range(0, 64, 8)
    ]


def lamps_of(game):
    picture = bytearray(64)
    lamps.show_game(game, picture)
    return lamp_picture(picture)


@pytest.mark.parametrize(
    ("rules", "controls"),
    [
        (HADES, {LEFT, RIGHT, ROTATE, DROP}),
        (BUTTERFLY, {LEFT, RIGHT, ROTATE, DOWN}),
        (MATRIX, {LEFT, RIGHT, ROTATE, DROP}),
    ],
)
def test_only_the_four_controls_do_anything(rules, controls):
    assert {key for key in range(HOLD + 1) if tap(game_with("T", rules=rules), key)} == controls


@classic
def test_a_blocked_turn_is_refused_with_no_kick(rules):
    game = game_with("T", rules=rules)
    put(game, -1, 3, EAST)
    assert tap(game, ROTATE) == []


@classic
def test_a_piece_settles_when_gravity_is_blocked_and_earns_nothing(rules):
    game = game_with("O", rules=rules)
    put(game, 0, 0)
    for _ in range(47):
        tap(game, ROTATE)
    assert game.tally.pieces == 0
    game.step()
    assert (game.tally.pieces, game.tally.score) == (1, 0)


@classic
def test_pieces_fall_faster_with_every_level(rules):
    times = [rules.row_time(level) // MICROSECOND for level in range(60)]
    assert times[0] == 800_000 and all(slow > fast for slow, fast in pairwise(times))


def test_several_rows_at_once_score_far_more_and_send_one_fewer():
    locks = [Lock((), list(range(lines)), 0, False) for lines in range(1, 5)]
    for lock in locks:
        Tally().count(HADES, lock, level=1)
    assert [(lock.points, lock.attack) for lock in locks] == [
        (80, 0),
        (200, 1),
        (600, 2),
        (2400, 3),
    ]


@pytest.mark.parametrize("rules", [HADES, MATRIX])
def test_each_piece_is_equally_likely_and_may_repeat(rules):
    pieces = sequence(rules)
    assert all(900 < Counter(pieces)[kind] < 1100 for kind in range(1, 8))
    assert 900 < sum(first == second for first, second in pairwise(pieces)) < 1100


def test_hades_rows_blink_before_they_go():
    game = game_with("I", "###....###", HADES)
    tap(game, DROP)
    lit = []
    while picture_of(game):
        lit.append(bool(game.blinking_rows()))
        game.step()
    assert sum(before != after for before, after in pairwise(lit)) >= 4


def test_hades_grey_rows_rise_with_one_gap_only_once_the_piece_is_placed():
    game = game_with("O", rules=HADES)
    game.receive(3)
    wait(game, 100)
    assert picture_of(game) == []
    tap(game, DROP)
    grey = picture_of(game)[2:]
    assert len(grey) == 3 and len(set(grey)) == 1 and grey[0].count(".") == 1


def test_hades_rows_that_arrive_during_the_blink_wait_for_the_next_piece():
    game = game_with("I", "###....###", HADES)
    tap(game, DROP)
    game.receive(2)
    wait(game, 40)
    assert (picture_of(game), game.garbage.waiting()) == ([], 2)


def test_hades_grey_rows_do_not_cancel():
    game = game_with("O", "####..#### ####..####", HADES)
    game.receive(2)
    assert [event.amount for event in tap(game, DROP) if event.kind == events.SENT] == [1]
    wait(game, 30)
    assert len(picture_of(game)) == 2


@pytest.mark.parametrize("rules", [HADES, BUTTERFLY])
def test_the_game_is_lost_when_the_new_piece_does_not_fit(rules):
    assert game_with("O", "....#..... " * 18, rules).ending == events.PLAYING
    assert game_with("O", "....#..... " * 19, rules).ending == events.BLOCK_OUT


def test_hades_cells_pushed_out_of_the_top_lose():
    game = game_with("O", "#......... " * 20, HADES)
    game.receive(1)
    tap(game, DROP)
    assert game.ending == events.PUSH_OUT


def test_a_cleared_row_cuts_the_links_that_round_a_piece():
    game = game_with("I", "#####.#### ..........", HADES)
    tap(game, ROTATE, DROP)
    wait(game, 30)
    column = [game.board.cells[10 * y + 5] & ~KIND for y in range(3)]
    assert column == [0, LINK_UP, LINK_DOWN]


@pytest.mark.parametrize("piece", "IOTSZJL")
def test_butterfly_cells_are_offsets_of_0_to_3_from_position_5_2_less_2(piece):
    game = game_with(piece, rules=BUTTERFLY)
    assert (game.board.width, game.board.height, game.piece.orientation) == (10, 20, 0)
    orientations = []
    for _ in range(4):
        offsets = [(x - 5 + 2, (19 - y) - 2 + 2) for x, y in spots(game.piece_cells())]
        assert len(offsets) == 4 and all(0 <= dx <= 3 and 0 <= dy <= 3 for dx, dy in offsets)
        tap(game, ROTATE)
        orientations.append(game.piece.orientation)
    assert orientations == [1, 2, 3, 0]


def test_butterfly_down_is_one_row_and_settles_when_blocked():
    game = game_with("O", rules=BUTTERFLY, soft_drop=0)
    put(game, 0, 1)
    game.step([DOWN])
    wait(game, 8)
    assert (game.piece.y, game.tally.pieces) == (0, 0)
    assert spots(lock_of(tap(game, DOWN)).cells)[0] == (0, 0)


def test_butterfly_takes_the_following_kind_instead_of_a_repeat():
    previous = 0
    for drawn, dealt in zip(sequence(HADES), sequence(BUTTERFLY), strict=True):
        assert dealt == (drawn % 7 + 1 if drawn == previous else drawn)
        previous = dealt


@pytest.mark.parametrize("piece", "IOTSZJL")
def test_matrix_loads_a_piece_whole_into_the_four_hidden_rows(piece):
    game = game_with(piece, rules=MATRIX)
    assert (game.board.width, game.board.height) == (8, 12)
    assert all(8 <= y < 12 for _, y in spots(game.piece_cells()))
    assert lamps_of(game) == ["........"] * 8
    wait(game, 48)
    assert "R" in lamps_of(game)[0]


@pytest.mark.parametrize(("piece", "count"), [*zip("IOTSZJL", [2, 1, 4, 2, 2, 4, 4], strict=True)])
def test_matrix_pieces_have_only_their_distinct_orientations(piece, count):
    game = game_with(piece, rules=MATRIX)
    seen = set()
    for _ in SHAPES[game.piece.kind]:
        tap(game, ROTATE)
        seen.add(game.piece_cells())
    assert len(seen) == count


@pytest.mark.parametrize(("height", "ending"), [(5, events.PLAYING), (6, events.TOP_ROW)])
def test_matrix_ends_when_a_cell_settles_in_the_top_visible_row(height, ending):
    game = game_with("O", "...#.... " * height, MATRIX)
    tap(game, DROP)
    assert game.ending == ending


def test_matrix_judges_the_end_after_rows_have_gone_and_speeds_up_every_four():
    game = game_with("O", "###..### " + "...#.... " * 6, MATRIX)
    game.tally.lines = 3
    tap(game, DROP)
    assert lamps_of(game)[:3] == ["...GG...", "YYYYYYYY", "...G...."]
    wait(game, 30)
    assert (game.ending, game.level) == (events.PLAYING, 1)


def test_matrix_scrolls_the_count_past():
    picture = bytearray(64)
    lamps.show_count(42, 48, 8, picture)
    assert lamp_picture(picture)[1:6] == [
        "Y.Y.YYY.",
        "Y.Y...Y.",
        "YYY.YYY.",
        "..Y.Y...",
        "..Y.YYY.",
    ]
    lamps.show_count(42, 54, 8, picture)
    assert lamp_picture(picture)[1] == ".Y.YYY.."
