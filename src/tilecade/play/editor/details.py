"""The pages about one level: its words and numbers, its wires and its monsters."""

from dataclasses import replace
from functools import partial
from typing import Any

from tilecade.chips import editing
from tilecade.chips.catalogue import name_of
from tilecade.chips.editing.cells import Spot, is_monster, on_map
from tilecade.chips.engine.codes import SIZE
from tilecade.chips.formats.dat import PASSWORD_LENGTH
from tilecade.chips.level import Level, Point, Wire
from tilecade.play.app import Screen
from tilecade.play.editor.dialogs import Dialog
from tilecade.play.editor.easel import Easel, refusal
from tilecade.play.editor.writing import Writing
from tilecade.play.menu import Item, action, heading, text
from tilecade.play.views import KeyHint, Row, RowKind
from tilecade.text import shortened

_VALUE_COLUMNS = 34
_FIELDS = {
    "title": ("Title", "The level's name."),
    "author": ("Author", "Who made it."),
    "hint": ("Hint", "Shown while the player stands on a hint tile."),
    "password": ("Password", f"Tile World wants {PASSWORD_LENGTH} capital letters."),
    "time_limit": ("Time", "In seconds, or 0 for no limit."),
    "chips_needed": ("Chips", "How many must be taken to open the sockets."),
}


class Properties(Dialog):
    title = "Details"

    def __init__(self, over: Screen, easel: Easel) -> None:
        super().__init__(over)
        self._easel = easel

    def items(self) -> list[Item]:
        level = self._easel.document.level
        fields = [
            action(
                label,
                partial(self._ask, name),
                help,
                shortened(str(getattr(level, name)), _VALUE_COLUMNS) or "none",
            )
            for name, (label, help) in _FIELDS.items()
        ]
        chips = editing.count_chips(level)
        count = partial(self._easel.commit, replace(level, chips_needed=chips))
        return [
            *fields,
            action("Count the chips", count, "Ask for all that there are.", f"{chips} on the map"),
            text(),
            action("Done", self.back),
        ]

    def _ask(self, name: str) -> None:
        level = self._easel.document.level
        old = getattr(level, name)

        def changed(typed: str) -> Level:
            words = typed.upper() if name == "password" and typed != old else typed
            return _with(level, name, int(typed or 0) if isinstance(old, int) else words)

        def fault(typed: str) -> str:
            try:
                return refusal(level, changed(typed))
            except ValueError:
                return "Type a whole number."

        def done(typed: str) -> None:
            self._easel.commit(changed(typed))

        self.app.push(Writing(self, *_FIELDS[name], str(old), done, fault, name != "hint"))


class Wiring(Dialog):
    title = "Wires and order"

    def __init__(self, over: Screen, easel: Easel) -> None:
        super().__init__(over)
        self._easel = easel

    def items(self) -> list[Item]:
        level = self._easel.document.level
        idle = [
            spot
            for cell, tile in enumerate(level.top)
            if is_monster(tile) and (spot := Point(cell % SIZE, cell // SIZE)) not in level.monsters
        ]
        enlist = [
            action(
                _monster(level, spot),
                partial(self._enlist, spot),
                "Enter adds it to the order. One on a clone machine needs no place there.",
            )
            for spot in idle
        ]
        groups = {
            "Trap wires": self._list("trap_wires"),
            "Clone wires": self._list("clone_wires"),
            "Monsters, in order": self._list("monsters"),
            "Monsters that stand still under MS": enlist,
        }
        rows = [row for title, items in groups.items() if items for row in (heading(title), *items)]
        nothing = text("There are no wires or monsters yet. The wire tool, W, draws wires.")
        return [*(rows or [nothing]), text(), action("Done", self.back)]

    def hints(self) -> tuple[KeyHint, ...]:
        item = self.selected()
        if not (item and item.change):
            return super().hints()
        return (
            KeyHint("Left/Right", "earlier, later"),
            KeyHint("Enter", "remove"),
            *super().hints()[1:],
        )

    def _list(self, name: str) -> list[Item]:
        level = self._easel.document.level
        return [
            Item(
                Row(RowKind.CHOICE, (_label(level, each), str(index + 1))),
                "The arrows move it in the order. Enter or a click takes it off the list.",
                partial(self._move, name, index, None),
                partial(self._move, name, index),
            )
            for index, each in enumerate(getattr(level, name))
        ]

    def _enlist(self, spot: Spot) -> None:
        self._easel.commit(editing.list_monster(self._easel.document.level, spot))

    def _move(self, name: str, index: int, direction: int | None) -> None:
        level = self._easel.document.level
        entries = list(getattr(level, name))
        entry = entries.pop(index)
        if direction is not None:
            if not 0 <= index + direction <= len(entries):
                return
            entries.insert(index + direction, entry)
            self._cursor += direction
        self._easel.commit(_with(level, name, tuple(entries)))


def _with(level: Level, name: str, value: Any) -> Level:
    return replace(level, **{name: value})


def _label(level: Level, entry: Wire | Point) -> str:
    if isinstance(entry, Wire):
        return f"{tuple(entry.button)} to {tuple(entry.target)}"
    return _monster(level, entry)


def _monster(level: Level, spot: Spot) -> str:
    name = name_of(editing.tile_at(level, spot)) if on_map(spot) else "Off the map"
    return f"{name} {tuple(spot)}"
