"""Gamepads, which come and go while the program runs."""

import contextlib
import os
from collections.abc import Iterator

import pygame
from pygame._sdl2 import controller

from tilecade.ui.events import Event, Key, Pads
from tilecade.ui.pads import ACROSS, DOWNWARD, Pad

_FULL_TILT = 32767

_MAPPED_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "pad_a",
    pygame.CONTROLLER_BUTTON_B: "pad_b",
    pygame.CONTROLLER_BUTTON_X: "pad_x",
    pygame.CONTROLLER_BUTTON_Y: "pad_y",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "pad_lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "pad_rb",
    pygame.CONTROLLER_BUTTON_BACK: "pad_back",
    pygame.CONTROLLER_BUTTON_START: "pad_start",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "pad_left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "pad_right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "pad_up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "pad_down",
}
_MAPPED_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: ACROSS,
    pygame.CONTROLLER_AXIS_LEFTY: DOWNWARD,
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: {"pad_lt": 1},
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: {"pad_rt": 1},
}
# For a pad that SDL has no mapping for: the most common order.
_PLAIN_BUTTONS = dict(
    enumerate(
        f"pad_{name}" for name in ("a", "b", "x", "y", "lb", "rb", "back", "start", "lt", "rt")
    )
)
_PLAIN_AXES = {0: ACROSS, 1: DOWNWARD}


class Gamepads:
    def __init__(self) -> None:
        self._pads: dict[int, Pad] = {}
        self._devices: dict[int, controller.Controller | pygame.joystick.JoystickType] = {}

    @classmethod
    def without_a_window(cls) -> "Gamepads | None":
        """pygame gives no events without video, so this starts a kind that shows nothing."""
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        try:
            pygame.display.init()
        except pygame.error:
            return None
        (pads := cls()).start()
        return pads

    def poll(self) -> list[Event]:
        """Only where no window takes the events."""
        return [event for raw in pygame.event.get() for event in self.translate(raw)]

    def start(self) -> None:
        """Begin to look for pads. Where the system cannot, there simply are none."""
        with contextlib.suppress(pygame.error):
            pygame.joystick.init()
            controller.init()

    def stop(self) -> None:
        self._pads.clear()
        self._devices.clear()
        controller.quit()
        pygame.joystick.quit()

    def translate(self, event: pygame.Event) -> Iterator[Event]:
        if event.type == pygame.JOYDEVICEADDED:
            yield from self._plug(event.device_index)
        elif (pad := self._pads.get(getattr(event, "instance_id", -1))) is None:
            return
        elif event.type == pygame.JOYDEVICEREMOVED:
            del self._pads[event.instance_id], self._devices[event.instance_id]
            yield from pad.unplug()
            yield Pads(len(self._pads))
        elif isinstance(self._devices[event.instance_id], controller.Controller):
            yield from _mapped(pad, event)
        else:
            yield from _plain(pad, event)

    def _plug(self, index: int) -> Iterator[Event]:
        try:
            stick = pygame.joystick.Joystick(index)
            device = controller.Controller(index) if controller.is_controller(index) else stick
        except pygame.error:  # it has gone again already
            return
        if stick.get_instance_id() not in self._pads:
            self._pads[stick.get_instance_id()] = Pad.beside(self._pads.values())
            self._devices[stick.get_instance_id()] = device
            yield Pads(len(self._pads))


def _mapped(pad: Pad, event: pygame.Event) -> Iterator[Key]:
    if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
        down = event.type == pygame.CONTROLLERBUTTONDOWN
        yield from pad.press("button", _MAPPED_BUTTONS.get(event.button), down)
    elif event.type == pygame.CONTROLLERAXISMOTION:
        yield from pad.tilt("stick", _MAPPED_AXES.get(event.axis, {}), event.value / _FULL_TILT)


def _plain(pad: Pad, event: pygame.Event) -> Iterator[Key]:
    if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
        down = event.type == pygame.JOYBUTTONDOWN
        yield from pad.press("button", _PLAIN_BUTTONS.get(event.button), down)
    elif event.type == pygame.JOYAXISMOTION:
        yield from pad.tilt("stick", _PLAIN_AXES.get(event.axis, {}), event.value)
    elif event.type == pygame.JOYHATMOTION:
        across, upward = event.value
        yield from pad.tilt("hat", ACROSS, across)
        yield from pad.tilt("hat", DOWNWARD, -upward)
