"""Renaming and removing a pack."""

from tilecade.play.app import App, Screen
from tilecade.play.widgets.menu import Item, Menu, action, text
from tilecade.play.widgets.text_entry import TextEntry
from tilecade.store.files import StoreError
from tilecade.store.packs.library import PackEntry
from tilecade.store.packs.managing import remove_pack, rename_pack
from tilecade.text import plain, sentence


def ask_name(app: App, entry: PackEntry, levels: Screen) -> None:
    """`levels` lists the pack's levels, and closes when the pack has changed."""

    def rename(name: str) -> None:
        try:
            rename_pack(entry, name, app.database)
        except StoreError as error:
            app.notify(sentence(str(error)))
        else:
            app.leave(levels)

    app.push(TextEntry(app, "Rename", "Your progress stays.", "Name", rename, entry.name))


class Removal(Menu):
    title = "Remove the pack"

    def __init__(self, app: App, entry: PackEntry, levels: Screen) -> None:
        super().__init__(app)
        self._entry = entry
        self._levels = levels

    def items(self) -> list[Item]:
        words = f"Your wins in {plain(self._entry.name)} stay, and show again if you add it back."
        return [
            text(words),
            text(),
            action("Keep it", self.back),
            action("Remove it", self._remove),
        ]

    def _remove(self) -> None:
        try:
            folder = remove_pack(self._entry)
        except StoreError as error:
            self.app.notify(sentence(str(error)))
        else:
            self.app.leave(self._levels)
            self.app.notify(f"Its files are now in {folder}")
