"""Buttons and other places to click, which are remembered as they are drawn."""

from pygame import Rect, Surface

from tilecade.pixels import font
from tilecade.pixels.art import box, sprite
from tilecade.pixels.palette import BLUE, CYAN, NIGHT, SLATE, WHITE, YELLOW, Colour
from tilecade.ui.editor_commands import COMMANDS
from tilecade.ui.events import Command
from tilecade.ui.views.editor import EditorView

BUTTON_HEIGHT = 15
LINE = font.HEIGHT + 1
_PADDING = 3


def button_width(name: str, label: str = "") -> int:
    entry = COMMANDS[name]
    return (len(label or entry.label) + len(entry.key) + 1) * font.WIDTH + 2 * _PADDING


class Controls:
    def __init__(self, canvas: Surface, view: EditorView) -> None:
        self.canvas = canvas
        self.view = view
        self._places: list[tuple[Rect, Command]] = []

    def command_at(self, position: tuple[int, int]) -> Command | None:
        return next((each for rect, each in self._places if rect.collidepoint(position)), None)

    def place(self, rect: Rect, name: str, value: int = 0) -> bool:
        """Make a place give a command, and say whether the mouse is on it."""
        self._places.append((rect, Command(name, value)))
        return self.view.hovered == (name, value)

    def button(self, rect: Rect, name: str, label: str = "") -> None:
        entry, inside = COMMANDS[name], rect.inflate(-2 * _PADDING, 0)
        ink = self._face(rect, name, chosen=False)
        font.write(self.canvas, label or entry.label, inside, ink)
        font.write(self.canvas, entry.key, inside, SLATE.base, align=1)

    def icon(self, rect: Rect, name: str, chosen: bool = False, keyed: bool = False) -> None:
        ink = self._face(rect, name, chosen)
        picture = sprite("editor", name, YELLOW.base if chosen else ink)
        place = picture.get_rect(center=rect.center)
        if keyed:
            place.left = rect.left + 3
            font.write(self.canvas, COMMANDS[name].key, rect.inflate(-4, 0), SLATE.base, align=1)
        self.canvas.blit(picture, place)

    def heading(self, title: str, rect: Rect) -> None:
        end = font.write(self.canvas, title.upper(), rect, CYAN.dark).right + 4
        self.canvas.fill(NIGHT.light, (end, rect.centery, max(0, rect.right - end), 1))

    def _face(self, rect: Rect, name: str, chosen: bool) -> Colour:
        """Draw a button's ground, and return the colour for what goes on it."""
        hovered, disabled = self.place(rect, name), name in self.view.disabled
        if chosen:
            box(self.canvas, rect, BLUE.dark, BLUE.base, radius=2)
        elif hovered and not disabled:
            box(self.canvas, rect, SLATE.shadow, SLATE.base, radius=2)
        else:
            box(self.canvas, rect, NIGHT.light, NIGHT.light if disabled else SLATE.shadow, radius=2)
        return SLATE.dark if disabled else WHITE
