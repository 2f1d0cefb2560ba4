"""Blocks on a MAX7219 module."""

import gc

# Collecting often keeps the heap in one piece while modules load.
gc.threshold(2048)  # type: ignore[attr-defined]

import pins

from tilecade.blocks.engine.rules import Rules
from tilecade.firmware.board.loop import run
from tilecade.firmware.board.max7219 import Max7219

display = Max7219(pins.spi(), pins.CHIP_SELECT, pins.BRIGHTNESS, pins.QUARTER_TURNS, pins.MIRRORED)
run(Rules(), display)
