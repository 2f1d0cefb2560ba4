"""Telling a held drop key from taps, in a terminal that reports no releases."""

from tilecade.ui.events import Key

# Such a terminal shows a held key as one tap, a pause, and then quick taps.
_REPEAT_FRAMES = 6
_PAUSE_FRAMES = range(12, 66)


class HeldDrops:
    """The tap after the pause waits a moment, as only what follows shows that it is a repeat."""

    def __init__(self) -> None:
        self._last: Key | None = None
        self._frames_since = 0
        self._was_alone = False  # no quick tap came before the last one
        self._is_held = False
        self._waiting: list[Key] = []

    def sift(self, key: Key, is_drop: bool) -> tuple[list[Key], bool]:
        """Return the waiting tap if this press shows it to be real, and whether this one counts."""
        is_again, gap = is_drop and key == self._last, self._frames_since
        is_quick = is_again and gap <= _REPEAT_FRAMES
        # Two in one frame were typed ahead: no system repeats so fast.
        self._is_held = is_quick and (self._is_held or bool(self._waiting and gap))
        real = [] if self._is_held else self._waiting
        self._waiting = [key] if is_again and self._was_alone and gap in _PAUSE_FRAMES else []
        self._last, self._frames_since, self._was_alone = key, 0, not is_quick
        return real, not (self._is_held or self._waiting)

    def tick(self) -> list[Key]:
        """End a frame, and return the waiting tap once no repeat has followed it."""
        self._frames_since += 1
        if self._frames_since <= _REPEAT_FRAMES:
            return []
        real, self._waiting = self._waiting, []
        return real
