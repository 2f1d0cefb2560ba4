"""Every command of the editor: its name on screen, its shortcuts and what it does."""

from typing import NamedTuple

from tilecade.ui.key_names import key_label
from tilecade.ui.views.screen import KeyHint


class Entry(NamedTuple):
    label: str
    chords: str  # separated by spaces; the first is the one shown
    help: str = ""

    @property
    def key(self) -> str:
        first = self.chords.partition(" ")[0]
        return "+".join(map(key_label, first.split("+")))


SECTIONS = {
    "Tools": {
        "pencil": Entry(
            "Pencil",
            "p",
            "Drag to paint, or to erase with the right button. Alt+click picks a tile.",
        ),
        "line": Entry("Line", "l", "Drag from end to end. The right button erases."),
        "box": Entry("Box", "b", "Drag from corner to corner. Hold Shift to fill it."),
        "fill": Entry("Fill", "f", "Click to paint all the like cells that touch."),
        "path": Entry("Path", "t", "Drag a track of ice or force floor: it turns the corners."),
        "pick": Entry("Eyedropper", "i", "Click a cell to paint with its tile."),
        "select": Entry("Select", "s", "Drag round cells, then drag them to move them."),
        "wire": Entry("Wire", "w", "Drag from a button to its trap or machine. Right-click cuts."),
        "order": Entry("Monster order", "m", "Click monsters in turn. Right-click stills one."),
        "layer": Entry("Layer", "tab", "Auto stands creatures on terrain. Or force one layer."),
        "more_things": Entry("More things", "n", "Turn the page of the pack's own things."),
    },
    "Editing": {
        "undo": Entry("Undo", "ctrl+z", "Take back the last change, to any level."),
        "redo": Entry("Redo", "ctrl+y ctrl+shift+z", "Make it again."),
        "rotate": Entry("Rotate", "r", "Turn the selection, or else the tile in hand."),
        "mirror": Entry("Mirror", "h", "Swap left and right."),
        "flip": Entry("Flip", "v", "Swap top and bottom."),
        "all": Entry("Select all", "ctrl+a"),
        "cut": Entry("Cut", "ctrl+x"),
        "copy": Entry("Copy", "ctrl+c"),
        "paste": Entry("Paste", "ctrl+v", "Also into another level or pack."),
        "clear": Entry("Clear", "delete backspace", "Empty the selection."),
    },
    "The level": {
        "play": Entry("Play", "f5 enter", "Try the level. A win is kept with it."),
        "play_here": Entry("Play here", "f6 shift+enter", "Try it from the cell under the mouse."),
        "solve": Entry("Solve", "f7", "Look for a way through, and draw it. Again to stop."),
        "step_on": Entry("Step on", "period", "Along the solver's route."),
        "step_back": Entry("Step back", "comma", "Along the solver's route."),
        "paths": Entry(
            "Monster paths", "g", "Where they go in ten seconds. Hover to see just one."
        ),
        "rules": Entry("Rules", "f8", "The ruleset for playing, checking and solving."),
        "properties": Entry("Details", "f2", "Title, author, hint, password, time and chips."),
        "story": Entry("Story", "shift+f2", "What is told before this level, and after it."),
        "wires": Entry("Wires and order", "f3", "The wires and the monsters, as lists."),
        "findings": Entry("Findings", "f9", "All that the checks found, in full."),
    },
    "The pack": {
        "levels": Entry("Levels", "f4", "Add, duplicate, reorder, delete or fetch levels."),
        "pack": Entry("Pack details", "shift+f4", "Its name, credits, rules and last level."),
        "things": Entry("Own things", "f10", "Invent tiles, items and monsters, or copy some."),
        "previous": Entry("Level before", "pageup"),
        "next": Entry("Next level", "pagedown"),
        "new": Entry("New", "ctrl+n", "Start another pack."),
        "open": Entry("Open", "ctrl+o", "A DAT, CCL, DAC or TOML file, or a pack you have."),
        "save": Entry("Save", "ctrl+s", "Write the pack to its file."),
        "save_as": Entry("Save as", "ctrl+shift+s", "As a DAT, or as text."),
        "keys": Entry("Keys", "f1", "Every shortcut."),
        "menu": Entry("Menu", "escape", "Files, runs, and the way out."),
    },
}
COMMANDS = {name: entry for section in SECTIONS.values() for name, entry in section.items()}
BY_CHORD = {chord: name for name, entry in COMMANDS.items() for chord in entry.chords.split()}
NUDGES = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}


def hints(*names: str) -> tuple[KeyHint, ...]:
    return tuple(KeyHint(COMMANDS[name].key, COMMANDS[name].label.lower()) for name in names)
