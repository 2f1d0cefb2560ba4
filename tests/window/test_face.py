import os
import subprocess
import sys

import pygame
import pytest

from tilecade.play.events import Interrupted, Key, Point, Quit, Redraw, Text
from tilecade.play.views import Display, Page, Row, RowKind, View
from tilecade.store.keynames import KEYS
from tilecade.window.face import Window, first_size
from tilecade.window.keys import KEY_NAMES
from tilecade.window.magnifier import magnification

MENU = View(page=Page("Menu", (Row(RowKind.ACTION, ("Play",)),), 0))


@pytest.fixture
def window():
    with Window(Display()) as face:
        face.draw(MENU)
        face.poll()
        yield face


def after(window, kind, **details):
    pygame.event.post(pygame.Event(kind, **details))
    return window.poll()


def resize(window, size):
    window._window.size = size
    window.poll()
    window.draw(MENU)
    return window._window.get_surface()


def test_every_key_name_has_a_position_of_its_own():
    assert set(KEY_NAMES.values()) == KEYS


def test_720p_1080p_and_4k_are_magnified_2_3_and_6_times():
    assert [magnification(16 * n, 9 * n) for n in (80, 120, 240)] == [2, 3, 6]


def test_the_first_size_fits_the_desktop():
    desktops = [(1024, 768), (1366, 768), (1920, 1080), (3840, 2160)]
    sizes = [(640, 360), (1280, 720), (1280, 720), (3200, 1800)]
    assert [first_size(desktop) for desktop in desktops] == sizes


@pytest.mark.parametrize("size", [(1280, 720), (1367, 769), (1925, 1201)])
def test_the_picture_is_made_of_whole_square_pixels(window, size):
    screen = resize(window, size)
    scale = magnification(*size)
    whole = screen.subsurface(0, 0, size[0] // scale * scale, size[1] // scale * scale)
    small = pygame.transform.scale(whole, (size[0] // scale, size[1] // scale))
    again = pygame.transform.scale_by(small, scale)
    assert pygame.image.tobytes(again, "RGB") == pygame.image.tobytes(whole, "RGB")
    assert screen.get_at((size[0] - 1, size[1] - 1)) != pygame.Color("black")


@pytest.mark.parametrize(
    ("kind", "details", "expected"),
    [
        (pygame.KEYDOWN, {"scancode": pygame.KSCAN_LSHIFT}, [Key("lshift", True)]),
        (pygame.KEYUP, {"scancode": pygame.KSCAN_KP_4}, [Key("kp4", False)]),
        (pygame.KEYDOWN, {"scancode": pygame.KSCAN_PAUSE}, []),
        (pygame.TEXTINPUT, {"text": "é"}, [Text("é")]),
        (pygame.WINDOWMINIMIZED, {}, [Interrupted()]),
        (pygame.WINDOWEXPOSED, {}, [Redraw()]),
        (pygame.QUIT, {}, [Quit()]),
        (pygame.MOUSEWHEEL, {"y": -1}, [Key("down", True), Key("down", False)]),
        (pygame.MOUSEBUTTONDOWN, {"button": 3}, [Key("escape", True), Key("escape", False)]),
    ],
)
def test_input_becomes_events(window, kind, details, expected):
    assert after(window, kind, **details) == expected


def test_the_mouse_finds_a_row_in_a_magnified_picture(window):
    resize(window, (1280, 720))
    assert after(window, pygame.MOUSEMOTION, pos=(640, 330)) == [Point(0)]
    assert after(window, pygame.MOUSEBUTTONDOWN, button=1, pos=(640, 330)) == [Point(0, True)]
    assert after(window, pygame.MOUSEMOTION, pos=(320, 165)) == []


def test_drawing_only_what_changed_gives_the_same_picture(window):
    screen = resize(window, (1367, 769))
    window.draw(View(notice="Something else"))
    patched = pygame.image.tobytes(screen, "RGB")
    screen.fill("magenta")
    after(window, pygame.WINDOWEXPOSED)
    window.draw(View(notice="Something else"))
    assert pygame.image.tobytes(screen, "RGB") == patched


def test_the_wheel_does_not_steer_a_game(window):
    window.draw(View())
    assert after(window, pygame.MOUSEWHEEL, y=1) == []


def test_full_screen_follows_the_view(window):
    windowed = window._window.size
    window.draw(View(display=Display(full_screen=True)))
    assert window._window.size == pygame.display.get_desktop_sizes()[0] != windowed
    window.draw(View())
    assert window._window.size == windowed


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_error_is_all_that_is_said():
    program = """
from tilecade.window.face import Display, FaceError, Window
try:
    Window(Display()).__enter__()
except FaceError as error:
    print(error)
"""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    bare = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run([sys.executable, "-c", program], env=bare, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("cannot open a window: there is no display\n", "")
