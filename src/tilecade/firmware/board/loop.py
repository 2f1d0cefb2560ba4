"""The main loop: the frames that are due, then the picture, then sleep."""

from __future__ import annotations

import gc
import os
from typing import TYPE_CHECKING

import machine
import pins

from tilecade.blocks.arcade.cabinet import Cabinet, drop_action, turn_action
from tilecade.blocks.engine.controls import LEFT, RIGHT

from .best import Best
from .buzzer import Buzzer
from .ticker import Ticker

if TYPE_CHECKING:
    from tilecade.blocks.engine.rules import Rules

    from .display import Display


def run(rules: Rules, display: Display) -> None:
    """Play until interrupted, as by `mpremote`, and leave everything dark and quiet."""
    gc.threshold(-1)  # type: ignore[attr-defined]  # loading is over
    buttons = (
        (pins.LEFT, LEFT),
        (pins.RIGHT, RIGHT),
        (pins.ROTATE, turn_action(rules)),
        (pins.CENTRE, turn_action(rules)),
        (pins.DOWN, drop_action(rules)),
    )
    buzzer = Buzzer(pins.BUZZER)
    ticker = Ticker(display, buttons)
    try:
        _play(Cabinet(rules, lambda: _seed(ticker)), display, ticker, buzzer)
    finally:
        ticker.stop()
        buzzer.silence()
        display.switch_off()


def _play(cabinet: Cabinet, display: Display, ticker: Ticker, buzzer: Buzzer) -> None:
    counts_rows = not display.shows_points
    best = Best(cabinet.rules.name)
    if counts_rows:
        cabinet.best_rows = best.score
    while True:
        display.show(cabinet, best.score)
        # Writing flash holds up the scan, so it comes after the last picture has gone dark.
        if cabinet.game and cabinet.game.ending:
            best.offer(cabinet.game.tally.lines if counts_rows else cabinet.game.tally.score)
        while not (due := ticker.take_frames()):
            machine.idle()
        for _ in range(due):
            was_playing = cabinet.is_playing()
            happened = cabinet.step(ticker.debouncer.inputs())
            buzzer.step(happened, was_playing and not cabinet.is_playing())


def _seed(ticker: Ticker) -> int:
    """Not every chip makes random numbers. Then the moment of the press must do."""
    if hasattr(os, "urandom"):
        return int.from_bytes(os.urandom(4), "little")
    return ticker.milliseconds
