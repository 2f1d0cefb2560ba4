"""`tilecade web`, on a phone."""

import re
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    UPRIGHT,
    Fingers,
    button,
    frames,
    run_python,
    visit,
    wait_until_loaded,
    with_python_exposed,
)
from tests.support.packs import dat_of, pack_of, run_east
from tests.support.waiting import PATIENCE_SECONDS, wait_for
from tilecade.chips import Ruleset
from tilecade.chips.formats.tws import encode_tws
from tilecade.chips.model.solution import SolutionSet

pytestmark = pytest.mark.browser

GAME = "program.app.screen.recording.match.games[0].tally"
LEFTMOST = "min((x for x, _, _ in program.app.view().game.boards[0].piece), default=-1)"
LISTENING = """
    globalThis.heard = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...given) {
        heard.push([this.loop, this.buffer.getChannelData(0).some(each => each > 0.05)]);
        start.apply(this, given);
    };
"""


@pytest.fixture(scope="module")
def address(runtime):
    command = [sys.executable, "-m", "tilecade", "web", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield re.search(r"http://\S+", server.stdout.readline())[0]
        server.terminate()


@pytest.fixture
def page(browser, address):
    with browser.new_context(**UPRIGHT) as tabs:
        tabs.set_default_timeout(1000 * PATIENCE_SECONDS)
        tabs.add_init_script(LISTENING)
        page = visit(with_python_exposed(tabs), address)
        yield page
        assert not page.errors


def test_two_fingers_play_with_sound_and_then_a_pad_and_the_keys(page):
    assert page.evaluate("heard") == []
    button(page, "Blocks").tap()
    button(page, "Start").tap()
    wait_for(lambda: page.get_by_label("Hold").is_visible() and run_python(page, LEFTMOST) > 0)
    fingers = Fingers(page)
    fingers.hold("Left")  # it repeats to the wall, and on through the next piece
    wait_for(lambda: run_python(page, LEFTMOST) == 0)
    fingers.tap("Hard drop")
    wait_for(lambda: run_python(page, f"{GAME}.pieces") == 1 and run_python(page, LEFTMOST) == 0)
    fingers.lift("Left")
    wait_for(lambda: {(False, True), (True, True)} <= set(map(tuple, page.evaluate("heard"))))

    page.evaluate("""() => {
        const buttons = Array.from({length: 16}, (_, at) => ({pressed: at === 12}));
        navigator.getGamepads = () => [null, {index: 1, buttons, axes: [0, 0]}];
    }""")
    wait_for(lambda: run_python(page, f"{GAME}.pieces") == 2)
    expect(page.get_by_label("Hold")).to_be_hidden()
    page.keyboard.press("Space")
    wait_for(lambda: run_python(page, f"{GAME}.pieces") == 3)


def test_a_pack_from_a_file_and_a_setting_outlast_a_reload(page, tmp_path):
    (tmp_path / "Mine.dat").write_bytes(dat_of("@X"))
    for name in ("Settings", "Look and sound", "Colour-blind", "back", "back", "Chips"):
        button(page, name).tap()
        frames(page, 3)
    with page.expect_file_chooser() as chooser:
        button(page, "Add a pack").tap()
    chooser.value.set_files(tmp_path / "Mine.dat")
    button(page, "Mine").wait_for()
    page.wait_for_timeout(500)
    page.reload()
    wait_until_loaded(page)
    assert run_python(page, "program.app.display().colour_blind")
    button(page, "Chips").tap()
    button(page, "Mine").tap()
    expect(button(page, "Room 1")).to_be_visible()


def test_nothing_needs_a_module_that_the_page_goes_without(page, tmp_path):
    every_module = """
import importlib, pkgutil, tilecade
left_out = ("pygame", "bitmaps", "gif", "chips.pictures", "download")
names = [each.name for each in pkgutil.walk_packages(tilecade.__path__, "tilecade.")]
len([importlib.import_module(it) for it in names if not any(map(it.__contains__, left_out))])
"""
    assert run_python(page, every_module) > 300
    pack = pack_of("@X")
    runs = SolutionSet(ruleset=Ruleset.MS, solutions=(run_east(pack.levels[0]),))
    (tmp_path / "runs.tws").write_bytes(encode_tws(runs))
    with zipfile.ZipFile(tmp_path / "Mine.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Mine.dat", dat_of("@X"))
        archive.writestr("Mine.ccx", "<levelset description='Café'/>".encode("cp1252"))
    for names, file in (("Chips, Add a pack", "Mine.zip"), ("Mine, More, Import", "runs.tws")):
        with page.expect_file_chooser() as chooser:
            for name in names.split(", "):
                button(page, name).tap()
        chooser.value.set_files(tmp_path / file)
    page.get_by_text("Imported 1 win").wait_for()
