"""Gamepads, as a browser reports them: in the standard layout of the W3C's Gamepad API."""

from collections.abc import Iterator, Sequence

from tilecade.ui.events import Event, Pads
from tilecade.ui.pads import ACROSS, DOWNWARD, Pad

_BUTTONS = [
    *(f"pad_{name}" for name in ("a", "b", "x", "y", "lb", "rb", "lt", "rt", "back", "start")),
    *(None, None),  # the sticks, pressed in
    *(f"pad_{name}" for name in ("up", "down", "left", "right")),
]

State = tuple[int, Sequence[bool], Sequence[float]]  # a pad's index, buttons and axes


class PagePads:
    def __init__(self) -> None:
        self._pads: dict[int, Pad] = {}

    def translate(self, states: Sequence[State]) -> Iterator[Event]:
        for index in self._pads.keys() - {state[0] for state in states}:
            yield from self._pads.pop(index).unplug()
            yield Pads(len(self._pads))
        for index, buttons, axes in states:
            if index not in self._pads:
                self._pads[index] = Pad.beside(self._pads.values())
                yield Pads(len(self._pads))
            for name, down in zip(_BUTTONS, buttons, strict=False):
                yield from self._pads[index].press("button", name, down)
            for directions, value in zip((ACROSS, DOWNWARD), axes, strict=False):
                yield from self._pads[index].tilt("stick", directions, value)
