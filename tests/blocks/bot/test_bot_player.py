import json
from itertools import pairwise

import pytest

from tests.support.blocks import FIRST_RULE_SETS, HADES, MODERN
from tests.support.command import assert_refused, tilecade
from tilecade.blocks.bot.headless import play_alone, play_match
from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.bot.strengths import QUICK_STRENGTH, STRONGEST
from tilecade.blocks.engine.controls import RELEASE, Handling
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import KIND, T_PIECE
from tilecade.blocks.rules.rule_sets import RULE_SETS

every_rule_set = pytest.mark.parametrize("rules", FIRST_RULE_SETS, ids=lambda rules: rules.name)


def fly(game, strength, pieces, seed=0):
    """Return the inputs of each frame."""
    bot, frames = BotPlayer(strength, seed), []
    while game.tally.pieces < pieces and not game.ending:
        frames.append(bot.inputs(game))
        game.step(frames[-1])
    return frames


@every_rule_set
@pytest.mark.parametrize("level", [1, 12, 20])
def test_it_clears_rows_at_any_gravity_with_the_keys_of_the_rules(rules, level):
    game = Game(rules, 1, level=level, countdown=10)
    frames = fly(game, 4, 50)
    codes = [code for frame in frames for code in frame]
    assert not game.ending and game.tally.lines >= 12
    assert {code & ~RELEASE for code in codes} <= set(rules.actions)
    assert len(codes) < 1.5 * len(frames)


@every_rule_set
def test_strength_0_drops_several_pieces_a_second_until_it_loses(rules):
    game = Game(rules, 1)
    frames = fly(game, 0, 100)
    assert game.ending and 2.5 < game.tally.pieces * 60 / len(frames) < 5


def test_each_strength_is_faster_and_all_are_human():
    speeds = [40 * 60 / len(fly(Game(MODERN, 1), each, 40)) for each in range(1, STRONGEST + 1)]
    assert all(slower < faster for slower, faster in pairwise([0.5, *speeds, 3]))


@pytest.mark.parametrize("level", [10, 14, 20])
def test_gravity_does_not_make_a_weak_bot_a_fast_one(level):
    assert 30 * 60 / len(fly(Game(MODERN, 1, level=level), 2, 30)) < 2


def test_equal_bots_with_the_same_pieces_build_differently():
    games = [Game(HADES, 1) for _ in range(7)]
    for seed, game in enumerate(games):
        fly(game, 3, 12, seed)
    assert len({tuple(game.board.rows) for game in games}) >= 5


def test_the_seed_fixes_the_inputs():
    first, again, other = (fly(Game(MODERN, 1), 0, 10, seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    "handling",
    [Handling(entry_delay=100, clear_delay=300), Handling(das=0, arr=0, soft_drop=0)],
)
def test_delays_and_handling_do_not_change_where_pieces_go(handling):
    usual, unusual = Game(MODERN, 2), Game(MODERN, 2, handling)
    fly(usual, 3, 60)
    fly(unusual, 3, 60)
    assert (unusual.tally.lines, unusual.tally.attack) == (usual.tally.lines, usual.tally.attack)
    assert usual.tally.spins


@pytest.mark.parametrize("rules", [MODERN, HADES], ids=lambda rules: rules.name)
def test_it_digs_out_from_under_attacks(rules):
    game, bot = Game(rules, 3), BotPlayer(4)
    while game.tally.pieces < 120 and not game.ending:
        if game.frames % 600 == 0:
            game.receive(3)
        game.step(bot.inputs(game))
    assert not game.ending and game.tally.grey_lines >= 12


def test_it_attacks_with_spins_and_plays_the_same_game_pure_and_compiled():
    tally = play_alone(MODERN, QUICK_STRENGTH, 1, 150).tally
    assert tally.attack >= 75 and tally.spins >= 8
    assert (tally.pieces, tally.lines, tally.score) == (150, 57, 41784)


def test_the_stronger_bot_wins_from_either_seat():
    assert play_match(MODERN, (1, 3), 1) == [2, 1]
    assert play_match(MODERN, (3, 1), 1) == [1, 2]


@pytest.mark.parametrize("strength", [-1, STRONGEST + 1])
def test_an_unknown_strength_is_refused(strength):
    with pytest.raises(ValueError, match="from 0 to 6"):
        BotPlayer(strength)
    assert_refused(tilecade("blocks", "bot", "--strength", strength), "--strength")


def test_the_command_reports_the_game():
    def report(*options):
        return json.loads(tilecade("blocks", "bot", "--json", *options).stdout)

    tally = play_alone(HADES, QUICK_STRENGTH, 7, 40).tally
    found = report("--rules", "hades", "--pieces", 40, "--seed", 7)
    assert found.pop("seconds") > 0
    assert found == {
        "pieces": 40,
        "lines": tally.lines,
        "attack": tally.attack,
        "topped_out": False,
    }
    assert report("--strength", 0)["topped_out"]


@pytest.mark.parametrize(("strength", "speed"), [(2, 6), (5, 6), (5, 0.5), (6, 4)])
def test_its_speed_can_be_set_apart_from_its_strength(strength, speed):
    game, bot = Game(MODERN, 1), BotPlayer(strength, speed=speed)
    while game.tally.pieces < 40:
        game.step(bot.inputs(game))
    assert 40 * 60 / game.frames == pytest.approx(speed, rel=0.07) and game.tally.lines >= 8


def locks_of(rules, pieces, seed=1):
    """Yield each lock, and whether it was under a roof."""
    game, bot = Game(RULE_SETS.find(rules), seed), BotPlayer(QUICK_STRENGTH)
    while game.tally.pieces < pieces and not game.ending:
        rows = game.board.rows[:]
        for event in game.step(bot.inputs(game)):
            if lock := event.lock:
                yield lock, any(row >> x & 1 for x, y, _ in lock.cells for row in rows[y + 1 :])


def test_under_league_it_spins_other_pieces_than_the_t():
    spun = [
        lock.cells[0][2] & KIND for lock, _ in locks_of("league", 120) if lock.spin and lock.rows
    ]
    assert sum(kind != T_PIECE for kind in spun) >= 3


@pytest.mark.parametrize("rules", ["retro", "butterfly", "matrix"])
def test_it_tucks_with_no_lock_delay(rules):
    assert any(is_tuck for seed in range(4) for _, is_tuck in locks_of(rules, 300, seed))


def test_the_command_plays_a_mode_to_its_goal():
    found = json.loads(tilecade("blocks", "bot", "--json", "--mode", "sprint").stdout)
    assert 40 <= found["lines"] < 44 and not found["topped_out"]
    assert_refused(tilecade("blocks", "bot", "--mode", "versus"), "2 to 8 players")
