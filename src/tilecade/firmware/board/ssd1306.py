"""A 128 x 64 monochrome display, on I2C."""

from __future__ import annotations

from typing import Final

import framebuf
from machine import I2C

WIDTH: Final = 128
HEIGHT: Final = 64

_COMMANDS: Final = b"\x00"
_PIXELS: Final = b"\x40"
_OFF: Final = b"\xae"
_ON: Final = b"\xaf"
_SET_UP: Final = (
    b"\xd5\x80"  # clock
    b"\xa8\x3f\xd3\x00\x40"  # 64 lines, from the first
    b"\x8d\x14"  # charge pump on
    b"\x20\x02"  # page addressing
    b"\xa1\xc8\xda\x12"  # the way up that modules are mounted
    b"\x81\xcf\xd9\xf1\xdb\x30"  # contrast and drive
    b"\xa4\xa6"  # show memory, not inverted
)
_PAGE: Final = 0xB0
_HIGH_COLUMN: Final = 0x10
# A whole picture takes the bus longer than a frame, so only the strips that changed are sent.
_STRIP: Final = 16


class Ssd1306:
    def __init__(self, i2c: I2C, address: int) -> None:
        if address not in i2c.scan():
            raise OSError(f"no display answers at {address:#x}: check SDA, SCL and pins.py")
        self._i2c = i2c
        self._address = address
        self._pixels = bytearray(WIDTH * HEIGHT // 8)
        self._shown = bytearray(len(self._pixels))
        self.canvas = framebuf.FrameBuffer(self._pixels, WIDTH, HEIGHT, framebuf.MONO_VLSB)
        self._command(_OFF + _SET_UP)
        for start in range(0, len(self._pixels), WIDTH):
            self._send(start, bytearray(WIDTH))
        self._command(_ON)

    def update(self) -> None:
        for start in range(0, len(self._pixels), _STRIP):
            strip = self._pixels[start : start + _STRIP]
            if strip != self._shown[start : start + _STRIP]:
                self._send(start, strip)
                self._shown[start : start + _STRIP] = strip

    def switch_off(self) -> None:
        self._command(_OFF)

    def _send(self, start: int, strip: bytearray) -> None:
        page, column = divmod(start, WIDTH)
        self._command(bytes((_PAGE | page, column & 0x0F, _HIGH_COLUMN | column >> 4)))
        self._i2c.writeto(self._address, _PIXELS + strip)

    def _command(self, commands: bytes) -> None:
        self._i2c.writeto(self._address, _COMMANDS + commands)
