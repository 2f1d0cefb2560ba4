"""The whole engine, just as it is written, on MicroPython."""

import json
import shutil

import pytest

from tests.support.boards import micropython
from tests.support.needs import REPOSITORY
from tilecade.blocks.engine import events
from tilecade.blocks.formats.replay_file import decode, encode
from tilecade.blocks.match.replay import Playback
from tilecade.blocks.rules.reader import play_values

GIVEN_BY_THE_MATCH = (events.GOAL, events.TIME_UP, events.SURVIVED)


@pytest.mark.parametrize("rules", ["modern", "hades", "butterfly", "matrix"])
def test_a_stored_replay_has_the_same_result_on_micropython(tmp_path, rules):
    replay = decode((REPOSITORY / f"tests/fixtures/replay-1-{rules}.json").read_bytes())
    setup = replay.setup
    playback = Playback(replay)
    inputs = [[] for _ in setup.players]
    while not playback.finished:
        codes = replay.inputs_at(playback.match.frame)
        for seat, happened in enumerate(playback.step()):
            attacks = [event.amount for event in happened if event.kind == events.RECEIVED]
            inputs[seat].append([codes[seat], attacks])

    engine = "tilecade/blocks/engine"
    shutil.copytree(REPOSITORY / "src" / engine, tmp_path / "lib" / engine)
    options = {"level": setup.level, "countdown": setup.countdown, "messiness": setup.messiness}
    options |= {"levels_rise": setup.mode.levels_rise, "grey_rows": setup.mode.keep_grey_rows}
    options["undoable"] = setup.mode.undoable
    for seat, player in enumerate(json.loads(encode(replay))["players"]):
        lines = [[play_values(setup.rules), setup.seed, player["handling"], options], *inputs[seat]]
        (tmp_path / "replay").write_text("".join(json.dumps(line) + "\n" for line in lines))
        figures, cells = map(
            json.loads, micropython(tmp_path, "512k", "-m", "play_back").splitlines()
        )
        result = replay.results[seat]
        ending = "" if result.ending in GIVEN_BY_THE_MATCH else result.ending
        assert figures == [
            result.score,
            result.lines,
            result.level,
            result.pieces,
            result.frames,
            ending,
        ]
        assert bytes(cells) == playback.match.games[seat].board.cells
