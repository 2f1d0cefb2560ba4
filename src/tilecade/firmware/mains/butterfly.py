"""Blocks on a 128 x 64 SSD1306."""

import gc

# Collecting often keeps the heap in one piece while modules load.
gc.threshold(2048)  # type: ignore[attr-defined]

import pins

from tilecade.blocks.engine.rules import Rules
from tilecade.firmware.board.loop import run
from tilecade.firmware.board.screen import Screen
from tilecade.firmware.board.ssd1306 import Ssd1306

run(Rules(), Screen(Ssd1306(pins.i2c(), pins.DISPLAY_ADDRESS)))
