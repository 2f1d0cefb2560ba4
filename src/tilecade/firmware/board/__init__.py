"""The drivers and the main loop, for MicroPython 1.27 or later."""
