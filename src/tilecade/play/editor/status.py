"""The words under the map, about whatever the mouse is on."""

from collections.abc import Sequence

from tilecade.chips.editing.cells import stack_at
from tilecade.chips.model.level import Point
from tilecade.text import plain
from tilecade.ui.editor_commands import COMMANDS
from tilecade.ui.editor_palette import label_of
from tilecade.ui.events import Command
from tilecade.ui.views.editor import Note, Sheet


def status_of(sheet: Sheet, findings: Sequence[Note], hovered: Command | None) -> tuple[str, str]:
    """Return a heading and a sentence."""
    tool, things = COMMANDS[sheet.tool.value], sheet.level.definitions
    match hovered:
        case Command("tile", tile):
            return label_of(things, tile), plain(things.about(tile))
        case Command("finding", index) if index < len(findings):
            note = findings[index]
            place = f" at {note.cell[0]}, {note.cell[1]}" if note.cell else ""
            return note.mood.name.capitalize() + place, note.sentence
        case Command(name) if name in COMMANDS:
            return f"{COMMANDS[name].label} ({COMMANDS[name].key})", COMMANDS[name].help
    if not sheet.cursor:
        return tool.label, tool.help
    top, bottom = stack_at(sheet.level, sheet.cursor)
    heading = f"{sheet.cursor[0]}, {sheet.cursor[1]}: {label_of(things, top)}"
    if bottom:
        heading += f" on {things.name_of(bottom)}"
    if sheet.cursor in (order := sheet.level.monsters):
        heading += f", #{order.index(Point(*sheet.cursor)) + 1}"
    if sheet.selection:
        (left, upper), (right, lower) = sheet.selection
        return heading, f"{right - left + 1} by {lower - upper + 1} selected. {tool.help}"
    here = (note.sentence for note in findings if note.cell == sheet.cursor)
    return heading, next(here, tool.help)
