"""The first screen."""

from dataclasses import replace

from tilecade.play.blocks.start import BlocksMenu
from tilecade.play.menu import Item, Menu, action
from tilecade.play.settings import SettingsMenu
from tilecade.play.views import KeyHint, Page


class Home(Menu):
    title = "tilecade"

    def items(self) -> list[Item]:
        app = self.app
        return [
            action("Blocks", lambda: app.push(BlocksMenu(app)), "Falling blocks, four ways."),
            action("Settings", lambda: app.push(SettingsMenu(app)), "Handling, keys, look, sound."),
            action("Quit", app.quit),
        ]

    def back(self) -> None:
        """Stay, so that one Escape too many does not end the program."""

    def page(self) -> Page:
        return replace(super().page(), logo=True)

    def hints(self) -> tuple[KeyHint, ...]:
        return (KeyHint("Enter", "choose"), KeyHint("Up/Down", "move"))
