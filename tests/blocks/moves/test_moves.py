"""The move generator against the engine, which is asked one move at a time."""

import random
from collections import deque

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.blocks import BUILT_IN, MODERN, game_with, lock_of, spots, tap
from tests.support.random_rules import random_rules, rules_from
from tilecade.blocks.engine.controls import (
    DOWN,
    DROP,
    HALF_TURN,
    LEFT,
    RIGHT,
    ROTATE,
    ROTATE_BACK,
)
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import EAST, LETTERS, NORTH, O_PIECE, SOUTH, T_PIECE, WEST
from tilecade.blocks.engine.rotation import FULL_SPIN, MINI_SPIN, NO_SPIN
from tilecade.blocks.engine.rules import FRAME
from tilecade.blocks.moves import (
    ANY_WAY,
    AT_20G,
    FROM_ABOVE,
    SINK,
    Placement,
    board_from_rows,
    key_path,
    placements,
    position_of,
    spawned,
)

QUARTERS = {ROTATE: 1, HALF_TURN: 2, ROTATE_BACK: 3}
pieces = st.sampled_from("IOTTTSZJL")


def examples(count):
    return settings(max_examples=count, deadline=None, derandomize=True)


def rubble(chance, rules, height):
    density = chance.choice([0.2, 0.35, 0.5])
    rows = []
    for _ in range(height):
        gap = chance.randrange(rules.width)
        filled = [x != gap and chance.random() < density for x in range(rules.width)]
        rows.append("".join(".#"[cell] for cell in filled))
    return rows


def rows_of(picture):
    return board_from_rows(picture.split()[::-1]).rows


def moved(rules, board, start, key, way):
    piece = FallingPiece(rules, board, start.kind, start.x, start.y, start.orientation)
    piece.spin = start.spin
    if key in QUARTERS:
        piece.turn(QUARTERS[key])
    elif key in (LEFT, RIGHT):
        piece.shift(-1 if key == LEFT else 1)
    elif key == DOWN:
        piece.fall()
    while (key == SINK or way == AT_20G) and piece.fall():
        pass
    return Placement(piece.kind, piece.orientation, piece.x, piece.y, piece.spin)


def fewest_keys(rules, board, start, way):
    """Map the cells and spin of every lock to the fewest keys before its drop."""
    keys = [key for key in (LEFT, RIGHT, *QUARTERS) if key in rules.actions]
    keys += [DOWN, SINK] if way == ANY_WAY else []
    start = moved(rules, board, start, None, way)
    distances, pending, locks = {start: 0}, deque([start]), {}
    while pending:
        here = pending.popleft()
        dropped = moved(rules, board, here, SINK, way)
        if board.fits(*dropped[:4]):
            locks.setdefault((dropped.cells(rules), dropped.spin), distances[here])
        for key in keys:
            if (there := moved(rules, board, here, key, way)) not in distances:
                distances[there] = distances[here] + 1
                pending.append(there)
    return locks


def check_against_a_plain_search(rules, chance):
    """Return the spins that were found."""
    kind = LETTERS.index(chance.choice("IOTTTSZJL"))
    way = chance.choice([ANY_WAY, ANY_WAY, AT_20G, FROM_ABOVE])
    height = chance.randrange(chance.choice([min(9, rules.visible), rules.height + 1]))
    board = board_from_rows(rubble(chance, rules, height), rules)
    anywhere = [
        Placement(kind, orientation, x, y)
        for orientation in range(len(rules.shapes[kind]))
        for x in range(-3, rules.width)
        for y in range(-3, height + 4)
        if board.fits(kind, orientation, x, y)
    ]
    game = Game(rules, 1, countdown=1)
    game.row_time = FRAME  # so that it stays where it appears
    game.arrange(board, [kind], 0)
    game.step()
    start = spawned(rules, board.rows, kind)
    if game.piece:
        assert start == position_of(game.piece)
    else:
        assert placements(rules, board.rows, start, way) == []
    if not (game.piece or anywhere):
        return set()
    if anywhere and (not game.piece or chance.random() < 0.4):
        start = chance.choice(anywhere)
    expected = fewest_keys(rules, board, start, way)
    found = placements(rules, board.rows, start, way)
    assert sorted((each.cells(rules), each.spin) for each in found) == sorted(expected)
    spins = [each for each in found if each.spin]
    for goal in spins[:6] + chance.sample(found, min(len(found), 6)):
        keys = key_path(rules, board.rows, start, goal, way)
        assert len(keys) == expected[goal.cells(rules), goal.spin]
        piece = moved(rules, board, start, None, way)
        for key in [*keys, SINK]:
            piece = moved(rules, board, piece, key, way)
        assert (piece.cells(rules), piece.spin) == (goal.cells(rules), goal.spin)
    return {each.spin for each in found}


@pytest.mark.parametrize("rules", BUILT_IN, ids=lambda rules: rules.name)
def test_placements_and_shortest_paths_are_those_of_a_plain_search(rules):
    cases = range(60 if rules.has_spins else 20)
    spins = set().union(*(check_against_a_plain_search(rules, random.Random(n)) for n in cases))
    assert spins == ({NO_SPIN, MINI_SPIN, FULL_SPIN} if rules.has_spins else {NO_SPIN})


@pytest.mark.parametrize(
    "seeds", [range(30), pytest.param(range(30, 250), marks=pytest.mark.corpus)], ids=str
)
def test_they_are_so_under_any_rules(seeds):
    for seed in seeds:
        print("seed", seed)
        rules, chance = random_rules(seed), random.Random(seed)
        for _ in range(3):
            check_against_a_plain_search(rules, chance)


def test_a_long_kick_does_not_wrap_around_to_the_other_wall():
    rules = rules_from("width = 4\npiece.T.kicks = 'far'\nkicks.far.any = [[3, 0], [-3, 0]]")
    for seed in range(60):
        check_against_a_plain_search(rules, random.Random(seed))


@examples(30)
@given(pieces, st.sampled_from([(1, ANY_WAY), (20, AT_20G)]), st.integers(0, 1 << 32))
def test_a_key_path_locks_the_piece_there_in_a_real_game(letter, speed, seed):
    level, way = speed
    picture = " ".join(rubble(random.Random(seed), MODERN, 6))
    game = game_with(letter, picture, level=level)
    rows = game.board.rows
    start = spawned(MODERN, rows, game.piece.kind)
    for goal in placements(MODERN, rows, start, way):
        twin = game.copy()
        for key in key_path(MODERN, rows, start, goal, way):
            tap(twin, *([DOWN] * 20 if key == SINK else [key]))
        lock = lock_of(tap(twin, DROP))
        assert (tuple(spots(lock.cells)), lock.spin) == (goal.cells(MODERN), goal.spin)


def test_the_same_cells_are_listed_with_and_without_a_spin():
    rows = rows_of(".#########")
    found = placements(MODERN, rows, spawned(MODERN, rows, T_PIECE))
    assert {each.spin for each in found if each[1:4] == (EAST, -1, 0)} == {NO_SPIN, MINI_SPIN}


def test_the_last_kick_takes_a_t_into_a_triple():
    rows = rows_of("##........ #......... #.######## #..####### #.########")
    start = spawned(MODERN, rows, T_PIECE)
    triple = Placement(T_PIECE, EAST, 0, 0, FULL_SPIN)
    assert triple in placements(MODERN, rows, start)
    assert key_path(MODERN, rows, start, triple)[-3:] == [SINK, LEFT, ROTATE]
    assert triple not in placements(MODERN, rows, start, FROM_ABOVE)


@pytest.mark.parametrize(
    "goal",
    [
        Placement(T_PIECE, NORTH, 3, 9),
        Placement(T_PIECE, SOUTH, 3, 0, FULL_SPIN),
        Placement(T_PIECE, WEST, 14, -1),
        Placement(T_PIECE, WEST, 0, -9),
        Placement(T_PIECE, WEST, 0, 10**12),
        Placement(O_PIECE, NORTH, 0, 0),
    ],
)
def test_there_is_no_path_to_what_is_no_placement(goal):
    assert key_path(MODERN, [], spawned(MODERN, [], T_PIECE), goal) is None


def test_a_piece_that_does_not_fit_has_no_placements():
    rows = [0b0111111111] * 22
    assert placements(MODERN, rows, spawned(MODERN, rows, T_PIECE)) == []
    assert placements(MODERN, [], Placement(T_PIECE, NORTH, 8, 5)) == []


@pytest.mark.parametrize(
    ("rows", "kind", "cause"),
    [
        ([0, 1 << 10], T_PIECE, "row 1 must be a mask of 10 bits"),
        ([-1], T_PIECE, "row 0"),
        ([0] * 41, T_PIECE, "41 rows"),
        ([], 8, "from 1 to 7, not 8"),
    ],
)
def test_what_is_no_board_or_no_piece_is_refused(rows, kind, cause):
    with pytest.raises(ValueError, match=cause):
        placements(MODERN, rows, Placement(kind, NORTH, 3, 19))
