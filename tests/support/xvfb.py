"""A private X server, with a real keyboard to press and a screen to look at."""

import contextlib
import os
import subprocess

from tests.support import needs
from tests.support.waiting import wait_for


class Desktop:
    def __init__(self, display):
        inherited = {k: v for k, v in os.environ.items() if k != "WAYLAND_DISPLAY"}
        drivers = {"SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}
        self.environment = {**inherited, **drivers, "DISPLAY": display}

    def run(self, program, *arguments, may_fail=False):
        command = [needs.program(program), *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert may_fail or done.returncode == 0, done.stderr
        return done.stdout.strip()

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def press(self, *keys):
        """Tap keys, given as X's names or as keycodes."""
        self.xdotool("key", *keys)

    def focus(self):
        """Wait for a window and give it the keyboard, as a window manager would."""
        search = ("search", "--onlyvisible", "--class", ".")
        window = wait_for(
            lambda: self.run("xdotool", *search, may_fail=True), "the window"
        ).split()[-1]
        self.xdotool("windowfocus", "--sync", window)
        return window

    def take_focus_away(self):
        root = self.xdotool("search", "--maxdepth", 0, "--name", "")
        self.xdotool("windowfocus", root)

    @contextlib.contextmanager
    def started(self, *command, **options):
        with subprocess.Popen(command, env=self.environment, text=True, **options) as process:
            try:
                yield process
            finally:
                process.kill()


@contextlib.contextmanager
def desktop(width, height, *options):
    command = [needs.program("Xvfb"), "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    command += ["-screen", "0", f"{width}x{height}x24", *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield Desktop(f":{number}")
        finally:
            server.terminate()
