"""The pause menu of either game."""

from collections.abc import Callable

from tilecade.blocks.engine.rules import Rules
from tilecade.play.app import App, Screen
from tilecade.play.keys import PAUSE_KEYS
from tilecade.play.settings.pages import SettingsMenu
from tilecade.play.widgets.menu import Item, Menu, action
from tilecade.ui.events import Event, Interrupted, Key, Pads


def interrupts(event: Event, app: App) -> bool:
    """Say whether the player may have lost sight or control of the game."""
    return isinstance(event, Interrupted) or (isinstance(event, Pads) and event.count < app.pads)


class PauseMenu(Menu):
    title = "Paused"

    def __init__(
        self,
        game: Screen,
        restart: Callable[[], None],
        own_items: Callable[[], list[Item]],
        rules: Rules | None = None,
    ) -> None:
        super().__init__(game.app, over=game)
        self._restart = restart
        self._rules = rules
        self._own_items = own_items
        self.app.speaker.play("menu.pause")

    def items(self) -> list[Item]:
        app = self.app
        return [
            action("Resume", self.back),
            action("Restart", self.leaving(self._restart)),
            action("Settings", lambda: app.push(SettingsMenu(app, paused=True, rules=self._rules))),
            *self._own_items(),
        ]

    def handle(self, event: Event) -> None:
        if isinstance(event, Key) and event.down and event.name in PAUSE_KEYS:
            self.back()
        else:
            super().handle(event)
