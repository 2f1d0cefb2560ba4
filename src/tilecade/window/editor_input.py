"""The mouse and the shortcuts while the editor is shown. Zooming and panning end here."""

from collections.abc import Iterator

import pygame

from tilecade.pixels.editor.painter import EditorPainter
from tilecade.ui.editor_commands import NUDGES
from tilecade.ui.events import Command, Event, Hover, Mouse, Redraw, Shortcut, Touch
from tilecade.window.keys import KEY_NAMES

_ZOOM_KEYS = {"equals": 1, "kpplus": 1, "minus": -1, "kpminus": -1}
_SHOW_ALL_KEYS = ("0", "kp0")
_CELLS_AN_ARROW = 4
_OFF_THE_MAP = (-1, -1)


class EditorInput:
    def __init__(self, painter: EditorPainter) -> None:
        self._painter = painter
        self._position = (0, 0)  # on the screen
        self._painting_with = self._panning_with = 0  # a button, while it is down
        self._space = False

    def let_go(self) -> None:
        self._painting_with = self._panning_with = 0
        self._space = False

    def key(self, event: pygame.Event, has_selection: bool) -> Iterator[Event]:
        name, camera = _name_of(event), self._painter.camera
        if name == "space":
            self._space = event.type == pygame.KEYDOWN
        elif name in ("lshift", "rshift"):
            yield from self._moved()
        elif event.type == pygame.KEYUP:
            return
        elif name in _ZOOM_KEYS:
            yield from self._zoom(_ZOOM_KEYS[name])
        elif name in _SHOW_ALL_KEYS:
            camera.show_all()
            yield from self._looked_elsewhere()
        elif name in NUDGES and not has_selection:
            camera.pan(*(way * _CELLS_AN_ARROW * camera.size for way in NUDGES[name]))
            yield from self._looked_elsewhere()
        elif name:
            control = "ctrl+" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else ""
            shift = "shift+" if event.mod & pygame.KMOD_SHIFT else ""
            yield Shortcut(control + shift + name)

    def wheel(self, event: pygame.Event) -> Iterator[Event]:
        if event.y:
            yield from self._zoom(1 if event.y > 0 else -1)

    def mouse(self, event: pygame.Event, position: tuple[int, int]) -> Iterator[Event]:
        (x, y), self._position = self._position, position
        if event.type == pygame.MOUSEBUTTONDOWN:
            yield from self._pressed(event.button)
        elif event.type == pygame.MOUSEBUTTONUP:
            if event.button == self._painting_with:
                yield self._touch(Touch.RELEASE)
                self.let_go()
            elif event.button == self._panning_with:
                self._panning_with = 0
        elif self._panning_with:
            self._painter.camera.pan(x - position[0], y - position[1])
            yield Redraw()
        else:
            yield from self._moved()

    def _pressed(self, button: int) -> Iterator[Event]:
        if self._painting_with or self._panning_with:
            return
        if not self._painter.frame.contains(self._position):
            command = self._painter.command_at(*self._position)
            if command and button == pygame.BUTTON_LEFT:
                yield command
        elif button == pygame.BUTTON_MIDDLE or (self._space and button == pygame.BUTTON_LEFT):
            self._panning_with = button
        elif button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            self._painting_with = button
            yield self._touch(Touch.PRESS)

    def _moved(self) -> Iterator[Event]:
        command: Command | None = self._painter.command_at(*self._position)
        yield Hover(None if self._painting_with else command)
        yield self._touch(Touch.MOVE)

    def _touch(self, touch: Touch) -> Mouse:
        (x, y), frame, held = self._position, self._painter.frame, pygame.key.get_mods()
        follows = self._painting_with or frame.contains((x, y))
        cell = self._painter.camera.cell_at(x - frame.x, y - frame.y) if follows else _OFF_THE_MAP
        return Mouse(
            touch,
            *cell,
            secondary=self._painting_with == pygame.BUTTON_RIGHT,
            shift=bool(held & pygame.KMOD_SHIFT),
            alt=bool(held & pygame.KMOD_ALT),
        )

    def _zoom(self, steps: int) -> Iterator[Event]:
        (x, y), frame = self._position, self._painter.frame
        about = (x - frame.x, y - frame.y) if frame.contains((x, y)) else None
        self._painter.camera.zoom(steps, about)
        yield from self._looked_elsewhere()

    def _looked_elsewhere(self) -> Iterator[Event]:
        yield Redraw()
        yield from self._moved()


def _name_of(press: pygame.Event) -> str:
    """A letter is the one printed on the key, unless the layout has no Latin letters."""
    if pygame.K_a <= press.key <= pygame.K_z:
        return chr(press.key)
    signs = {pygame.K_PLUS: "equals", pygame.K_EQUALS: "equals", pygame.K_MINUS: "minus"}
    return signs.get(press.key) or KEY_NAMES.get(press.scancode, "")
