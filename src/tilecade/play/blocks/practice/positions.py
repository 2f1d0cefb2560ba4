"""Loading and copying a practice position as a fumen."""

from collections.abc import Callable
from dataclasses import replace

from tilecade.blocks.engine.game import Game
from tilecade.blocks.formats.fumen.digits import LONGEST_LINK, FumenError
from tilecade.blocks.formats.fumen.position import fumen_of, position_in
from tilecade.blocks.match.modes import Setup, SetupError
from tilecade.blocks.match.position import Position
from tilecade.play.app import App
from tilecade.play.blocks.practice.painting import Painting
from tilecade.play.widgets.menu import Item, Menu, action, text
from tilecade.play.widgets.text_entry import TextEntry
from tilecade.ui.views.screen import Page

_MOST_SHOWN = 200


def position_items(
    app: App, setup: Setup, game: Game, start_from: Callable[[Position | None], None]
) -> list[Item]:
    def ask(typed: str = "") -> None:
        prompt = "Paste or type a fumen, or a link to one. Practice starts from its first page."
        app.push(_FumenEntry(app, "Load a fumen", prompt, "Fumen", load, typed))

    def load(typed: str) -> None:
        try:
            position = replace(setup, position=position_in(typed)).position
        except (FumenError, SetupError) as error:
            app.notify(f"That cannot be loaded: {error}.")
            ask(typed)
        else:
            start_from(position)

    def copy() -> None:
        try:
            app.push(_Copied(app, fumen_of(game)))
        except FumenError as error:
            app.notify(f"This cannot be copied: {error}.")

    empty = action("Start from an empty field", lambda: start_from(None))

    def paint() -> None:
        app.push(Painting(app, game, start_from))

    return [
        action("Paint the field", paint, "And set the queue and hold."),
        action("Load a fumen", ask, "Start again from a shared position."),
        action("Copy as a fumen", copy, "The field, hold and the queue."),
        *([empty] if setup.position else []),
    ]


class _FumenEntry(TextEntry):
    longest = LONGEST_LINK + 1

    def fit(self, text: str) -> str:
        """One character too many is kept, so that a longer text is refused and not read cut."""
        return super().fit(text)[: self.longest]

    def shown(self, text: str) -> str:
        return text[-_MOST_SHOWN:]


class _Copied(Menu):
    title = "This position"

    def __init__(self, app: App, fumen: str) -> None:
        super().__init__(app)
        self._fumen = fumen

    def items(self) -> list[Item]:
        help = "It is on the clipboard."
        if not self.app.platform.has_clipboard:
            help = "It is on the clipboard, if that is allowed here. If not, select it."
        return [text(self._fumen), text(), action("Back", self.back, help)]

    def page(self) -> Page:
        return replace(super().page(), copied=self._fumen)
