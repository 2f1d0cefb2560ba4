"""Playing the program through its screens' logic, with no face."""

from dataclasses import replace

from tests.support.platform import memory_platform
from tilecade.play.app import App
from tilecade.play.home import Home
from tilecade.play.widgets.outcome import CALM_FRAMES, OutcomeMenu
from tilecade.store.database.connection import Database
from tilecade.store.settings.file import Settings
from tilecade.ui.events import Key, Text


class Player:
    def __init__(self, *screens, platform=None, **differences):
        platform = replace(platform or memory_platform(), **differences)
        self.ears = platform.sound
        self.app = App(Settings.load(), Database(), platform)
        for screen in (Home, *screens):
            self.app.push(screen(self.app))

    @property
    def view(self):
        return self.app.view()

    @property
    def title(self):
        return self.view.page and self.view.page.title

    @property
    def rows(self):
        return [row.cells for row in self.view.page.rows]

    @property
    def words(self):
        return " ".join(cell for cells in self.rows for cell in cells)

    def hold(self, name, pad=None):
        self.app.handle(Key(name, True, pad))

    def release(self, name, pad=None):
        self.app.handle(Key(name, False, pad))

    def tap(self, *names, pad=None):
        for name in names:
            self.hold(name, pad)
            self.release(name, pad)
            self.wait(1)

    def type(self, text):
        self.app.handle(Text(text))

    def wait(self, frames):
        for _ in range(frames):
            self.app.tick()

    def until(self, condition, *keys, frames=20_000):
        for _ in range(frames):
            if condition():
                return
            self.tap(*keys) if keys else self.wait(1)
        raise AssertionError(f"still waiting, at {self.view.page}")

    def select(self, label):
        self.until(lambda: self.rows[self.view.page.selected][0] == label, "down", frames=300)

    def choose(self, *labels):
        for label in labels:
            if isinstance(self.app.screen, OutcomeMenu):
                self.wait(CALM_FRAMES)
            self.select(label)
            self.tap("enter")

    def set(self, label, value):
        self.select(label)
        self.until(lambda: (label, value) in self.rows, "right", frames=300)
