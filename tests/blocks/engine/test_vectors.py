"""The rules against results from outside engines."""

import pytest

from tests.support.blocks import (
    LEAGUE,
    MASTER,
    MODERN,
    RETRO,
    game_with,
    lock_of,
    put,
    spots,
    tap,
    vectors,
)
from tilecade.blocks.engine.controls import DROP, ROTATE, ROTATE_BACK
from tilecade.blocks.engine.events import TURNED
from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.engine.rotation import IN_PLACE
from tilecade.blocks.moves import board_from_rows, resting_places

TURNS = {"cw": ROTATE, "ccw": ROTATE_BACK}


def game_before_turn(case, rules=MODERN):
    game = game_with(case["piece"], rules=rules)
    game.board = board_from_rows(case["board"], rules)
    shapes = rules.shapes[game.piece.kind]
    orientation = ["north", "east", "south", "west"].index(case["orientation"]) % len(shapes)
    (x, y), (dx, dy, _) = case["before"][0], shapes[orientation][0]
    put(game, x - dx, y - dy, orientation)
    assert spots(game.piece_cells()) == as_spots(case["before"])
    return game


def as_spots(cells):
    return [tuple(cell) for cell in cells]


@pytest.mark.parametrize(
    ("name", "rules", "count"),
    [("", MODERN, 1580), ("-nes", RETRO, 212), ("-ars", MASTER, 226), ("-srs-plus", LEAGUE, 232)],
    ids=["modern", "retro", "master", "league"],
)
def test_rotations(name, rules, count):
    cases = vectors(f"rotations{name}.jsonl")
    assert len(cases) == count
    for case in cases:
        game = game_before_turn(case, rules)
        piece = game.piece
        before, x, y = piece.orientation, piece.x, piece.y
        happened = tap(game, TURNS[case["direction"]])
        assert spots(game.piece_cells()) == as_spots(case["after"] or case["before"]), case["id"]
        turn = 4 * before + piece.orientation
        kicks = rules.kicks[piece.kind][turn] if rules.has_kicks else IN_PLACE
        has_turned = TURNED in [event.kind for event in happened]
        number = kicks.index((piece.x - x, piece.y - y)) + 1 if has_turned else None
        assert number == case["test"], case["id"]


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
        found = resting_places(MODERN, board_from_rows(case["board"]), LETTERS.index(case["piece"]))
        assert found == sorted(tuple(as_spots(cells)) for cells in case["placements"]), case["id"]
