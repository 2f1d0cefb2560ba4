"""A board for MicroPython on a PC. Time passes only in `idle` and on the I2C bus.

Buttons follow the file `script`, and every write goes to the file `trace`, as pairs of bytes.
It shares the firmware's heap, so it only reports, and the checking is done outside.
"""

import gc
import sys

import micropython
from bench import CTRL_C, PINS, ROUND, ROUNDS, SEED
from micropython import const

_SPI_BYTE = const(251)
_I2C_BYTE = const(252)
_I2C_STOP = const(253)
_IDLE = const(254)
_TICK = const(255)

_levels = bytearray(b"\x01" * len(PINS))
_script = open("script", "rb")
_trace = open("trace", "wb")
_pair = bytearray(2)
_now = 0
_ctrl_c = KeyboardInterrupt()
_uses_left = 0  # of pins, before Ctrl-C is raised


def _note(tag, value=0):
    if ROUNDS == 1:
        _pair[0] = tag
        _pair[1] = value
        _trace.write(_pair)


def _tick():
    """The script is each millisecond's changes of level, and then a tick. It goes round."""
    global _now, _uses_left
    _now += 1
    while _script.readinto(_pair) and _pair[0] != _TICK:
        _levels[_pair[0]] = _pair[1]
    _note(_TICK)
    _uses_left = CTRL_C[1] if _now == CTRL_C[0] else 0
    micropython.heap_lock()
    try:
        if Timer.callback:
            Timer.callback(None)
    except KeyboardInterrupt:  # a board stops the timer, and the main loop hears nothing
        Timer.callback = None
    micropython.heap_unlock()
    if _now % ROUND == 0:
        _script.seek(0)
        gc.collect()
        print(("heap", gc.mem_alloc()))


def idle():
    _note(_IDLE)
    if _now >= ROUND * ROUNDS:
        sys.exit()
    _tick()


class Pin:
    IN, OUT, PULL_UP = "IN", "OUT", "PULL_UP"

    def __init__(self, name, mode=None, pull=None, *, value=None):
        print(("Pin", name, mode, pull))
        self.index = PINS.index(name)
        self(value)

    def __call__(self, value=None):
        global _uses_left
        if _uses_left:
            _uses_left -= 1
            if not _uses_left:
                raise _ctrl_c
        if value is not None:
            _note(self.index, value)
        return _levels[self.index]

    def __repr__(self):
        return repr(PINS[self.index])


class Timer:
    callback = None

    def __init__(self, bus, *, callback, **options):
        print(("Timer", bus, options))
        Timer.callback = callback

    def deinit(self):
        Timer.callback = None


class SPI:
    def __init__(self, bus, **options):
        print(("SPI", bus, options))

    def write(self, data):
        for value in data:
            _note(_SPI_BYTE, value)


class I2C:
    def __init__(self, bus, **options):
        print(("I2C", bus, options))
        self.bits = 0

    def scan(self):
        return [0x3C]

    def writeto(self, address, data):
        assert address == 0x3C
        for value in data:
            _note(_I2C_BYTE, value)
        _note(_I2C_STOP)
        self.bits += 9 * (len(data) + 1)
        while self.bits >= 400:  # in a millisecond
            self.bits -= 400
            if Timer.callback:
                _tick()


class os:
    """With no seed, a chip that makes no random numbers."""

    if SEED is not None:

        def urandom(count):
            return SEED.to_bytes(count, "little")


sys.modules["os"] = os
