"""The puzzle game."""
