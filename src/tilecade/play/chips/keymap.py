"""What the keys and pad buttons do in the puzzle game."""

from collections.abc import Container, Iterable

from tilecade.chips.model.vocabulary import Move
from tilecade.store.settings.file import Settings
from tilecade.store.settings.options import CHIPS_KEYS
from tilecade.ui.key_names import TOUCH, key_label
from tilecade.ui.views.screen import Button, KeyHint

MOVES = {"up": Move.NORTH, "left": Move.WEST, "down": Move.SOUTH, "right": Move.EAST}
ROUTE_KEY = "e"
LOOK_KEYS = {"pageup": -6, "pagedown": 6}  # rows, in the whole-map view


def action_of(settings: Settings, key: str) -> str | None:
    if key.startswith(TOUCH):
        return key.removeprefix(TOUCH)
    bound = (pair for group in CHIPS_KEYS.values() for pair in group.items())
    return next((action for action, option in bound if key in settings.keys(option)), None)


def button(action: str, place: str = "") -> Button:
    return Button(TOUCH + action, CHIPS_KEYS["keyboard"][action].label, place)


def spare_key_hints(settings: Settings, keys: Iterable[str], does: str) -> list[KeyHint]:
    """Name the fixed keys for something, less those that the player has bound."""
    spare = [key_label(key) for key in keys if action_of(settings, key) is None]
    return [KeyHint("/".join(spare), does)] if spare else []


def key_hints(settings: Settings, *actions: str, taken: Container[str] = ()) -> tuple[KeyHint, ...]:
    """`taken` are keys that the screen uses for something else."""
    keyboard = CHIPS_KEYS["keyboard"]
    return tuple(
        KeyHint(key_label(keys[0]), keyboard[action].label.lower())
        for action in actions
        if (keys := [key for key in settings.keys(keyboard[action]) if key not in taken])
    )
