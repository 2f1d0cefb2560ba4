"""The terminal as a device: what it can show, its modes, and characters in and out."""

import base64
import codecs
import locale
import os
import re
import sys
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from tilecade.play.loop import FaceError
from tilecade.terminal.escapes import Depth

if TYPE_CHECKING:
    import blessed

# The alternate screen, no cursor, no wrapping, focus reports, marked pastes and mouse clicks.
_TAKE_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h\x1b[?1000h\x1b[?1006h"
_GIVE_SCREEN = (
    "\x1b[?2026l\x1b[0m\x1b[2J\x1b[H"
    "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[?25h\x1b[?1049l"
)
# The kitty keyboard protocol. Answers come among the keys, so nothing waits for them.
_ASK_ABOUT_RELEASES = "\x1b[?u"
_START_RELEASES = "\x1b[>31u"
_STOP_RELEASES = "\x1b[<u"
_MOST_BYTES_A_READ = 4096  # the rest of a flood waits for the next frame


class Device:
    def __init__(self) -> None:
        self._terminal = _identify()
        self.depth = _colour_depth(self._terminal)
        self.unicode = _shows_unicode()
        self.gone = False  # it hung up, or its input ended
        self._typed_ahead = self._terminal.flushinp()
        encoding = os.device_encoding(sys.stdin.fileno()) or "utf-8"
        self._decoder = codecs.getincrementaldecoder(encoding)(errors="ignore")
        self._modes = ExitStack()
        self._asked_for_releases = False

    def take(self) -> None:
        self._modes.enter_context(self._terminal.raw())
        self._modes.callback(self.write, _GIVE_SCREEN)
        self._asked_for_releases = False
        self.write(_TAKE_SCREEN + _ASK_ABOUT_RELEASES)

    def ask_for_releases(self) -> None:
        if not self._asked_for_releases:
            self._asked_for_releases = True
            self._modes.callback(self.write, _STOP_RELEASES)
            self.write(_START_RELEASES + _ASK_ABOUT_RELEASES)

    def give_back(self) -> None:
        # A terminal that hung up has no modes to restore, and each system says so differently.
        with suppress(Exception):
            self._modes.close()

    def size(self) -> tuple[int, int]:
        # A serial line reports no size at all.
        return self._terminal.width or 80, self._terminal.height or 24

    def read(self) -> str:
        data = bytearray()
        try:
            while len(data) < _MOST_BYTES_A_READ and self._terminal.kbhit(timeout=0):
                data += self._terminal.getch(decode_latin1=True).encode("latin-1", "ignore")
        except (EOFError, OSError):
            self.gone = True
        earlier, self._typed_ahead = self._typed_ahead, ""
        return earlier + self._decoder.decode(data)

    def copy(self, text: str) -> None:
        """Put text on the clipboard, and leave the mouse free to select it until "" is copied."""
        encoded = base64.b64encode(text.encode()).decode()
        self.write(f"\x1b]52;c;{encoded}\x07\x1b[?1000l" if text else "\x1b[?1000h")

    def write(self, text: str) -> None:
        data = text.encode()
        try:
            # Unbuffered, so that a frame is one write and a signal handler may write too.
            with open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as output:
                while data:
                    data = data[output.write(data) or 0 :]
        except OSError:
            self.gone = True


def _identify() -> "blessed.Terminal":
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise FaceError("standard input and output must be a terminal")
    name = os.environ.get("TERM", "")
    unusable = FaceError(f"cannot draw on a terminal of type {name!r}; set TERM to its real type")
    if name in ("dumb", "unknown") or (not name and sys.platform != "win32"):
        raise unusable
    # blessed reads this on import, so it is imported only now. By default it waits ten seconds
    # for a terminal that answers no queries.
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.1")
    if sys.platform == "win32":
        from tilecade.terminal.windows_console import WindowsConsole as Terminal
    else:
        from blessed import Terminal

    family = "xterm-256color" if name.endswith("256color") else re.split(r"[-.]", name)[0]
    no_colour = os.environ.pop("NO_COLOR", None)  # blessed would not look the terminal up
    try:
        terminal = Terminal(kind_fallback=family)
    except Exception as error:  # blessed has no error of its own for an unknown type
        raise unusable from error
    finally:
        if no_colour is not None:
            os.environ["NO_COLOR"] = no_colour
    if not terminal.move_yx(0, 0).startswith("\x1b["):
        raise unusable
    return terminal


def _colour_depth(terminal: "blessed.Terminal") -> Depth:
    if os.environ.get("NO_COLOR"):
        return Depth.NONE
    count = terminal.number_of_colors
    if terminal.kind == "xterm" and terminal.term_program == "XTerm":
        count = max(count, Depth.INDEXED)  # its usual TERM claims only eight
    return max(depth for depth in Depth if depth <= count)


def _shows_unicode() -> bool:
    if os.environ.get("TILECADE_ASCII", "") not in ("", "0"):
        return False
    if sys.platform == "win32":
        return True
    # Python swaps the C locale for C.UTF-8 as it starts, which the terminal knows nothing of.
    swapped = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") == "C.UTF-8"
    if swapped and "utf" not in (os.environ.get("LANG") or "utf-8").lower():
        return False
    return locale.getencoding().lower() in ("utf-8", "utf8")
