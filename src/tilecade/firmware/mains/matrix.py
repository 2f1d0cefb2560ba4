"""Blocks on a bare red and green matrix."""

import gc

# Collecting often keeps the heap in one piece while modules load.
gc.threshold(2048)  # type: ignore[attr-defined]

import pins

from tilecade.blocks.engine.rules import Rules
from tilecade.firmware.board.bare_matrix import BareMatrix
from tilecade.firmware.board.loop import run

run(Rules(), BareMatrix(pins.GREEN, pins.RED, pins.ADDRESS))
