"""Draw docs/images/phones.png, from the page in Chromium.

Run from the repository's root: python -m tools.phone_pictures
"""

import io
import pickle
from dataclasses import replace
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from tests.support.browser import (
    UPRIGHT,
    chromium,
    run_python,
    serving,
    show_still,
    visit,
    with_python_exposed,
)
from tilecade.pixels.palette import NIGHT
from tilecade.site.files import site_files
from tilecade.ui.views.screen import Button
from tools.screenshots import IMAGES, network_view

_GAP = 24


def picture_of(page: Page) -> Image.Image:
    page.wait_for_timeout(500)
    return Image.open(io.BytesIO(page.screenshot(scale="css")))


def main(path: Path = IMAGES / "phones.png") -> None:
    match = network_view()
    with serving(site_files({"way": "everything"})) as address, chromium() as browser:
        page = visit(with_python_exposed(browser.new_context(**UPRIGHT)), address)
        for name in ("Chips", "builtin"):
            page.get_by_role("button", name=name).first.tap()
        menu = picture_of(page)
        page.get_by_role("button", name="Play").first.tap()
        page.wait_for_timeout(500)
        if page.locator("#menu").is_visible():
            page.get_by_role("button", name="skip").tap()
        pictures = [picture_of(page), menu]
        page.get_by_label("Pause").tap()
        for name in ("Leave the level", "back", "back", "Blocks", "Start"):
            page.get_by_role("button", name=name).first.tap()
            page.wait_for_timeout(300)
        show_still(page, replace(match, buttons=buttons_in(page)))
        pictures.insert(0, picture_of(page))
    width, height = menu.size
    sheet = Image.new("RGB", (3 * (width + _GAP) + _GAP, height + 2 * _GAP), NIGHT.light)
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (_GAP + index * (width + _GAP), _GAP))
    sheet.save(path, optimize=True)


def buttons_in(page: Page) -> tuple[Button, ...]:
    code = "import pickle; pickle.dumps(program.app.view().buttons).hex()"
    return pickle.loads(bytes.fromhex(run_python(page, code)))


if __name__ == "__main__":
    main()
