"""The terminal as a `play.loop.Face`."""

import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Self

from tilecade.terminal import screen
from tilecade.terminal.canvas import Canvas, Rendering
from tilecade.terminal.device import Device
from tilecade.terminal.escapes import Depth, Painter
from tilecade.terminal.keyboard import Click, Keyboard, Request, Wheel
from tilecade.terminal.pads import TerminalPads
from tilecade.ui.events import Event, Interrupted, Key, Quit, Redraw
from tilecade.ui.views.screen import View


class Terminal:
    """Holds the terminal for the length of a `with` block, and leaves it as it was found."""

    def __enter__(self) -> Self:
        self._device = Device()
        self._painter = Painter(self._device.depth, unicode=self._device.unicode)
        self._keyboard = Keyboard()
        self._size = self._device.size()
        self._shown = Canvas(*self._size)
        self._shows_page = False
        self._copied = ""
        self._pads = TerminalPads()
        self._events: list[Event] = []
        self._told_to_quit = self._told_to_stop = self._continued = self._resized = False
        with ExitStack() as undo:
            for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
                _handle(undo, name, self._note_quit)
            _handle(undo, "SIGTSTP", self._note_stop)
            _handle(undo, "SIGCONT", self._note_continue)
            _handle(undo, "SIGWINCH", self._note_resize)
            _handle(undo, "SIGQUIT", self._abort)
            undo.callback(self._pads.stop)
            undo.callback(self._device.give_back)
            self._device.take()
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    def poll(self) -> list[Event]:
        if self._told_to_stop:
            self._suspend(os.getpid())
        elif self._continued:
            self._resume()
        if not self._told_to_quit:
            self._read_keys()
            self._events += self._pads.poll()
        # Windows has no signal for a resize, so the size is compared as well.
        if (size := self._device.size()) != self._size or self._resized:
            self._size, self._resized = size, False
            self._repaint()
        if self._told_to_quit or self._device.gone:
            self._events.append(Quit())
        events, self._events = self._events, []
        return events

    def draw(self, view: View) -> None:
        depth = self._device.depth
        rendering = Rendering(
            shaded=depth >= Depth.INDEXED and self._device.unicode,
            lettered=depth is Depth.NONE or view.display.colour_blind,
            unicode=self._device.unicode,
        )
        canvas = Canvas(*self._size)
        if not screen.draw(canvas, view, rendering):
            self._events.append(Interrupted())
        self._device.write(self._painter.changes(canvas))
        self._shown, self._shows_page = canvas, view.page is not None
        if (copied := view.page.copied if view.page else "") != self._copied:
            self._copied = copied
            self._device.copy(copied)
        self._pads.start()

    def _read_keys(self) -> None:
        for item in self._keyboard.feed(self._device.read(), time.monotonic()):
            match item:
                case Request.OFFER_OF_RELEASES:
                    self._device.ask_for_releases()
                case Request.SUSPEND:
                    self._suspend(0)  # the whole job, as the terminal's own Ctrl-Z does
                case Request.ABORT:
                    self._abort()
                case Click(x, y):
                    if event := self._shown.click(x, y):
                        self._events.append(event)
                case Wheel(up):
                    if self._shows_page:  # in a game it would be a move
                        name = "up" if up else "down"
                        self._events += [Key(name, down=True), Key(name, down=False)]
                case _:
                    self._events.append(item)

    def _repaint(self) -> None:
        self._painter.forget()
        self._events.append(Redraw())

    def _suspend(self, process: int) -> None:
        if sys.platform != "win32":
            self._device.give_back()
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.kill(process, signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
            self._resume()

    def _resume(self) -> None:
        """Set the terminal up afresh, since a shell has had it in the meantime."""
        if not self._told_to_quit:  # a job that is killed while stopped stays in the background
            self._device.give_back()
            self._device.take()
            self._keyboard = Keyboard()
            self._events.append(Interrupted())
            self._repaint()
        self._told_to_stop = self._continued = False

    def _abort(self) -> None:
        """End at once, even if the program is stuck, but not with the terminal in our modes."""
        if sys.platform != "win32":
            self._device.give_back()
            signal.signal(signal.SIGQUIT, signal.SIG_DFL)
            signal.raise_signal(signal.SIGQUIT)

    # Other signals are acted on between frames, never in the middle of a write or a save.

    def _note_quit(self) -> None:
        self._told_to_quit = True

    def _note_stop(self) -> None:
        self._told_to_stop = True

    def _note_continue(self) -> None:
        self._continued = True

    def _note_resize(self) -> None:
        self._resized = True


def _handle(undo: ExitStack, name: str, handler: Callable[[], None]) -> None:
    """Catch a signal, if this system has it."""
    if (number := getattr(signal, name, None)) is not None:
        previous = signal.signal(number, lambda *_: handler())
        undo.callback(signal.signal, number, previous or signal.SIG_DFL)
