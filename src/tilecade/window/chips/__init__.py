"""The puzzle game in the window."""
