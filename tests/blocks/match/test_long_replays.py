import json
import tracemalloc
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.blocks import MODERN, PRACTICE, random_frames
from tilecade.blocks.engine.controls import (
    DROP,
    GARBAGE,
    GIVE_UP,
    LEFT,
    RELEASE,
    RIGHT,
    UNDO,
    Handling,
)
from tilecade.blocks.formats import replay_file
from tilecade.blocks.formats.replay_file import MOST_FRAMES, ReplayError
from tilecade.blocks.match.modes import Player, Setup
from tilecade.blocks.match.position import Position
from tilecade.blocks.match.replay import Playback, Recording

STORED = sorted((Path(__file__).parents[2] / "fixtures").glob("*replay-1*.json"))
PRACTISING = Setup(MODERN, PRACTICE, 1, 1)


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def recorded(frames, setup=PRACTISING):
    recording = Recording(setup)
    for inputs in frames:
        recording.step([inputs])
    return recording


def with_inputs(inputs):
    document = json.loads(replay_file.encode(recorded([]).replay()))
    document["players"][0]["inputs"] = inputs
    return json.dumps(document | {"frames": MOST_FRAMES}).encode()


def test_a_checkpoint_costs_the_same_however_much_can_be_undone():
    taps = [[LEFT] * 4, [LEFT] * 2, [], [RIGHT] * 2, [RIGHT] * 4]
    frames = [[*keys, LEFT + RELEASE, RIGHT + RELEASE, DROP] for keys in taps]
    setup = replace(PRACTISING, position=Position(queue="O" * 1000))
    short, long = (recorded(frames * rows, setup).match for rows in (2, 200))
    assert long.games[0].tally.pieces == 1000
    assert peak_bytes(long.copy) < peak_bytes(short.copy) + 1000


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_a_replay_that_claims_more_frames_stops_at_its_end_and_does_not_verify(path):
    true = replay_file.decode(path.read_bytes())
    assert true.audit() == (true.results, [])
    padded = replace(true, frames=true.frames + 50_000)
    playback = Playback(padded)
    playback.seek(padded.frames)
    assert playback.finished and playback.match.frame < true.frames + 20_000
    (fault,) = padded.audit()[1]
    assert f"ends after {playback.match.frame} frames" in fault


def test_practice_goes_on_after_a_top_out_until_it_is_given_up():
    topped_out = [[DROP]] * 30 + [[]] * 500
    replay = recorded([*topped_out, [UNDO], *topped_out, [GIVE_UP]]).replay()
    assert replay.audit() == (replay.results, [])
    assert replace(replay, frames=replay.frames + 1).audit()[1]
    assert recorded([[GIVE_UP], [UNDO], [GIVE_UP]]).replay().audit()[1]


def test_reading_takes_a_few_times_the_size_of_the_file():
    data = with_inputs("1L1l" * 25_000)
    assert peak_bytes(lambda: replay_file.decode(data)) < 5 * len(data)


def test_long_inputs_are_read_in_any_order():
    replay = recorded(random_frames(1, 20_000), replace(PRACTISING, players=(Player(),))).replay()
    (track,), (read,) = replay.tracks, replay_file.decode(replay_file.encode(replay)).tracks
    assert read == track and len(read) == len(track)
    assert list(reversed(read)) == list(reversed(track))
    assert all(read.get(frame) == track.get(frame) for frame in range(20_001, -2, -7))


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ("1L" * 5000 + "0R", "damaged at character 10001"),
        ("1L1?", "damaged at character 3"),
        ("1L99999999R", "damaged at character 3"),
        ("1" + "LR" * 20_000, "more than 10000 inputs"),
    ],
    ids=lambda value: value[-12:],
)
def test_bad_inputs_are_refused_when_the_file_is_read(inputs, message):
    with pytest.raises(ReplayError, match=message):
        replay_file.decode(with_inputs(inputs))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_replay_that_an_editor_saved_again_is_the_same(encoding):
    setup = replace(PRACTISING, players=(Player("Zoé", Handling(das=90)),))
    data = replay_file.encode(recorded([[DROP]], setup).replay())
    text = data.decode().replace("\\u00e9", "é").replace("\n", "\r\n")
    assert replay_file.encode(replay_file.decode(text.encode(encoding))) == data
    with pytest.raises(ReplayError, match="cut off"):
        replay_file.decode(text[:200].encode(encoding))


def test_a_flood_of_attacks_is_counted_whole_and_does_not_grow_a_checkpoint():
    few, many = (recorded([[GARBAGE + 2] * 1000] * frames).match for frames in (1, 20))
    assert many.games[0].garbage.waiting() == 40_000
    assert peak_bytes(many.copy) < peak_bytes(few.copy) + 1000
