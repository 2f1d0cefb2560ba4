"""Choosing a pack to read, or a place to write one."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from tilecade.chips.errors import FormatError
from tilecade.chips.model.pack import Pack
from tilecade.play.app import Screen
from tilecade.play.editor.pages.dialogs import Dialog, Question
from tilecade.play.editor.pages.text_box import TextBox
from tilecade.play.keys import NAV, TYPING_NAV
from tilecade.play.widgets.menu import Item, action, choice, cycled, heading, text
from tilecade.play.widgets.text_entry import typed_path
from tilecade.store.editing.pack_files import load_for_editing
from tilecade.store.files import cause
from tilecade.store.packs.library import known_packs
from tilecade.text import plain, shortened
from tilecade.ui.events import Event, Key, Text
from tilecade.ui.views.screen import Page

_FORMATS = {".dat": "DAT", ".ccl": "CCL", ".toml": "Text"}
_NAME_COLUMNS = 48


class _Browser(Dialog):
    suffixes: tuple[str, ...] = tuple(_FORMATS)

    def __init__(self, over: Screen, folder: Path) -> None:
        super().__init__(over)
        self._enter(folder.absolute())

    def chosen(self, path: Path) -> None:
        raise NotImplementedError

    def _enter(self, folder: Path) -> None:
        self._folder = folder
        self.select_first()
        name = plain(str(folder))
        if len(name) > _NAME_COLUMNS:
            name = "…" + name[-_NAME_COLUMNS:]
        self._listing = [text(), text(name)]
        if folder.parent != folder:
            self._listing.append(action("..", partial(self._enter, folder.parent), detail="up"))
        try:
            paths = sorted(folder.iterdir(), key=lambda path: path.name.casefold())
        except FileNotFoundError:  # saving makes it
            return
        except OSError as error:
            self._listing.append(text(f"It cannot be read: {cause(error)}.", marked=True))
            return
        paths = [path for path in paths if not path.name.startswith(".")]
        for path in filter(os.path.isdir, paths):
            self._listing.append(action(_name(path), partial(self._enter, path), detail="folder"))
        for path in filter(os.path.isfile, paths):
            if path.suffix.lower() in self.suffixes:
                self._listing.append(action(_name(path), partial(self.chosen, path)))


class OpenBrowser(_Browser):
    title = "Open"
    suffixes = (*_FORMATS, ".dac")

    def __init__(self, over: Screen, folder: Path, done: Callable[[Pack], object]) -> None:
        super().__init__(over, folder)
        self._done = done
        self._known = [
            action(plain(entry.name), partial(self._read, entry.open), detail=entry.origin)
            for entry in known_packs()
        ]

    def items(self) -> list[Item]:
        typing = action("Type a path", self._ask, "Or drop a file on the editor.")
        return [typing, *self._listing, heading("Packs that you have"), *self._known]

    def chosen(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112 (Path's raises for a name that is too long)
            self._enter(path)
        else:
            self._read(partial(load_for_editing, path))

    def _ask(self) -> None:
        def done(typed: str) -> None:
            self.chosen(self._folder / typed_path(typed.strip()))

        self.app.push(TextBox(self, self.title, "A file or a folder.", "", done))

    def _read(self, read: Callable[[], Pack]) -> None:
        try:
            pack = read()
        except FormatError as error:
            self.app.notify(str(error))
        else:
            self.app.leave(self)
            self._done(pack)


class SaveBrowser(_Browser):
    title = "Save as"

    def __init__(self, over: Screen, suggestion: Path, save: Callable[[Path], object]) -> None:
        """It stays open until `save`, having succeeded, closes it."""
        super().__init__(over, suggestion.parent)
        self._stem = suggestion.stem
        self._suffix = (
            suggestion.suffix.lower() if suggestion.suffix.lower() in _FORMATS else ".dat"
        )
        self._save = save

    def items(self) -> list[Item]:
        path = self._folder / (self._stem + self._suffix)
        about = "DAT and CCL are for every player. Text is for reading and version control."
        return [
            action(
                "Save here",
                partial(self.chosen, path),
                "Type to change the name.",
                detail=_name(path),
            ),
            action("Another name", self._ask, "Or just start typing it. A whole path will do."),
            choice("Format", _FORMATS[self._suffix], self._next_format, about),
            *self._listing,
        ]

    def page(self) -> Page:
        return replace(super().page(), takes_text=True)

    def handle(self, event: Event) -> None:
        match event:
            case Text(typed) if typed.strip():
                self._ask(plain(typed))
            case Key(name, down=True) if name in NAV and name not in (*TYPING_NAV, "space"):
                pass  # here W, A, S and D begin a name
            case _:
                super().handle(event)

    def chosen(self, path: Path) -> None:
        if os.path.lexists(path):
            words = f"There is already a {_name(path)} there."
            self.app.push(Question(self, "Replace?", words, {"Replace": partial(self._save, path)}))
        else:
            self._save(path)

    def _next_format(self, direction: int) -> None:
        self._suffix = cycled(list(_FORMATS), self._suffix, direction)

    def _ask(self, begun: str = "") -> None:
        def done(typed: str) -> None:
            path = self._folder / typed_path(typed.strip())
            if os.path.isdir(path):  # noqa: PTH112
                self._enter(path)
            else:
                is_whole = path.suffix.lower() in _FORMATS
                path = path if is_whole else path.with_name(path.name + self._suffix)
                self._stem, self._suffix = path.stem, path.suffix.lower()  # in case saving fails
                self.chosen(path)

        prompt = f"The file's name. Without an ending, it gets {self._suffix}."
        self.app.push(
            TextBox(self, self.title, prompt, begun or self._stem, done, selected=not begun)
        )


def _name(path: Path) -> str:
    return shortened(path.name, _NAME_COLUMNS)
