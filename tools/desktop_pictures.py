"""Photograph the editor and the terminal for the manual, on a virtual screen with real keys.

Run from the repository's root: python -m tools.desktop_pictures
It needs Xvfb, xdotool, xterm and the DejaVu fonts.
"""

import sys
import tempfile
import time

from PIL import ImageGrab

from tests.support.needs import program
from tests.support.xvfb import desktop
from tools.screenshots import IMAGES

TILECADE = (sys.executable, "-m", "tilecade")
XTERM = ("-u8", "-geometry", "80x24+0+0", "-fa", "DejaVu Sans Mono", "-fs", "11", "-bg", "black")
TWO_PLAYERS = """
    a a a a space Right Right Right Right Return  d d d d space Left Left Left Left Return
    w a space Up Return  d space Left Left Return  w a a a a space Up Right Right Right Return
"""
SECONDS_TO_START = 5  # with a countdown


def photograph(name: str, command: str, keys: str, seconds: float, in_terminal: bool) -> None:
    start = [*TILECADE, *command.split()]
    if in_terminal:
        start = [program("xterm"), *XTERM, "-e", *start, "--ui", "terminal"]
    with tempfile.TemporaryDirectory() as home, desktop(1280, 720) as screen:
        screen.environment |= {"TILECADE_HOME": home, "LANG": "C.UTF-8", "COLORTERM": "truecolor"}
        with screen.started(*start):
            window = screen.focus()
            screen.xdotool("mousemove", 600, 5)
            time.sleep(SECONDS_TO_START)
            if not in_terminal:  # zoom in on the map's corner
                screen.xdotool("mousemove", 396, 95, "click", "--repeat", 3, 4, "mousemove", 600, 5)
            screen.xdotool("key", "--delay", 250, *keys.split())
            time.sleep(seconds)
            size = screen.xdotool("getwindowgeometry", window).split()[-1]
            picture = ImageGrab.grab(xdisplay=screen.environment["DISPLAY"])
    width, height = map(int, size.split("x"))
    picture.crop((0, 0, width, height)).save(IMAGES / f"{name}.png", optimize=True)


def main() -> None:
    photograph("editor", "chips edit builtin --level 6", "F7", 15, in_terminal=False)
    photograph("terminal", "blocks play --players 2 --seed 1", TWO_PLAYERS, 2, in_terminal=True)
    photograph("terminal-chips", "chips play builtin --level 1", "Return", 1, in_terminal=True)


if __name__ == "__main__":
    main()
