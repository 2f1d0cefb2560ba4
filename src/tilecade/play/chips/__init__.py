"""The screens of the puzzle game."""
