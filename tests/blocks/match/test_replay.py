import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.blocks import (
    BUTTERFLY,
    FIRST_RULE_SETS,
    HADES,
    MODERN,
    random_frames,
    state_of,
    tap,
)
from tilecade.blocks.engine.controls import DROP, HOLD, LEFT, RIGHT, ROTATE, UNDO, Handling
from tilecade.blocks.engine.game import Game
from tilecade.blocks.formats import replay_file
from tilecade.blocks.formats.replay_file import ReplayError
from tilecade.blocks.match.modes import Player, Setup
from tilecade.blocks.match.replay import Playback, Recording
from tilecade.blocks.rules.modes import modes_of

STORED = sorted((Path(__file__).parents[2] / "fixtures").glob("replay-*.json"))
seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)
seeds = st.integers(0, 2**32 - 1)
handlings = st.builds(
    Handling,
    das=st.sampled_from([0, 100, 167]),
    arr=st.sampled_from([0, 5, 33]),
    soft_drop=st.sampled_from([0, 1, 20]),
    das_cut=st.sampled_from([0, 50]),
    initial_actions=st.booleans(),
    entry_delay=st.sampled_from([0, 100]),
    clear_delay=st.sampled_from([0, 200]),
)


@st.composite
def setups(draw):
    rules = draw(st.sampled_from(FIRST_RULE_SETS))
    mode = draw(st.sampled_from([each for each in modes_of(rules).values() if not each.puzzles]))
    level = draw(st.integers(1, 20)) if mode.chooses_level else rules.first_level
    players = tuple(Player("é", draw(handlings)) for _ in range(2 if mode.is_versus else 1))
    return Setup(rules, mode, draw(seeds), level, players, draw(st.integers(0, 5)), 30)


def deep_state(match):
    skipped = ("_before_piece", "_events")  # the first is long, and shows when it is undone
    return [state_of(game, skipped) for game in match.games]


@pytest.mark.introspects
@seeded
@given(setups(), seeds)
def test_a_stored_replay_reproduces_every_state_and_seeks_to_any(setup, seed):
    recording = Recording(setup)
    seats = [random_frames(seed + n, 400, range(UNDO + 1)) for n in range(len(setup.players))]
    states = [deep_state(recording.match)]
    for inputs in zip(*seats, strict=True):
        recording.step(inputs)
        states.append(deep_state(recording.match))
        if recording.match.over and not (recording.match.can_go_on and len(states) < 200):
            break

    replay = replay_file.decode(replay_file.encode(recording.replay()))
    playback = Playback(replay)
    while not playback.finished:
        playback.step()
        assert deep_state(playback.match) == states[playback.match.frame]
    for frame in [playback.frames, *random.Random(seed).choices(range(playback.frames), k=3)]:
        playback.seek(frame)
        assert deep_state(playback.match) == states[frame]
    assert replay.audit()[0] == replay.results


@pytest.mark.introspects
@seeded
@given(st.sampled_from(FIRST_RULE_SETS), handlings, seeds)
def test_a_copy_is_whole_and_shares_nothing(rules, handling, seed):
    game = Game(rules, seed, handling, level=7, grey_rows=2, countdown=2)
    game.receive(2)
    for inputs in random_frames(seed, 150):
        before, twin = state_of(game), game.copy()
        assert state_of(twin) == before
        twin.step(inputs)
        assert state_of(game) == before
        game.step(inputs)


def position(game):
    return state_of([game.board, game.queue, game.tally, game.held, game.level, game.piece])


@pytest.mark.introspects
@seeded
@given(st.sampled_from([MODERN, HADES]), seeds)
def test_undo_goes_back_through_every_piece_even_from_a_top_out(rules, seed):
    chance = random.Random(seed)
    game = Game(rules, seed, undoable=True, grey_rows=3)
    positions = []
    while not game.ending:
        positions.append(position(game))
        tap(game, *chance.choices([LEFT, LEFT, RIGHT, RIGHT, ROTATE, HOLD], k=8), DROP)
        while not game.piece and not game.ending:
            game.step()
    for expected in reversed(positions):
        tap(game, UNDO)
        assert position(game) == expected


def test_undo_does_nothing_outside_practice():
    game = Game(BUTTERFLY, 1)
    assert tap(game, UNDO) == []


def test_replays_of_every_released_format_still_verify():
    assert len(STORED) >= len(FIRST_RULE_SETS)
    for path in STORED:
        replay = replay_file.decode(path.read_bytes())
        assert replay.audit()[0] == replay.results, path.name


def changed(**fields):
    return json.dumps(json.loads(STORED[0].read_bytes()) | fields).encode()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lambda: b"", "empty"),
        (lambda: b"<html>", "not a blocks replay"),
        (lambda: b"[" * 100_000, "not a blocks replay"),
        (lambda: STORED[0].read_bytes()[:200], "cut off"),
        (lambda: changed(version=3), "version 3"),
        (lambda: changed(rules="tengen"), "'tengen' are unknown"),
        (lambda: changed(seed="1"), r"Expected `int`, got `str` - at `\$.seed`"),
        (lambda: changed(frames=10**12), r"<= 10368000 - at `\$.frames`"),
        (lambda: changed(countdown=10**6), "countdown"),
        (lambda: changed(frames=1), "inputs are damaged"),
        (lambda: changed(players=[]), "player"),
    ],
)
def test_a_bad_replay_is_refused_with_the_cause(data, message):
    with pytest.raises(ReplayError, match=message):
        replay_file.decode(data())


def test_a_mutated_replay_plays_or_raises_the_replay_error():
    chance, original = random.Random(1), STORED[0].read_bytes()
    refused = 0
    for _ in range(500):
        data = bytearray(original)
        data[chance.randrange(400)] = chance.choice(b'0123456789"{}[],:-eLq\xff')
        try:
            Playback(replay_file.decode(bytes(data))).seek(100)
        except ReplayError:
            refused += 1
    assert 250 < refused < 500
