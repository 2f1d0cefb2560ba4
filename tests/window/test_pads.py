"""Gamepads, played by SDL's own virtual joysticks."""

import ctypes

import pygame
import pytest

from tests.support.sdl import sdl_path
from tilecade.terminal.pads import TerminalPads
from tilecade.ui.events import Key, Pads
from tilecade.ui.views.screen import Display, View
from tilecade.window.face import Window

UNKNOWN, GAME_CONTROLLER = 0, 1


class Bench:
    def __init__(self, window, sdl):
        self.window = window
        self.sdl = sdl
        sdl.SDL_JoystickOpen.restype = ctypes.c_void_p

    def events(self):
        return [event for event in self.window.poll() if isinstance(event, Key | Pads)]

    def plug(self, kind=GAME_CONTROLLER, axes=6, buttons=15, hats=0):
        index = self.sdl.SDL_JoystickAttachVirtual(kind, axes, buttons, hats)
        return ctypes.c_void_p(self.sdl.SDL_JoystickOpen(index))

    def unplug(self, index):
        self.sdl.SDL_JoystickDetachVirtual(index)
        return self.events()

    def set(self, stick, control, number, value):
        getattr(self.sdl, f"SDL_JoystickSetVirtual{control}")(stick, number, value)
        return self.events()


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    with Window(Display()) as window:
        window.draw(View())
        yield Bench(window, ctypes.CDLL(sdl_path()))


@pytest.fixture
def pad(bench):
    stick = bench.plug()
    assert bench.events() == [Pads(1)]
    return stick


def test_a_button_is_reported_once(bench, pad):
    assert bench.set(pad, "Button", pygame.CONTROLLER_BUTTON_START, 1) == [
        Key("pad_start", True, 0)
    ]
    assert bench.set(pad, "Button", pygame.CONTROLLER_BUTTON_START, 0) == [
        Key("pad_start", False, 0)
    ]


def test_a_trembling_stick_does_not_tap(bench, pad):
    tilts = (-15000, -20000, -15000, -20000, -5000)
    seen = [bench.set(pad, "Axis", 0, tilt) for tilt in tilts]
    assert seen == [[], [Key("pad_left", True, 0)], [], [], [Key("pad_left", False, 0)]]


def test_a_flicked_stick_lets_go_of_one_side_first(bench, pad):
    bench.set(pad, "Axis", 0, 30000)
    flicked = bench.set(pad, "Axis", 0, -30000)
    assert flicked == [Key("pad_right", False, 0), Key("pad_left", True, 0)]


def test_a_trigger_is_a_button(bench, pad):
    assert bench.set(pad, "Axis", 5, 32767) == [Key("pad_rt", True, 0)]
    assert bench.set(pad, "Axis", 5, -32768) == [Key("pad_rt", False, 0)]


def test_a_direction_is_down_while_the_stick_or_the_cross_holds_it(bench, pad):
    assert bench.set(pad, "Axis", 1, 30000) == [Key("pad_down", True, 0)]
    assert bench.set(pad, "Button", pygame.CONTROLLER_BUTTON_DPAD_DOWN, 1) == []
    assert bench.set(pad, "Axis", 1, 0) == []


def test_unplugging_lets_go_of_everything(bench, pad):
    bench.set(pad, "Button", 0, 1)
    bench.set(pad, "Axis", 0, 30000)
    *releases, last = bench.unplug(0)
    assert set(releases) == {Key("pad_a", False, 0), Key("pad_right", False, 0)}
    assert last == Pads(0)


def test_a_pad_keeps_its_number_when_another_goes(bench, pad):
    second = bench.plug()
    assert bench.events() == [Pads(2)]
    assert bench.unplug(0) == [Pads(1)]
    assert bench.set(second, "Button", 0, 1) == [Key("pad_a", True, 1)]


def test_a_pad_with_two_buttons_works(bench):
    stick = bench.plug(axes=0, buttons=2)
    assert bench.events() == [Pads(1)]
    assert bench.set(stick, "Button", 1, 1) == [Key("pad_b", True, 0)]


def test_a_pad_with_no_mapping_works(bench):
    stick = bench.plug(UNKNOWN, axes=2, buttons=20, hats=1)
    assert not bench.sdl.SDL_IsGameController(0)
    assert bench.events() == [Pads(1)]
    assert bench.set(stick, "Button", 0, 1) == [Key("pad_a", True, 0)]
    assert bench.set(stick, "Button", 19, 1) == []
    assert bench.set(stick, "Hat", 0, pygame.HAT_UP) == [Key("pad_up", True, 0)]
    assert bench.set(stick, "Axis", 0, -30000) == [Key("pad_left", True, 0)]


def test_a_terminal_has_them_too(monkeypatch):
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    (pads := TerminalPads()).start()
    bench = Bench(pads, ctypes.CDLL(sdl_path()))
    stick = bench.plug()
    assert bench.events() == [Pads(1)]
    assert bench.set(stick, "Button", pygame.CONTROLLER_BUTTON_A, 1) == [Key("pad_a", True, 0)]
    bench.unplug(0)
    pads.stop()
