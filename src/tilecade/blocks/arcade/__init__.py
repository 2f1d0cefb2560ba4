"""What a panel of lamps with a few buttons needs around the engine, on a PC or a microcontroller.

Like the engine, this package keeps to what MicroPython has.
"""
