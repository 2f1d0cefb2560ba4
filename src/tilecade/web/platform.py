"""The page's `Platform`."""

import time
from functools import partial

from tilecade.play.platform import Platform, Sound
from tilecade.web.browser import Browser
from tilecade.web.link import BrowserLink
from tilecade.web.long_work import PageWork


class _FileDesk:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    def ask_for(self, suffixes: str) -> None:
        self._browser.pick(suffixes)

    def hand_over(self, name: str, data: bytes) -> None:
        self._browser.download(name, data)


def page_platform(browser: Browser, sound: Sound) -> Platform:
    return Platform(
        sound=sound,
        long_work=PageWork(browser),
        clock=time.monotonic,
        link_to=partial(BrowserLink, browser),
        tab=browser.tab,
        file_desk=_FileDesk(browser),
        can_quit=False,
    )
