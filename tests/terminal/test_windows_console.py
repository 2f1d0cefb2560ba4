"""blessed's own Windows code, over a stand-in for the console's queue of input records."""

import sys
from collections import deque
from types import SimpleNamespace

import blessed
import jinxed
import pytest

from tilecade.terminal import device

SHIFT = "\0"
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stands in for Windows")
WINDOWS_ONLY = ("blessed.win_terminal", "tilecade.terminal.windows_console")


class Console(deque):
    def tap(self, *characters):
        for character in characters:
            for down in (True, False):
                key = SimpleNamespace(bKeyDown=down, uChar=character)
                self.append(SimpleNamespace(EventType=1, Event=SimpleNamespace(KeyEvent=key)))

    def peek(self):
        return self[0] if self else None

    def read(self):
        return self.popleft()

    def wait(self, timeout):
        return bool(self)

    def getch(self, decode_latin1=False):
        """Like ReadFile, this passes over records until one has a character."""
        while self:
            key = self.popleft().Event.KeyEvent
            if key.bKeyDown and key.uChar != SHIFT:
                return key.uChar
        pytest.fail("the game would stand still until a letter is typed")


@pytest.fixture
def console(monkeypatch):
    queue = Console()
    win32 = SimpleNamespace(KEY_EVENT=1, VTMODE_SUPPORTED=True, ConsoleInput=lambda fd: queue)
    tty = SimpleNamespace(isatty=lambda: True, fileno=lambda: 0)

    def start(terminal, **_):
        terminal._keyboard_fd, terminal._keyboard_buf = 0, deque()
        terminal.move_yx = lambda y, x: "\x1b[H"

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(device, "sys", SimpleNamespace(platform="win32", stdin=tty, stdout=tty))
    monkeypatch.setattr(jinxed, "win32", win32, raising=False)
    monkeypatch.setattr(blessed.terminal.Terminal, "__init__", start)
    monkeypatch.setattr(blessed.terminal.Terminal, "getch", queue.getch)
    with monkeypatch.context() as briefly:  # other modules take msvcrt for a sign of Windows
        briefly.setitem(sys.modules, "msvcrt", SimpleNamespace())
        from blessed.win_terminal import Terminal
    monkeypatch.setattr(blessed, "Terminal", Terminal)
    yield queue
    for name in WINDOWS_ONLY:
        sys.modules.pop(name, None)


def test_a_bare_shift_is_passed_over_and_letters_are_not(console):
    terminal = device.Device()
    console.tap(SHIFT)
    assert terminal.read() == ""
    console.tap("z", SHIFT, SHIFT, "X", SHIFT)
    assert terminal.read() == "zX"


def test_a_shift_pressed_before_the_start_does_not_hold_it_up(console):
    console.tap("a", SHIFT)
    assert device.Device().read() == "a"
