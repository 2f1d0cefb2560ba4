"""The `pins.py` of each board."""
