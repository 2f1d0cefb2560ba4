"""Two classic tile games, for a window, a terminal and Python."""

__version__ = "0.2.0"
