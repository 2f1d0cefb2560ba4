"""Gamepads, for a terminal, which itself tells nothing of them."""

import os
from typing import TYPE_CHECKING

from tilecade.ui.events import Event

if TYPE_CHECKING:
    from tilecade.desktop.pads import Gamepads


class TerminalPads:
    """SDL reads them with no window. Where it cannot, there simply are none."""

    def __init__(self) -> None:
        self._pads: Gamepads | None = None
        self._has_started = False

    def start(self) -> None:
        # Over SSH the player is elsewhere, and a pad here is someone else's.
        if self._has_started or "SSH_CONNECTION" in os.environ:
            return
        self._has_started = True
        from tilecade.desktop.pads import Gamepads  # pygame: 100 ms, after the first picture

        self._pads = Gamepads.without_a_window()

    def poll(self) -> list[Event]:
        return self._pads.poll() if self._pads else []

    def stop(self) -> None:
        if self._pads:
            self._pads.stop()
