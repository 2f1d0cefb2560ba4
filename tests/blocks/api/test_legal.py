"""The short cuts that check one placement agree with the search that lists them all."""

import pickle
import random
from itertools import product

import pytest

from tests.support.blocks import BUILT_IN, MASTER, MODERN
from tests.support.random_rules import random_rules, rules_from
from tilecade import blocks
from tilecade.blocks import Key, Spin, moves
from tilecade.blocks.api import legal
from tilecade.blocks.api.game import engine_of
from tilecade.blocks.model.vocabulary import KINDS


def ragged_game(rules, level, chance):
    height = chance.randrange(min(rules.height, rules.visible + 2))
    rows = [chance.choices("G.", k=rules.width - 1) for _ in range(height)]
    for row in rows:
        row.insert(chance.randrange(rules.width), ".")
    queue = chance.sample([chance.choice("IOSZJL"), "T"], 2)
    game = blocks.Game(rules, level=level, board=" ".join(map("".join, rows)), queue=queue)
    game.step(*chance.choices([Key.LEFT, Key.ROTATE, Key.DOWN], k=chance.randrange(4)))
    return game


def check_legality(rules, game):
    board, listed = game.board, set(game.legal_placements())
    kinds = {*legal.kinds_on_offer(engine_of(game)), KINDS["T"]}
    tried = {
        legal.named(rules, moves.Placement(kind, orientation, x, y))
        for kind in kinds
        for orientation in range(len(rules.shapes[kind]))
        for x, y in product(range(-3, board.width), range(-3, len(board.rows) + 2))
    }
    resting = [each for each in tried if is_resting(each, board)]
    spins = Spin if rules.has_spins else (Spin.NONE, Spin.FULL)
    tried = {
        *sorted(tried)[::23],
        *(each._replace(spin=spin) for each in resting for spin in spins),
    }
    assert set(filter(game.is_legal, tried)) == listed
    return {placement.spin for placement in listed}


def is_resting(placement, board):
    on_board = all(0 <= x < board.width and 0 <= y < board.height for x, y in placement.cells)
    if not on_board or any(board[cell] for cell in placement.cells):
        return False
    return any(y == 0 or board[x, y - 1] for x, y in placement.cells)


def check_keys(game, chance):
    listed = game.legal_placements()
    for placement in chance.sample(listed, min(len(listed), 5)):
        try:
            keys = game.keys_for(placement)
        except ValueError as error:
            assert "would lock on the way" in str(error)
            assert engine_of(game).rules.lock_resets in range(1, 15)
            continue
        twin, placed = game.copy(), game.copy()
        engine_of(twin).floating = True  # or the next piece could lock in the same frame
        earned = placed.play(placement)
        assert twin.step(*keys).lines == earned.lines
        if not (earned.lines or placed.over):
            assert twin.board == placed.board


@pytest.mark.parametrize(
    ("rules", "level"),
    [*((each, each.first_level) for each in BUILT_IN), (MODERN, 20), (MASTER, 500)],
    ids=lambda each: getattr(each, "name", each),
)
def test_a_placement_is_legal_exactly_when_it_is_listed_and_its_keys_make_it(rules, level):
    chance, spins = random.Random(1), set()
    for _ in range(25 if rules.has_spins else 6):
        game = ragged_game(rules, level, chance)
        spins |= check_legality(rules, game)
        check_keys(game, chance)
    assert spins == (set(Spin) if rules.has_spins else {Spin.NONE})


@pytest.mark.parametrize(
    "seeds", [range(15), pytest.param(range(15, 100), marks=pytest.mark.corpus)], ids=str
)
def test_every_method_works_under_any_rules(seeds):
    for seed in seeds:
        print("seed", seed)
        rules, chance = random_rules(seed), random.Random(seed)
        game = ragged_game(rules, None, chance)
        check_legality(rules, game)
        check_keys(game, chance)
        game = blocks.Game(rules, seed, levels_rise=True)
        game.receive(2)
        while not game.over and engine_of(game).tally.pieces < 8:
            game.push(game.suggest(depth=2, width=1))
        assert str(pickle.loads(pickle.dumps(game))) == str(game)


def test_rules_come_from_a_file_which_a_pickle_does_not_need(tmp_path):
    path = tmp_path / "wide.toml"
    path.write_text('like = "retro"\nwidth = 16')
    games = [blocks.Game(given, 3) for given in (path, str(path))]
    assert [(game.rules, game.board.width) for game in games] == [("wide", 16)] * 2
    with pytest.raises(blocks.FumenError, match="10 columns wide, and this field is 16"):
        games[0].fumen()
    stored = pickle.dumps(games[0])
    path.write_text("width = 17")
    assert pickle.loads(stored).legal_placements() == games[1].legal_placements() != []
    with pytest.raises(ValueError, match=r"wide\.toml: line 1.*16"):
        blocks.Game(path)
    with pytest.raises(ValueError, match="a name or a path, not None"):
        blocks.Game(None)


def test_keys_that_would_lock_the_piece_too_soon_are_refused():
    game = blocks.Game(rules_from("delays.lock_resets = 2"), level=20, queue="O")
    near, far = (blocks.Placement("O", ((x, 0), (x, 1), (x + 1, 0), (x + 1, 1))) for x in (2, 0))
    assert game.keys_for(near) == [Key.LEFT, Key.LEFT]
    with pytest.raises(ValueError, match="after 2 moves"):
        game.keys_for(far)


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
