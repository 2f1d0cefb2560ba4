"""Gamepads, which come and go while the program runs."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

import pygame
from pygame._sdl2 import controller

from tilecade.ui.events import Event, Key, Pads

# A stick must come well back before it lets go, so that a tremor does not tap the key.
_PRESS = 0.55
_RELEASE = 0.35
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
_ACROSS = {"pad_left": -1, "pad_right": 1}
_DOWNWARD = {"pad_up": -1, "pad_down": 1}
_MAPPED_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: _ACROSS,
    pygame.CONTROLLER_AXIS_LEFTY: _DOWNWARD,
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: {"pad_lt": 1},
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: {"pad_rt": 1},
}
# For a pad that SDL has no mapping for: the most common order.
_PLAIN_BUTTONS = dict(
    enumerate(
        f"pad_{name}" for name in ("a", "b", "x", "y", "lb", "rb", "back", "start", "lt", "rt")
    )
)
_PLAIN_AXES = {0: _ACROSS, 1: _DOWNWARD}


@dataclass
class _Pad:
    number: int  # kept while it is plugged in, so that players never swap boards
    device: controller.Controller | pygame.joystick.JoystickType
    held: set[tuple[str, str]] = field(default_factory=set)  # (by what, name)

    def press(self, source: str, name: str | None, down: bool) -> Iterator[Key]:
        """The cross and the stick share names: a name is down while either holds it."""
        if name is None:
            return
        before = name in self.held_names()
        (self.held.add if down else self.held.discard)((source, name))
        if (name in self.held_names()) != before:
            yield Key(name, down, self.number)

    def tilt(self, source: str, directions: dict[str, int], value: float) -> Iterator[Key]:
        for name, sign in sorted(directions.items(), key=lambda item: item[1] * value):
            threshold = _RELEASE if (source, name) in self.held else _PRESS
            yield from self.press(source, name, value * sign > threshold)

    def held_names(self) -> set[str]:
        return {name for _, name in self.held}


class Gamepads:
    def __init__(self) -> None:
        self._pads: dict[int, _Pad] = {}

    def start(self) -> None:
        """Begin to look for pads. Where the system cannot, there simply are none."""
        with contextlib.suppress(pygame.error):
            pygame.joystick.init()
            controller.init()

    def stop(self) -> None:
        self._pads.clear()
        controller.quit()
        pygame.joystick.quit()

    def translate(self, event: pygame.Event) -> Iterator[Event]:
        if event.type == pygame.JOYDEVICEADDED:
            yield from self._plug(event.device_index)
        elif (pad := self._pads.get(getattr(event, "instance_id", -1))) is None:
            return
        elif event.type == pygame.JOYDEVICEREMOVED:
            del self._pads[event.instance_id]
            yield from (Key(name, False, pad.number) for name in sorted(pad.held_names()))
            yield Pads(len(self._pads))
        elif isinstance(pad.device, controller.Controller):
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
            taken = {pad.number for pad in self._pads.values()}
            number = next(number for number in count() if number not in taken)
            self._pads[stick.get_instance_id()] = _Pad(number, device)
            yield Pads(len(self._pads))


def _mapped(pad: _Pad, event: pygame.Event) -> Iterator[Key]:
    if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
        down = event.type == pygame.CONTROLLERBUTTONDOWN
        yield from pad.press("button", _MAPPED_BUTTONS.get(event.button), down)
    elif event.type == pygame.CONTROLLERAXISMOTION:
        yield from pad.tilt("stick", _MAPPED_AXES.get(event.axis, {}), event.value / _FULL_TILT)


def _plain(pad: _Pad, event: pygame.Event) -> Iterator[Key]:
    if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
        down = event.type == pygame.JOYBUTTONDOWN
        yield from pad.press("button", _PLAIN_BUTTONS.get(event.button), down)
    elif event.type == pygame.JOYAXISMOTION:
        yield from pad.tilt("stick", _PLAIN_AXES.get(event.axis, {}), event.value)
    elif event.type == pygame.JOYHATMOTION:
        across, upward = event.value
        yield from pad.tilt("hat", _ACROSS, across)
        yield from pad.tilt("hat", _DOWNWARD, -upward)
