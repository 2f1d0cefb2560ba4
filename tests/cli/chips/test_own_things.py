"""Each command, on a pack with definitions."""

import json

import pytest

from tests.support.command import tilecade
from tests.support.own_things import pack_text
from tilecade import chips

HOURGLASS = "[tile.hourglass]\nrules = ['enter: time +10, become floor']"


@pytest.fixture
def pack(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(pack_text(HOURGLASS, "@1X", {"1": "hourglass"}, "time = 5"))
    return path


def test_a_run_is_found_verified_kept_and_exported(pack):
    found, exported = pack.with_name("found.tws"), pack.with_name("exported.tws")
    assert tilecade("chips", "check", pack).returncode == 0
    assert tilecade("chips", "solve", pack, "--out", found).returncode == 0
    assert (
        json.loads(tilecade("chips", "verify", pack, found, "--json").stdout)["seconds_left"] == 15
    )
    assert tilecade("chips", "add", pack).returncode == 0
    assert "1 win" in tilecade("chips", "import", "mine", found).stdout
    assert "1 (1 solver)" in tilecade("chips", "packs").stdout
    assert tilecade("chips", "export", "mine", exported, "--rules", "lynx").returncode == 0
    assert chips.read_solutions(exported).solutions == chips.read_solutions(found).solutions


@pytest.mark.parametrize(
    "command",
    [
        "convert PACK out.dat",
        "solve PACK --rules ms --out out.tws",
        "export PACK out.tws --rules ms",
        "play PACK --rules ms",
        "verify PACK ms.tws",
        "import PACK ms.tws",
        "replay PACK ms.tws",
    ],
)
def test_ms_and_a_dat_are_refused_by_name_with_nothing_written(pack, command):
    ms = chips.Ruleset.MS
    run = chips.Solution(level_number=1, password="TEST", ruleset=ms, ticks=8, moves=((0, 8),))
    pack.with_name("ms.tws").write_bytes(
        chips.encode_tws(chips.SolutionSet(ruleset=ms, solutions=(run,)))
    )
    words = command.replace("PACK", pack.name).split()
    result = tilecade("chips", *(pack.with_name(word) if "." in word else word for word in words))
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "'hourglass'" in result.stderr
    assert not list(pack.parent.glob("*out*"))


def test_with_no_tws_each_of_the_packs_own_runs_is_verified(pack):
    refused = tilecade("chips", "verify", pack)
    assert (refused.returncode, "holds no runs" in refused.stderr) == (2, True)
    runs = (f"[[level.run]]\nrules = 'lynx'\nticks = 8\nmoves = '{n}R'\n" for n in (1, 2))
    pack.write_text(pack.read_text() + "".join(runs))
    verified = tilecade("chips", "verify", pack)
    assert verified.returncode == 1
    assert "2 runs under Lynx rules: 1 won, 1 unfinished." in verified.stdout
