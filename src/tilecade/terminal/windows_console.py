"""blessed's terminal for Windows, mended so that a bare Shift does not stop the game."""

import time

from blessed.win_terminal import Terminal
from jinxed import win32


class WindowsConsole(Terminal):
    def kbhit(self, timeout: float | None = None) -> bool:
        """Pass over keys that type nothing, since `getch` would wait for one that does.

        Older consoles report Shift, Ctrl and the like as presses, and blessed counts any press.
        """
        deadline = None if timeout is None else time.monotonic() + timeout
        while super().kbhit(None if deadline is None else max(0, deadline - time.monotonic())):
            console = win32.ConsoleInput(self._keyboard_fd)
            press = console.peek()
            if press is None or press.Event.KeyEvent.uChar != "\0":
                return True
            console.read()
        return False
