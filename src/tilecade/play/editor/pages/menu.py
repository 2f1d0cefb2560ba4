"""The editor's menu, its list of keys, and the findings in full."""

from collections.abc import Callable, Sequence
from functools import partial

from tilecade.play.app import Screen
from tilecade.play.editor.pages.dialogs import Dialog
from tilecade.play.widgets.menu import Item, action, heading, marked, record, text
from tilecade.text import shortened
from tilecade.ui.editor_commands import COMMANDS, SECTIONS
from tilecade.ui.views.editor import Note, NoteKind

_IN_THE_MENU = ("save", "save_as", "open", "new", "levels", "pack", "story", "things", "keys")
_FINDING_COLUMNS = 76
_LOOKING = {
    "Zoom": "Wheel, + and -",
    "Whole map": "0",
    "Pan": "Middle button, Space+drag, arrows",
    "Move the selection": "Drag, arrows",
    "Erase": "Right button",
    "Pick a tile": "Alt+click",
}


class EditorMenu(Dialog):
    title = "Level editor"

    def __init__(
        self, over: Screen, run: Callable[[str], None], more: dict[str, Callable[[], None]]
    ) -> None:
        super().__init__(over)
        self._run = run
        self._more = more

    def items(self) -> list[Item]:
        return [
            action("Go on editing", self.back),
            *map(self._item, _IN_THE_MENU),
            *(action(label, self.leaving(then)) for label, then in self._more.items()),
        ]

    def _item(self, name: str) -> Item:
        entry = COMMANDS[name]
        return action(entry.label, self.leaving(partial(self._run, name)), entry.help, entry.key)


class KeyList(Dialog):
    title = "Keys"

    def __init__(self, over: Screen, run: Callable[[str], None]) -> None:
        super().__init__(over)
        self._items = [heading("The map"), *(record(row, self.back) for row in _LOOKING.items())]
        for title, entries in SECTIONS.items():
            self._items.append(heading(title))
            self._items += [
                record((entry.label, entry.key), self.leaving(partial(run, name)), entry.help)
                for name, entry in entries.items()
            ]

    def items(self) -> list[Item]:
        return self._items


class FindingList(Dialog):
    title = "Findings"

    def __init__(self, over: Screen, findings: Sequence[Note], show: Callable[[int], None]) -> None:
        super().__init__(over)
        self._items = [
            marked(
                record(_cells(note), self.leaving(partial(show, index)), note.sentence),
                note.kind is NoteKind.ERROR,
            )
            for index, note in enumerate(findings)
        ]

    def items(self) -> list[Item]:
        return self._items or [text("Nothing is amiss."), text(), action("Done", self.back)]


def _cells(note: Note) -> tuple[str, str, str]:
    place = f"{note.cell[0]}, {note.cell[1]}" if note.cell else ""
    return note.kind.name.capitalize(), shortened(note.text, _FINDING_COLUMNS), place
