"""Red and green 8 x 8 modules on I2C, at addresses that follow one another."""

from contextlib import ExitStack, suppress
from typing import Any

from tilecade.led.panels.buses import I2c, explained
from tilecade.led.panels.panel import LedError, Picture, missing_extra

FIRST_ADDRESS, LAST_ADDRESS = 0x70, 0x77
_SIDE = 8


class Ht16k33:
    def __init__(self, modules: int, percent: int, bus: int, address: int) -> None:
        if not FIRST_ADDRESS <= address <= LAST_ADDRESS + 1 - modules:
            raise LedError(
                f"an HT16K33's address is from {FIRST_ADDRESS:#x} to {LAST_ADDRESS:#x}, and "
                f"{modules} from {address:#x} do not fit in that: check --address and --size"
            )
        self._path = f"/dev/i2c-{bus}"
        self._modules: list[Any] = []
        with explained("i2c", self._path), ExitStack() as undo:
            try:
                from adafruit_ht16k33.matrix import Matrix8x8x2  # an optional extra

                self._bus = I2c(bus)
            except ImportError as error:
                raise missing_extra("ht16k33", error) from error
            undo.callback(self.close)
            for each in range(address, address + modules):
                try:
                    module = Matrix8x8x2(self._bus, each, brightness=percent / 100)
                except ValueError as error:
                    raise LedError(
                        f"no HT16K33 answers at {each:#x} on {self._path}: check its wires, "
                        f"or find its --address with i2cdetect -y {bus}"
                    ) from error
                module.auto_write = False
                self._modules.append(module)
            undo.pop_all()

    def show(self, lamps: Picture) -> None:
        for place, (red, green, _) in enumerate(lamps):
            index, lamp = divmod(place, _SIDE * _SIDE)
            module = self._modules[index]
            colour = (module.LED_RED if red else 0) | (module.LED_GREEN if green else 0)
            module.pixel(lamp % _SIDE, lamp // _SIDE, colour)
        with explained("i2c", self._path):
            for module in self._modules:
                module.show()

    def close(self) -> None:
        for module in self._modules:
            with suppress(OSError):
                module.fill(module.LED_OFF)
                module.show()
        self._bus.close()
