"""The keys that steer menus, and their repeats."""

from enum import Enum, auto

from tilecade.ui.views.screen import Button


class Nav(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    CHOOSE = auto()
    BACK = auto()


def _by_key(**keys: str) -> dict[str, Nav]:
    return {key: Nav[nav] for nav, names in keys.items() for key in names.split()}


# While text is being typed, no key that makes a character may steer.
TYPING_NAV = _by_key(
    UP="up pad_up",
    DOWN="down pad_down",
    LEFT="left pad_left",
    RIGHT="right pad_right",
    CHOOSE="enter kpenter pad_a pad_start",
    BACK="escape pad_b",
)
NAV = TYPING_NAV | _by_key(
    UP="w kp8", DOWN="s kp2 kp5", LEFT="a kp4", RIGHT="d kp6", CHOOSE="space"
)
PAUSE_KEYS = ("escape", "p", "pad_start")
PAUSE_BUTTON = Button("escape", "Pause")
BACK_BUTTON = Button("escape", "Back")
ARROW_BUTTONS = tuple(Button(way, way.capitalize(), way) for way in ("left", "right", "up", "down"))

_REPEAT_AFTER_FRAMES = 18
_REPEAT_EVERY_FRAMES = 4


class Repeater:
    """Repeats the last key pressed for as long as it is held."""

    def __init__(self) -> None:
        self._key: str | None = None
        self._frames = 0

    def press(self, key: str) -> None:
        self._key = key
        self._frames = 0

    def release(self, key: str | None = None) -> None:
        if key in (None, self._key):
            self._key = None

    def tick(self) -> str | None:
        self._frames += 1
        overdue = self._frames - _REPEAT_AFTER_FRAMES
        return self._key if overdue >= 0 and overdue % _REPEAT_EVERY_FRAMES == 0 else None
