"""What the keys and pad buttons do in the puzzle game."""

from tilecade.chips.vocabulary import Move
from tilecade.play.keys import key_label
from tilecade.play.views import KeyHint
from tilecade.store.options import CHIPS_KEYS
from tilecade.store.settings import Settings

MOVES = {"up": Move.NORTH, "left": Move.WEST, "down": Move.SOUTH, "right": Move.EAST}
LOOK_KEYS = {"pageup": -6, "pagedown": 6}  # rows, in the whole-map view


def action_of(settings: Settings, key: str) -> str | None:
    bound = (pair for group in CHIPS_KEYS.values() for pair in group.items())
    return next((action for action, option in bound if key in settings.keys(option)), None)


def key_hints(settings: Settings, *actions: str) -> tuple[KeyHint, ...]:
    keyboard = CHIPS_KEYS["keyboard"]
    return tuple(
        KeyHint(key_label(keys[0]), keyboard[action].label.lower())
        for action in actions
        if (keys := settings.keys(keyboard[action]))
    )
