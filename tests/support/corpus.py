"""The reference corpus: packs, recorded runs, and Tile World's state after every tick."""

import csv
import json
import lzma
from functools import cache

from tests.support.needs import shared
from tilecade.chips.formats.dat import decode_dat
from tilecade.chips.formats.tws import decode_tws
from tilecade.chips.runs.start import start_engine


def corpus(relative=""):
    return shared(f"chips/corpus/{relative}")


@cache
def expected_rows():
    with corpus("expected.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def levels_of(pack):
    return {
        level.number: level for level in decode_dat(corpus(f"packs/{pack}.dat").read_bytes()).levels
    }


@cache
def solutions_in(tws):
    solutions = decode_tws(corpus(tws).read_bytes()).solutions
    return {solution.level_number: solution for solution in solutions}


def run_of(row):
    """Return the level and the solution of a row of expected.csv."""
    number = int(row["level"])
    return levels_of(row["pack"])[number], solutions_in(row["tws"])[number]


def follow_trace(row):
    """Play a row's run. Yield the engine, the tick and its trace line, from tick -1 to the end."""
    level, solution = run_of(row)
    engine = start_engine(
        level, solution.ruleset, solution.seed, solution.step, solution.force_direction
    )
    text = lzma.decompress(corpus(row["trace"]).read_bytes()).decode()
    *lines, _end = json.loads(f"[{','.join(text.splitlines())}]")
    changes = {line["t"]: line for line in lines}
    moves = dict(solution.moves)
    yield engine, -1, changes[-1]
    for tick in range(int(row["end_tick"]) + 1):
        assert not engine.over, f"over before tick {tick}"
        engine.waiting = moves.get(tick, engine.waiting)
        engine.step()
        yield engine, tick, changes.get(tick, {})
    assert engine.over == (row["outcome"] != "running")
