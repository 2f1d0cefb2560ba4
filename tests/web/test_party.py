"""A phone joins a host that runs in a terminal, beside a bot."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    SIDEWAYS,
    UPRIGHT,
    Fingers,
    button,
    visit,
    wait_until_loaded,
)
from tests.support.tmux import Tmux
from tests.support.waiting import PATIENCE_SECONDS, wait_for

pytestmark = pytest.mark.browser

TILECADE = (sys.executable, "-m", "tilecade")


@pytest.fixture
def host(tmp_path, runtime):
    (tmp_path / "password").write_text("sesame")
    command = ("--ui", "terminal", "blocks", "host", "--bind", "127.0.0.1", "--port", "0")
    options = ("--name", "Ada", "--password-file", tmp_path / "password")
    home = f"TILECADE_HOME={tmp_path / 'host'}"
    with Tmux("env", home, *TILECADE, *command, *options, columns=120, rows=36) as tmux:
        found = wait_for(lambda: re.search(r"127\.0\.0\.1:\d+", tmux.screen()), tmux.screen)
        tmux.address = f"http://{found[0]}"
        yield tmux


def join(tabs, address, name):
    tabs.set_default_timeout(1000 * PATIENCE_SECONDS)
    page = visit(tabs, address)
    button(page, "Play").tap()
    for label, text in (("Password", "sesame"), ("Name", name)):
        page.get_by_label(label).fill(text)
        button(page, "OK").tap()
    page.get_by_role("heading", name="Lobby").wait_for()
    return page


def drop_until_the_results(page, host):
    """Return the page's table of results."""
    fingers = Fingers(page)
    page.get_by_label("Hard drop").wait_for()
    box = page.get_by_label("Hard drop").bounding_box()
    fingers.tap("Left", "Rotate")

    def step():
        if page.get_by_label("Hard drop").is_visible():
            page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        if "wins" not in (screen := host.screen()) and "GAME OVER" not in screen:
            host.press("Space")
        page.wait_for_timeout(100)
        return button(page, "Rematch").is_visible() and "Rematch" in host.screen()

    wait_for(step, host.screen)
    return [row.locator(".cell").all_inner_texts() for row in page.locator(".fact").all()]


def test_a_phone_a_terminal_and_a_bot_agree_on_a_match_and_a_rematch(browser, host, tmp_path):
    command = ("blocks", "join", host.address, "--bot", "0", "--name", "Bot", "--matches", "2")
    options = ("--json", "--password-file", tmp_path / "password")
    with (
        browser.new_context(**UPRIGHT) as tabs,
        subprocess.Popen([*TILECADE, *command, *options], stdout=subprocess.PIPE) as bot,
    ):
        try:
            page = join(tabs, host.address, "<b>Grace")
            host.wait_for_text("3 ready")
            host.press("Enter")
            for match in (1, 2):
                table = drop_until_the_results(page, host)
                results = json.loads(bot.stdout.readline())["results"]
                assert sorted(row[:3] for row in table) == sorted(
                    [str(each["place"]), each["name"], str(each["score"])] for each in results
                )
                assert {row[1] for row in table} == {"Ada", "<b>Grace", "Bot"}
                assert all(int(row[2]) > 0 for row in table)
                assert all(re.search(" +".join(row[:3]) + " ", host.screen()) for row in table)
                if match == 1:
                    page.set_viewport_size(SIDEWAYS["viewport"])
                    page.wait_for_timeout(600)  # hurried keys are ignored for a moment
                    button(page, "Rematch").tap()
                    host.choose("Rematch")
            assert not page.errors
        finally:
            bot.kill()


def test_a_guest_comes_back_after_a_reload_and_is_told_of_a_lost_host(browser, host):
    with browser.new_context(**UPRIGHT) as tabs:
        page = join(tabs, host.address, "Grace")
        page.reload()
        wait_until_loaded(page)
        page.get_by_role("heading", name="Lobby").wait_for()
        expect(page.locator("#menu")).to_contain_text("Grace")
        host.wait_for_text("2 ready")
        os.kill(int(host.state("pane_pid")), signal.SIGKILL)
        page.get_by_text("The host does not answer").wait_for()
