"""The editor in a real window, with a real mouse and keyboard."""

import pytest

from tests.support import xvfb
from tests.support.designer import designing
from tests.support.tworld import tworld_accepts
from tests.support.waiting import wait_for
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.formats.files import open_pack
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.solution import SolutionSet
from tilecade.store.editing.pack_files import load_for_editing


@pytest.fixture
def desktop(home):
    with xvfb.desktop(1280, 720) as opened:
        yield opened


def test_a_level_is_drawn_wired_won_and_saved_and_tile_world_accepts_it(desktop, tmp_path):
    """The clone slides on to the brown button, and only then does the trap let the player go."""
    path = tmp_path / "drawn.dat"
    with designing(desktop, tmp_path / "log", "chips", "edit", path) as designer:
        assert designer.seen["cell"][2] == 16
        designer.paint(Tile.RED_BUTTON, (16, 15))
        designer.paint(Tile.TRAP, (17, 15))
        designer.paint(Tile.EXIT, (19, 15))
        designer.paint(Tile.CLONE_MACHINE, (15, 12))
        designer.click("tile", Tile.CLONE_BLOCK_NORTH)
        designer.paint(Tile.CLONE_BLOCK_EAST, (15, 12))
        designer.paint(Tile.ICE, (16, 12), (19, 12))
        designer.paint(Tile.BROWN_BUTTON, (20, 12))
        designer.press("w")
        designer.drag((16, 15), (15, 12))
        designer.drag((20, 12), (17, 15))
        designer.press("F5", playing=True)
        desktop.xdotool("keydown", "Right")
        designer.see(runs=["GOOD", "PLAIN"])
        desktop.xdotool("keyup", "Right")
        designer.press("ctrl+s", modified=False)
    pack = load_for_editing(path)
    assert pack.levels[0].clone_wires == (((16, 15), (15, 12)),)
    assert pack.levels[0].trap_wires == (((20, 12), (17, 15)),)
    assert tworld_accepts(pack, SolutionSet(ruleset=Ruleset.MS, solutions=pack.solutions))


def test_work_is_recovered_after_a_kill(desktop, tmp_path, home):
    path = tmp_path / "killed.toml"
    with designing(desktop, tmp_path / "log", "chips", "edit", path) as designer:
        designer.paint(Tile.FIRE, (2, 1))
        wait_for(lambda: list(home.glob("drafts/*.draft")), "a draft")
    with designing(desktop, tmp_path / "log", "--ui", "window") as designer:
        designer.press("Down", "Down", "Return", title="Recover?")
        designer.press("Return", title=None, modified=True)
        designer.press("ctrl+s", modified=False)
    assert open_pack(path).levels[0].top[34] == Tile.FIRE
    assert list(home.glob("drafts/*.draft")) == []


def test_the_wheel_zooms_about_the_mouse_and_dragging_pans(desktop, tmp_path):
    with designing(desktop, tmp_path / "log", "chips", "edit") as designer:
        whole = designer.seen["cell"]
        designer.point((12, 12))
        desktop.xdotool("click", 4, "click", 4)
        wait_for(lambda: designer.seen["cell"][2] == 32, "the zoom")
        designer.see(cursor=[12, 12])
        left, top, *size = designer.seen["cell"]
        designer.drag((12, 12), (10, 12), button=2)
        designer.see(cell=[left - 64, top, *size])
        desktop.xdotool("keydown", "space")
        designer.drag((12, 12), (12, 11))
        desktop.xdotool("keyup", "space")
        designer.see(cell=[left - 64, top - 32, *size])
        designer.press("0", cell=whole, modified=False)
