"""Two classic tile games, for a window, a terminal and Python."""

__version__ = "0.1.0"
