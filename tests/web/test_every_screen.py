"""Each screen on the smallest phone, both ways up. The pictures are left in pytest's folder."""

import random

import pytest

from tests.support.browser import SIDEWAYS, UPRIGHT, serving, show_still, visit, with_python_exposed
from tests.support.platform import Lan
from tilecade.site.files import site_files
from tools import monkey_world
from tools.monkey import ROUTES, Guide

pytestmark = pytest.mark.browser

# What sticks out sideways, cannot be scrolled to, or is too small for a finger.
FAULTS = """() => {
    const faults = [];
    const list = document.querySelector("#menu .rows");
    if (list.scrollWidth > list.clientWidth + 1) faults.push("the rows are too wide");
    for (const each of document.querySelectorAll("button, input")) {
        if (!each.checkVisibility()) continue;
        each.scrollIntoView({block: "nearest"});
        const {left, top, right, bottom, width, height} = each.getBoundingClientRect();
        const name = each.ariaLabel || each.innerText || each.labels[0]?.innerText;
        if (!name) faults.push(`no name: ${each.outerHTML}`);
        if (left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1) {
            faults.push(`off the screen: ${name}`);
        }
        if (Math.min(width, height) < 36) faults.push(`too small: ${name}`);
    }
    return faults;
}"""


@pytest.fixture(scope="module")
def views(tmp_path_factory):
    found = {}
    for route in ROUTES:
        with pytest.MonkeyPatch.context() as patch:
            monkey_world.furnish(tmp_path_factory.mktemp("world"), random.Random(0), patch)
            guide = Guide(Lan(), in_window=False)
            guide.app.is_touched = True
            guide.follow(route)
            found[route] = guide.view
    return found


@pytest.mark.parametrize("phone", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_every_screen_fits_a_phone(browser, views, phone, tmp_path):
    faults = {}
    with (
        serving(site_files({"way": "everything"})) as address,
        browser.new_context(**phone) as tabs,
    ):
        page = visit(with_python_exposed(tabs), address)
        for number, (route, view) in enumerate(views.items()):
            show_still(page, view)
            page.screenshot(path=tmp_path / f"{number:02}.png")
            faults[route] = page.evaluate(FAULTS)
        assert not page.errors
    assert {route: each for route, each in faults.items() if each} == {}
