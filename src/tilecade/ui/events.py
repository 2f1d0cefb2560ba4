"""What a face tells the program."""

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True, slots=True)
class Key:
    """A key or pad button went down or up. The system's own key repeat is not reported.

    A face that cannot see releases sends down and up together, for each key it receives.
    """

    name: str  # by physical position, from `ui.key_names`
    down: bool
    pad: int | None = None  # which of the connected pads, from 0
    may_be_repeat: bool = False  # from a face that sees no releases


@dataclass(frozen=True, slots=True)
class Text:
    """Characters typed or pasted, in the user's layout. Follows the `Key` that made them."""

    text: str


@dataclass(frozen=True, slots=True)
class Edited:
    """The whole text of a field, from a face that edits it by itself."""

    text: str


@dataclass(frozen=True, slots=True)
class Point:
    """The mouse is on a row of the page."""

    row: int
    clicked: bool = False
    step: int = 0  # -1 or 1 if the click was on one of the row's arrows


@dataclass(frozen=True, slots=True)
class Pick:
    """A cell of the puzzle game's map was clicked, or of a field that is being painted."""

    x: int
    y: int


class Touch(Enum):
    MOVE = auto()
    PRESS = auto()
    RELEASE = auto()


@dataclass(frozen=True, slots=True)
class Mouse:
    """The mouse is at a cell of the editor's map, or off it."""

    touch: Touch
    x: int
    y: int
    secondary: bool = False  # it is the right button that is down
    shift: bool = False
    alt: bool = False


@dataclass(frozen=True, slots=True)
class Command:
    """One of the editor's controls was clicked."""

    name: str
    value: int = 0  # which tile or finding


@dataclass(frozen=True, slots=True)
class Hover:
    """The mouse is on one of the editor's controls, or on none."""

    command: Command | None


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A key was pressed in the editor. Follows its `Key`."""

    chord: str  # such as "ctrl+shift+z", with letters as in the user's layout


@dataclass(frozen=True, slots=True)
class Dropped:
    """A file was dropped on the window."""

    path: str


@dataclass(frozen=True, slots=True)
class Pads:
    """A pad was plugged in or out."""

    count: int


@dataclass(frozen=True, slots=True)
class Fingers:
    """The player has taken to touching the screen, or gone back to keys or a pad."""

    in_use: bool


@dataclass(frozen=True, slots=True)
class Interrupted:
    """The player cannot see or steer the game: focus was lost, or the screen is too small."""


@dataclass(frozen=True, slots=True)
class Trouble:
    """Something that the player should be told, such as why a tileset did not load."""

    message: str


@dataclass(frozen=True, slots=True)
class Redraw:
    """The picture was damaged or resized."""


@dataclass(frozen=True, slots=True)
class Quit:
    """The window was closed, or the program was told to stop."""


EditorEvent = Mouse | Command | Hover | Shortcut
PlayerEvent = Key | Text | Edited | Point | Pick | Dropped
Event = PlayerEvent | EditorEvent | Pads | Fingers | Interrupted | Trouble | Redraw | Quit
