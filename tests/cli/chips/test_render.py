from dataclasses import replace

import pytest
from PIL import Image

from tests.support.command import assert_refused, tilecade
from tests.support.packs import pack_of, run_east
from tilecade.chips import Ruleset, SolutionSet, encode_tws
from tilecade.store.editing.pack_files import save_pack

PACK = pack_of("@.X", "@~X", "@..X")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kept = run_east(PACK.level(3), Ruleset.LYNX)
    save_pack(replace(PACK, solutions=(kept,)), tmp_path / "set.dat")
    runs = SolutionSet(ruleset=Ruleset.MS, solutions=tuple(map(run_east, PACK.levels[:2])))
    (tmp_path / "runs.tws").write_bytes(encode_tws(runs))


def render(arguments):
    return tilecade(
        "chips", "render", "set.dat", *arguments.split(), SDL_VIDEODRIVER="", DISPLAY=""
    )


def test_level_becomes_a_png_with_no_display():
    run = render("--level 2 --out a.png --scale 1")
    assert (run.returncode, run.stdout, run.stderr) == (0, "Drew level 2 (Room 2) to a.png.\n", "")
    with Image.open("a.png") as picture:
        assert (picture.format, picture.size) == ("PNG", (512, 512))


def test_losing_run_is_drawn_with_a_warning():
    run = render("--level 2 --out a.gif --solution runs.tws")
    assert (run.returncode, "does not win" in run.stderr) == (0, True)
    with Image.open("a.gif") as picture:
        assert (picture.is_animated, picture.size) == (True, (288, 288))


def test_run_is_the_packs_or_the_players_by_default():
    assert "under Lynx rules" in render("--level 3 --out a.gif").stdout
    tilecade("chips", "import", "set.dat", "runs.tws")
    assert "under MS rules" in render("--level 1 --out a.gif").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--out a.jpg", ".png or .gif"),
        ("--out a.png --level 9", "no level 9"),
        ("--out a.png --solution runs.tws", "end in .gif"),
        ("--out a.gif --level 3 --rules ms", "no win of level 3"),
        ("--out a.gif --level 3 --solution runs.tws", "no run of level 3"),
        ("--out a.gif --solution runs.tws --rules lynx", "under MS rules"),
        ("--out set.dat/a.png", "cannot save"),
    ],
)
def test_refusal_names_its_cause(arguments, cause):
    assert_refused(render(arguments), cause)
