import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from itertools import groupby

import psutil
import pytest

from tests.support.chips import level_from_picture
from tests.support.command import assert_refused, tilecade
from tests.support.corpus import corpus, expected_rows
from tests.support.waiting import wait_for
from tilecade.chips.formats.dat import encode_dat
from tilecade.chips.formats.tws import MOST_TICKS, encode_tws
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution, SolutionSet

NUMBER_KEYS = ("level", "decided_tick", "seconds_left", "player_cell", "chips_needed")


def starting_workers_by(method):
    start = f"import multiprocessing as m; m.set_start_method({method!r})"
    return [sys.executable, "-c", f"{start}; from tilecade.cli import main; main()"]


@pytest.fixture
def files(tmp_path):
    """Write a level for each picture, and for each a run of two steps east."""

    def write(*pictures, ruleset=Ruleset.MS, ticks=(30,) * 9, **fields):
        fields = {"title": "Café\x1b[2J"} | fields
        levels = [
            level_from_picture(picture, number=number, password=f"PAS{number}", **fields)
            for number, picture in enumerate(pictures, 1)
        ]
        run = Solution(
            level_number=0, password="", ruleset=ruleset, ticks=0, moves=((0, 8), (4, 8))
        )
        runs = [
            replace(run, level_number=level.number, password=level.password, ticks=length)
            for level, length in zip(levels, ticks, strict=False)
        ]
        pack, tws = tmp_path / "pack.dat", tmp_path / "runs.tws"
        pack.write_bytes(encode_dat(Pack(levels=tuple(levels))))
        tws.write_bytes(encode_tws(SolutionSet(ruleset=ruleset, solutions=tuple(runs), name="x")))
        return pack, tws

    return write


def outcomes(run):
    return [(line["level"], line["outcome"]) for line in map(json.loads, run.stdout.splitlines())]


def test_the_table_says_how_each_run_ends(files):
    run = tilecade("chips", "verify", *files("@.X", "@.~", "@..", time_limit=50))
    assert (run.returncode, run.stderr) == (1, "")
    assert run.stdout.splitlines() == [
        "Level  Title    Outcome           Time  Seconds left",
        "    1  Café[2J  won            0:00.20          50.7",
        "    2  Café[2J  died: drowned  0:00.20            50",
        "    3  Café[2J  unfinished     0:01.55            49",
        "",
        "3 runs under MS rules: 1 won, 1 died, 1 unfinished.",
    ]


def test_all_wins_give_status_0_under_the_rules_of_the_tws(files):
    run = tilecade("chips", "verify", *files("@.X", ruleset=Ruleset.LYNX), "--json")
    assert (run.returncode, run.stderr, json.loads(run.stdout)["decided_tick"]) == (0, "", 7)


def test_an_unplayable_level_is_an_error_but_the_other_runs_are_reported(files):
    pack, tws = files("@.X", "@.@", "@.~", ruleset=Ruleset.LYNX)
    run = tilecade("chips", "verify", pack, tws, "--json", "--jobs", 2)
    assert_refused(run, pack, "level 2", "player")
    assert outcomes(run) == [(1, "won"), (3, "died")]


def test_a_damaged_level_is_reported_once(files):
    pack, tws = files("@.X", "@.X")
    data = bytearray(pack.read_bytes())
    data[14] = 2  # the first level's map type
    pack.write_bytes(data)
    run = tilecade("chips", "verify", pack, tws, "--json")
    assert_refused(run, pack, "level 1", "type 2")
    assert outcomes(run) == [(2, "won")]


def test_a_cut_off_pack_gives_its_whole_levels_with_warnings(files):
    pack, tws = files("@.X", "@.X")
    pack.write_bytes(pack.read_bytes()[:-1])
    run = tilecade("chips", "verify", pack, tws, "--json")
    assert (run.returncode, outcomes(run)) == (0, [(1, "won")])
    assert "cut off after 1 of its 2" in run.stderr
    assert "matches: level 2" in run.stderr


def test_bad_input_gets_one_line(files):
    pack, tws = files("@.X")
    assert_refused(tilecade("chips", "verify", tws, pack), tws, "but a TWS file")
    tws.write_bytes(tws.read_bytes().replace(b"PAS1", b"ELSE"))
    assert_refused(tilecade("chips", "verify", pack, tws), tws, pack, "none of its runs")
    tws.write_bytes(tws.read_bytes()[:8])
    assert_refused(tilecade("chips", "verify", pack, tws), tws, "no runs")


def test_spawned_workers_give_the_results_in_order(files):
    paths = files("@..", "@.X", "@.~", ticks=(20_000, 30, 30))
    command = [*starting_workers_by("spawn"), "chips", "verify", *paths, "--json", "--jobs", "2"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (run.stderr, outcomes(run)) == ("", [(1, "running"), (2, "won"), (3, "died")])


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal and process groups")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_terminal_gets_a_progress_bar_and_ctrl_c_ends_every_worker(files, method):
    crowd = "@## " + f"{'P.' * 16} " * 7
    paths = files("@.X", crowd, crowd, crowd, ticks=(30, *[MOST_TICKS] * 3), title="")
    screen, terminal = os.openpty()
    command = [*starting_workers_by(method), "chips", "verify", *paths, "--jobs", "2"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=terminal, start_new_session=True
    ) as process:
        os.close(terminal)
        shown = b""
        while b"1/4" not in shown:
            shown += os.read(screen, 1000)
        wait_for(lambda: len(psutil.Process(process.pid).children()) >= 2, "the workers")
        os.killpg(process.pid, signal.SIGINT)
        printed, _ = process.communicate(timeout=60)  # the pipe stays open while a worker lives
    assert (process.returncode, printed) == (130, b"")
    assert b"Traceback" not in os.read(screen, 10_000)
    os.close(screen)


@pytest.mark.corpus
def test_every_run_of_the_corpus_gets_its_expected_row():
    checked = 0
    for (pack, tws), rows in groupby(expected_rows(), lambda row: (row["pack"], row["tws"])):
        expected = [
            {key: int(row[key]) if row[key] else None for key in NUMBER_KEYS}
            | {"outcome": row["outcome"]}
            for row in rows
        ]
        run = tilecade("chips", "verify", corpus(f"packs/{pack}.dat"), corpus(tws), "--json")
        assert list(map(json.loads, run.stdout.splitlines())) == expected, tws
        all_won = all(row["outcome"] == "won" for row in expected)
        assert (run.returncode, run.stderr) == (0 if all_won else 1, "")
        checked += len(expected)
    assert checked == 4055
