"""A simulated LED panel in a window, and gamepads for a panel that has no window."""

import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Self

import pygame
from pygame import Surface

from tilecade.desktop.pads import Gamepads
from tilecade.pixels import font
from tilecade.pixels.palette import NIGHT, STONE, WHITE, Colour
from tilecade.pixels.pygame_canvas import PygameCanvas
from tilecade.pixels.rect import Rect
from tilecade.play.loop import FaceError
from tilecade.ui.events import Event, Interrupted, Key, Quit
from tilecade.window.face import icon, start_video
from tilecade.window.keys import KEY_NAMES
from tilecade.window.pump import allow_typing, take_events

_FIRST_SIZE = (640, 640)
_SMALLEST = (320, 240)
_MARGIN = 16
_PIXELS_A_MAGNIFICATION = 360  # of the caption, along the window's shorter side
_BOARD = (10, 10, 14)
_UNLIT = (30, 31, 38)
_OVERSAMPLING = 4


class WindowPanel:
    """Open for the length of a `with` block."""

    def __init__(self, size: tuple[int, int], caption: str) -> None:
        self._size = size
        self._caption = caption
        self._lamps: Sequence[Colour] = ()
        self._pads = Gamepads()

    def __enter__(self) -> Self:
        try:
            start_video()
            self._window = pygame.Window(
                "tilecade led", _FIRST_SIZE, resizable=True, allow_high_dpi=True
            )
            self._window.minimum_size = _SMALLEST
            self._window.set_icon(icon())
            allow_typing(False)
        except pygame.error as error:
            pygame.display.quit()
            raise FaceError(f"cannot open a window: {error}") from error
        self._pads.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._pads.stop()
        self._window.destroy()
        pygame.display.quit()

    def poll(self) -> list[Event]:
        return [event for raw in take_events() for event in self._translate(raw)]

    def show(self, lamps: Sequence[Colour]) -> None:
        self._lamps = lamps
        screen = self._window.get_surface()
        screen.fill(NIGHT.dark)
        canvas = PygameCanvas(screen)
        room = canvas.rect.inflate(-2 * _MARGIN, -2 * _MARGIN)
        times = max(1, round(min(screen.size) / _PIXELS_A_MAGNIFICATION))
        style = font.Style(across=times, down=times)
        lines = font.wrap(self._caption, room.width // style.across)
        room = room.with_height(room.height - len(lines) * style.height - _MARGIN)
        for index, line in enumerate(lines):
            top = room.bottom + _MARGIN + index * style.height
            area = Rect(room.x, top, room.width, style.height)
            font.write(canvas, line.replace("\xa0", " "), area, STONE.base, style, align=0.5)
        draw_panel(screen, room, self._size, lamps)
        self._window.flip()

    def _translate(self, event: pygame.Event) -> Iterator[Event]:
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                if name := KEY_NAMES.get(event.scancode):
                    yield Key(name, event.type == pygame.KEYDOWN)
            case pygame.WINDOWFOCUSGAINED:
                allow_typing(False)
            case pygame.WINDOWFOCUSLOST:
                yield Interrupted()
            case pygame.WINDOWSIZECHANGED | pygame.WINDOWEXPOSED:
                self.show(self._lamps)
            case pygame.QUIT | pygame.WINDOWCLOSE:
                yield Quit()
            case _:
                yield from self._pads.translate(event)


class LonePads:
    """Gamepads with no display, for the length of a `with` block."""

    def __enter__(self) -> Self:
        # pygame hands out events only once it has a video driver.
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = "1"
        pygame.display.init()
        self._pads = Gamepads()
        self._pads.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._pads.stop()
        pygame.display.quit()

    def poll(self) -> list[Event]:
        return [event for raw in take_events() for event in self._pads.translate(raw)]


def draw_panel(
    surface: Surface, room: Rect, size: tuple[int, int], lamps: Sequence[Colour]
) -> None:
    width, height = size
    pitch = max(1, min(2 * room.width // (2 * width + 1), 2 * room.height // (2 * height + 1)))
    field = Rect(0, 0, width * pitch, height * pitch).centred_on(*room.center)
    rim = pitch // 4
    pygame.draw.rect(surface, _BOARD, field.inflate(2 * rim, 2 * rim), border_radius=rim)
    surface.fblits(
        (_lamp(colour, pitch), (field.x + place % width * pitch, field.y + place // width * pitch))
        for place, colour in enumerate(lamps)
    )


@lru_cache(maxsize=64)
def _lamp(colour: Colour, pitch: int) -> Surface:
    side = pitch * _OVERSAMPLING
    tile = Surface((side, side), depth=32)
    tile.fill(_BOARD)
    # An LED's light is in proportion to its number, and a screen's is not.
    light = pygame.Color([round(255 * (channel / 255) ** 0.6) for channel in colour])
    lens = pygame.Color(_UNLIT) + light
    core = lens.lerp(WHITE, 0.55 * max(colour) / 255)
    rings = ((0.5, light.lerp(_BOARD, 0.82)), (0.44, light.lerp(_BOARD, 0.62)), (0.38, lens))
    for radius, shade in (*rings, (0.25, lens.lerp(core, 0.4)), (0.14, core)):
        if any(colour) or shade is lens:
            pygame.draw.circle(tile, shade, (side / 2, side / 2), radius * side)
    return pygame.transform.smoothscale(tile, (pitch, pitch))
