"""The modern rules against results from outside engines."""

from tests.support.blocks import game_with, lock_of, put, spots, tap, vectors
from tilecade.blocks.engine.controls import DROP, ROTATE, ROTATE_BACK
from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.moves import board_from_rows, resting_places
from tilecade.blocks.rules.shapes import SHAPES

TURNS = {"cw": ROTATE, "ccw": ROTATE_BACK}


def game_before_turn(case):
    game = game_with(case["piece"])
    game.board = board_from_rows(case["board"])
    orientation = ["north", "east", "south", "west"].index(case["orientation"])
    (x, y), (dx, dy, _) = case["before"][0], SHAPES[game.piece.kind][orientation][0]
    put(game, x - dx, y - dy, orientation)
    assert spots(game.piece_cells()) == as_spots(case["before"])
    return game


def as_spots(cells):
    return [tuple(cell) for cell in cells]


def test_rotations():
    cases = vectors("rotations.jsonl")
    assert len(cases) == 1580
    for case in cases:
        game = game_before_turn(case)
        tap(game, TURNS[case["direction"]])
        assert spots(game.piece_cells()) == as_spots(case["after"] or case["before"]), case["id"]


def test_t_spins():
    cases = vectors("tspins.jsonl")
    assert len(cases) == 325
    for case in cases:
        lock = lock_of(tap(game_before_turn(case), TURNS[case["direction"]], DROP))
        found = spots(lock.cells), ["none", "mini", "full"][lock.spin], len(lock.rows)
        assert found == (as_spots(case["after"]), case["spin"], case["lines"]), case["id"]


def test_placements():
    cases = vectors("placements.jsonl")
    assert len(cases) == 154
    for case in cases:
        found = resting_places(board_from_rows(case["board"]), LETTERS.index(case["piece"]))
        assert found == sorted(tuple(as_spots(cells)) for cells in case["placements"]), case["id"]
