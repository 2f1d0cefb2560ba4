"""The page that comes up by itself when a game ends."""

from tilecade.play.app import Screen
from tilecade.play.keys import NAV, Nav
from tilecade.play.widgets.menu import Menu
from tilecade.ui.events import Event, Key

CALM_FRAMES = 24


class OutcomeMenu(Menu):
    """The keys that choose are also keys of play, so they count only after a moment's rest."""

    prompt_keys: tuple[str, ...] = ()  # not used in this game, so they count at once

    def __init__(self, game: Screen) -> None:
        super().__init__(game.app, over=game)
        self._frames_to_calm = CALM_FRAMES

    def handle(self, event: Event) -> None:
        pressed = event.name if isinstance(event, Key) and event.down else ""
        may_be_play = NAV.get(pressed) is Nav.CHOOSE and pressed not in self.prompt_keys
        if may_be_play and self._frames_to_calm:
            self._frames_to_calm = CALM_FRAMES
        else:
            super().handle(event)

    def tick(self) -> None:
        super().tick()
        self._frames_to_calm = max(0, self._frames_to_calm - 1)

    def uncover(self) -> None:
        self._frames_to_calm = 0
