import pytest

from tests.support.blocks import HADES, MODERN, PRACTICE, SPRINT
from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.finesse import fewest_presses
from tilecade.blocks.match.modes import Setup, SetupError
from tilecade.blocks.match.position import Position
from tilecade.blocks.match.replay import Playback, Recording
from tilecade.blocks.match.track import track_from_text
from tilecade.blocks.moves import Placement

MINIMA = {
    "O": ["122101221"] * 4,
    "I": ["1210121", "2222112222"] * 2,
    "SZ": ["12101221", "222112322"] * 2,
    "TJL": ["12101221", "223212332", "34323443", "232123322"],
}


def played(inputs, board="", queue="TTTT", frames=60):
    recording = Recording(Setup(MODERN, PRACTICE, 1, 1, position=Position(board, queue)))
    track = track_from_text(inputs, 0, frames)
    for frame in range(frames):
        recording.step([track.get(frame, ())])
    return recording


def counts(match):
    return match.finesse.judged, match.finesse.faults


@pytest.mark.parametrize("letter", "IOTSZJL")
def test_the_search_finds_the_known_minima(letter):
    kind, expected = LETTERS.index(letter), next(v for k, v in MINIMA.items() if letter in k)
    for orientation in range(4):
        shapes = [Placement(kind, orientation, x, 0).cells(MODERN) for x in range(-2, 10)]
        inside = [cells for cells in shapes if all(0 <= x < 10 for x, _ in cells)]
        assert (
            "".join(str(len(fewest_presses(MODERN, kind, each))) for each in inside)
            == expected[orientation]
        )


@pytest.mark.parametrize(
    ("inputs", "judged", "faults"),
    [
        ("1Dd", 1, 0),
        ("1L1l1L1l1L1l1Dd", 1, 1),
        ("1L30l1Dd", 1, 0),
        ("1Cc1Cc1Cc1Dd", 1, 1),
        ("1Cc1Cc1Dd", 1, 0),
        ("1Ff1Dd", 1, 0),
        ("1Ff1Ll1Rr1Dd", 1, 1),
        ("1Ss1Ss1Dd", 1, 0),
        ("1Ll1Rr1Hh1Dd", 1, 0),
        ("1Hh1Ll1Rr1Hh1Dd", 1, 1),
        ("1LlDdRrDdLlRr1Dd", 3, 1),
        ("1LlRrDd1Uu", 0, 0),
        ("1LlRrDd1Dd1LlRrUu1Dd", 2, 1),
        ("1Dd1LlRrDdUuUuDd", 1, 0),
    ],
)
def test_a_fault_is_more_presses_than_the_fewest(inputs, judged, faults):
    assert counts(played(inputs).match) == (judged, faults)


def test_a_piece_that_locks_by_itself_is_judged():
    assert counts(played("1LlRrS", frames=100).match) == (1, 1)


def test_a_piece_tucked_under_a_roof_is_not_judged():
    match = played("1S70sLlDd", "GGGG......\n..........\n..........", "O", frames=80).match
    assert (match.games[0].tally.pieces, match.games[0].board.rows[0]) == (1, 0b11000)
    assert counts(match) == (0, 0)


def test_a_replay_keeps_its_position_and_its_faults():
    recording = played("1LlRrDd1Dd", "GGG....GGG", "IO")
    replay = replay_file.decode(replay_file.encode(recording.replay()))
    assert replay.audit()[0] == replay.results
    assert replay.results[0].lines == 1
    playback = Playback(replay)
    playback.seek(60)
    assert counts(playback.match) == (2, 1)
    playback.seek(0)
    assert counts(playback.match) == (0, 0)


def test_a_replay_without_a_position_has_no_such_key():
    data = replay_file.encode(Recording(Setup(MODERN, PRACTICE, 1, 1)).replay())
    assert b"position" not in data
    assert replay_file.decode(data).setup.position is None


@pytest.mark.parametrize(
    ("rules", "mode", "position", "cause"),
    [
        (MODERN, SPRINT, Position(), "only practice"),
        (MODERN, PRACTICE, Position("GGGGGGGGGG"), "full row"),
        (MODERN, PRACTICE, Position("GG"), "row 0"),
        (MODERN, PRACTICE, Position(queue="TG"), "queue"),
        (MODERN, PRACTICE, Position(hold="TT"), "hold"),
        (HADES, PRACTICE, Position(hold="T"), "no hold"),
    ],
)
def test_a_position_that_cannot_be_played_is_refused(rules, mode, position, cause):
    with pytest.raises(SetupError, match=cause):
        Setup(rules, mode, 1, rules.first_level, position=position)
