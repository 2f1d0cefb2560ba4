"""What a search needs of a game, and a program's replay."""

import pytest

from tests.support.needs import REPOSITORY
from tilecade import blocks
from tilecade.blocks import Key
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.replay import Playback
from tilecade.blocks.match.track import track_from_text
from tilecade.blocks.model.board import Board

FIXTURES = REPOSITORY / "tests" / "fixtures"


def pieces_after(game, count):
    seen = []
    for _ in range(count):
        game.play(next(each for each in game.legal_placements() if each.piece == game.piece))
        seen.append(game.queue[-1])
    return tuple(seen)


def test_a_redrawn_game_keeps_all_that_is_seen_and_nothing_else():
    game = blocks.Game(seed=3)
    pieces_after(game, 3)
    game.receive(1)
    twins = [game.redrawn(seed) for seed in range(8)]
    assert {twin.position() for twin in twins} == {game.position()}
    assert len(game.bag) == 5
    futures = {pieces_after(twin, 5) for twin in twins}
    assert len(futures) > 4 and {frozenset(each) for each in futures} == {frozenset(game.bag)}
    assert len({twin.board.rows[0] for twin in twins}) > 2


def test_redrawing_tells_nothing_of_the_seed():
    games = [blocks.Game(seed=seed, queue="IOTSZJ").redrawn(1) for seed in (1, 2)]
    assert pieces_after(games[0], 6) == pieces_after(games[1], 6)


def test_two_ways_to_one_position_are_equal():
    def after(*columns):
        game = blocks.Game(queue="OOTIJLSZT")
        for x in columns:
            game.play(blocks.Placement("O", ((x, 0), (x, 1), (x + 1, 0), (x + 1, 1))))
        return game.position()

    assert len({after(0, 4), after(4, 0), after(0, 6)}) == 2


@pytest.mark.parametrize("rules", ["modern", "league", "retro", "master", "matrix"])
def test_a_game_is_saved_as_a_replay_of_just_that_game(rules, tmp_path):
    game = blocks.Game(
        rules,
        5,
        level=21,
        levels_rise=True,
        board="GG" + "." * (6 + 2 * (rules != "matrix")),
        queue="TL",
    )
    for turn in range(12):
        if game.over:
            break
        game.push(game.legal_placements()[0])
        game.pop()
        game.play(game.suggest(depth=2))
        game.step(Key.LEFT)
        if turn % 5 == 0:
            game.receive(1)
    game.save_replay(tmp_path / "a.json")
    replay = replay_file.decode((tmp_path / "a.json").read_bytes())
    assert replay.audit() == (replay.results, [])
    (playback := Playback(replay)).seek(replay.frames)
    assert (Board(playback.match.games[0].board), replay.results[0].score) == (
        game.board,
        game.score,
    )


def test_only_a_programs_replay_can_hold_placements(tmp_path):
    game = blocks.Game()
    game.play(game.suggest())
    game.save_replay(path := tmp_path / "a.json")
    with pytest.raises(replay_file.ReplayError, match="damaged"):
        replay_file.decode(path.read_bytes().replace(b'"scripted": true', b'"scripted": false'))
    with pytest.raises(ValueError, match="damaged"):
        track_from_text("3P(16897)", 0, 9)
    with pytest.raises(ValueError, match="redrawn"):
        game.redrawn(0).save_replay(path)


def test_a_stored_arena_match_still_verifies():
    replay = replay_file.decode((FIXTURES / "scripted-replay-2.json").read_bytes())
    assert replay.audit() == (replay.results, []) and replay.results[0].lines
