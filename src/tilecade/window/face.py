"""The window: opening it, showing views in it, and turning its input into events."""

import os
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

import pygame

from tilecade.desktop.pads import Gamepads
from tilecade.pixels.pygame_canvas import PygameCanvas
from tilecade.pixels.scale import SMALLEST, on_canvas
from tilecade.pixels.scene import Scene
from tilecade.pixels.scenery import mosaic
from tilecade.play.loop import FaceError
from tilecade.ui.events import Dropped, Event, Interrupted, Key, Quit, Redraw, Text, Trouble
from tilecade.ui.views.screen import Display, View
from tilecade.window.keys import KEY_NAMES
from tilecade.window.magnifier import Magnifier
from tilecade.window.pump import allow_typing, take_events

if TYPE_CHECKING:
    from tilecade.pixels.chips.tileset import Tileset
    from tilecade.window.editor_input import EditorInput

_DESKTOP_SHARE = 0.9  # the rest is left for title bars and docks


def first_size(desktop: tuple[int, int]) -> tuple[int, int]:
    width, height = desktop
    fitting = min(width / SMALLEST[0], height / SMALLEST[1])
    # A laptop's 1366 x 768 is better filled than left with a tiny window.
    scale = max(1, int(fitting * _DESKTOP_SHARE), min(2, int(fitting)))
    return SMALLEST[0] * scale, SMALLEST[1] * scale


class Window:
    """A `play.loop.Face`, open for the length of a `with` block."""

    def __init__(self, display: Display) -> None:
        self._wanted = display
        self._full_screen = False
        self._scene = Scene(_load_tileset)
        self._pads = Gamepads()
        self._drawn = self._typing = False
        self._copied = ""

    def __enter__(self) -> Self:
        try:
            start_video()
            self._window = pygame.Window(
                "tilecade",
                first_size(pygame.display.get_desktop_sizes()[0]),
                resizable=True,
                allow_high_dpi=True,
            )
            self._window.minimum_size = SMALLEST
            self._window.set_icon(icon())
            allow_typing(False)
            self._follow(self._wanted)
            self._magnifier = Magnifier(self._window.get_surface())
        except pygame.error as error:
            pygame.display.quit()
            raise FaceError(f"cannot open a window: {error}") from error
        return self

    def __exit__(self, *exception: object) -> None:
        self._pads.stop()
        self._window.destroy()
        pygame.display.quit()

    def poll(self) -> list[Event]:
        events = [event for raw in take_events() for event in self._translate(raw)]
        events += self._scene.troubles
        self._scene.troubles.clear()
        return events

    def draw(self, view: View) -> None:
        self._follow(view.display)
        self._copy(view.page.copied if view.page else "")
        if self._scene.editing and (view.page or not view.editor):
            self._editor.let_go()
        screen = self._window.get_surface()
        if screen.size != self._magnifier.screen_size:
            self._magnifier = Magnifier(screen)
        self._magnifier.show(screen, self._scene, view)
        typing = self._scene.has_field or bool(view.page and view.page.takes_text)
        if typing != self._typing:
            self._typing = typing
            allow_typing(self._typing)
        self._window.flip()
        if not self._drawn:
            self._drawn = True
            self._pads.start()  # finding pads can be slow, so the first picture comes first

    def _copy(self, text: str) -> None:
        if text and text != self._copied:
            try:
                pygame.scrap.put_text(text)
            except pygame.error as error:
                self._scene.troubles.append(Trouble(f"The clipboard cannot be used: {error}"))
        self._copied = text

    def _follow(self, display: Display) -> None:
        if display.full_screen != self._full_screen:
            self._full_screen = display.full_screen
            if display.full_screen:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()

    def _translate(self, event: pygame.Event) -> Iterator[Event]:
        editing = self._scene.editing
        match event.type:
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if editing:
                yield from self._editor.mouse(event, self._pixel(event.pos))
            case pygame.MOUSEWHEEL if editing:
                yield from self._editor.wheel(event)
            case pygame.KEYDOWN if self._scene.has_field and _is_paste(event):
                yield Text(pygame.scrap.get_text().strip())
            case pygame.KEYDOWN | pygame.KEYUP:  # pygame drops the system's repeats
                if name := KEY_NAMES.get(event.scancode):
                    yield Key(name, event.type == pygame.KEYDOWN)
                if editing:
                    yield from self._editor.key(event, editing.workspace.selection is not None)
            case pygame.TEXTINPUT:
                yield Text(event.text)
            case pygame.DROPFILE:
                yield Dropped(event.file)
            case pygame.WINDOWFOCUSGAINED:
                allow_typing(self._typing)
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                if editing:
                    self._editor.let_go()
                yield Interrupted()
            case pygame.WINDOWSIZECHANGED | pygame.WINDOWEXPOSED:
                self._magnifier.forget()
                yield Redraw()
            case pygame.QUIT | pygame.WINDOWCLOSE:
                yield Quit()
            case pygame.MOUSEMOTION:
                yield from self._point(event.pos, clicked=False)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                yield from self._point(event.pos, clicked=True)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_RIGHT:
                yield from _tap("escape")
            case pygame.MOUSEWHEEL if event.y and self._scene.has_choices:
                yield from _tap("up" if event.y > 0 else "down")
            case _:
                yield from self._pads.translate(event)

    @cached_property
    def _editor(self) -> "EditorInput":
        # Imported late: it would add 20 ms to the first frame.
        from tilecade.window.editor_input import EditorInput

        return EditorInput(self._scene.editor)

    def _pixel(self, position: tuple[int, int]) -> tuple[int, int]:
        # On a high-DPI display the mouse is measured in points, each of several pixels.
        factor = self._magnifier.screen_size[0] / self._window.size[0]
        return int(position[0] * factor), int(position[1] * factor)

    def _point(self, position: tuple[int, int], clicked: bool) -> Iterator[Event]:
        pixel = self._pixel(position)
        if point := self._scene.point(on_canvas(pixel, self._magnifier.scale), clicked):
            yield point
        elif clicked and (pick := self._scene.pick(pixel)):
            yield pick


def _load_tileset(path: Path) -> "Tileset":
    # Imported late: it would add 4 ms to the first frame.
    from tilecade.pixels.chips.bitmaps import load_tileset

    return load_tileset(path)


def _is_paste(press: pygame.Event) -> bool:
    return bool(press.key == pygame.K_v and press.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))


def _tap(name: str) -> tuple[Key, Key]:
    return Key(name, True), Key(name, False)


def icon() -> pygame.Surface:
    picture = mosaic("icon", 16)
    assert isinstance(picture, PygameCanvas)
    return picture.surface


def start_video() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    if sys.platform == "linux" and not {"XDG_RUNTIME_DIR", "WAYLAND_DISPLAY"} & set(os.environ):
        # Wayland cannot work, and its library would say so on standard error.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm,offscreen")
    pygame.display.init()
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and driver != os.environ.get("SDL_VIDEODRIVER"):
        raise pygame.error("there is no display")
    if driver == "x11":
        # Shared memory shows a finished picture sooner than OpenGL does, and starts faster.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
