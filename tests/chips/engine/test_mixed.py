"""Every walk on the generated levels, against a digest of Tile World's state after each tick."""

import json

import pytest

from tests.support.corpus import MIXED, levels_in, solutions_in
from tests.support.states import digest_of, engine_for, played_states

DIGESTS = json.loads((MIXED / "digests.json").read_bytes())


@pytest.mark.parametrize("walks", sorted(path.stem for path in MIXED.glob("*.tws")))
def test_every_tick_is_as_in_tile_world(walks):
    levels, solutions = levels_in(MIXED / "mixed.dat"), solutions_in(MIXED / f"{walks}.tws")
    assert set(map(str, solutions)) == set(DIGESTS[walks])
    for number, solution in solutions.items():
        states = played_states(engine_for(levels[number], solution), solution)
        assert digest_of(states) == DIGESTS[walks][str(number)], (
            f"Level {number} of {walks} does not play as in Tile World. With the outside corpus "
            "(docs/testing.md), this shows the tick and what differs:\n"
            f"pytest -m corpus tests/chips/engine/test_traces.py -k {walks}"
        )


def test_each_ruleset_has_four_files_of_walks():
    names = {f"mixed-{ruleset}-walk{number}" for ruleset in ("MS", "Lynx") for number in "1234"}
    assert {path.stem for path in MIXED.glob("*.tws")} == set(DIGESTS) == names
