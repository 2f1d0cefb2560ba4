"""The page's `Platform`."""

import time
from functools import partial

from tilecade.audio.speaker import Speaker
from tilecade.desktop.platform import Workers
from tilecade.play.platform import Platform
from tilecade.web.browser import Browser
from tilecade.web.link import BrowserLink


def page_platform(browser: Browser) -> Platform:
    speaker = Speaker()
    speaker.close()
    return Platform(
        sound=speaker,
        long_work=Workers(),
        clock=time.monotonic,
        link_to=partial(BrowserLink, browser),
        tab=browser.tab,
        can_quit=False,
    )
