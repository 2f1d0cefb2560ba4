"""Every setting, as data. A constant here is all that the settings file needs to know one."""

from dataclasses import replace
from typing import Any, TypeVar

from tilecade.store.settings.kinds import Choice, Keys, Name, Number, Option, Switch, Time

T = TypeVar("T")

INFINITE = 0  # the soft drop that goes straight down

# fmt: off
DAS = Time(
    "handling", "das", "DAS",
    "Time from a press to its first repeat. Most terminals use their own.",
    default=167, low=0, high=500, step=5,
)
ARR = Time(
    "handling", "arr", "ARR", "Time between repeats; 0 goes straight to the wall.",
    default=33, low=0, high=200,
)
SOFT_DROP = Number(
    "handling", "soft_drop", "Soft drop", "How many times faster a piece falls with Down held.",
    default=20, low=1, high=40, unit="x", words={INFINITE: "infinite"},
)
DAS_CUT = Time(
    "handling", "das_cut", "DAS cut", "Repeats pause this long when a piece appears.",
    default=0, low=0, high=200, step=5,
)
HALF_TURN = Switch(
    "handling", "half_turn", "Half turn", "Allow turning by 180 degrees with one key.",
    default=True,
)
INITIAL_ACTIONS = Switch(
    "handling", "initial_actions", "Initial actions",
    "Held turn and hold keys act as a piece appears.",
    default=False,
)

PREVIEWS = Number(
    "blocks", "previews", "Previews", "How many coming pieces are shown.",
    default=5, low=0, high=5,
)
GHOST = Switch(
    "blocks", "ghost", "Ghost", "Show where the piece will land.",
    default=True,
)
ENTRY_DELAY = Time(
    "blocks", "entry_delay", "Entry delay",
    "Wait before each piece (modern; not sprint or versus).",
    default=0, low=0, high=1000, step=50,
)
CLEAR_DELAY = Time(
    "blocks", "clear_delay", "Clear delay",
    "Wait after a clear (modern; not sprint or versus).",
    default=0, low=0, high=1000, step=50,
)
MESSINESS = Number(
    "blocks", "messiness", "Messiness", "Chance that the hole moves between grey rows.",
    default=0, low=0, high=100, step=5, unit="%",
)
EFFECTS = Switch(
    "blocks", "effects", "Effects", "Flashes and sparks on locks and clears.",
    default=True,
)
SHAKE = Switch(
    "blocks", "shake", "Shake", "The board moves on drops and clears.",
    default=True,
)

STEPPING = Choice(
    "chips", "stepping", "Stepping", "Which beat teeth and blobs move on, from the next start.",
    default="even", choices=("even", "odd"),
)
TURN_BASED = Switch(
    "chips", "turn_based", "Turn-based", "In every level, time waits for you. Wins are assisted.",
    default=False,
)
SMOOTH_MS = Switch(
    "chips", "smooth_ms", "Smooth MS", "Draw things gliding under the MS rules too.",
    default=True,
)
OPEN_ALL = Switch(
    "chips", "open_all", "Open all levels", "Play any level without its password.",
    default=False,
)
TILESET = Name(
    "chips", "tileset", "Tileset", "A Tile World or MS tileset bitmap, for the window.",
    default="",
)

COLOUR_BLIND = Switch(
    "display", "colour_blind", "Colour-blind skin", "Tell pieces apart by more than hue.",
    default=False,
)
FULL_SCREEN = Switch(
    "display", "full_screen", "Full screen", "The window fills the screen.",
    default=False,
)

EFFECTS_VOLUME = Number(
    "sound", "effects_volume", "Effects volume", "How loud the sound effects are.",
    default=80, low=0, high=100, step=5, unit="%",
)
MUSIC_VOLUME = Number(
    "sound", "music_volume", "Music volume", "How loud the music is.",
    default=70, low=0, high=100, step=5, unit="%",
)
# fmt: on

HANDLING: tuple[Option[Any], ...] = (DAS, ARR, SOFT_DROP, DAS_CUT, HALF_TURN, INITIAL_ACTIONS)
_PLAYER2 = {option: replace(option, section="handling.player2") for option in HANDLING}
# Until one of these has a value of its own, it has the other's.
FOLLOWS = {own: shared for shared, own in _PLAYER2.items()}


def of_seat(option: Option[T], seat: int) -> Option[T]:
    """Return a handling option as it is for the first (0) or second player at this machine."""
    return _PLAYER2[option] if seat else option


_ACTIONS = {
    "left": ("Left", "Move the piece left."),
    "right": ("Right", "Move the piece right."),
    "down": ("Soft drop", "Move the piece down faster."),
    "drop": ("Hard drop", "Drop the piece all the way."),
    "rotate": ("Rotate", "Turn the piece."),
    "rotate_back": ("Rotate back", "Turn the piece the other way."),
    "half_turn": ("Half turn", "Turn the piece by 180 degrees."),
    "hold": ("Hold", "Keep the piece for later."),
    "undo": ("Undo", "Take back a piece in practice."),
    "redo": ("Redo", "Put back a piece that was undone."),
    "gravity": ("Gravity", "Switch gravity off or on in practice."),
    "hint": ("Hint", "Show or hide the bot's placement in practice."),
    "restart": ("Restart", "Start the game again."),
}
_CHIPS_ACTIONS = {
    "up": ("Up", "Walk north."),
    "down": ("Down", "Walk south."),
    "left": ("Left", "Walk west."),
    "right": ("Right", "Walk east."),
    "wait": ("Wait", "Start the clock, or pass a turn."),
    "rewind": ("Rewind", "Go back a step, or further while held."),
    "restart": ("Restart", "Start the level again."),
    "undo_restart": ("Undo restart", "Return to the try before."),
    "map": ("Map", "Show the whole map."),
    "hint": ("Hint", "Ask the solver for a way on from here."),
    "turns": ("Turn-based", "Time moves only when you do."),
    "legend": ("Legend", "Say what the things in the level are."),
}


def _keys(group: str, **defaults: str) -> dict[str, Keys]:
    actions = _CHIPS_ACTIONS if group.startswith("chips") else _ACTIONS
    on_pad = group.endswith("pad")
    return {
        action: Keys(f"keys.{group}", action, *actions[action], (*keys.split(),), on_pad)
        for action, keys in defaults.items()
    }


BLOCKS_KEYS: dict[str, dict[str, Keys]] = {
    "solo": _keys(
        "solo",
        left="left",
        right="right",
        down="down",
        drop="space",
        rotate="up x",
        rotate_back="z",
        half_turn="v",
        hold="c lshift",
        undo="u backspace",
        redo="y",
        gravity="g",
        hint="h",
        restart="r",
    ),
    "player1": _keys(
        "player1",
        left="a",
        right="d",
        down="s",
        drop="lshift space",
        rotate="w",
        rotate_back="q",
        half_turn="e",
        hold="c",
    ),
    "player2": _keys(
        "player2",
        left="kp4 left",
        right="kp6 right",
        down="kp5 down",
        drop="kp0 enter",
        rotate="kp8 up",
        rotate_back="kp7 7",
        half_turn="kp9 9",
        hold="kp1 slash",
    ),
    "pad": _keys(
        "pad",
        left="pad_left",
        right="pad_right",
        down="pad_down",
        drop="pad_up",
        rotate="pad_a",
        rotate_back="pad_b",
        half_turn="pad_y",
        hold="pad_lb pad_rb pad_x",
        undo="pad_back",
        redo="pad_lt",
        gravity="",
        hint="pad_rt",
    ),
}

CHIPS_KEYS: dict[str, dict[str, Keys]] = {
    "keyboard": _keys(
        "chips",
        up="up w kp8",
        down="down s kp2",
        left="left a kp4",
        right="right d kp6",
        wait="space",
        rewind="z backspace",
        restart="r",
        undo_restart="u",
        map="m tab",
        turns="t",
        hint="h",
        legend="l",
    ),
    "pad": _keys(
        "chips_pad",
        up="pad_up",
        down="pad_down",
        left="pad_left",
        right="pad_right",
        wait="pad_a",
        rewind="pad_b pad_lb",
        restart="pad_y",
        undo_restart="pad_back",
        map="pad_x",
        turns="pad_rt",
        hint="pad_rb",
        legend="pad_lt",
    ),
}

ALL: tuple[Option[Any], ...] = (
    *(constant for constant in globals().values() if isinstance(constant, Option)),
    *FOLLOWS,
    *(keys for group in (*BLOCKS_KEYS.values(), *CHIPS_KEYS.values()) for keys in group.values()),
)
