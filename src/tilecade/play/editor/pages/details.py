"""The pages about one level: its words and numbers, its wires and its monsters."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from tilecade.chips import editing
from tilecade.chips.editing.cells import Spot, all_stacks, on_map, roams
from tilecade.chips.engine.codes import SIZE
from tilecade.chips.formats.dat import PASSWORD_LENGTH
from tilecade.chips.model.level import ALL_CHIPS, Level, Point, Wire
from tilecade.play.app import Screen
from tilecade.play.editor.pages.dialogs import Dialog
from tilecade.play.editor.pages.text_box import TextBox
from tilecade.play.editor.tools.toolbox import Toolbox, refusal
from tilecade.play.widgets.menu import Item, action, heading, text
from tilecade.text import shortened
from tilecade.ui.editor_palette import label_of
from tilecade.ui.events import Event, Key
from tilecade.ui.views.screen import KeyHint, Row, RowKind

_VALUE_COLUMNS = 34
_LISTS = {"trap_wires": "Trap wires", "clone_wires": "Clone wires", "monsters": "Monster order"}
_FIELDS = {
    "title": ("Title", "The level's name."),
    "author": ("Author", "Who made it."),
    "hint": ("Hint", "Shown while the player stands on a hint tile."),
    "password": ("Password", f"Tile World wants {PASSWORD_LENGTH} capital letters."),
    "time_limit": ("Time", "In seconds, or 0 for no limit."),
    "chips_needed": ("Chips", "How many open the sockets. Leave it empty for all on the map."),
}


class Properties(Dialog):
    title = "Details"

    def __init__(self, over: Screen, toolbox: Toolbox) -> None:
        super().__init__(over)
        self._toolbox = toolbox

    def items(self) -> list[Item]:
        level = self._toolbox.document.level
        fields = [
            action(
                label,
                partial(self._ask, name),
                help,
                shortened(_text_of(level, name), _VALUE_COLUMNS)
                or ("all" if name == "chips_needed" else "none"),
            )
            for name, (label, help) in _FIELDS.items()
        ]
        chips = editing.count_chips(level)
        count = partial(self._toolbox.commit, replace(level, chips_needed=ALL_CHIPS))
        return [
            *fields,
            action(
                "Count the chips", count, "Need all, however many there are.", f"{chips} on the map"
            ),
            text(),
            action("Done", self.back),
        ]

    def _ask(self, name: str) -> None:
        level = self._toolbox.document.level
        old = getattr(level, name)

        def changed(typed: str) -> Level:
            if name == "chips_needed" and not typed.strip():
                return replace(level, chips_needed=ALL_CHIPS)
            words = typed.upper() if name == "password" and typed != old else typed
            return _with(level, name, int(typed or 0) if isinstance(old, int) else words)

        def fault(typed: str) -> str:
            try:
                return refusal(level, changed(typed))
            except ValueError:
                return "Type a whole number."

        def done(typed: str) -> None:
            self._toolbox.commit(changed(typed))

        self.app.push(
            TextBox(self, *_FIELDS[name], _text_of(level, name), done, fault, name != "hint")
        )


class Wiring(Dialog):
    title = "Wires and order"

    def __init__(self, over: Screen, toolbox: Toolbox, show: Callable[[Spot], None]) -> None:
        super().__init__(over)
        self._toolbox = toolbox
        self._show = show

    def items(self) -> list[Item]:
        level = self._toolbox.document.level
        rows = []
        for name, title in _LISTS.items():
            if entries := getattr(level, name):
                rows += [heading(title), *(self._item(name, at) for at in range(len(entries)))]
        if unlisted := _unlisted(level):
            help = "Under MS it stands still. Enter adds it to the order."
            rows.append(heading("Monsters not in the order"))
            rows += [
                action(_label(level, at), partial(self._add_monster, at), help) for at in unlisted
            ]
        nothing = text("There are no wires or monsters yet. The wire tool, W, draws wires.")
        return [*(rows or [nothing]), text(), action("Done", self.back)]

    def hints(self) -> tuple[KeyHint, ...]:
        if not self._pointed():
            return super().hints()
        keys = {"Left/Right": "earlier, later", "Del": "remove", "Enter": "show", "Esc": "back"}
        return tuple(map(KeyHint, keys, keys.values()))

    def handle(self, event: Event) -> None:
        if event in (Key("delete", True), Key("backspace", True)) and (pointed := self._pointed()):
            level, (name, index) = self._toolbox.document.level, pointed
            entries = getattr(level, name)
            self._toolbox.commit(_with(level, name, entries[:index] + entries[index + 1 :]))
        else:
            super().handle(event)

    def _pointed(self) -> tuple[str, int] | None:
        level = self._toolbox.document.level
        places = [(name, at) for name in _LISTS for at in range(len(getattr(level, name)))]
        return places[self._cursor] if self._cursor < len(places) else None

    def _item(self, name: str, index: int) -> Item:
        level = self._toolbox.document.level
        entry = getattr(level, name)[index]
        return Item(
            Row(RowKind.CHOICE, (_label(level, entry), str(index + 1))),
            choose=self.leaving(
                partial(self._show, entry.button if isinstance(entry, Wire) else entry)
            ),
            change=partial(self._move, name, index),
        )

    def _add_monster(self, spot: Spot) -> None:
        self._toolbox.commit(editing.list_monster(self._toolbox.document.level, spot))

    def _move(self, name: str, index: int, direction: int) -> None:
        level = self._toolbox.document.level
        entries = list(getattr(level, name))
        if 0 <= index + direction < len(entries):
            entries.insert(index + direction, entries.pop(index))
            self._cursor += direction
            self._toolbox.commit(_with(level, name, tuple(entries)))


def _unlisted(level: Level) -> list[Point]:
    loose = (
        Point(at % SIZE, at // SIZE) for at, stack in enumerate(all_stacks(level)) if roams(stack)
    )
    return [spot for spot in loose if spot not in level.monsters]


def _text_of(level: Level, name: str) -> str:
    return "" if name == "chips_needed" and level.counts_chips else str(getattr(level, name))


def _with(level: Level, name: str, value: Any) -> Level:
    return replace(level, **{name: value})


def _label(level: Level, entry: Wire | Point) -> str:
    if isinstance(entry, Wire):
        return f"{tuple(entry.button)} to {tuple(entry.target)}"
    if not on_map(entry):
        return f"Off the map {tuple(entry)}"
    return f"{label_of(level.definitions, editing.tile_at(level, entry))} {tuple(entry)}"
