"""Every run of the outside corpus, against Tile World's state after each tick."""

import json
from itertools import zip_longest

import pytest

from tests.support.corpus import MIXED, corpus, expected_rows, run_of
from tests.support.states import CAUSES, OUTCOMES, engine_for, played_states, traced_states
from tilecade.chips.engine import codes
from tools.trace_digests import trace_digests

pytestmark = pytest.mark.corpus

SETS = ["CCLP1-MS", "CCLP2-MS", "CCLP3-MS", "CCLP1-Lynx", "CCLXP2-Lynx", "CCLP3-Lynx"]
MIXED_WALKS = sorted(f"walks/{path.name}" for path in MIXED.glob("*.tws"))
RECORDINGS = [
    *(f"solutions/{name}.tws" for name in SETS),
    *(f"walks/{name}-walk{number}.tws" for name in SETS for number in (1, 2)),
    *(f"walks/{name}-wait.tws" for name in SETS if name != "CCLP3-MS"),
    *MIXED_WALKS,
]


def test_no_recording_is_left_out():
    assert {row["tws"] for row in expected_rows()} == set(RECORDINGS)


def test_the_committed_digests_are_those_of_the_traces():
    assert json.loads((MIXED / "digests.json").read_bytes()) == trace_digests()


@pytest.mark.parametrize("recording", RECORDINGS)
def test_every_tick_is_as_in_tile_world(recording):
    for row in rows_of(recording):
        level, solution = run_of(row)
        engine = engine_for(level, solution)
        pairs = zip_longest(played_states(engine, solution), traced_states(corpus(row["trace"])))
        for tick, (ours, theirs) in enumerate(pairs, -1):
            assert ours == theirs, f"{row['trace']}, tick {tick}: {differences(ours, theirs)}"
        check_ending(engine, row)


@pytest.mark.parametrize("recording", MIXED_WALKS)
def test_run_stops_where_tile_world_does(recording):
    for row in rows_of(recording):
        level, solution = run_of(row)
        engine = engine_for(level, solution)
        ticks, moves = ([pair[part] for pair in solution.moves] for part in (0, 1))
        engine.run(ticks, moves, solution.last_tick)
        check_ending(engine, row)


def rows_of(recording):
    rows = [row for row in expected_rows() if row["tws"] == recording]
    assert rows
    return rows


def differences(ours, theirs):
    if ours is None or theirs is None:
        return "only one of the two games has ended"
    found = []
    for name, our, their in zip(ours._fields, ours, theirs, strict=True):
        if isinstance(our, bytes | list):
            pairs = {f"{name}[{at}]": pair for at, pair in enumerate(zip_longest(our, their))}
        else:
            pairs = {name: (our, their)}
        found += [f"{part} is {a!r}, not {b!r}" for part, (a, b) in pairs.items() if a != b]
    return "; ".join(found)


def check_ending(engine, row):
    limit = engine.setting.time_limit
    columns = {
        "outcome": OUTCOMES[engine.outcome],
        "cause": CAUSES[engine.cause],
        "decided_tick": engine.decided_tick if engine.over else "",
        "end_tick": engine.tick - 1,
        "tws_ticks": engine.time if engine.over else engine.time - 1,
        "seconds_left": limit - engine.time // codes.TICKS_A_SECOND if limit else "",
        "chips_needed": engine.chips_needed,
    }
    if (row["ruleset"], row["outcome"]) != ("ms", "timed_out"):  # when the row is a tick behind
        columns["player_cell"] = engine.player_cell()
    assert row | {name: str(value) for name, value in columns.items()} == row
