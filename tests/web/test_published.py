"""A published pack, as a designer's friend meets it."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    UPRIGHT,
    Fingers,
    button,
    run_python,
    serving,
    visit,
    wait_until_loaded,
    with_python_exposed,
)
from tests.support.packs import pack_of
from tests.support.tworld import tworld_wins
from tests.support.waiting import PATIENCE_SECONDS, wait_for
from tilecade.chips import Ruleset
from tilecade.chips.formats.dat import encode_dat
from tilecade.site.pack import pack_site

pytestmark = pytest.mark.browser

PACK = pack_of("@..X", "@.X", "@... ###. X...", name="<i>Rooms</i>")
PACK = replace(PACK, levels=(replace(PACK.levels[0], title="<img src=x>"), *PACK.levels[1:]))
CELL = "program.app.screen.attempt.timeline.engine.player_cell()"


@pytest.fixture(scope="module")
def files(runtime):
    return pack_site(PACK, with_solutions=False)


@pytest.fixture(scope="module")
def address(files):
    with serving(files) as address:
        yield address


@pytest.fixture
def phone(browser):
    with browser.new_context(**UPRIGHT) as tabs:
        tabs.set_default_timeout(1000 * PATIENCE_SECONDS)
        yield tabs


def win(page):
    fingers = Fingers(page)
    fingers.hold("Right")
    page.get_by_role("heading", name="Level complete").wait_for()
    fingers.lift("Right")


def won_levels(page):
    rows = [row.locator(".cell").all_inner_texts() for row in page.locator(".record").all()]
    return [row[0] for row in rows if row[2]]


def test_a_win_by_touch_outlasts_a_reload_and_is_valid_in_tile_world(phone, address):
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    page = visit(phone, f"{address}#level=2")
    win(page)
    page.goto("about:blank")
    page.goto(address)
    wait_until_loaded(page)
    assert won_levels(page) == ["2"]
    assert (page.title(), page.locator("img, i").count()) == (PACK.name, 0)
    button(page, "More").tap()
    with page.expect_download() as download:
        button(page, "Export runs").tap()
    assert tworld_wins(encode_dat(PACK), download.value.path().read_bytes(), Ruleset.MS) == 1
    assert all(url.startswith(address) for url in asked)
    assert not page.errors


def test_a_finger_slides_rewinds_and_asks_for_a_hint(phone, address):
    page = visit(with_python_exposed(phone), f"{address}#level=3")
    fingers = Fingers(page)
    fingers.hold("Right")
    wait_for(lambda: run_python(page, CELL) == 3)
    fingers.slide("Right", "Down")
    wait_for(lambda: run_python(page, CELL) == 3 + 2 * 32)
    fingers.lift("Down")
    fingers.tap("Hint")
    card = "' '.join(program.app.view().game.card.paragraphs)"
    page.wait_for_timeout(200)
    wait_for(lambda: page.wait_for_timeout(200) or "Left 3" in run_python(page, card))
    fingers.hold("Rewind")
    wait_for(lambda: run_python(page, CELL) == 0)
    assert page.evaluate("[visualViewport.scale, scrollY, `${getSelection()}`]") == [1, 0, ""]
    assert not page.errors


def test_two_tabs_that_save_unaware_of_each_other_lose_nothing(phone, address):
    phone.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    pages = [visit(phone, f"{address}#level={number}") for number in (1, 2)]
    for page in pages:
        win(page)
    page = visit(phone, address)
    assert won_levels(page) == ["1", "2"]
    assert page.locator("#notice").inner_text() == ""


def test_full_storage_is_told_and_the_game_goes_on(phone, address):
    page = phone.new_page()
    origin = address.partition("/some")[0]
    quota = {"origin": origin, "quotaSize": 1}
    phone.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    page.goto(f"{address}#level=1")
    wait_until_loaded(page)
    expect(page.get_by_role("status")).to_contain_text("lasts only until this page is closed")
    win(page)


@pytest.mark.parametrize(
    ("script", "cut", "words"),
    [
        ("", "program.bin", "did not download in full"),
        ("delete globalThis.WebAssembly", None, "needs WebAssembly"),
        ("delete globalThis.DecompressionStream", None, "too old"),
    ],
)
def test_a_page_that_cannot_start_says_why(browser, files, script, cut, words):
    damaged = {name: data[:999] if cut and cut in name else data for name, data in files.items()}
    with serving(damaged) as address, browser.new_context(**DESKTOP) as tabs:
        tabs.add_init_script(script)
        page = tabs.new_page()
        page.goto(address)
        expect(page.get_by_role("alert")).to_contain_text(words, timeout=1000 * PATIENCE_SECONDS)
