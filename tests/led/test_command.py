import ctypes
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pygame
import pytest
from click.testing import CliRunner

from tests.support.command import assert_refused, tilecade
from tests.support.tmux import Tmux
from tests.support.waiting import PATIENCE_SECONDS, wait_for
from tests.support.xvfb import desktop
from tilecade import cli
from tilecade.led.panels.panel import GREEN, RED
from tilecade.ui.events import Key
from tilecade.window.led import LonePads

LED = (sys.executable, "-m", "tilecade", "led")
NO_DISPLAY = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "SDL_VIDEODRIVER": ""}


def panel_at(wled):
    return "--panel=ddp:{}:{}".format(*wled.getsockname())


def lamps_from(wled):
    data = wled.recv(2000)[10:]
    return list(zip(data[::3], data[1::3], data[2::3], strict=True))


def last_words(wled):
    wled.setblocking(False)
    lamps = None
    while True:
        try:
            lamps = lamps_from(wled)
        except BlockingIOError:
            return set(lamps)


@contextmanager
def service(*arguments):
    environment = {name: value for name, value in (os.environ | NO_DISPLAY).items() if value}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*LED, *arguments], env=environment, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGQUIT"])
def test_a_service_plays_and_goes_dark_on_a_signal(wled, name):
    with service(panel_at(wled), "--demo") as process:
        wait_for(lambda: {RED, GREEN} & set(lamps_from(wled)))
        process.send_signal(getattr(signal, name))
        assert process.communicate(timeout=PATIENCE_SECONDS)[0] == b""
    assert (process.returncode, last_words(wled)) == (0, {(0, 0, 0)})


def test_a_still_picture_is_sent_again_dimmed_and_turned(wled):
    with service(panel_at(wled), "--test", "--rotate=180", "--brightness=20"):
        first = lamps_from(wled)
        assert first[0] == (0, 0, 51) and first[-8:] == [(51, 0, 0)] * 8
        assert lamps_from(wled) == first


@pytest.mark.parametrize("leave", ["Escape", "C-\\"])
def test_a_terminal_gives_keys_to_a_real_panel(wled, leave):
    with Tmux(*LED, panel_at(wled)) as tmux:
        tmux.wait_for_text("Enter start")
        tmux.press("Enter")
        wait_for(lambda: RED in lamps_from(wled))
        tmux.press(leave)
        wait_for(lambda: set(lamps_from(wled)) == {(0, 0, 0)})


def test_a_piece_is_steered_in_the_terminal():
    def bottom_row():
        rows = [line.split() for line in tmux.screen().splitlines() if "·" in line or "●" in line]
        return rows[-1] if rows else []

    with Tmux("env", "NO_COLOR=1", "LC_ALL=C.UTF-8", *LED, "--panel=terminal") as tmux:
        tmux.wait_for_text("Enter start")
        tmux.press("Enter")
        wait_for(lambda: tmux.screen().count("●") <= 4, tmux.screen)
        tmux.press("Up", *["Left"] * 5, "Space")
        wait_for(lambda: "●" in bottom_row()[:2], tmux.screen)


def test_escape_closes_the_window():
    with desktop(800, 800) as screen, screen.started(*LED) as process:
        screen.focus()
        wait_for(lambda: screen.press("Escape") or process.poll() is not None)
        assert process.returncode == 0


def test_a_gamepad_needs_no_display(monkeypatch):
    libraries = list(Path(pygame.__file__).parent.glob("../pygame_ce.libs/libSDL2-2*"))
    if not libraries:
        pytest.skip("needs the SDL library that comes in pygame-ce's wheel")
    for name in ("SDL_VIDEODRIVER", "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"):
        monkeypatch.setenv(name, "")
    sdl = ctypes.CDLL(str(libraries[0]))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    with LonePads() as pads:
        stick = ctypes.c_void_p(sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)))
        pads.poll()
        sdl.SDL_JoystickSetVirtualButton(stick, pygame.CONTROLLER_BUTTON_START, 1)
        assert Key("pad_start", True, 0) in pads.poll()


def test_with_nowhere_to_simulate_a_real_panel_is_asked_for():
    assert_refused(tilecade("led", **NO_DISPLAY), "neither a display nor a terminal", "--panel")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--panel=hub75", "choose window, terminal"),
        ("--panel=window:1", "there is no panel"),
        ("--panel=ddp", "type ddp:HOST"),
        ("--size=0x8", "as in 16x32"),
        ("--size=7x8 --rules=matrix", "need a panel of 8x8 or more, not 7x8"),
        ("--size=3x8", "needs a panel of 4x4 or more, not 3x8"),
        ("--rules=retor", "retro"),
        ("--rules=modern --size=32x16", "need a panel of 10x20 or more, not 32x16"),
        ("--rules=hades --panel=ws2812", "or add --fit"),
        ("--panel=max7219 --size=10x20", "modules of 8x8 cannot make"),
        ("--panel=max7219 --module=4x4", "leave --module out"),
        ("--panel=max7219 --colours=two", "too few colours"),
        ("--panel=ht16k33 --address=0x77 --size=16x8", "from 0x70 to 0x77"),
        ("--panel=ws2812 --buttons=left=18", "ws2812 uses GPIO 18"),
        ("--buttons=jump=4", "the actions are left"),
        ("--buttons=left=4,right=4", "GPIO 4 twice"),
        ("--bus=1", "only for max7219"),
    ],
)
def test_a_wrong_option_is_refused_before_anything_opens(arguments, cause):
    result = CliRunner().invoke(cli.tilecade, ["led", *arguments.split()])
    assert result.exit_code and cause in result.output
