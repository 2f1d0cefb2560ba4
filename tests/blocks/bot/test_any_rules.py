"""The bot under the later rule sets, and under ones that nobody has tried."""

import pytest

from tests.support.blocks import BUILT_IN, HADES, MASTER, MATRIX, MODERN
from tests.support.random_rules import random_rules, rules_from
from tilecade.blocks.bot.headless import play_alone
from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.bot.strengths import QUICK_STRENGTH, STRONGEST
from tilecade.blocks.bot.weights import weights_for
from tilecade.blocks.engine.controls import RELEASE
from tilecade.blocks.engine.game import Game

LASTING = ['like = "retro"', 'like = "master"', 'like = "league"', "width = 6", "width = 16"]
FRAMES_A_PIECE = 300_000  # the slowest gravity, through the highest field, and the longest delays


def paced(game, strength, pieces):
    bot = BotPlayer(strength)
    while game.tally.pieces < pieces and not game.ending:
        codes = bot.inputs(game)
        assert {code & ~RELEASE for code in codes} <= set(game.rules.actions)
        assert game.frames < FRAMES_A_PIECE * (game.tally.pieces + 1)
        game.step(codes)
    return game


@pytest.mark.parametrize("text", LASTING)
@pytest.mark.parametrize(
    ("seed", "pieces"), [(1, 60), pytest.param(2, 1000, marks=pytest.mark.corpus)]
)
def test_it_survives_at_the_first_level(text, seed, pieces):
    rules = rules_from(text)
    game = play_alone(rules, QUICK_STRENGTH, seed, pieces)
    assert not game.ending
    assert game.tally.lines >= 4 * pieces // rules.width - rules.visible // 2


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ('like = "retro"', 18),
        ('like = "master"', 300),
        ('like = "master"', 500),
        ('like = "league"', 20),
        ('like = "hades"\ngravity.speed = "instant"\nhold = true', 0),
        ('like = "butterfly"\nsoft_drop.locks = false', 0),
        ('like = "retro"\ndelays.entry = 0', 0),
        ("soft_drop = { steps = false, strict = true }", 1),
    ],
)
def test_it_clears_rows_at_its_own_pace_however_the_keys_work(text, level):
    game = paced(Game(rules_from(text), 1, level=level, levels_rise=False), 4, 40)
    assert not game.ending and game.tally.lines >= 9
    assert game.frames < 40 * 150


@pytest.mark.parametrize(
    "seeds", [range(40), pytest.param(range(40, 300), marks=pytest.mark.corpus)], ids=str
)
def test_it_places_pieces_under_any_rules(seeds):
    for seed in seeds:
        print("seed", seed)
        rules = random_rules(seed)
        game = Game(rules, seed, level=rules.start_levels[-(seed % 2)])
        game.receive(3)
        paced(game, seed % (STRONGEST + 1), 6)
        assert game.tally.pieces or game.ending


def test_its_weights_go_by_what_the_rules_have():
    assert len({id(weights_for(rules)) for rules in BUILT_IN}) == 3
    assert weights_for(rules_from("turning.spins = 'none'", "modern")) is weights_for(HADES)
    assert weights_for(rules_from("like = 'hades'\nheight = 8")) is weights_for(MATRIX)
    assert weights_for(MASTER) is not weights_for(MODERN)
