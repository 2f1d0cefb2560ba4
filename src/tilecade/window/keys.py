"""The names in `store.keynames` for SDL's scancodes, which stand for physical positions."""

import pygame

from tilecade.ui.key_names import KEYS


def _scancode(name: str) -> int:
    spelling = name.upper().replace("KP", "KP_")
    code: int = getattr(pygame, "KSCAN_" + {"ENTER": "RETURN"}.get(spelling, spelling))
    return code


KEY_NAMES = {_scancode(name): name for name in KEYS}
