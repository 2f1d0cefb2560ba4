"""The running program: a stack of screens, and the things they share."""

from collections.abc import Sequence
from dataclasses import replace

from tilecade.play.platform import Platform, Sound
from tilecade.store.database.connection import Database
from tilecade.store.files import StoreError
from tilecade.store.settings import options
from tilecade.store.settings.file import Settings
from tilecade.text import plain
from tilecade.ui.events import Dropped, Event, Fingers, Interrupted, Key, Pads, Quit, Trouble
from tilecade.ui.views.screen import Display, View

FULL_SCREEN_KEY = "f11"
_NOTICE_FRAMES = 120
_NOTICE_FRAMES_A_CHARACTER = 2


class Screen:
    """Only the top screen of the stack gets events and `tick`, and is drawn."""

    def __init__(self, app: "App") -> None:
        self.app = app

    def handle(self, event: Event) -> None:
        raise NotImplementedError

    def view(self) -> View:
        raise NotImplementedError

    def tick(self) -> None:
        """Let a sixtieth of a second pass."""

    def tick_beneath(self) -> None:
        """The same, while another screen is on top."""

    def takes_file(self, dropped: Dropped) -> bool:
        """Use a dropped file, or return False to offer it to the screen beneath."""
        return False

    def delays_quit(self) -> bool:
        """Return True, having put a question, if quitting now would lose work."""
        return False

    def cover(self) -> None:
        """Another screen is going on top, so this one will miss key releases."""

    def uncover(self) -> None:
        """It is on top again."""

    def close(self) -> None:
        """It is going away, perhaps because the whole program is."""


class App:
    def __init__(self, settings: Settings, database: Database, platform: Platform) -> None:
        self.settings = settings
        self.database = database
        self.platform = platform
        self.pads = 0
        self.is_touched = False
        self.keys_down: list[Key] = []  # in the order of their presses, on whichever screen
        self.problems: list[str] = []  # all that were reported, to be printed when the program ends
        self._screens: list[Screen] = []
        self._notices: list[str] = []
        self._notice_age = 0
        for problem in (*settings.problems, *settings.clashes):
            self.report(problem)
        self.apply_volumes()

    @property
    def speaker(self) -> Sound:
        return self.platform.sound

    @property
    def running(self) -> bool:
        return bool(self._screens)

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    @property
    def screens(self) -> Sequence[Screen]:
        """From the bottom up."""
        return self._screens

    def is_open(self, screen: Screen) -> bool:
        return screen in self._screens

    def push(self, screen: Screen) -> None:
        if self._screens:
            self.screen.cover()
        self._screens.append(screen)

    def pop(self) -> None:
        self._screens.pop().close()
        if self._screens:
            self.screen.uncover()

    def leave(self, screen: Screen) -> None:
        """Close `screen` and all above it."""
        while screen in self._screens:
            self.pop()

    def return_to(self, screen: Screen) -> None:
        """Close all that is above `screen`."""
        while screen in self._screens[:-1]:
            self.pop()

    def quit(self) -> None:
        while self._screens:
            self._screens.pop().close()

    def handle(self, event: Event) -> None:
        self._follow_keys(event)
        if isinstance(event, Quit):
            if not any(screen.delays_quit() for screen in self._screens[::-1]):
                self.quit()
        elif isinstance(event, Key) and event.name == FULL_SCREEN_KEY:
            if event.down:
                self.settings.set(options.FULL_SCREEN, not self.settings.get(options.FULL_SCREEN))
                self.save_settings()
        elif isinstance(event, Fingers):
            self.is_touched = event.in_use
        elif isinstance(event, Trouble):
            self.report(event.message)
        elif isinstance(event, Dropped):
            if not any(screen.takes_file(event) for screen in self._screens[::-1]):
                self.notify("A file cannot be used here.")
        elif self._screens:
            self.screen.handle(event)
        if isinstance(event, Pads):
            self.pads = event.count

    def _follow_keys(self, event: Event) -> None:
        if isinstance(event, Key):
            others = [
                key for key in self.keys_down if (key.name, key.pad) != (event.name, event.pad)
            ]
            self.keys_down = [*others, event] if event.down else others
        elif isinstance(event, Pads):
            self.keys_down = [key for key in self.keys_down if key.pad is None]
        elif isinstance(event, Interrupted):
            self.keys_down = []

    def tick(self) -> None:
        for screen in self._screens[:-1]:
            screen.tick_beneath()
        if self._screens:
            self.screen.tick()
        for problem in self.database.take_problems():
            self.report(problem)
        if self._notices:
            self._notice_age += 1
            time_to_read = _NOTICE_FRAMES + _NOTICE_FRAMES_A_CHARACTER * len(self._notices[0])
            if self._notice_age > time_to_read:
                self._notices.pop(0)
                self._notice_age = 0

    def view(self) -> View:
        notice = self._notices[0] if self._notices else ""
        return replace(self.screen.view(), notice=notice, display=self.display())

    def display(self) -> Display:
        get = self.settings.get
        return Display(get(options.COLOUR_BLIND), get(options.FULL_SCREEN), get(options.TILESET))

    def notify(self, message: str) -> None:
        if (message := plain(message)) not in self._notices:
            self._notices.append(message)

    def report(self, problem: str) -> None:
        self.notify(problem)
        if problem not in self.problems:
            self.problems.append(problem)

    def apply_volumes(self) -> None:
        get = self.settings.get
        self.speaker.set_volumes(get(options.EFFECTS_VOLUME), get(options.MUSIC_VOLUME))

    def save_settings(self) -> None:
        try:
            self.settings.save()
        except StoreError as error:
            self.report(str(error))
