"""The base of screens on which a held key repeats."""

from tilecade.play.app import App, Screen
from tilecade.play.keys import Repeater
from tilecade.ui.events import Event, Interrupted, Key


class RepeatingScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._repeater = Repeater()

    def repeats(self, key: str) -> bool:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """Act on a key that went down, or that repeats."""
        raise NotImplementedError

    def handle(self, event: Event) -> None:
        match event:
            case Key(name, down=True):
                if self.repeats(name):
                    self._repeater.press(name)
                self.press(name)
            case Key(name, down=False):
                self._repeater.release(name)
            case Interrupted():
                self._repeater.release()

    def tick(self) -> None:
        if key := self._repeater.tick():
            self.press(key)

    def cover(self) -> None:
        self._repeater.release()
