"""Telling a press of Shift from the false one that Windows sends.

With Num Lock on and Shift held, Windows reports Shift up just before a numpad digit goes down, and
Shift down just after the digit comes up. A terminal passes these on, perhaps from another machine,
so they are known by their order and not by the platform.
"""

from tilecade.ui.events import Key

_SHIFTS = ("lshift", "rshift")
_DIGITS = frozenset([*(f"kp{digit}" for digit in range(10)), "kpperiod"])
_FRAMES_APART = 2  # the two events are sent together, but a frame may fall between them


class FalseShifts:
    def __init__(self) -> None:
        self._down: set[str] = set()
        self._suspects: set[str] = set()  # Shifts that came up just before a digit's event
        self._recent: list[tuple[int, Key]] = []  # with the frame of each
        self._frame = 0

    def tick(self) -> None:
        self._frame += 1
        self._recent = [(at, key) for at, key in self._recent if self._frame - at <= _FRAMES_APART]
        if not (self._down & _DIGITS or self._just_released() & _DIGITS):
            self._suspects.clear()

    def forget(self) -> None:
        """Releases are about to be missed."""
        self._down.clear()

    def is_false(self, key: Key) -> bool:
        """Take in every key event, and say whether it is a press that nobody made."""
        released = self._just_released()
        false = key.down and key.name in self._suspects and bool(released & _DIGITS)
        if key.name in _DIGITS:
            self._suspects |= released.intersection(_SHIFTS)
        if key.down:
            self._down.add(key.name)
        else:
            self._down.discard(key.name)
        self._recent.append((self._frame, key))
        return false

    def _just_released(self) -> set[str]:
        return {key.name for _, key in self._recent if not key.down}
