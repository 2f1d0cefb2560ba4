import json
import pickle

import pytest

from tests.support.needs import shared
from tilecade import chips
from tilecade.chips.runs.verify import verify


@pytest.fixture
def pack():
    return chips.open_pack(shared("chips/own-tiles/examples.toml"))


def test_each_example_ends_as_expected(pack):
    expected = json.loads(shared("chips/own-tiles/expected.json").read_text())
    verdicts = [verify(*pair).as_json() for pair in zip(pack.levels, pack.solutions, strict=True)]
    assert {
        str(each["level"]): {key: each[key] for key in ("outcome", "player_cell", "chips_needed")}
        for each in verdicts
    } == expected


def test_the_examples_come_back_from_text_and_from_pickles(pack):
    assert chips.decode_text(chips.encode_text(pack)).levels == pack.levels
    for level, run in zip(pack.levels, pack.solutions, strict=True):
        game = chips.Game.replay(level, run)
        twin = pickle.loads(pickle.dumps(game))
        assert (str(twin), twin.outcome(), twin.level) == (str(game), game.outcome(), level)
