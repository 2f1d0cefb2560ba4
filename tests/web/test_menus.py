import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, button, serving, visit, wait_until_loaded
from tilecade.site.files import site_files

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def loaded(browser):
    with (
        serving(site_files({"way": "everything"})) as address,
        browser.new_context(**DESKTOP) as tabs,
    ):
        tabs.set_default_timeout(5000)
        yield visit(tabs, address)


@pytest.fixture
def page(loaded):
    yield loaded
    for _ in range(3):
        loaded.keyboard.press("Escape", delay=50)
    assert not loaded.errors


def is_titled(page, title):
    expect(page.get_by_role("heading")).to_have_text(title)


def test_the_focus_and_the_selection_are_one(page):
    button(page, "Blocks").click()
    expect(button(page, "Start")).to_be_focused()
    page.keyboard.press("ArrowDown")
    expect(button(page, "Rules")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator(".selected")).to_contain_text("Mode")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("group", name="Mode")).to_contain_text("endless")
    page.get_by_role("group", name="Mode").get_by_role("button", name="previous").click()
    expect(page.get_by_role("group", name="Mode")).to_contain_text("marathon")


def test_the_browsers_back_button_goes_back_one_screen(page):
    for name in ("Settings", "Handling"):
        button(page, name).click()
        is_titled(page, name)
    page.go_back()
    is_titled(page, "Settings")
    page.keyboard.press("Escape")
    button(page, "Blocks").click()
    is_titled(page, "Blocks")
    page.go_back()
    expect(page.get_by_role("heading")).to_be_hidden()
    assert page.evaluate("history.state.depth") == 0


def test_a_field_keeps_to_its_limit_and_what_is_typed_stays_text(page):
    button(page, "Blocks").click()
    mode = page.get_by_role("group", name="Mode")
    while "versus" not in (before := mode.text_content()):
        mode.get_by_role("button", name="previous").click()
        expect(mode).not_to_have_text(before)
    button(page, "Player 1").click()
    field = page.get_by_label("Name")
    expect(field).to_be_focused()
    page.keyboard.type("<img src=wasd> and more", delay=20)
    expect(field).to_have_value("<img src=was")
    page.keyboard.press("Enter")
    expect(button(page, "Player 1")).to_contain_text("<img src=was")
    assert page.locator("img").count() == 0


def test_the_page_runs_no_script_that_is_put_into_it(page):
    page.evaluate("""document.body.insertAdjacentHTML("beforeend", "<b onclick='ran = 1'></b>")""")
    page.evaluate("document.querySelector('b').click()")
    assert page.evaluate("globalThis.ran") is None
    assert "Content Security Policy" in page.errors.pop()


def test_back_in_a_game_pauses_it_and_a_reload_starts_afresh(page):
    button(page, "Blocks").click()
    button(page, "Start").click()
    expect(page.locator("#menu")).to_be_hidden()
    page.go_back()
    is_titled(page, "Paused")
    page.reload()
    wait_until_loaded(page)
    page.wait_for_function("() => history.state.depth === 0")
    button(page, "Settings").click()
    is_titled(page, "Settings")
