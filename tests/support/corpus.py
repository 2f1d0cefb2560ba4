"""The outside corpus: packs, recorded runs, and Tile World's state after every tick."""

import csv
from functools import cache

from tests.support.needs import REPOSITORY, shared
from tilecade.chips.formats.dat import decode_dat
from tilecade.chips.formats.tws import decode_tws

MIXED = REPOSITORY / "tests/fixtures/mixed"  # the part of it that the repository holds


def corpus(relative=""):
    return shared(f"chips/corpus/{relative}")


@cache
def expected_rows():
    with corpus("expected.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def levels_in(path):
    return {level.number: level for level in decode_dat(path.read_bytes()).levels}


@cache
def solutions_in(path):
    return {solution.level_number: solution for solution in decode_tws(path.read_bytes()).solutions}


def levels_of(pack):
    return levels_in(corpus(f"packs/{pack}.dat"))


def run_of(row):
    """Return the level and the solution of a row of expected.csv."""
    number = int(row["level"])
    return levels_of(row["pack"])[number], solutions_in(corpus(row["tws"]))[number]
