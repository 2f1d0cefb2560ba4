"""The Python API."""

import random
import subprocess
import sys

import pytest

from tilecade import blocks
from tilecade.blocks import Key, Piece, Spin

T_SLOT = "GGGG...... GGG...GGGG GGGG.GGGGG"


def seen(game):
    return str(game), game.score, game.lines, game.combo, game.back_to_back, game.incoming


def test_a_t_spin_is_found_played_and_taken_back():
    game = blocks.Game(board=T_SLOT, queue="OI", hold="T")
    game.receive(1)
    before = seen(game)
    spin = blocks.Placement(Piece.T, ((3, 1), (4, 0), (4, 1), (5, 1)), Spin.FULL)
    keys = game.keys_for(spin)
    assert (keys[0], keys[-1]) == (Key.HOLD, Key.DROP) and spin in game.legal_placements()
    assert game.push(spin) == blocks.Clear(lines=2, points=1200, attack=4, sent=3, perfect=False)
    assert (str(game.board), game.piece, game.hold) == ("GGGG......", "I", "O")
    assert (game.combo, game.back_to_back) == (1, True)
    game.pop()
    assert seen(game) == before
    with pytest.raises(IndexError):
        game.pop()


def test_an_illegal_placement_raises_and_changes_nothing():
    game = blocks.Game(queue="OO")
    before = seen(game)
    with pytest.raises(blocks.IllegalPlacementError):
        game.push(blocks.Placement(Piece.O, ((0, 5), (0, 6), (1, 5), (1, 6))))
    assert seen(game) == before and len(game.legal_placements()) == 9


def test_the_board_measures_itself():
    board = blocks.Game(board=T_SLOT).board
    assert board.heights() == [3, 3, 3, 3, 0, 1, 2, 2, 2, 2]
    assert (board.count_holes(), board[0, 0], board[4, 0], board.rows[2]) == (1, "G", "", 0b1111)


def test_a_game_prints_and_a_copy_goes_its_own_way():
    game = blocks.Game("matrix", queue="O", board="GG......")
    twin = game.copy()
    twin.step(Key.LEFT, Key.DROP)
    assert str(twin.board) == "..OO....\nGGOO...."
    assert str(game).splitlines()[:2] == ["...oo..."] * 2 and str(game.board) == "GG......"


@pytest.mark.parametrize(
    ("rules", "level"),
    [("modern", 1), ("modern", 20), ("hades", 0), ("butterfly", 0), ("matrix", 0)],
)
def test_the_keys_for_any_placement_make_that_placement(rules, level):
    chance, tried = random.Random(1), 0
    for seed in range(12):
        game = blocks.Game(rules, seed, level=level)
        while not game.over:
            for placement in chance.sample(legal := game.legal_placements(), min(3, len(legal))):
                by_keys, by_push = game.copy(), game.copy()
                assert by_keys.step(*game.keys_for(placement)) == by_push.push(placement)
                while not (by_keys.piece or by_keys.over):
                    by_keys.step()
                assert (by_keys.board, by_keys.hold) == (by_push.board, by_push.hold)
                tried += 1
            game.push(min(chance.sample(legal, min(3, len(legal))), key=lambda p: p.cells[0][1]))
    assert tried > 150


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"rules": "nes"}, "there is no rule set .nes."),
        ({"queue": "TX"}, "'X' is not a valid Piece"),
        ({"board": "##"}, "row 0"),
        ({"rules": "hades", "hold": "T"}, "no hold"),
    ],
)
def test_bad_choices_are_named(choices, message):
    with pytest.raises(ValueError, match=message):
        blocks.Game(**choices)


def test_neither_game_imports_a_screen():
    code = (
        "import sys; from tilecade.blocks import *; from tilecade.chips import *;"
        "print(sorted({'pygame', 'blessed', 'tilecade.blocks.api.game'} & set(sys.modules)))"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.strip() == "['tilecade.blocks.api.game']"


@pytest.mark.parametrize("count", [1, 5])
def test_a_board_loses_its_full_rows_and_earns_nothing_for_them(count):
    board = "LL........ " + "GGGGGGGGGG " * count + "GGGGGGGGG. IIIIJJJLLL"
    fumen = blocks.encode_fumen([blocks.FumenPage("\n".join(board.split()))])
    for game in blocks.Game(board=board), blocks.Game.from_fumen(fumen):
        assert str(game.board) == "LL........\nGGGGGGGGG."
        assert game.is_legal(game.suggest(depth=1))
        game.step(Key.DROP)
        assert game.lines == 0
