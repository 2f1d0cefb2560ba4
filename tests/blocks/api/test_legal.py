"""The short cuts that check one placement agree with the search that lists them all."""

import random
from itertools import product

import pytest

from tilecade import blocks
from tilecade.blocks import Key, Spin, moves
from tilecade.blocks.api import legal
from tilecade.blocks.api.game import engine_of
from tilecade.blocks.model.vocabulary import KINDS


def ragged_game(rules, level, chance):
    empty = blocks.Game(rules).board
    height = chance.randrange(min(empty.height - 4, 22))
    rows = [chance.choices("G.", k=empty.width - 1) for _ in range(height)]
    for row in rows:
        row.insert(chance.randrange(empty.width), ".")
    queue = chance.sample([chance.choice("IOSZJL"), "T"], 2)
    game = blocks.Game(rules, level=level, board=" ".join(map("".join, rows)), queue=queue)
    game.step(*chance.choices([Key.LEFT, Key.ROTATE, Key.DOWN], k=chance.randrange(4)))
    return game


@pytest.mark.parametrize(
    ("rules", "level"),
    [("modern", 1), ("modern", 20), ("hades", 0), ("butterfly", 0), ("matrix", 0)],
)
def test_a_placement_is_legal_exactly_when_it_is_listed(rules, level):
    chance, spins = random.Random(1), set()
    for _ in range(25):
        game = ragged_game(rules, level, chance)
        board, listed = game.board, set(game.legal_placements())
        kinds = {KINDS[piece] for piece in (game.piece, *game.queue[:1], "T") if piece}
        spots = product(kinds, range(4), range(-2, board.width), range(-2, len(board.rows) + 2))
        tried = {legal.named(moves.Placement(*spot)) for spot in spots}
        tried |= {each._replace(spin=spin) for each in tried if each.piece == "T" for spin in Spin}
        assert set(filter(game.is_legal, tried)) == listed
        spins |= {placement.spin for placement in listed}
    assert spins == (set(Spin) if rules == "modern" else {Spin.NONE})


def test_the_board_knows_its_height_through_clears_and_grey_rows():
    game = blocks.Game(board="G......... .......... GGGGGG....", queue="I")
    game.play(blocks.Placement("I", ((6, 0), (7, 0), (8, 0), (9, 0))))
    for count in range(60):
        board = engine_of(game).board
        assert board.stack_height == max([y + 1 for y, row in enumerate(board.rows) if row] or [0])
        if count % 7 == 0:
            game.receive(1)
        game.push(game.suggest(depth=1))
    assert game.lines > 20
