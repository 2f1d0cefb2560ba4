"""Every Lynx run of the corpus, against Tile World's state after each tick."""

import pytest

from tests.support.corpus import expected_rows, follow_trace, run_of
from tilecade.chips.engine import codes
from tilecade.chips.runs.start import start_engine

pytestmark = pytest.mark.corpus

PACKS = ["CCLP1", "CCLXP2", "CCLP3"]
TWS_FILES = [
    *(f"solutions/{pack}-Lynx.tws" for pack in PACKS),
    *(f"walks/{pack}-Lynx-{run}.tws" for pack in PACKS for run in ["walk1", "walk2", "wait"]),
    *(f"walks/mixed-Lynx-walk{number}.tws" for number in range(1, 5)),
]
CREATURES = "player block bug fireball ball tank glider teeth walker blob paramecium"
KINDS = {name: getattr(codes, name.upper()) for name in CREATURES.split()}
KINDS |= {"splash": codes.SPLASHED, "explosion": codes.EXPLODED, "death": codes.PERISHED}
OUTCOMES = ["running", "won", "died", "timed_out"]
CAUSES = ["", "collided", "drowned", "burned", "bombed"]


def lynx_rows():
    return [row for row in expected_rows() if row["ruleset"] == "lynx"]


def test_the_listed_files_hold_every_lynx_run():
    assert {row["tws"] for row in lynx_rows()} == set(TWS_FILES)


@pytest.mark.parametrize("tws", TWS_FILES)
def test_runs_match_their_traces(tws):
    rows = [row for row in lynx_rows() if row["tws"] == tws]
    assert rows
    for row in rows:
        check_columns(check_trace(row), row)


@pytest.mark.parametrize("tws", [tws for tws in TWS_FILES if "mixed" in tws])
def test_run_stops_where_tile_world_does(tws):
    for row in (row for row in lynx_rows() if row["tws"] == tws):
        level, solution = run_of(row)
        engine = start_engine(
            level, solution.ruleset, solution.seed, solution.step, solution.force_direction
        )
        ticks, moves = ([pair[part] for pair in solution.moves] for part in (0, 1))
        engine.run(ticks, moves, solution.last_tick)
        check_columns(engine, row)


def check_trace(row):
    traced, terrain, slots = {"cause": ""}, [], {}
    for engine, tick, line in follow_trace(row):
        traced |= line
        terrain = line.get("terrain", terrain)
        for cell, tile in line.get("cells", ()):
            terrain[cell] = tile
        for slot, kind, cell, facing, behind in line.get("creatures", ()):
            slots[slot] = (KINDS[kind], cell, "NWSE".index(facing), behind)
        for slot in line.get("gone", ()):
            del slots[slot]

        assert engine.terrain == terrain, (row["trace"], tick)
        assert slots == {
            each.slot: (each.kind, each.cell, each.facing, each.behind)
            for each in engine.creatures
            if not each.free
        }, (row["trace"], tick)
        assert engine.items == traced["keys"] + traced["boots"], (row["trace"], tick)
        assert engine.chips_needed == traced["chips"], (row["trace"], tick)
        assert OUTCOMES[engine.outcome] == traced["status"], (row["trace"], tick)
        assert CAUSES[engine.cause] == (traced["cause"] or ""), (row["trace"], tick)
    return engine


def check_columns(engine, row):
    is_decided = engine.outcome != codes.RUNNING
    limit = engine.setting.time_limit
    columns = {
        "outcome": OUTCOMES[engine.outcome],
        "cause": CAUSES[engine.cause],
        "tws_ticks": engine.time if is_decided else engine.time - 1,
        "decided_tick": engine.decided_tick if is_decided else "",
        "end_tick": engine.tick - 1,
        "seconds_left": limit - engine.time // codes.TICKS_A_SECOND if limit else "",
        "player_cell": engine.player_cell(),
        "chips_needed": engine.chips_needed,
    }
    assert row | {name: str(value) for name, value in columns.items()} == row
