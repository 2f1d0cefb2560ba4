"""The program in a page. `static/main.js` makes one, and calls it for each of its frames."""

import gc
import json

from tilecade.play.app import App
from tilecade.play.loop import Loop
from tilecade.store.settings.file import Settings
from tilecade.web.browser import Browser
from tilecade.web.database import PageDatabase
from tilecade.web.face import PageFace
from tilecade.web.pacing import Pacer
from tilecade.web.platform import page_platform
from tilecade.web.sound import PageSound
from tilecade.web.ways import way_in


class Program:
    def __init__(self, browser: Browser, plan: str) -> None:
        """`plan` is the site's, as JSON."""
        self._browser = browser
        self._sound = PageSound(browser.speakers)
        self.database = PageDatabase()
        self.app = App(Settings.load(), self.database, page_platform(browser, self._sound))
        self._face = PageFace(browser)
        self._loop = Loop(self.app, self._face)
        self._pacer = Pacer()
        self._way = way_in(self.app, json.loads(plan))
        self._way.open(browser.address)
        self._place: tuple[int, str] | None = None
        gc.freeze()  # or a full collection goes through every module, and drops a frame

    def frame(self, now: float, inputs: str) -> None:
        """`now` is in seconds, and `inputs` is JSON or empty."""
        if inputs:
            self._face.take(json.loads(inputs))
        if steps := self._pacer.steps(now):
            self._loop.frame(steps)
            if not self.app.running:  # a page has nowhere to quit to
                self._way.open(None)
            self._follow_screens()

    def use_spare_time(self) -> bool:
        """Do a little of what can wait. Return whether there is more."""
        return self._sound.mixer.work()

    def _follow_screens(self) -> None:
        """Keep the browser's history as deep as the stack of screens, for its Back button."""
        place = len(self.app.screens) - 1, self._way.fragment()
        if place != self._place:
            self._place = place
            self._browser.show("place", json.dumps(place))
