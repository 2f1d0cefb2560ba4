"""A chain of one-colour 8 x 8 modules on SPI."""

import errno
from contextlib import suppress

from PIL import Image

from tilecade.led.panels.buses import explained
from tilecade.led.panels.panel import DARK, Picture, missing_extra

_SIDE = 8
_HERTZ = 1_000_000  # slow enough for a long chain on jumper wires


class Max7219:
    def __init__(self, modules: int, percent: int, bus: int) -> None:
        self._path = f"/dev/spidev{bus}.0"
        try:
            from luma.core.error import DeviceNotFoundError  # an optional extra
            from luma.core.interface.serial import noop, spi
            from luma.led_matrix.device import max7219
            from spidev import SpiDev
        except ImportError as error:
            raise missing_extra("max7219", error) from error
        with explained("spi", self._path):
            try:
                serial = spi(spi=SpiDev(), gpio=noop(), port=bus, bus_speed_hz=_HERTZ)
            except DeviceNotFoundError as error:
                raise FileNotFoundError(errno.ENOENT) from error
            self._device = max7219(serial, cascaded=modules, contrast=255 * percent // 100)

    def show(self, lamps: Picture) -> None:
        strip = Image.new("1", self._device.size)
        for place, colour in enumerate(lamps):
            if colour != DARK:
                module, lamp = divmod(place, _SIDE * _SIDE)
                strip.putpixel((module * _SIDE + lamp % _SIDE, lamp // _SIDE), 1)
        with explained("spi", self._path):
            self._device.display(strip)

    def close(self) -> None:
        with suppress(OSError):
            self._device.cleanup()
