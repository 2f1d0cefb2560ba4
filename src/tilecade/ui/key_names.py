"""The names of keys and pad buttons, as the settings file and the screens spell them.

A key is named for its position: what is printed there on a US keyboard.
"""

from collections.abc import Iterable
from string import ascii_lowercase, digits

PUNCTUATION = {
    "`": "grave",
    "-": "minus",
    "=": "equals",
    "[": "leftbracket",
    "]": "rightbracket",
    "\\": "backslash",
    ";": "semicolon",
    "'": "apostrophe",
    ",": "comma",
    ".": "period",
    "/": "slash",
}

KEYS = frozenset(
    [
        *ascii_lowercase,
        *digits,
        *PUNCTUATION.values(),
        *("left", "right", "up", "down", "home", "end", "pageup", "pagedown", "insert", "delete"),
        *("space", "enter", "escape", "tab", "backspace", "capslock"),
        *("lshift", "rshift", "lctrl", "rctrl", "lalt", "ralt"),
        *(f"f{number}" for number in range(1, 13)),
        *(f"kp{digit}" for digit in digits),
        *("kpenter", "kpplus", "kpminus", "kpmultiply", "kpdivide", "kpperiod"),
    ]
)

# Named as on an Xbox pad. The left stick gives the same four directions as the cross.
PAD_BUTTONS = frozenset(
    [
        *("pad_left", "pad_right", "pad_up", "pad_down", "pad_a", "pad_b", "pad_x", "pad_y"),
        *("pad_lb", "pad_rb", "pad_lt", "pad_rt", "pad_start", "pad_back"),
    ]
)

TOUCH = "touch_"  # and an action: the name of its button on a screen, which cannot be rebound

# What people type, once squashed, for the start of a name and for a whole one.
_PREFIXES = {"numpad": "kp", "keypad": "kp", "num": "kp", "left": "l", "right": "r"}
_ALIASES = {
    **PUNCTUATION,
    **{f"{way}arrow": way for way in ("left", "right", "up", "down")},
    **{f"arrow{way}": way for way in ("left", "right", "up", "down")},
    "return": "enter",
    "esc": "escape",
    "spacebar": "space",
    " ": "space",
    "caps": "capslock",
    "del": "delete",
    "ins": "insert",
    "pgup": "pageup",
    "pgdn": "pagedown",
    "shift": "lshift",
    "ctrl": "lctrl",
    "control": "lctrl",
    "alt": "lalt",
    "altgr": "ralt",
    "lcontrol": "lctrl",
    "rcontrol": "rctrl",
    "backtick": "grave",
    "dot": "period",
    "kp+": "kpplus",
    "kp-": "kpminus",
    "kp*": "kpmultiply",
    "kp/": "kpdivide",
    "kp.": "kpperiod",
}
_PAD_ALIASES = {"select": "back", "l1": "lb", "r1": "rb", "l2": "lt", "r2": "rt"}


def squash(name: str) -> str:
    """Drop the letter case and word separators, which never matter in a name."""
    return "".join(name.casefold().replace("_", " ").replace("-", " ").split())


def find_key(typed: str) -> str | None:
    """The key that someone means by "Left Shift", "Return", "/" or "Num 4"."""
    # A final hyphen is the minus key, not a separator.
    name = squash(typed[:-1]) + typed[-1:].casefold()
    shortened = [
        short + name.removeprefix(prefix)
        for prefix, short in _PREFIXES.items()
        if name.startswith(prefix)
    ]
    meanings = (_ALIASES.get(spelling, spelling) for spelling in (name, *shortened))
    return next((key for key in meanings if key in KEYS), None)


def find_pad_button(typed: str) -> str | None:
    """The button that someone means by "Pad A", "LB" or "D-pad left"."""
    name = squash(typed).removeprefix("dpad").removeprefix("pad")
    button = f"pad_{_PAD_ALIASES.get(name, name)}"
    return button if button in PAD_BUTTONS else None


_LABELS = {name: mark for mark, name in PUNCTUATION.items()} | {
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    **{
        f"{side}{modifier}": f"{side.upper()} {modifier.capitalize()}"
        for side in "lr"
        for modifier in ("shift", "ctrl", "alt")
    },
}


def key_label(name: str) -> str:
    if name.startswith("kp"):
        return f"Num {name.removeprefix('kp')}"
    if name.startswith("pad_"):
        button = name.removeprefix("pad_")
        return button.upper() if len(button) <= 2 else button.capitalize()
    return _LABELS.get(name, name.capitalize())


def keys_label(names: Iterable[str]) -> str:
    return ", ".join(key_label(name) for name in names) or "none"
