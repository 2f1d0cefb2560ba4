import ctypes
import os
import subprocess
import sys

import pygame
import pytest

from tests.support.editing import Author
from tests.support.sdl import sdl_path
from tilecade.pixels.palette import BLUE, STONE
from tilecade.ui.events import Dropped, Interrupted, Key, Pick, Point, Quit, Redraw, Text
from tilecade.ui.key_names import KEYS
from tilecade.ui.views.chips import LevelView, Status
from tilecade.ui.views.map import MapView
from tilecade.ui.views.screen import Display, Page, Row, RowKind, View
from tilecade.window.face import Window, first_size
from tilecade.window.keys import KEY_NAMES
from tilecade.window.led import WindowPanel

MENU = View(page=Page("Menu", (Row(RowKind.ACTION, ("Play",)),), 0))
STATUS = Status(1, "Title", "MS", None, False, 0, (0,) * 8)
LEVEL = LevelView(MapView(bytes(1024), bytes(1024)), (10, 20), STATUS)


@pytest.fixture
def window():
    with Window(Display()) as face:
        face.draw(MENU)
        face.poll()
        yield face


@pytest.fixture
def sdl():
    return ctypes.CDLL(sdl_path())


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


def test_the_first_size_fits_the_desktop():
    desktops = [(1024, 768), (1366, 768), (1920, 1080), (3840, 2160)]
    sizes = [(640, 360), (1280, 720), (1280, 720), (3200, 1800)]
    assert [first_size(desktop) for desktop in desktops] == sizes


@pytest.mark.parametrize("size", [(1280, 720), (1366, 700), (1367, 769), (1925, 1201)])
def test_the_picture_is_made_of_whole_square_pixels(window, size):
    screen = resize(window, size)
    scale = window._magnifier.scale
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
        (pygame.DROPFILE, {"file": "a.dat"}, [Dropped("a.dat")]),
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


@pytest.mark.parametrize("size", [(1366, 700), (1024, 768), (1920, 1017), (1279, 719), (700, 1200)])
def test_the_mouse_finds_a_row_just_where_it_is_drawn(window, size):
    screen = resize(window, size)
    (inside,) = pygame.mask.from_threshold(screen, BLUE.dark, (9, 9, 9)).get_bounding_rects()[:1]
    rim = round(3 * window._magnifier.scale)
    heights = (inside.top - rim, inside.top, inside.bottom - 1, inside.bottom + rim)
    found = [after(window, pygame.MOUSEMOTION, pos=(inside.centerx, y)) for y in heights]
    assert found == [[], [Point(0)], [Point(0)], []]


def test_text_input_is_on_only_while_there_is_a_field(window, sdl):
    assert not sdl.SDL_IsTextInputActive()
    window.draw(View(page=Page("Add", (Row(RowKind.FIELD, ("From", "")),), 0)))
    after(window, pygame.WINDOWFOCUSGAINED)
    assert sdl.SDL_IsTextInputActive()
    window.draw(View(LEVEL))
    assert not sdl.SDL_IsTextInputActive()


@pytest.mark.parametrize("face", [Window(Display()), WindowPanel((8, 8), "")])
def test_text_input_is_off_at_first_and_is_stopped_again_once_there_is_focus(face, sdl):
    with face:
        assert not sdl.SDL_IsTextInputActive()
        pygame.key.start_text_input()
        after(face, pygame.WINDOWFOCUSGAINED)
        assert not sdl.SDL_IsTextInputActive()


def test_the_led_simulators_caption_grows_with_its_window():
    heights = []
    with WindowPanel((8, 8), "H") as panel:
        for size in ((640, 360), (3840, 2160)):
            panel._window.size = size
            panel.poll()
            panel.show([(0, 0, 0)] * 64)
            letter = pygame.mask.from_threshold(panel._window.get_surface(), STONE.base, (1, 1, 1))
            heights += [rect.height for rect in letter.get_bounding_rects()]
    assert heights == [7, 42]


def test_drawing_only_what_changed_gives_the_same_picture(window):
    screen = resize(window, (1367, 769))
    window.draw(View(notice="Something else"))
    patched = pygame.image.tobytes(screen, "RGB")
    screen.fill("magenta")
    after(window, pygame.WINDOWEXPOSED)
    window.draw(View(notice="Something else"))
    assert pygame.image.tobytes(screen, "RGB") == patched


@pytest.mark.parametrize("page", [None, Page("Keys", (Row(RowKind.TEXT, ("Press a key.",)),))])
def test_the_wheel_neither_steers_a_game_nor_is_bound_as_a_key(window, page):
    window.draw(View(page=page))
    assert after(window, pygame.MOUSEWHEEL, y=1) == []


def test_a_click_on_the_map_picks_a_cell(window):
    resize(window, (1280, 720))
    window.draw(View(LEVEL))
    assert after(window, pygame.MOUSEMOTION, pos=(390, 340)) == []
    assert after(window, pygame.MOUSEBUTTONDOWN, button=1, pos=(390, 340)) == [Pick(11, 20)]


def test_ctrl_v_pastes_into_a_field_and_is_a_key_elsewhere(window):
    pygame.scrap.put_text("café.dat\n")
    press = {"scancode": pygame.KSCAN_V, "key": pygame.K_v, "mod": pygame.KMOD_LCTRL}
    assert after(window, pygame.KEYDOWN, **press) == [Key("v", True)]
    window.draw(View(page=Page("Add", (Row(RowKind.FIELD, ("From", "")),), 0)))
    assert after(window, pygame.KEYDOWN, **press) == [Text("café.dat")]


def test_a_bad_tileset_is_reported_once_and_our_own_tiles_stay(window, tmp_path):
    window.draw(View(LEVEL))
    usual = window._window.get_surface().get_buffer().raw
    view = View(LEVEL, display=Display(tileset=str(tmp_path / "gone.bmp")))
    window.draw(view)
    (trouble,) = window.poll()
    assert "gone.bmp: No such file" in trouble.message
    window.draw(view)
    assert window.poll() == []
    assert window._window.get_surface().get_buffer().raw == usual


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


def test_a_name_can_be_typed_as_soon_as_the_editor_asks_where_to_save(window, sdl):
    author = Author()
    author.press("ctrl+s")
    window.draw(author.view)
    assert sdl.SDL_IsTextInputActive()
