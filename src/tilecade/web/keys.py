"""The names in `ui.key_names` for a browser's key codes, which stand for physical positions."""

from string import ascii_lowercase, digits

from tilecade.ui.key_names import KEYS

_SPELLED_ALIKE = {name: name for name in KEYS if len(name) > 1}
_BY_LOWERED_CODE = _SPELLED_ALIKE | {
    **{f"key{letter}": letter for letter in ascii_lowercase},
    **{f"digit{digit}": digit for digit in digits},
    **{f"numpad{name[2:]}": name for name in KEYS if name.startswith("kp")},
    **{f"arrow{way}": way for way in ("left", "right", "up", "down")},
    **{
        f"{code}{side}": f"{side[0]}{name}"
        for code, name in (("shift", "shift"), ("control", "ctrl"), ("alt", "alt"))
        for side in ("left", "right")
    },
    "backquote": "grave",
    "equal": "equals",
    "bracketleft": "leftbracket",
    "bracketright": "rightbracket",
    "quote": "apostrophe",
    "numpadadd": "kpplus",
    "numpadsubtract": "kpminus",
    "numpaddecimal": "kpperiod",
}


def key_name(code: str) -> str | None:
    return _BY_LOWERED_CODE.get(code.lower())
