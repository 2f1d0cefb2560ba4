"""Blocks on a microcontroller. `bundle` runs on a PC, and all that it gathers on MicroPython."""
