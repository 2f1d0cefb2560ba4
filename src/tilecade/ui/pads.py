"""A gamepad's buttons and sticks, as keys."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from tilecade.ui.events import Key

ACROSS = {"pad_left": -1, "pad_right": 1}
DOWNWARD = {"pad_up": -1, "pad_down": 1}
# A stick must come well back before it lets go, so that a tremor does not tap the key.
_PRESS = 0.55
_RELEASE = 0.35


@dataclass
class Pad:
    number: int  # kept while it is plugged in, so that players never swap boards
    held: set[tuple[str, str]] = field(default_factory=set)  # (by what, name)

    @classmethod
    def beside(cls, others: Iterable["Pad"]) -> "Pad":
        taken = {pad.number for pad in others}
        return cls(next(number for number in count() if number not in taken))

    def unplug(self) -> list[Key]:
        return [Key(name, False, self.number) for name in sorted(self.held_names())]

    def press(self, source: str, name: str | None, down: bool) -> Iterator[Key]:
        """The cross and the stick share names: a name is down while either holds it."""
        if name is None:
            return
        before = name in self.held_names()
        (self.held.add if down else self.held.discard)((source, name))
        if (name in self.held_names()) != before:
            yield Key(name, down, self.number)

    def tilt(self, source: str, directions: dict[str, int], value: float) -> Iterator[Key]:
        for name, sign in sorted(directions.items(), key=lambda item: item[1] * value):
            threshold = _RELEASE if (source, name) in self.held else _PRESS
            yield from self.press(source, name, value * sign > threshold)

    def held_names(self) -> set[str]:
        return {name for _, name in self.held}
