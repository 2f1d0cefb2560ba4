"""What was asked for on the command line, checked, and the panel that it stands for."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.led.buttons import parse_pins
from tilecade.led.fitting import fitted, is_better_on_end
from tilecade.led.panels import ddp
from tilecade.led.panels.ht16k33 import FIRST_ADDRESS, Ht16k33
from tilecade.led.panels.max7219 import Max7219
from tilecade.led.panels.panel import Colours, LedError, Panel, Size
from tilecade.led.panels.wiring import Wired, Wiring
from tilecade.led.panels.ws2812 import Ws2812
from tilecade.led.picture import GamePicture, roomy_size
from tilecade.text import shortened

_EIGHT = Size(8, 8)
_USUAL_RULES = "matrix"


class _Kind(NamedTuple):
    colours: Colours = Colours.FULL
    brightness: int = 100
    module: Size | None = None
    bus: int | None = None
    pins: tuple[int, ...] = ()  # that it takes on a Raspberry Pi, on that bus


_KINDS = {
    "window": _Kind(),
    "terminal": _Kind(),
    "ddp": _Kind(),
    "max7219": _Kind(Colours.ONE, 25, _EIGHT, bus=0, pins=(8, 9, 10, 11)),
    "ht16k33": _Kind(Colours.TWO, 25, _EIGHT, bus=1, pins=(2, 3)),
    "ws2812": _Kind(Colours.FULL, 25, pins=(18,)),
}


@dataclass(frozen=True)
class Options:
    """None stands for whatever suits the panel."""

    panel: str | None = None
    rules: Rules | None = None
    fit: bool = False
    demo: bool = False
    test: bool = False
    buttons: str | None = None
    size: tuple[int, int] | None = None
    brightness: int | None = None
    colours: str | None = None
    rotate: int = 0
    mirror: bool = False
    serpentine: bool = False
    module: tuple[int, int] | None = None
    chain: str = "rows"
    chain_start: str = "top-left"
    bus: int | None = None
    address: int | None = None

    def __post_init__(self) -> None:
        name = self._name
        if name not in _KINDS or (name != "ddp" and ":" in (self.panel or "")):
            raise LedError(
                f'there is no panel "{shortened(self.panel or "", 40)}": '
                "choose window, terminal, max7219, ht16k33, ws2812 or ddp:HOST[:PORT]"
            )
        kind = self._kind
        if self.bus is not None and kind.bus is None:
            raise LedError("--bus is only for max7219 and ht16k33")
        if self.address is not None and name != "ht16k33":
            raise LedError("--address is only for ht16k33")
        if kind.module and self.module not in (None, kind.module):
            raise LedError(f"each {name} drives {kind.module} lamps: leave --module out")
        if list(Colours).index(self.palette) > list(Colours).index(kind.colours):
            raise LedError(f"{name} has too few colours for --colours {self.colours}")
        if self.bus in (None, kind.bus) and (taken := self.pins.keys() & kind.pins):
            raise LedError(f"{name} uses GPIO {min(taken)}: choose another in --buttons")

    @property
    def is_simulated(self) -> bool:
        return self._name in ("window", "terminal")

    @property
    def palette(self) -> Colours:
        return Colours(self.colours) if self.colours else self._kind.colours

    @property
    def percent(self) -> int:
        return self.brightness or self._kind.brightness

    @property
    def pins(self) -> dict[int, int]:
        return {} if self.buttons is None else parse_pins(self.buttons)

    @property
    def wiring(self) -> Wiring:
        usual = roomy_size(self.rules) if self.rules and self.is_simulated else _EIGHT
        size = Size(*self.size or usual)
        module = Size(*self.module or self._kind.module or size)
        return Wiring(
            size, module, self.rotate, self.mirror, self.serpentine, self.chain, self.chain_start
        )

    def layout(self) -> GamePicture:
        """Chosen rules keep their own field, unless they are to fit."""
        size = self.wiring.size
        if self.rules and not self.fit:
            return GamePicture(self.rules, size, self.palette)
        on_end = is_better_on_end(size)
        size = size.turned if on_end else size
        rules = fitted(self.rules or RULE_SETS.built_in(_USUAL_RULES), size)
        return GamePicture(rules, size, self.palette, on_end)

    @contextmanager
    def real_panel(self, report: Callable[[str], None]) -> Iterator[Panel]:
        """It goes dark when the block ends, however that happens."""
        wiring, percent = self.wiring, self.percent
        order = wiring.order()
        if self._name == "ddp":
            host, port = ddp.parse_address((self.panel or "").partition(":")[2])
            with closing(ddp.Ddp(host, port, len(order), report)) as remote:
                yield Wired(remote, order, percent=percent, refresh_seconds=ddp.REFRESH_SECONDS)
        else:
            with closing(self._driver(wiring)) as driver:
                yield Wired(driver, order)

    def _driver(self, wiring: Wiring) -> Max7219 | Ht16k33 | Ws2812:
        bus = self._kind.bus if self.bus is None else self.bus
        if bus is None:
            return Ws2812(wiring.size.area, self.percent)
        if self._name == "max7219":
            return Max7219(wiring.modules.area, self.percent, bus)
        address = FIRST_ADDRESS if self.address is None else self.address
        return Ht16k33(wiring.modules.area, self.percent, bus, address)

    @property
    def _name(self) -> str:
        return (self.panel or "window").partition(":")[0].lower()

    @property
    def _kind(self) -> _Kind:
        return _KINDS[self._name]
