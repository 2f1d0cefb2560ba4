"""The first screen.

The screens that it opens are imported only then: each would delay the first frame by 25 to 175 ms.
"""

from dataclasses import replace

from tilecade.play.widgets.menu import Item, Menu, action
from tilecade.ui.events import Dropped
from tilecade.ui.views.screen import KeyHint, Page


class Home(Menu):
    title = "tilecade"

    def items(self) -> list[Item]:
        editor = action("Level editor", self._open_editor, "Draw, check and solve Chips levels.")
        return [
            action("Blocks", self._open_blocks, "Falling blocks: play alone or with friends."),
            action("Chips", self._open_chips, "Puzzles: collect the chips and find the exit."),
            *([editor] if self.app.platform.has_editor else []),
            action("Settings", self._open_settings, "Handling, keys, look, sound."),
            *([action("Quit", self.app.quit)] if self.app.platform.can_quit else []),
        ]

    def back(self) -> None:
        """Stay, so that one Escape too many does not end the program."""

    def page(self) -> Page:
        return replace(super().page(), logo=True)

    def hints(self) -> tuple[KeyHint, ...]:
        return (KeyHint("Enter", "choose"), KeyHint("Up/Down", "move"))

    def takes_file(self, dropped: Dropped) -> bool:
        if self.app.screen is not self:
            return False
        self._open_chips()
        return self.app.screen.takes_file(dropped)

    def _open_blocks(self) -> None:
        from tilecade.play.blocks.start import BlocksMenu

        self.app.push(BlocksMenu(self.app))

    def _open_chips(self) -> None:
        from tilecade.play.chips.menus.packs import PacksMenu

        self.app.push(PacksMenu(self.app))

    def _open_editor(self) -> None:
        from tilecade.play.editor.screen import open_editor

        open_editor(self.app)

    def _open_settings(self) -> None:
        from tilecade.play.settings.pages import SettingsMenu

        self.app.push(SettingsMenu(self.app))
