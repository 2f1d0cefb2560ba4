"""A red and green 8 x 8 matrix with no driver chip, lit one row at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from machine import Pin

from tilecade.blocks.engine.lamps import GREEN, RED

from .display import Display

if TYPE_CHECKING:
    from collections.abc import Sequence

    from tilecade.blocks.arcade.cabinet import Cabinet

    Names = Sequence[int | str]

_SIZE: Final = 8
_LIT: Final = 0
_DARK: Final = 1


class BareMatrix(Display):
    def __init__(self, green: Names, red: Names, address: Names) -> None:
        if (len(green), len(red), len(address)) != (_SIZE, _SIZE, 3):
            raise ValueError("pins.py needs 8 GREEN pins, 8 RED pins and 3 ADDRESS pins")
        self._green = [Pin(name, Pin.OUT, value=_DARK) for name in green]
        self._red = [Pin(name, Pin.OUT, value=_DARK) for name in red]
        self._address = [Pin(name, Pin.OUT, value=0) for name in address]
        self._lamps = bytearray(_SIZE * _SIZE)
        self._shown = b""
        # Each row as the pins to pull low, which leaves the interrupt little to do.
        self._rows: list[list[Pin]] = [[] for _ in range(_SIZE)]
        self._lit: list[Pin] = []
        self._row = 0

    def show(self, cabinet: Cabinet, best: int) -> None:
        cabinet.show(self._lamps, _SIZE)
        if self._lamps != self._shown:
            self._shown = bytes(self._lamps)
            # One assignment, so the interrupt never meets half a picture.
            self._rows = [self._pins_of(row) for row in range(_SIZE)]

    def scan(self) -> None:
        # Blank first, or the old row's lamps would glimmer in the new one.
        self.switch_off()
        bits = self._row = (self._row + 1) % _SIZE
        for pin in self._address:
            pin(bits & 1)
            bits >>= 1
        self._lit = self._rows[self._row]
        for pin in self._lit:
            pin(_LIT)

    def switch_off(self) -> None:
        for pin in self._lit:
            pin(_DARK)

    def _pins_of(self, row: int) -> list[Pin]:
        lit = []
        for x in range(_SIZE):
            lamp = self._lamps[row * _SIZE + x]
            if lamp & GREEN:
                lit.append(self._green[x])
            if lamp & RED:
                lit.append(self._red[x])
        return lit
