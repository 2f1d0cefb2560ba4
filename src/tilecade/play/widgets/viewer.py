"""The replay viewer's controls, for any game: pause, speed, step and seek."""

import time
from fractions import Fraction

from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.play.app import App
from tilecade.play.keys import BACK_BUTTON, NAV, Nav
from tilecade.play.widgets.repeating import RepeatingScreen
from tilecade.text import clock
from tilecade.ui.views.screen import Button, KeyHint, Transport

_SPEEDS = (Fraction(1, 4), Fraction(1, 2), *map(Fraction, (1, 2, 4, 8, 16)))
_SEEK_SECONDS = 5
# What has not been seen must be played to get there: in strides, for part of each frame.
_STRIDE_SECONDS = 10  # of the game
_SEEKING_SECONDS_A_FRAME = 0.008
_STEP_KEYS = {"comma": -1, "period": 1, "pad_lb": -1, "pad_rb": 1}
KEYS = frozenset([*NAV, *_STEP_KEYS, "home", "end"])

HINTS = (
    KeyHint("Space", "pause"),
    KeyHint("Left/Right", "seek"),
    KeyHint("Up/Down", "speed"),
    KeyHint(", .", "step"),
    KeyHint("Esc", "back"),
)
BUTTONS = (
    BACK_BUTTON,
    Button("left", "Seek back", "left"),
    Button("right", "Seek on", "right"),
    Button("up", "Faster", "up"),
    Button("down", "Slower", "down"),
    Button("space", "Pause", "a"),
    Button("period", "Step on", "b"),
    Button("comma", "Step back", "c"),
)


class Viewer(RepeatingScreen):
    """Positions are counted in the game's own steps."""

    def __init__(self, app: App, length: int, steps_a_second: int) -> None:
        super().__init__(app)
        self.length = length
        self.paused = False
        self._steps_a_second = steps_a_second
        self._speed = _SPEEDS.index(Fraction(1))
        self._owed = Fraction(0)
        self._furthest = 0
        self._goal: int | None = None  # of a seek that is under way

    @property
    def position(self) -> int:
        raise NotImplementedError

    def advance(self, audible: bool) -> None:
        """Play one step."""
        raise NotImplementedError

    def go_to(self, position: int) -> None:
        raise NotImplementedError

    def tick(self) -> None:
        super().tick()
        if self._goal is not None:
            self._seek(self._goal)
            return
        if self.paused:
            return
        speed = _SPEEDS[self._speed]
        steps, self._owed = divmod(self._owed + speed * self._steps_a_second / FRAMES_A_SECOND, 1)
        for _ in range(steps):
            if self.position < self.length:
                self.advance(audible=speed <= 2)

    @property
    def progress(self) -> float:
        """How much of the last step's movement to show."""
        return 1.0 if self.paused else float(self._owed)

    def transport(self) -> Transport:
        now, total = (clock(at // self._steps_a_second) for at in (self.position, self.length))
        state = "ended" if self.position == self.length else "paused" if self.paused else ""
        if self._goal is not None:
            state = "seeking"
        label = f"{now} / {total}  {float(_SPEEDS[self._speed]):g}x  {state}"
        return Transport(self.position / max(1, self.length), label.rstrip())

    def repeats(self, key: str) -> bool:
        return key in _STEP_KEYS or NAV.get(key) in (Nav.LEFT, Nav.RIGHT)

    def press(self, key: str) -> None:
        nav = NAV.get(key)
        if key in _STEP_KEYS:
            self.paused = True
            self._seek(self.position + _STEP_KEYS[key])
        elif key in ("home", "end"):
            self._seek(0 if key == "home" else self.length)
        elif nav in (Nav.LEFT, Nav.RIGHT):
            leap = _SEEK_SECONDS * self._steps_a_second
            self._seek(self.position + (leap if nav is Nav.RIGHT else -leap))
        elif nav in (Nav.UP, Nav.DOWN):
            faster = 1 if nav is Nav.UP else -1
            self._speed = max(0, min(self._speed + faster, len(_SPEEDS) - 1))
        elif nav is Nav.CHOOSE and self.position == self.length:
            self.paused = False
            self._seek(0)
        elif nav is Nav.CHOOSE:
            self.paused = self._goal is not None or not self.paused
            self._goal = None
        elif nav is Nav.BACK:
            self.app.pop()

    def _seek(self, position: int) -> None:
        """Go as far towards it as there is time for, and leave the rest to later frames."""
        deadline = time.perf_counter() + _SEEKING_SECONDS_A_FRAME
        self._goal = max(0, min(position, self.length))
        while self._goal is not None:
            self._furthest = max(self._furthest, self.position)
            stop = min(self._goal, self._furthest + _STRIDE_SECONDS * self._steps_a_second)
            self.go_to(stop)
            if stop >= min(self._goal, self.length):
                self._goal = None
            elif time.perf_counter() > deadline:
                return
