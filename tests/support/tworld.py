"""Debian's Tile World, as an outside judge of the files that we write."""

import re
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from tests.support.needs import program
from tilecade.chips.formats.dat import encode_dat
from tilecade.chips.formats.tws import encode_tws

SET_NAME = "set.dac"


def tworld_accepts(pack, runs):
    """Say whether it finds a win in each run of a SolutionSet, both being written by us."""
    tws = encode_tws(replace(runs, name=SET_NAME))
    return bool(runs.solutions) and tworld_wins(encode_dat(pack), tws, runs.ruleset) == len(
        runs.solutions
    )


def tworld_wins(dat, tws, ruleset):
    """Count the wins in the bytes of a TWS, whose set name must be SET_NAME or absent."""
    command = [program("tworld"), "-b", "-r", "-L", "sets", "-D", "data", "-S", "save"]
    files = {
        "data/set.dat": dat,
        f"sets/{SET_NAME}": f"file=set.dat\nruleset={ruleset.value}\n".encode(),
        "save/set.tws": tws,
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir()
            Path(folder, name).write_bytes(data)
        run = subprocess.run(
            [*command, SET_NAME, "set.tws"], cwd=folder, capture_output=True, timeout=120
        )
    counted = re.search(rb"\bValid solutions: *(\d+)", run.stdout)
    assert counted, (run.stdout, run.stderr[-500:])
    return int(counted[1])
