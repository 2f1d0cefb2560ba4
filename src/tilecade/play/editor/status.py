"""The words under the map, about whatever the mouse is on."""

from collections.abc import Sequence

from tilecade.chips.editing.cells import stack_at
from tilecade.chips.editing.foresight import Passage
from tilecade.chips.model.level import Point
from tilecade.text import plain
from tilecade.ui.editor_commands import COMMANDS
from tilecade.ui.editor_palette import label_of
from tilecade.ui.events import Command
from tilecade.ui.views.editor import Note, Workspace

_SIDES = ("south", "east", "north", "west")  # that he comes from, by his direction


def status_of(
    workspace: Workspace,
    findings: Sequence[Note],
    hovered: Command | None,
    passages: Sequence[Passage],
) -> tuple[str, str]:
    """Return a heading and a sentence."""
    tool, things = COMMANDS[workspace.tool.value], workspace.level.definitions
    match hovered:
        case Command("tile", tile):
            return label_of(things, tile), plain(things.about(tile))
        case Command("finding", index) if index < len(findings):
            note = findings[index]
            place = f" at {note.cell[0]}, {note.cell[1]}" if note.cell else ""
            return note.kind.name.capitalize() + place, note.sentence
        case Command(name) if name in COMMANDS:
            return f"{COMMANDS[name].label} ({COMMANDS[name].key})", COMMANDS[name].help
    if not workspace.cursor:
        return tool.label, tool.help
    top, bottom = stack_at(workspace.level, workspace.cursor)
    heading = f"{workspace.cursor[0]}, {workspace.cursor[1]}: {label_of(things, top)}"
    if bottom:
        heading += f" on {things.name_of(bottom)}"
    if workspace.cursor in (order := workspace.level.monsters):
        heading += f", #{order.index(Point(*workspace.cursor)) + 1}"
    if workspace.selection:
        (left, upper), (right, lower) = workspace.selection
        return heading, f"{right - left + 1} by {lower - upper + 1} selected. {tool.help}"
    if passages:
        ends = (f"{each.exit[0]}, {each.exit[1]}" if each.exit else "nowhere" for each in passages)
        legs = (
            f"{_SIDES[each.direction]} to {end}" for each, end in zip(passages, ends, strict=True)
        )
        return heading, f"From the {'; '.join(legs)}."
    here = (note.sentence for note in findings if note.cell == workspace.cursor)
    return heading, next(here, tool.help)
