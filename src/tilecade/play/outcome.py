"""The page that comes up by itself when a game ends."""

from tilecade.play.app import Screen
from tilecade.play.events import Event, Key
from tilecade.play.keys import NAV, Nav
from tilecade.play.menu import Menu

CALM_FRAMES = 24


class OutcomeMenu(Menu):
    """The keys that choose are also keys of play, so they count only after a moment's rest."""

    def __init__(self, game: Screen) -> None:
        super().__init__(game.app, over=game)
        self._frames_to_calm = CALM_FRAMES

    def handle(self, event: Event) -> None:
        chooses = isinstance(event, Key) and event.down and NAV.get(event.name) is Nav.CHOOSE
        if chooses and self._frames_to_calm:
            self._frames_to_calm = CALM_FRAMES
        else:
            super().handle(event)

    def tick(self) -> None:
        super().tick()
        self._frames_to_calm = max(0, self._frames_to_calm - 1)

    def uncover(self) -> None:
        self._frames_to_calm = 0
