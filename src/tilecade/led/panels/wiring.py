"""Which lamp along the wire shows which point of the picture."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from tilecade.led.panels.panel import LedError, Panel, Picture, Size, dimmed

Point = tuple[int, int]


@dataclass(frozen=True)
class Wiring:
    """Sizes are as the player sees them. All modules are alike, and mounted the same way up."""

    size: Size
    module: Size
    rotation: int = 0  # of the picture on each module, in degrees clockwise
    mirror: bool = False
    serpentine: bool = False
    chain: str = "rows"  # or "columns", and either with "snake-" before it
    chain_start: str = "top-left"

    def __post_init__(self) -> None:
        if self.size.width % self.module.width or self.size.height % self.module.height:
            raise LedError(f"modules of {self.module} cannot make a panel of --size {self.size}")

    @property
    def modules(self) -> Size:
        return Size(self.size.width // self.module.width, self.size.height // self.module.height)

    def order(self) -> list[int]:
        """Return, for each lamp along the wire, its place in the picture."""
        lamps = self._lamps_of_a_module()
        return [
            (row * self.module.height + y) * self.size.width + column * self.module.width + x
            for column, row in self._chain()
            for x, y in lamps
        ]

    def plain(self) -> "Wiring":
        """Return the same modules as their maker meant them: upright, and in reading order."""
        width, height = self.module[::-1] if self.rotation % 180 else self.module
        across, down = self.modules
        return Wiring(Size(across * width, down * height), Size(width, height))

    def _lamps_of_a_module(self) -> list[Point]:
        width, height = self.plain().module
        points = _scan(width, height, self.serpentine)
        for _ in range(self.rotation // 90):
            points = [(y, width - 1 - x) for x, y in points]
            width, height = height, width
        return [(width - 1 - x, y) for x, y in points] if self.mirror else points

    def _chain(self) -> list[Point]:
        across, down = self.modules
        snakes = self.chain.startswith("snake")
        if self.chain.endswith("rows"):
            points = _scan(across, down, snakes)
        else:
            points = [(x, y) for y, x in _scan(down, across, snakes)]
        from_right, from_below = "right" in self.chain_start, "bottom" in self.chain_start
        return [
            (across - 1 - x if from_right else x, down - 1 - y if from_below else y)
            for x, y in points
        ]


def _scan(width: int, height: int, snakes: bool) -> list[Point]:
    return [
        (width - 1 - x if snakes and y % 2 else x, y) for y in range(height) for x in range(width)
    ]


class Wired:
    """Hands a panel each new picture in its own order, and an old one only to keep it awake."""

    def __init__(
        self,
        panel: Panel,
        order: list[int],
        *,
        percent: int = 100,
        refresh_seconds: float = math.inf,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`percent` is the brightness, for a panel that cannot dim itself."""
        self._panel = panel
        self._order = order
        self._percent = percent
        self._refresh_seconds = refresh_seconds
        self._clock = clock
        self._shown: Picture = ()
        self._shown_at = clock()

    def show(self, picture: Picture) -> None:
        now = self._clock()
        if picture != self._shown or now - self._shown_at >= self._refresh_seconds:
            shades = {colour: dimmed(colour, self._percent) for colour in set(picture)}
            self._panel.show([shades[picture[place]] for place in self._order])
            self._shown, self._shown_at = picture, now


def simulated_order(wiring: Wiring) -> list[int]:
    """Return the order for a simulator, which stands for a plainly wired panel."""
    return [place for _, place in sorted(zip(wiring.plain().order(), wiring.order(), strict=True))]
