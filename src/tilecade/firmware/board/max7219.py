"""An 8 x 8 module of one colour, on SPI."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from machine import SPI, Pin

from .display import Display

if TYPE_CHECKING:
    from tilecade.blocks.arcade.cabinet import Cabinet

_SIZE: Final = 8
_FIRST_ROW: Final = 0x01
_DECODE: Final = 0x09
_INTENSITY: Final = 0x0A
_SCAN_LIMIT: Final = 0x0B
_RUNNING: Final = 0x0C
_LAMP_TEST: Final = 0x0F


class Max7219(Display):
    def __init__(
        self, spi: SPI, select: int | str, brightness: int, quarter_turns: int, mirrored: bool
    ) -> None:
        if not 0 <= brightness <= 15:
            raise ValueError("BRIGHTNESS in pins.py must be from 0 to 15")
        self._spi = spi
        self._select = Pin(select, Pin.OUT, value=1)
        self._lamps = bytearray(_SIZE * _SIZE)
        self._places = bytes([_place(i, quarter_turns, mirrored) for i in range(_SIZE * _SIZE)])
        self._shown = bytearray(_SIZE)
        self._write(_LAMP_TEST, 0)
        self._write(_DECODE, 0)
        self._write(_SCAN_LIMIT, _SIZE - 1)
        self._write(_INTENSITY, brightness)
        for row in range(_SIZE):
            self._write(_FIRST_ROW + row, 0)
        self._write(_RUNNING, 1)

    def show(self, cabinet: Cabinet, best: int) -> None:
        cabinet.show(self._lamps, _SIZE, one_colour=True)
        rows = bytearray(_SIZE)
        for lamp, place in zip(self._lamps, self._places):
            if lamp:
                rows[place // _SIZE] |= 0x80 >> place % _SIZE
        for row in range(_SIZE):
            if rows[row] != self._shown[row]:
                self._write(_FIRST_ROW + row, rows[row])
        self._shown = rows

    def switch_off(self) -> None:
        self._write(_RUNNING, 0)

    def _write(self, register: int, value: int) -> None:
        self._select(0)
        self._spi.write(bytes((register, value)))
        self._select(1)


def _place(index: int, quarter_turns: int, mirrored: bool) -> int:
    y, x = divmod(index, _SIZE)
    if mirrored:
        x = _SIZE - 1 - x
    for _ in range(quarter_turns % 4):
        x, y = _SIZE - 1 - y, x
    return y * _SIZE + x
