"""What the main loop asks of a display."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilecade.blocks.arcade.cabinet import Cabinet


class Display:
    shows_points = False  # or else only the count of rows

    def show(self, cabinet: Cabinet, best: int) -> None:
        raise NotImplementedError

    def scan(self) -> None:
        """Called from the interrupt every millisecond, so it must not allocate."""

    def switch_off(self) -> None:
        raise NotImplementedError
