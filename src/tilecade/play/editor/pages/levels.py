"""The pack's list of levels."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tilecade.chips.definitions.borrowing import ClashError, borrow_for
from tilecade.chips.editing import Document
from tilecade.chips.model.level import Level
from tilecade.chips.model.pack import Pack
from tilecade.chips.runs.start import lynx_only
from tilecade.play.app import Screen
from tilecade.play.editor.files.open_pack import OpenPack
from tilecade.play.editor.pages.dialogs import Dialog
from tilecade.play.widgets.menu import Item, action, choice, cycled, heading, marked, record
from tilecade.text import plain, shortened
from tilecade.ui.animation import preview
from tilecade.ui.events import Event, Key
from tilecade.ui.views.screen import KeyHint, Page

_TITLE_COLUMNS = 26


def _row(level: Level, choose: Callable[[], object], help: str) -> Item:
    cells = str(level.number), shortened(level.title, _TITLE_COLUMNS), shortened(level.password, 6)
    return record(cells, choose, help)


class LevelList(Dialog):
    """The actions are for the level that the editor has open, which is marked."""

    title = "Levels"

    def __init__(self, over: Screen, file: OpenPack) -> None:
        super().__init__(over)
        self._file = file
        self._document = file.document
        self._follow()

    def items(self) -> list[Item]:
        document = self._document
        help = "Enter opens it. Left and Right move it; Insert adds, C duplicates, Delete deletes."
        rows = [
            marked(_row(level, partial(self._open, index), help), index == document.index)
            for index, level in enumerate(document.levels)
        ]
        return [*self._actions(), heading("#", "Title", "Password"), *rows]

    def page(self) -> Page:
        return replace(super().page(), aside=preview(self._document.levels[self._pointed()]))

    def hints(self) -> tuple[KeyHint, ...]:
        keys = {"Enter": "choose", "Left/Right": "move", "C": "duplicate", "Del": "delete"}
        return (*map(KeyHint, keys, keys.values()), KeyHint("Esc", "back"))

    def handle(self, event: Event) -> None:
        document = self._document
        keys: dict[str, Callable[[], None]] = {
            "left": partial(self._move, -1),
            "right": partial(self._move, 1),
            "insert": document.add,
            "c": document.duplicate,
            "delete": self._delete,
        }
        on_a_level = self._cursor >= len(self._actions())
        if isinstance(event, Key) and event.down and event.name in keys and on_a_level:
            document.index = self._pointed()
            keys[event.name]()
            self._follow()
        else:
            super().handle(event)

    def _actions(self) -> list[Item]:
        document = self._document
        this = f"level {document.level.number}"
        fetch = partial(self._file.browse, self._import_from)
        rules = document.ruleset.label
        return [
            action("Add a level", self.leaving(document.add), f"A blank one, after {this}."),
            action("Add from another pack", fetch, f"Copies, with runs and story, after {this}."),
            action(f"Duplicate {this}", document.duplicate),
            action(f"Delete {this}", self._delete, "Undo brings it back."),
            choice(f"Move {this}", f"of {len(document.levels)}", self._move),
            choice("Pack's rules", rules, self._next_ruleset, "Those that players get at first."),
        ]

    def _pointed(self) -> int:
        index = self._cursor - len(self._actions())
        return self._document.index if index < 0 else min(index, len(self._document.levels) - 1)

    def _follow(self) -> None:
        self._cursor = len(self._actions()) + self._document.index

    def _open(self, index: int) -> None:
        self._document.index = index
        self.app.leave(self)

    def _move(self, direction: int) -> None:
        self._document.move_to(self._document.index + direction)

    def _delete(self) -> None:
        self.app.notify(f"Deleted {self._document.level.label}. Ctrl+Z in the editor undoes it.")
        self._document.delete()

    def _next_ruleset(self, direction: int) -> None:
        document = self._document
        if document.definitions:
            self.app.notify(f"No other rules: {lynx_only(document.definitions)}.")
        document.set_ruleset(cycled(document.rulesets, document.ruleset, direction))

    def _import_from(self, pack: Pack) -> None:
        self.app.push(_ImportList(self, Document(pack), self._document))


class _ImportList(Dialog):
    def __init__(self, over: Screen, source: Document, target: Document) -> None:
        super().__init__(over)
        self.title = plain(source.pack.name)
        self._source = source
        self._target = target
        self._taken: set[int] = set()

    def items(self) -> list[Item]:
        help = f"Enter copies it into your pack. Copied so far: {len(self._taken)}."
        rows = [
            marked(_row(level, partial(self._take, index), help), index in self._taken)
            for index, level in enumerate(self._source.levels)
        ]
        return [heading("#", "Title", "Password"), *rows]

    def page(self) -> Page:
        page = super().page()
        return replace(page, aside=preview(self._source.levels[(page.selected or 1) - 1]))

    def _take(self, index: int) -> None:
        self._source.index = index
        level, ours = self._source.level, self._target.definitions
        try:
            _, notes = borrow_for(ours, level.definitions, level.top + level.bottom)
        except ClashError as error:
            self.app.notify(f"It cannot be copied: {error}.")
            return
        self._target.add(level, self._source.runs(), self._source.chapter())
        for note in notes:
            self.app.notify(note)
        self._taken.add(index)
