"""A tmux server of the test's own, to press real keys in and read the screen of."""

import os
import subprocess
import tempfile
from pathlib import Path

from tests.support import needs
from tests.support.waiting import wait_for


class Tmux:
    """Runs `command` in a pane for the length of a `with` block."""

    def __init__(self, *command, columns=80, rows=24):
        self._program = needs.program("tmux")
        self._start = ["new-session", "-d", "-x", str(columns), "-y", str(rows), *map(str, command)]

    def __enter__(self):
        # Not under tmp_path, which can be too long for a socket's name.
        self._folder = tempfile.TemporaryDirectory()
        self.run("set", "-g", "status", "off", ";", *self._start)
        return self

    def __exit__(self, *_):
        self.run("kill-server", check=False)
        self._folder.cleanup()

    def run(self, *arguments, check=True):
        socket = Path(self._folder.name) / "socket"
        command = [self._program, "-u", "-S", socket, "-f", os.devnull, *arguments]
        return subprocess.run(command, check=check, capture_output=True, encoding="utf-8").stdout

    def press(self, *keys):
        """Press keys by tmux's names for them, such as Enter, Left or C-z."""
        self.run("send-keys", *keys)

    def choose(self, label):
        """Go down a menu to the row that begins so, and press Enter."""
        self.wait_for_text(label)
        seen = []
        while not (row := wait_for(self._selected_row)).startswith(label):
            assert row not in seen, f"{label!r} is not among {seen}"
            seen.append(row)
            self.press("Down")
            wait_for(lambda: self._selected_row() not in ("", seen[-1]))
        self.press("Enter")

    def _selected_row(self):
        return self.screen().partition("│ ▸ ")[2].partition("  ")[0]

    def type(self, text):
        self.run("send-keys", "-l", text)

    def screen(self):
        return self.run("capture-pane", "-p")

    def state(self, variable):
        return self.run("display-message", "-p", f"#{{{variable}}}").strip()

    def wait_for_text(self, text):
        wait_for(lambda: text in self.screen(), lambda: f"no {text!r} in\n{self.screen()}")
