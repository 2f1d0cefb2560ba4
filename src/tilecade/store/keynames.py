"""The names of keys and pad buttons, as the settings file spells them.

A key is named for its position: what is printed there on a US keyboard.
"""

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
