"""The tools, and what the mouse does with them on the map."""

from collections.abc import Callable

from tilecade.chips import editing
from tilecade.chips.definitions.borrowing import ClashError, borrow_for
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.editing import Clip, Document, Layer
from tilecade.chips.editing.cells import Spot, is_ms_monster, on_map, stack_at
from tilecade.chips.editing.painting import makes_tracks
from tilecade.chips.editing.turning import CLOCKWISE, LEFT_TO_RIGHT, TOP_TO_BOTTOM, Turn, turned
from tilecade.chips.engine.codes import SIZE
from tilecade.chips.formats.dat import unwritable
from tilecade.chips.model.level import Level
from tilecade.play.editor.tools.selection import Selection
from tilecade.play.editor.tools.strokes import Stroke
from tilecade.textfiles.values import MOST_WORD
from tilecade.ui.events import Mouse, Touch
from tilecade.ui.views.editor import Corners, Tool, Workspace

_PAINTING = (Tool.PENCIL, Tool.LINE, Tool.BOX, Tool.FILL, Tool.PATH)
_MIDDLE = (SIZE // 2, SIZE // 2)


def _unsavable(level: Level) -> list[str]:
    """A pack with definitions is never a DAT, so only the text form limits it."""
    if not level.definitions:
        return unwritable(level)
    numbers = {"its time limit": level.time_limit, "its count of chips needed": level.chips_needed}
    return [
        f"{what} is {number}, and should be from 0 to {MOST_WORD}"
        for what, number in numbers.items()
        if not 0 <= number <= MOST_WORD
    ]


def refusal(before: Level, after: Level) -> str:
    """Return why a change is refused, if it adds to what the pack's file cannot hold."""
    faults = _unsavable(after)
    if not faults or len(faults) <= len(old := _unsavable(before)):
        return ""
    return f"Refused: {'; '.join(fault for fault in faults if fault not in old)}."


class Toolbox:
    def __init__(self, document: Document, say: Callable[[str], None]) -> None:
        self.document = document
        self.tool = self._painting_tool = Tool.PENCIL
        self.tile: int = Tile.WALL
        self.layer = Layer.AUTO
        self.cursor: Spot | None = None
        self.selection: Selection | None = None
        self.pasting = False  # the selection follows the mouse, until a click
        self._say = say
        self._definitions = document.definitions  # those that `tile` is a code of
        self._clipboard: Clip | None = None
        self._copied_from = document
        self._stroke: Stroke | None = None
        self._drag_start = self._drag_end = _MIDDLE  # where a drag began, and where it has got to
        self.dragging = False
        self._drag_offset: Spot | None = (
            None  # the cell of the selection by which it is being moved
        )
        self._next_in_order = 0

    @property
    def busy(self) -> bool:
        return self.dragging or self.pasting

    def follow_definitions(self) -> None:
        """Keep the same thing in hand, whatever its code now is."""
        old, new = self._definitions, self.document.definitions
        if old is new:
            return
        self._definitions = new
        self.tile = new.legend.get(old.name_of(self.tile), Tile.WALL)
        if not (self.selection and self.selection.ground.definitions == new):
            self.cancel()

    def workspace(self) -> Workspace:
        self.follow_definitions()
        level = self.document.level
        selection: Corners | None = self.selection.corners if self.selection else None
        if self._stroke:
            level = self._stroke.result()
        elif self.selection and (self.pasting or self._drag_offset):
            level = self.selection.result
        elif self.dragging and self.tool is Tool.SELECT:
            (left, right), (top, bottom) = map(
                sorted, zip(self._drag_start, self._drag_end, strict=True)
            )
            selection = (left, top), (right, bottom)
        wire = (
            (self._drag_start, self._drag_end) if self.dragging and self.tool is Tool.WIRE else None
        )
        ghost = self.tool in _PAINTING and not self.busy
        return Workspace(
            level, self.tool, self.tile, self.layer, self.cursor, ghost, selection, wire
        )

    def commit(self, level: Level) -> bool:
        if level != self.document.level and (reason := refusal(self.document.level, level)):
            self._say(reason)
            self.cancel()
            return False
        try:
            self.document.edit(level)
        except ClashError as error:
            self._say(f"Refused: {error}.")
            return False
        return True

    def cancel(self) -> None:
        """Drop the selection, and whatever is half done."""
        self._stroke = self._drag_offset = self.selection = None
        self.dragging = self.pasting = False
        self._next_in_order = 0

    def select_tool(self, tool: Tool) -> None:
        self.cancel()
        self.tool = tool
        if tool in _PAINTING:
            self._painting_tool = tool
        if tool is Tool.PATH and not makes_tracks(self._definitions, self.tile):
            self.tile = Tile.ICE

    def select_tile(self, tile: int) -> None:
        self.follow_definitions()
        self.tile = tile
        is_useless = self._painting_tool is Tool.PATH and not makes_tracks(self._definitions, tile)
        self.select_tool(Tool.PENCIL if is_useless else self._painting_tool)

    def mouse(self, event: Mouse) -> None:
        spot = event.x, event.y
        self.cursor = spot if on_map(spot) else None
        self._drag_end = max(0, min(event.x, SIZE - 1)), max(0, min(event.y, SIZE - 1))
        if self._stroke:
            self._stroke.extend(self._drag_end, event.shift)
        elif self.selection and self._drag_offset:
            self.selection = self.selection.at(
                event.x - self._drag_offset[0], event.y - self._drag_offset[1]
            )
        elif self.selection and self.pasting and self.cursor:
            self.selection = self.selection.centred_on(spot)
        if event.touch is Touch.PRESS and self.cursor and not self.dragging:
            self._press(spot, event)
        elif event.touch is Touch.RELEASE:
            self.finish()

    def finish(self) -> None:
        """End the drag, if there is one, where it has got to."""
        if not self.dragging:
            return
        if self._stroke:
            self.commit(self._stroke.result())
        elif self.selection and self._drag_offset:
            self._place(self.selection)
        elif self.tool is Tool.SELECT:
            self.selection = Selection.of(self.document.level, self._drag_start, self._drag_end)
        elif self.tool is Tool.WIRE:
            try:
                self.commit(editing.connect(self.document.level, self._drag_start, self._drag_end))
            except ValueError as error:
                self._say(f"Drag from one end to the other: {error}.")
        self._stroke = self._drag_offset = None
        self.dragging = False

    def rotate(self) -> None:
        self._turn(CLOCKWISE, Clip.rotated)

    def mirror(self) -> None:
        self._turn(LEFT_TO_RIGHT, Clip.mirrored)

    def flip(self) -> None:
        self._turn(TOP_TO_BOTTOM, lambda clip: clip.mirrored(vertically=True))

    def nudge(self, dx: int, dy: int) -> None:
        if selection := self.selection:
            self._place(selection.at(selection.corner[0] + dx, selection.corner[1] + dy))

    def select_all(self) -> None:
        self.select_tool(Tool.SELECT)
        self.selection = Selection.of(self.document.level, (0, 0), (SIZE - 1, SIZE - 1))

    def copy(self) -> None:
        if corners := self._selected():
            self._clipboard = editing.copy(self.document.level, *corners)
            self._copied_from = self.document

    def cut(self) -> None:
        self.copy()
        self.clear()

    def clear(self) -> None:
        if corners := self._selected():
            self.commit(editing.cut(self.document.level, *corners)[0])
            self.cancel()

    def paste(self) -> None:
        if not self._clipboard:
            self._say("There is nothing to paste yet.")
            return
        level, clip = self.document.level, self._clipboard
        same_pack = self._copied_from is self.document
        try:
            merged, notes = borrow_for(
                level.definitions, clip.definitions, clip.tiles, same_pack=same_pack, only_new=True
            )
            floating = Selection(level.under(merged), clip.under(merged), (0, 0), pasted=True)
        except (ClashError, LookupError) as error:
            self._say(f"It cannot be pasted: {error}.")
            return
        for note in notes:
            self._say(note)
        self.select_tool(Tool.SELECT)
        self.selection, self.pasting = floating.centred_on(self.cursor or _MIDDLE), True

    def _selected(self) -> Corners | None:
        if self.selection and not self.pasting:
            return self.selection.corners
        self._say("Select some cells first: press S and drag round them.")
        return None

    def _turn(self, turn: Turn, turn_clip: Callable[[Clip], Clip]) -> None:
        if self.selection:
            self._place(self.selection.turned(turn_clip(self.selection.clip)))
        else:
            self.tile = turned(self._definitions, self.tile, turn)

    def _place(self, selection: Selection) -> None:
        self.selection = selection
        if not self.pasting:
            self.commit(selection.result)

    def _press(self, spot: Spot, event: Mouse) -> None:
        level = self.document.level
        if event.secondary and self.tool is Tool.SELECT:
            self.cancel()
        elif self.selection and self.pasting:
            self.pasting = False
            self._place(self.selection)
        elif event.alt or self.tool is Tool.PICK:
            self.select_tile(editing.tile_at(level, spot, self.layer))
        elif self.tool is Tool.ORDER:
            self._order(spot, listed=not event.secondary)
        elif event.secondary and self.tool is Tool.WIRE:
            self.commit(editing.disconnect(level, spot))
        else:
            self.dragging, self._drag_start = True, spot
            if self.tool in _PAINTING:
                tile = None if event.secondary else self.tile
                self._stroke = Stroke(level, self.tool, tile, self.layer, spot)
            elif self.selection and self.selection.holds(spot):
                self._drag_offset = (
                    spot[0] - self.selection.corner[0],
                    spot[1] - self.selection.corner[1],
                )
            else:
                self.selection = None

    def _order(self, spot: Spot, listed: bool) -> None:
        level = self.document.level
        if level.definitions:
            self._say("Only MS has a monster order, and this pack plays under Lynx.")
        elif not listed:
            self._next_in_order -= spot in level.monsters[: self._next_in_order]
            self.commit(editing.unlist_monster(level, spot))
        elif any(map(is_ms_monster, stack_at(level, spot))):
            self._next_in_order -= spot in level.monsters[: self._next_in_order]
            if self.commit(editing.list_monster(level, spot, self._next_in_order)):
                self._next_in_order += 1
        else:
            self._say("Click the monsters in the order in which they should move.")
