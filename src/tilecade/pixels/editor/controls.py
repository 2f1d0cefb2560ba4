"""Buttons and other places to click, which are remembered as they are drawn."""

from collections.abc import Iterable
from functools import lru_cache

from tilecade.pixels import font
from tilecade.pixels.art import box, sprite
from tilecade.pixels.canvas import Canvas, blank
from tilecade.pixels.palette import BLUE, CYAN, NIGHT, SLATE, WHITE, YELLOW, Colour
from tilecade.pixels.rect import Rect
from tilecade.ui.editor_commands import COMMANDS
from tilecade.ui.events import Command
from tilecade.ui.views.editor import EditorView

BUTTON_HEIGHT = 15
LINE = font.HEIGHT + 1
_PADDING = 3


def button_width(name: str, label: str = "") -> int:
    entry = COMMANDS[name]
    return (len(label or entry.label) + len(entry.key) + 1) * font.WIDTH + 2 * _PADDING


@lru_cache(maxsize=64)
def _button_ground(width: int, height: int, fill: Colour, edge: Colour) -> Canvas:
    ground = blank(width, height)
    box(ground, ground.rect, fill, edge, radius=2)
    return ground.finished()


class Controls:
    def __init__(self, canvas: Canvas, view: EditorView) -> None:
        self.canvas = canvas
        self.view = view
        self._places: list[tuple[Rect, Command]] = []

    def command_at(self, position: tuple[int, int]) -> Command | None:
        return next((each for rect, each in self._places if rect.contains(position)), None)

    def place(self, rect: Rect, name: str, value: int = 0) -> bool:
        """Make a place give a command, and say whether the mouse is on it."""
        self._places.append((rect, Command(name, value)))
        return self.view.hovered == (name, value)

    def place_all(self, places: Iterable[tuple[Rect, Command]]) -> None:
        self._places += places

    def button(self, rect: Rect, name: str, label: str = "") -> None:
        entry, inside = COMMANDS[name], rect.inflate(-2 * _PADDING, 0)
        ink = self._face(rect, name, chosen=False)
        font.write(self.canvas, label or entry.label, inside, ink)
        font.write(self.canvas, entry.key, inside, SLATE.base, align=1)

    def icon(self, rect: Rect, name: str, chosen: bool = False, keyed: bool = False) -> None:
        ink = self._face(rect, name, chosen)
        picture = sprite("editor", name, YELLOW.base if chosen else ink)
        place = picture.rect.centred_on(*rect.center)
        if keyed:
            place = place._replace(x=rect.x + 3)
            font.write(self.canvas, COMMANDS[name].key, rect.inflate(-4, 0), SLATE.base, align=1)
        self.canvas.blit(picture, place)

    def heading(self, title: str, rect: Rect) -> None:
        end = font.write(self.canvas, title.upper(), rect, CYAN.dark).right + 4
        self.canvas.fill(NIGHT.light, (end, rect.centery, max(0, rect.right - end), 1))

    def _face(self, rect: Rect, name: str, chosen: bool) -> Colour:
        """Draw a button's ground, and return the colour for what goes on it."""
        hovered, disabled = self.place(rect, name), name in self.view.disabled
        if chosen:
            fill, edge = BLUE.dark, BLUE.base
        elif hovered and not disabled:
            fill, edge = SLATE.shadow, SLATE.base
        else:
            fill, edge = NIGHT.light, NIGHT.light if disabled else SLATE.shadow
        self.canvas.blit(_button_ground(rect.width, rect.height, fill, edge), rect)
        return SLATE.dark if disabled else WHITE
