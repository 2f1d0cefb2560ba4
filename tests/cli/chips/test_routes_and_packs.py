import json

import pytest

from tests.support.command import assert_refused, tilecade
from tests.support.packs import dat_of, pack_of, run_east
from tests.support.player import Player
from tilecade import chips
from tilecade.store.packs.library import add_packs, find_pack, known_packs

ROOMS = pack_of("@X", "@.X")


@pytest.fixture
def rooms(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in" / "deep").mkdir(parents=True)
    (tmp_path / "in" / "deep" / "rooms.dat").write_bytes(chips.encode_dat(ROOMS))
    (tmp_path / "in" / "deep" / "rooms.dac").write_text("file=rooms.dat\nusepasswords=n")
    (tmp_path / "in" / "deep" / "rooms.ccx").write_text("<levelset author='Ann'/>")
    add_packs("in/deep/rooms.dat")


def write_route(path, moves):
    path.write_text(json.dumps({"Moves": moves, "Seed": "0", "Step": "EVEN"}))
    return path


def scores(name="rooms"):
    lines = tilecade("chips", "scores", name, "--rules", "ms", "--json").stdout.splitlines()
    return list(map(json.loads, lines))


def test_routes_go_in_and_out_and_a_bad_file_costs_only_itself(rooms, tmp_path):
    files = [write_route(tmp_path / name, "r-r") for name in ("2_Room 2-MS.json", "mine.json")]
    assert_refused(run := tilecade("chips", "import", "rooms", *files), "mine.json", "--level")
    assert "Imported 1 win" in run.stdout
    assert tilecade("chips", "import", "rooms", files[1], "--level", 1).returncode == 0
    first, second, total = scores()
    assert (first["time"], second["time"], second["origin"]) == ("[999.9]", "[999.7]", "assisted")
    assert total == {"rules": "ms", "won": 2, "total": 1500}
    tilecade("chips", "export", "rooms", "out", "--rules", "ms", "--routes")
    assert json.loads((tmp_path / "out" / "2_Room 2-MS.json").read_text())["Moves"] == "r-r"
    assert tilecade("chips", "verify", "rooms", write_route(files[0], "r")).returncode == 1


def test_several_files_and_folders_are_added(rooms, tmp_path):
    (tmp_path / "in" / "other.ccl").write_bytes(dat_of("@..X"))
    (tmp_path / "in" / "junk.dat").write_bytes(b"junk")
    (tmp_path / "third.dat").write_bytes(dat_of("@...X"))
    run = tilecade("chips", "add", "absent.dat", "in", "third.dat")
    assert run.returncode == 2 and "absent.dat" in run.stderr and "left out in" in run.stderr
    assert [entry.name for entry in known_packs()[2:]] == ["other", "rooms", "third"]


def test_renaming_and_removing_keep_the_story_the_settings_and_the_progress(rooms, tmp_path):
    tilecade("chips", "import", "rooms", write_route(tmp_path / "1.json", "r"))
    assert_refused(tilecade("chips", "rename", "rooms", "builtin"), "already")
    assert_refused(tilecade("chips", "rename", "rooms", "../x"), "cannot be a file's name")
    assert_refused(tilecade("chips", "remove", "builtin"), "only packs that you have added")
    assert tilecade("chips", "rename", "rooms", "Halls 1.5").returncode == 0
    pack = find_pack("Halls 1.5")
    assert (pack.story.author, pack.use_passwords, len(known_packs())) == ("Ann", False, 3)
    assert tilecade("chips", "remove", "halls 1.5").returncode == 0
    assert len(known_packs()) == 2
    add_packs(str(tmp_path / "home" / "removed-packs" / "Halls 1.5" / "Halls 1.5.dat"))
    assert scores("Halls 1.5")[-1]["won"] == 1


@pytest.fixture
def saved(rooms, tmp_path, monkeypatch):
    monkeypatch.setenv("TWORLDSAVEDIR", str(tmp_path))
    for ruleset in chips.Ruleset:
        runs = tuple(run_east(level, ruleset) for level in ROOMS.levels)
        data = chips.encode_tws(chips.SolutionSet(ruleset=ruleset, solutions=runs))
        (tmp_path / f"any-{ruleset.value}.dac.tws").write_bytes(data)


def test_tile_world_s_solutions_are_offered_once_and_all_at_once(saved):
    player = Player()
    player.choose("Chips", "Import them all")
    player.until(lambda: player.title == "Chips" and ("rooms", "2", "2", "2") in player.rows)
    player.tap("escape")
    player.choose("Chips")
    assert player.title == "Chips"


def test_a_command_adopts_them_too(saved):
    assert tilecade("chips", "adopt").stdout.count("Imported 2 wins") == 2
