import subprocess
import sys

import pytest

from tests.support.command import assert_refused, tilecade
from tests.support.packs import dat_of, pack_of, run_east
from tests.support.tmux import Tmux
from tests.support.waiting import wait_for
from tilecade.chips.formats.files import read_solutions
from tilecade.chips.formats.tws import encode_tws
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.solution import SolutionSet

PICTURES = ("@.X", "@..X", "..X")  # Lynx refuses the last, which has no player
RUNS = SolutionSet(ruleset=Ruleset.MS, solutions=(run_east(pack_of(*PICTURES).levels[0]),))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TWORLDDIR", str(tmp_path / "no tworld"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rooms.dat").write_bytes(dat_of(*PICTURES))
    (tmp_path / "runs.tws").write_bytes(encode_tws(RUNS))
    return tmp_path


def chips(*arguments):
    return tilecade("chips", *arguments)


def said(*arguments):
    run = chips(*arguments)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def in_terminal(*arguments):
    return Tmux(sys.executable, "-m", "tilecade", "chips", *arguments, "--ui", "terminal")


def test_runs_imported_for_a_file_follow_it_into_the_library_and_out_again():
    assert said("import", "rooms.dat", "runs.tws") == "Imported 1 win (marked: 1 imported).\n"
    assert said("add", "rooms.dat") == "Added rooms: 3 levels.\n"
    assert said("packs").splitlines()[-1].split()[:6] == ["rooms", "3", "1", "(1", "imported)", "0"]
    assert said("export", "ROOMS", "out.tws", "--rules", "ms") == "Wrote 1 run to out.tws.\n"
    assert read_solutions("out.tws") == RUNS
    assert "1 won" in said("verify", "rooms", "out.tws")
    assert "at least as fast" in said("export", "rooms", "out.tws", "--rules", "ms")


def test_an_import_with_a_losing_run_has_status_1(folder):
    (folder / "rooms.dat").write_bytes(dat_of("@.~"))
    run = chips("import", "rooms.dat", "runs.tws")
    assert (run.returncode, run.stdout) == (1, "Imported 0 wins; passed over 1 not winning.\n")


def test_with_nothing_to_export_no_file_is_made(folder):
    run = chips("export", "rooms.dat", "out.tws", "--rules", "ms")
    assert (run.returncode, "no wins" in run.stderr) == (1, True)
    assert not (folder / "out.tws").exists()


def test_the_shipped_runs_export_and_win():
    said("export", "builtin", "out.tws", "--rules", "lynx", "--shipped")
    assert "under Lynx rules" in said("verify", "builtin", "out.tws", "--jobs", "1")


def test_a_pack_that_no_longer_opens_is_listed_with_a_warning(home):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "spoilt.dat").write_bytes(b"?")
    run = chips("packs")
    assert (run.returncode, "spoilt" in run.stdout, "spoilt.dat" in run.stderr) == (0, True, True)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play nowhere", "the packs are builtin"),
        ("play rooms.dat --level 4", "from 1 to 3"),
        ("play rooms.dat --level 3 --rules lynx", "rooms.dat: level 3 (Room 3) cannot be played"),
        ("replay rooms.dat runs.tws --level 2", "no run of level 2"),
        ("add runs.tws", "but a TWS file"),
        ("import rooms.dat rooms.dat", "but a pack of levels"),
        ("export rooms.dat runs.tws --rules lynx", "left alone"),
    ],
)
def test_bad_input_gets_one_line_before_any_face_opens(command, cause):
    assert_refused(chips(*command.split()), cause)


def test_verifying_a_file_loads_neither_the_store_nor_the_screens():
    command = [sys.executable, "-X", "importtime", "-m", "tilecade", "chips", "verify"]
    run = subprocess.run([*command, "rooms.dat", "runs.tws"], capture_output=True, text=True)
    assert "tilecade.chips.runs.verify" in run.stderr
    assert "tilecade.store" not in run.stderr and "tilecade.play" not in run.stderr


def test_play_opens_the_next_level_to_win_with_the_menus_beneath():
    said("import", "rooms.dat", "runs.tws")
    with in_terminal("play", "rooms.dat") as tmux:
        tmux.wait_for_text("PASB")

        def walk_to_the_exit():
            tmux.press("Right")
            return "Level complete" in tmux.screen()

        wait_for(walk_to_the_exit, tmux.screen)
        for text in ("2 of 3 won", "Add a pack", "Blocks"):
            tmux.press("Escape")
            tmux.wait_for_text(text)


def test_replay_lists_the_runs():
    with in_terminal("replay", "rooms.dat", "runs.tws") as tmux:
        tmux.wait_for_text("Room 1")
        assert "Room 2" not in tmux.screen()


def test_the_solvers_run_is_named_as_that_by_every_command():
    said("solve", "rooms.dat", "--level", "1", "--out", "solved.tws")
    assert "won (solver)" in said("verify", "rooms.dat", "solved.tws")
    assert said("import", "rooms.dat", "solved.tws") == "Imported 1 win (marked: 1 solver).\n"
    said("add", "rooms.dat")
    assert "1 (1 solver)" in said("packs")
