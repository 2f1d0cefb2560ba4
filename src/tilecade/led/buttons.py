"""Buttons between GPIO pins and ground."""

import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from tilecade.blocks.arcade.debouncer import Debouncer
from tilecade.blocks.engine import controls
from tilecade.led.panels.panel import LedError, missing_extra
from tilecade.text import shortened

ACTIONS = {
    "left": controls.LEFT,
    "right": controls.RIGHT,
    "rotate": controls.ROTATE,
    "drop": controls.DROP,
    "down": controls.DOWN,
    "rotate_back": controls.ROTATE_BACK,
    "hold": controls.HOLD,
}


def parse_pins(text: str) -> dict[int, int]:
    """Return the action of each pin in a text such as "left=5,right=6"."""
    actions: dict[int, int] = {}
    for pair in text.split(","):
        name, _, pin = (part.strip() for part in pair.partition("="))
        if name not in ACTIONS or not (pin.isdecimal() and len(pin) <= 3):
            raise LedError(
                f'--buttons takes ACTION=GPIO, not "{shortened(pair, 40)}"; '
                f"the actions are {', '.join(ACTIONS)}"
            )
        if int(pin) in actions:
            raise LedError(f"--buttons names GPIO {pin} twice: give each button a pin of its own")
        actions[int(pin)] = ACTIONS[name]
    return actions


class Buttons:
    def __init__(
        self, actions: dict[int, int], clock: Callable[[], float] = time.perf_counter
    ) -> None:
        with ExitStack() as undo:
            self._contacts = [(undo.enter_context(_contact(pin)), actions[pin]) for pin in actions]
            self._undo = undo.pop_all()
        self._debouncer = Debouncer()
        self._clock = clock
        self._sampled_at = int(clock() * 1000)

    def sample(self) -> None:
        """Read the contacts. Call it about once a millisecond."""
        now = int(self._clock() * 1000)
        closed = {1 << action for contact, action in self._contacts if contact.is_active}
        self._debouncer.sample(sum(closed), now - self._sampled_at)
        self._sampled_at = now

    def inputs(self) -> list[int]:
        return self._debouncer.inputs()

    def close(self) -> None:
        self._undo.close()


@contextmanager
def _contact(pin: int) -> Iterator[Any]:
    try:
        import gpiozero  # an optional extra
    except ImportError as error:
        raise missing_extra("buttons", error) from error
    try:
        with warnings.catch_warnings(action="ignore"):  # one for each GPIO library that it tries
            contact = gpiozero.InputDevice(pin, pull_up=True)
    except (gpiozero.BadPinFactory, PermissionError) as error:
        raise LedError(
            "cannot open the GPIO pins: on a Raspberry Pi, install the buttons extra, "
            "run sudo usermod -aG gpio $USER, and log in again"
        ) from error
    except Exception as error:  # each GPIO library has errors of its own
        raise LedError(f"cannot use GPIO {pin} ({error}): choose another in --buttons") from error
    with contact:
        yield contact
